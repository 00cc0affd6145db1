#!/usr/bin/env bash
# The system, dressed as Pi OS, after the real installer has run in it. Arguments: the source files.
set -euo pipefail

cp -a ../network/root root
mkdir -p root/{src,wheels,boot/firmware}
tar -C "$PROJECT" -c "$@" | tar -C root/src -x
cp ../wheels/*.whl ../libraries/python3-lgpio.deb root/wheels
echo "A virtual Pi" >root/etc/rpi-issue

mount --rbind /dev root/dev
mount --rbind /proc root/proc
chroot root env -i QEMU_CPU="$QEMU_CPU" PATH=/usr/sbin:/usr/bin PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels \
    sh -ec 'dpkg --install /wheels/python3-lgpio.deb; /src/deploy/install.sh'
rm -r root/{src,wheels}
