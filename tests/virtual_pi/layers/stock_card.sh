#!/usr/bin/env bash
# The stock root and its boot partition as disk images, as Imager writes them when given no settings.
# Argument: another layer to take the root from.
set -euo pipefail

guest=$LAYERS/../guest
stock=$LAYERS/../stock
release=$(cat ../kernel/release)
source=../${1:-stock}/root
cp -al "$source" root # linked files are shared with that layer: replace them, never edit
rm -r root/etc
cp -a "$source/etc" root
mkdir -p root/usr/lib/modules root/boot/firmware
cp -al "../kernel/debian/usr/lib/modules/$release" root/usr/lib/modules
install -D -t "root/usr/lib/modules/$release/extra" ../drivers/*.ko
depmod --basedir root "$release"

cp -r "$stock/etc" root
install -m 644 -t root/etc/udev/rules.d "$guest/99-com.rules"
install -m 644 -t root/etc/systemd/system "$guest/board.service"
install -t root/usr/local/bin "$guest/gpio-chip" "$guest/agent.py"
systemd-sysusers --root "$PWD/root" --inline 'g gpio -'
# A power cut must find dpkg writing as it does on a Pi.
sed -i /force-unsafe-io/d root/etc/dpkg/dpkg.cfg.d/99mmdebstrap
# On Pi OS, cloud-init's network stage, and so the hook, waits for Wi-Fi. Debian's runs much earlier.
sed 's/^Before=sysinit.target$/After=NetworkManager-wait-online.service/' \
    root/usr/lib/systemd/system/cloud-init-network.service >root/etc/systemd/system/cloud-init-network.service

systemctl --quiet --root root enable board agent userconfig NetworkManager
systemctl --quiet --root root disable avahi-daemon.{service,socket} getty@tty1 \
    {apt-daily,apt-daily-upgrade,dpkg-db-backup,fstrim}.timer
systemctl --quiet --root root mask getty-static
touch root/{etc,var}/.updated # or the first boot makes the linker's and the journal's caches again

mkfs.vfat -C -F 32 -n bootfs boot.img $((512 * 1024))
truncate --size 66M firmware.bin # leaves as much room as a Pi's firmware and kernels do
mcopy -i boot.img firmware.bin "$guest/config.txt" "$stock"/boot/* ::
find root/boot/firmware -mindepth 1 -maxdepth 1 -exec mcopy -s -i boot.img {} :: \; -exec rm -r {} +
mke2fs -q -t ext4 -d root root.img 4G
fallocate --dig-holes boot.img
rm -r root firmware.bin
