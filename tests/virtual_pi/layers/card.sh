#!/usr/bin/env bash
# The installed root and its boot partition as disk images, and a device tree that says "Pi 5".
set -euo pipefail

guest=$LAYERS/../guest
release=$(cat ../kernel/release)
cp -al ../installed/root root # linked files are shared with that layer: replace them, never edit
mkdir -p root/usr/lib/modules
cp -al "../kernel/debian/usr/lib/modules/$release" root/usr/lib/modules
install -D -t "root/usr/lib/modules/$release/extra" ../drivers/*.ko
depmod --basedir root "$release"
cp -al ../libraries/bookworm-alsa root/opt

install -m 644 -t root/etc "$guest/fstab"
install -m 644 -t root/etc/udev/rules.d "$guest/99-com.rules"
install -m 644 -t root/etc/systemd/system "$guest"/*.service
install -t root/usr/local/bin "$guest/gpio-chip" "$guest/agent.py"
systemctl --quiet --root root enable board agent

mkfs.vfat -C -n bootfs boot.img 65536
mcopy -s -i boot.img root/boot/firmware/* "$guest/config.txt" ::
rm -r root/boot/firmware/*
mke2fs -q -t ext4 -d root root.img 2G
rm -r root

# The machine must match the one in machine.py. gpiozero reads the model and the revision.
qemu-system-aarch64 -machine virt,dumpdtb=pi.dtb -cpu cortex-a53 -smp 2 -m 1024 -nographic -nic none
fdtput --remove pi.dtb /gpio-keys /pl061@9030000
fdtput --type s pi.dtb / model "Raspberry Pi 5 Model B Rev 1.0"
fdtput --create pi.dtb /system
fdtput --type x pi.dtb /system linux,revision d04170
