# shellcheck shell=bash
# `unpack SUITE FOLDER PACKAGE...` unpacks arm64 packages. This machine's apt state is not touched.

arm64() {
    local tool=$1 suite=$2 state=$PWD/apt/$2
    shift 2
    local options=(
        -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State="$state" -o Dir::State::Status=/dev/null -o Dir::Cache="$state"
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    )
    if [ ! -d "$state" ]; then
        mkdir -p "$state/lists/partial"
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $MIRROR $suite main" >"$state/sources.list"
        apt-get "${options[@]}" -qq update >&2
    fi
    "$tool" "${options[@]}" "$@"
}

unpack() {
    local suite=$1 folder=$2 deb
    shift 2
    arm64 apt-get "$suite" -qq download "$@"
    for deb in *.deb; do
        dpkg-deb --extract "$deb" "$folder"
        rm "$deb"
    done
}
