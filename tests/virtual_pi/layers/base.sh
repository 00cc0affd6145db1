#!/usr/bin/env bash
# An arm64 Debian Trixie that boots. Arguments: the packages that the installer would fetch.
set -euo pipefail

packages=(passwd systemd systemd-sysv udev kmod dbus procps "$@")
mmdebstrap --mode=root --skip=check/qemu,output/dev,setup/mknod --arch=arm64 --variant=apt \
    --dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' --dpkgopt=force-unsafe-io \
    --include="${packages[*]}" trixie root "deb $MIRROR trixie main"
