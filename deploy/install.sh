#!/usr/bin/env bash
# Installs or upgrades the box on 64-bit Raspberry Pi OS, Bookworm or Trixie.
set -euo pipefail
umask 022

SOURCE=$(cd "$(dirname "$0")/.." && pwd)
PROGRAM=/opt/table-companion
SETTINGS=/boot/firmware/table-companion
STATE=/var/lib/table-companion
NETWORK_STATE=/var/lib/table-companion-network
UNITS=/etc/systemd/system
UNIT=$UNITS/table-companion.service
RULE=/etc/polkit-1/rules.d/50-table-companion.rules
COMMAND=/usr/local/bin/companion

usage() {
    cat <<END
usage: sudo deploy/install.sh [--uninstall | --purge]
  (nothing)    install, or upgrade; settings and saves are kept
  --uninstall  remove the program; settings and saves are kept
  --purge      remove the program, its settings and its saves
END
}

refuse() {
    echo "install.sh: $*" >&2
    exit 1
}

is_a_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model || [ -e /etc/rpi-issue ]; }
systemd_is_running() { [ -d /run/systemd/system ]; }

check_system() {
    local release architecture
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null | tr -d '"') || true
    case $release in
        bookworm | trixie) ;;
        *) refuse "this system is '${release:-unknown}'; the box needs Raspberry Pi OS Bookworm or Trixie" ;;
    esac
    architecture=$(dpkg --print-architecture)
    case $architecture in
        arm64 | amd64) ;;
        *) refuse "this system is $architecture; the box needs the 64-bit OS, as pygame-ce has no 32-bit build" ;;
    esac
    command -v systemctl >/dev/null || refuse "this system has no systemd to start the box"
    if grep -qs overlayroot /proc/cmdline; then
        refuse "the read-only overlay is on, so nothing would last; switch it off in raspi-config first"
    fi
}

install_packages() {
    local wanted=(python3-venv espeak-ng python3-evdev alsa-utils polkitd libpam-systemd) missing=() package
    if is_a_pi; then
        wanted+=(python3-lgpio) # pip has no lgpio that works on Trixie
    fi
    wanted+=(iproute2) # finds the home network for the parents' page
    if command -v nmcli >/dev/null; then
        wanted+=(dnsmasq-base wpasupplicant) # NetworkManager's hotspot needs them
    fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q "ok installed" || missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
    fi
}

add_user() {
    local group
    id companion >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir "$STATE" --shell /usr/sbin/nologin companion
    for group in audio gpio input; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" companion
    done
    install -d -o companion -g companion "$STATE"
}

# The page stops with the box. Its network goes while the script that takes it down is still there.
stop_services() {
    if systemd_is_running && [ -e "$UNIT" ]; then
        systemctl stop table-companion
        if [ -e "$UNITS/table-companion-network.service" ]; then
            systemctl stop table-companion-page table-companion-network
        fi
    fi
}

# The new release is built beside the old one, so a failed upgrade leaves a box that works.
install_program() {
    mkdir -p "$PROGRAM"
    release=$(mktemp -d "$PROGRAM/release-XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    "$release/bin/pip" install --quiet --no-cache-dir --only-binary av \
        --constraint "$SOURCE/constraints.txt" "$SOURCE"
    "$release/bin/companion" --help >/dev/null
    install -m 755 "$SOURCE/deploy/network.sh" "$release/bin"
    sync
    trap - EXIT
    stop_services
    ln -sfn "$release" "$PROGRAM/current"
    find "$PROGRAM" -mindepth 1 -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
}

install_settings() {
    mkdir -p "$SETTINGS"
    if [ ! -e "$SETTINGS/companion.toml" ]; then
        cat "$SOURCE/config/companion.toml" >"$SETTINGS/companion.toml"
        if ! is_a_pi; then
            echo "This is not a Raspberry Pi: use USB buttons. It will not switch itself off when idle."
            sed -i 's/^idle_minutes = .*/idle_minutes = 0/' "$SETTINGS/companion.toml"
        fi
    fi
}

install_service() {
    install -D -m 644 -t "$UNITS" "$SOURCE"/deploy/table-companion*.service
    install -D -m 644 "$SOURCE/deploy/50-table-companion.rules" "$RULE"
    install -D -m 755 "$SOURCE/deploy/companion" "$COMMAND"
    systemctl enable --quiet table-companion table-companion-radio
    sync
    if systemd_is_running; then
        systemctl daemon-reload
        systemctl restart table-companion
    fi
}

uninstall() {
    local unit
    stop_services
    for unit in table-companion{,-radio}.service; do
        if [ -e "$UNITS/$unit" ]; then
            systemctl disable --quiet "$unit"
        fi
    done
    rm -rf "$PROGRAM" "$UNITS"/table-companion{,-page,-network,-radio}.service "$RULE" "$COMMAND"
    if systemd_is_running; then
        systemctl daemon-reload
    fi
}

case "$*" in
    "" | --uninstall | --purge) ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
esac
[ "$(id -u)" -eq 0 ] || refuse "this needs root: sudo $0 $*"

case "$*" in
    "")
        check_system
        install_packages
        add_user
        install_program
        install_settings
        install_service
        echo "Installed. The box starts with the Pi. Settings: $SETTINGS/companion.toml"
        echo "To check it: sudo systemctl stop table-companion && companion doctor"
        ;;
    --uninstall)
        uninstall
        echo "Removed. Settings stay in $SETTINGS and saves in $STATE; --purge removes those too."
        ;;
    --purge)
        uninstall
        rm -rf "$SETTINGS" "$STATE" "$NETWORK_STATE"
        if id companion >/dev/null 2>&1; then
            userdel companion
        fi
        echo "Removed, with all settings and saves."
        ;;
esac
