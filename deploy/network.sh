#!/usr/bin/env bash
# Gives the parents' page a network, and takes it away again. Only its units run this.
# usage: network.sh up | down
set -euo pipefail
export LC_ALL=C

NAME="Table Companion" # the box says it: see page.hotspot in config/lines
CONNECTION=table-companion-page
ADDRESS=10.42.0.1
PASSWORD=$STATE_DIRECTORY/password
RADIO_WAS_OFF=$STATE_DIRECTORY/radio-was-off # on the disk, in case the power is cut

tell_the_page() { printf 'COMPANION_%s\n' "$@" >"$RUNTIME_DIRECTORY/found"; }

home_address() {
    local device
    device=$(ip -4 route show default | sed -n '/linkdown/d; s/.* dev \([^ ]*\).*/\1/p' | head -n 1)
    [ -n "$device" ] && ip -4 -o address show dev "$device" scope global |
        sed -n 's|.* inet \([0-9.]*\).*|\1|p' | head -n 1 | grep .
}

radio() {
    nmcli --terse --fields DEVICE,TYPE,STATE device |
        sed -En "s/:wifi:($1).*//p" | head -n 1 | grep .
}

start_hotspot() {
    local device give_up
    if [ "$(nmcli radio wifi)" != enabled ]; then
        touch "$RADIO_WAS_OFF" && sync "$STATE_DIRECTORY" && nmcli radio wifi on || return
    fi
    give_up=$((SECONDS + 45))
    until device=$(radio 'disconnected|connect'); do
        [ "$SECONDS" -lt "$give_up" ] || return
        sleep 1
    done
    # Some of the Pi's radios refuse protected management frames.
    nmcli connection add type wifi ifname "$device" con-name "$CONNECTION" autoconnect no save no \
        ssid "$NAME" wifi.mode ap wifi.band bg wifi.channel 6 \
        ipv4.method shared ipv4.addresses "$ADDRESS/24" ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$1" &&
        nmcli --wait 90 connection up "$CONNECTION"
}

up() {
    local address password
    # A Pi that was just switched on may still be joining its network.
    if address=$(home_address || { nm-online --quiet --wait-for-startup --timeout 15 && home_address; }); then
        tell_the_page "ADDRESS=$address"
    elif ! nmcli general status >/dev/null; then
        tell_the_page NETWORK_FAILURE=no_network
    elif ! radio '.' >/dev/null; then
        tell_the_page NETWORK_FAILURE=no_radio
    else
        # It is kept, so that a phone that has joined once joins again. A full disk only loses that.
        if ! password=$(grep -sxE '[0-9]{8}' "$PASSWORD"); then
            password=$(printf %08d $((SRANDOM % 100000000)))
            echo "$password" >"$PASSWORD" || true
        fi
        if start_hotspot "$password"; then
            tell_the_page "ADDRESS=$ADDRESS" "PASSWORD=$password"
        else
            tell_the_page NETWORK_FAILURE=no_hotspot
        fi
    fi
}

down() {
    nmcli connection delete "$CONNECTION" 2>/dev/null || true
    if [ -e "$RADIO_WAS_OFF" ] && nmcli radio wifi off; then
        rm "$RADIO_WAS_OFF"
    fi
}

case "$*" in
    up) up ;;
    down) down ;;
    *) echo "usage: network.sh up | down" >&2 && exit 2 ;;
esac
