#!/usr/bin/env bash
# A family's box: the stock root after an earlier release's own installer has run in it.
# Arguments: its commit, and a sample of what it saved.
set -euo pipefail
# shellcheck source=tests/virtual_pi/layers/debian.sh
. "$LAYERS/debian.sh"

cp -a ../stock/root root
mkdir -p root/{src,debs/partial,boot/firmware}
git -C "$PROJECT" archive "$1" | tar -C root/src -x
arm64 apt-get trixie -qq -o Dir::State::Status="$PWD/root/var/lib/dpkg/status" \
    -o Dir::Cache::Archives="$PWD/root/debs" --download-only --no-install-recommends install \
    espeak-ng python3-evdev
cp ../wheels/*.whl root/debs
rm root/src/constraints.txt # today's wheels stand in for those of its day
touch root/src/constraints.txt root/etc/rpi-issue

mount --rbind /dev root/dev
mount --rbind /proc root/proc
chroot root env -i QEMU_CPU="$QEMU_CPU" PATH=/usr/sbin:/usr/bin PIP_NO_INDEX=1 PIP_FIND_LINKS=/debs \
    sh -ec 'dpkg --install /debs/*.deb; /src/deploy/install.sh'
cp -r "$PROJECT/$2"/card/* root/boot/firmware/table-companion
cp -r "$PROJECT/$2"/state/* root/var/lib/table-companion
chroot root chown -R companion: /var/lib/table-companion
touch root/etc/cloud/cloud-init.disabled # as its first boot would have
rm -r apt root/{src,debs}
