#!/usr/bin/env bash
# python3-lgpio, which only Pi OS packages, built from its source on PyPI; and Bookworm's alsa-lib.
set -euo pipefail
# shellcheck source=tests/virtual_pi/layers/debian.sh
. "$LAYERS/debian.sh"

version=0.2.2.0
python=$(readlink ../base/root/usr/bin/python3)
unpack bookworm bookworm-alsa libasound2 libasound2-data
unpack trixie headers "lib$python-dev"
"$HOST_PYTHON" -m pip download --quiet --no-deps --no-binary lgpio "lgpio==$version"
tar -xf "lgpio-$version.tar.gz"

modules=$PWD/package/usr/lib/python3/dist-packages
include=$PWD/headers/usr/include
mkdir -p "$modules" package/DEBIAN
(
    cd "lgpio-$version"
    swig -python -Isrc -outdir "$modules" lgpio.i
    aarch64-linux-gnu-gcc -O2 -w -shared -fPIC -pthread -Isrc -I"$include" -I"$include/$python" \
        src/lg*.c src/rgpiod.c lgpio_wrap.c -o "$modules/_lgpio.so"
)
cat >package/DEBIAN/control <<END
Package: python3-lgpio
Version: $version
Architecture: arm64
Maintainer: Table Companion
Description: lgpio for the virtual Pi
END
dpkg-deb --build package python3-lgpio.deb

rm -r apt headers package lgpio-*
