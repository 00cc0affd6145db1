#!/usr/bin/env bash
# The base with Pi OS's NetworkManager, and the tools of a simulated phone.
set -euo pipefail
# shellcheck source=tests/virtual_pi/layers/debian.sh
. "$LAYERS/debian.sh"

cp -a ../base/root root
mkdir -p root/debs/partial
arm64 apt-get trixie -qq -o Dir::State::Status="$PWD/root/var/lib/dpkg/status" \
    -o Dir::Cache::Archives="$PWD/root/debs" --download-only --no-install-recommends install \
    network-manager wpasupplicant dnsmasq-base nftables iw iproute2 dhcpcd-base

# No package may start its service on the machine that builds this.
printf '#!/bin/sh\nexit 101\n' >root/usr/sbin/policy-rc.d
chmod +x root/usr/sbin/policy-rc.d
mount --rbind /dev root/dev
chroot root env -i QEMU_CPU="$QEMU_CPU" PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
    sh -ec 'dpkg --install /debs/*.deb'
rm -r apt root/debs root/usr/sbin/policy-rc.d

# The scenarios that need them start them, so that the others boot sooner.
systemctl --quiet --root root disable NetworkManager wpa_supplicant
