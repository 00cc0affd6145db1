#!/usr/bin/env bash
# The kernel's own gpio-sim, which Debian does not build, and the stand-in sound cards.
set -euo pipefail

cp ../kernel/source/{gpio-sim.c,irq_sim.c} "$LAYERS/pi_cards.c" .
# Some releases of gpio-sim have this helper.
find ../kernel/source -name 'dev-sync-probe.*' -exec cp {} . \;
# irq_sim is meant to be built in: as a module it needs a licence, and exported symbols only.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>irq_sim.c
sources=(*.c)
echo "obj-m := ${sources[*]/%.c/.o}" >Kbuild

# Kbuild's helpers are arm64 programs, and this machine's compiler may be older than Trixie's.
QEMU_LD_PREFIX=$(realpath ../base/root) make -j2 -C ../kernel/debian/usr/src/linux-headers-*-arm64 \
    M="$PWD" ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- CC=aarch64-linux-gnu-gcc \
    CONFIG_CC_HAS_MIN_FUNCTION_ALIGNMENT= CONFIG_DEBUG_INFO_BTF_MODULES= modules
