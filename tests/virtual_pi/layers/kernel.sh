#!/usr/bin/env bash
# Trixie's current kernel, the source of the drivers that it lacks, and an initramfs.
set -euo pipefail
# shellcheck source=tests/virtual_pi/layers/debian.sh
. "$LAYERS/debian.sh"

release=$(arm64 apt-cache trixie depends linux-image-arm64 | sed -n 's/.*Depends: linux-image-//p')
version=${release%-arm64}
series=$(cut -d. -f1,2 <<<"$version")
unpack trixie debian "linux-image-$release" "linux-headers-$version-"{arm64,common} \
    "linux-kbuild-$version" "linux-source-$series" busybox-static
echo "$release" >release
cp "debian/boot/vmlinuz-$release" Image
depmod --basedir debian/usr "$release"

# The headers expect to be installed under /usr/src.
sed -i "s| /usr/src| $PWD/debian/usr/src|" "debian/usr/src/linux-headers-$release/Makefile"
mkdir source
tar -xf "debian/usr/src/linux-source-$series.tar.xz" -C source --transform 's|.*/||' \
    --wildcards '*/drivers/gpio/*.[ch]' '*/kernel/irq/irq_sim.c'

# It loads what a Pi's kernel has built in.
mkdir -p initramfs/{dev,root}
cp debian/usr/bin/busybox initramfs
{
    echo '#!/busybox sh'
    modprobe --dirname debian/usr --set-version "$release" --all --show-depends \
        crc32c_generic ext4 virtio_pci virtio_blk xhci_pci vfat nls_ascii nls_cp437 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r module; do
            name=$(basename "$module" .xz)
            xzcat --force "$module" >"initramfs/$name"
            echo "/busybox insmod /$name"
        done
    echo '/busybox mount -t devtmpfs dev /dev'
    echo '/busybox mount -t ext4 /dev/vda /root'
    echo 'exec /busybox switch_root /root /sbin/init'
} >initramfs/init
chmod +x initramfs/init
(cd initramfs && find . | cpio --create --format=newc --quiet) >initrd
rm -r apt initramfs debian/usr/src/linux-source-*
