#!/usr/bin/env bash
# Installs or upgrades the box on 64-bit Raspberry Pi OS, Bookworm or Trixie.
# The card runs it too, with COMPANION_CARD_PACKAGES set, and then tries the release itself.
set -euo pipefail
umask 022

cd "$(dirname "$0")/.."
PROGRAM=/opt/table-companion
SETTINGS=/boot/firmware/table-companion
STATE=/var/lib/table-companion
NETWORK_STATE=/var/lib/table-companion-network
UNITS=/etc/systemd/system
RULE=/etc/polkit-1/rules.d/50-table-companion.rules
COMMAND=/usr/local/bin/companion
LOCK=/run/table-companion-install.lock
PACKAGES=${COMPANION_CARD_PACKAGES:-$PWD/../table-companion-packages}
PATIENCE=${COMPANION_PATIENCE:-180} # seconds to wait for a network
NEEDED_MB=600
NO_NETWORK=3 NO_ROOM=4 # exit statuses
export DEBIAN_FRONTEND=noninteractive
export PIP_CONFIG_FILE=/dev/null # Pi OS adds piwheels, whose rebuilds are untested here and whose outages stop pip

usage() {
    cat <<END
usage: sudo deploy/install.sh [--uninstall | --purge]
  (nothing)    install, or upgrade; settings and saves are kept
  --uninstall  remove the program; settings and saves are kept
  --purge      remove the program, its settings and its saves
END
}

refuse() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

installer() { /usr/bin/python3 -B -m deploy.installer "$@"; }
is_from_the_card() { [ -n "${COMPANION_CARD_PACKAGES:-}" ]; }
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

check_room() {
    local free
    free=$(df --block-size=1M --output=avail /opt | tail -n 1)
    [ "$free" -ge "$1" ] || refuse "there is no room: $((free)) MB are free" "$NO_ROOM"
}

# usage: from_the_network PROBE WORK...
# The probe is given the count of failures.
# It fails until there is a network, the clock is set and no other apt is fetching lists.
# Only work that keeps failing while the probe succeeds is at fault itself.
from_the_network() {
    local probe=$1 failures=0 give_up=$(($(seconds_up) + PATIENCE))
    shift
    while true; do
        if "$probe" "$failures"; then failures=$((failures + 1)); else failures=0; fi
        "$@" && return
        check_room 50
        [ "$failures" -lt 3 ] || refuse "the packages could not be installed"
        if [ "$failures" -eq 0 ]; then
            [ "$(seconds_up)" -lt "$give_up" ] || refuse "there is no network" "$NO_NETWORK"
            echo "Waiting for a network."
            sleep 10
        fi
    done
}

seconds_up() { cut -d. -f1 /proc/uptime; } # the date jumps when the network sets the clock

apt_lists() {
    [ "$1" -lt 2 ] || rm -f /var/lib/apt/lists/*_* # apt trusts a list that a power cut has emptied
    apt-get update --error-on=any
}

apt_install() {
    dpkg --configure --pending || true # after a power cut; apt mends what this cannot
    apt-get install -y --fix-broken --no-remove --no-install-recommends \
        -o DPkg::Lock::Timeout=600 -o Dpkg::Options::=--force-confold "$@"
}

apt_install_from_folder() {
    local debs=("$PACKAGES"/*.deb)
    [ -e "${debs[0]}" ] || return
    apt_install -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts=- \
        "${debs[@]/#/--with-source=}" "$@"
}

pip_index() { pip download --no-deps --retries 1 --dest "$release/tmp" bottle; }
pip_install() { pip install --only-binary av --constraint constraints.txt --requirement "$release/tmp/required" "$@"; }
pip() { TMPDIR=$release/tmp "$release/bin/pip" --quiet --no-cache-dir --disable-pip-version-check "$@"; }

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
    if [ ${#missing[@]} -gt 0 ] || [ -n "$(dpkg --audit)" ]; then
        apt_install_from_folder "${missing[@]}" || from_the_network apt_lists apt_install "${missing[@]}"
    fi
}

add_user() {
    local group
    groupadd --system --force companion
    id companion >/dev/null 2>&1 ||
        useradd --system --gid companion --home-dir "$STATE" --shell /usr/sbin/nologin companion
    for group in audio gpio input; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" companion
    done
    install -d -o companion -g companion "$STATE"
}

# Beside the old release, which is not touched.
build_release() {
    local on_the_card=()
    mkdir -p "$PROGRAM"
    release=$(mktemp -d "$PROGRAM/release-XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    mkdir "$release"/{tmp,source} # /tmp may be memory
    /usr/bin/python3 -m venv --system-site-packages "$release"
    cp -r --no-preserve=mode companion config deploy sounds "$release/source"
    installer fill "$release" >"$release/tmp/required"
    [ ! -d "$PACKAGES" ] || on_the_card=(--find-links "$PACKAGES")
    if ! pip_install --no-index "${on_the_card[@]}"; then
        echo "Some packages are not on the box or its card, so they will be downloaded."
        from_the_network pip_index pip_install
    fi
    rm -r "$release/tmp"
    # The service cannot write bytecode. Like pip, this passes over a file that does not compile.
    "$release/bin/python" -m compileall -qq -x '/(tests|examples)/' "$release"/{lib,source/companion} || true
    "$release/bin/companion" --help >/dev/null
    install -m 755 deploy/network.sh "$release/bin"
    installer fingerprint >"$release/fingerprint"
    trap - EXIT
}

install_settings() {
    mkdir -p "$SETTINGS"
    if [ ! -s "$SETTINGS/companion.toml" ]; then # a power cut can leave it empty
        cat config/companion.toml >"$SETTINGS/companion.toml"
        if ! is_a_pi; then
            echo "This is not a Raspberry Pi: use USB buttons. It will not switch itself off when idle."
            sed -i 's/^idle_minutes = .*/idle_minutes = 0/' "$SETTINGS/companion.toml"
        fi
    fi
}

switch_to_release() {
    installer keep-the-old
    install -D -m 644 -t "$UNITS" deploy/table-companion*.service
    install -D -m 644 deploy/50-table-companion.rules "$RULE"
    install -D -m 755 deploy/companion "$COMMAND"
    systemctl enable --quiet --no-reload table-companion table-companion-radio
    sync
    ln -sfn "$release" "$PROGRAM/current"
    sync
}

uninstall() {
    local unit
    # The page's network goes after the box, while the script that takes it down is still there.
    for unit in table-companion{-card,-cloud-init,,-page,-network,-radio}.service; do
        if [ -e "$UNITS/$unit" ]; then
            if systemd_is_running; then
                systemctl stop "$unit"
            fi
            rm -f "$UNITS/$unit" "$UNITS"/*.wants/"$unit"
        fi
    done
    rm -rf "$PROGRAM" "$RULE" "$COMMAND"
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
if ! is_from_the_card; then # which holds the lock already
    exec 9>"$LOCK"
    flock 9
fi

case "$*" in
    "")
        check_system
        if [ -d "$PROGRAM" ]; then
            installer tidy # what a power cut left may take up the room
        fi
        saves_mb=$(du -sm "$STATE" 2>/dev/null | cut -f1) || true
        check_room $((NEEDED_MB + saves_mb))
        install_packages
        add_user
        build_release
        install_settings
        switch_to_release
        is_from_the_card && exit
        echo "Starting the box, to see that it stays up."
        installer settle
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
