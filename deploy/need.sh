#!/bin/sh
# Makes sure of Debian packages: installs those that are missing if it may, else says how.
# usage: need.sh PACKAGE...
set -eu

present() {
    case $1 in
        python3-venv) "${PYTHON:-python3}" -c 'import ensurepip, venv' 2>/dev/null ;;
        systemd) command -v systemd-analyze >/dev/null ;;
        systemd-container) command -v systemd-nspawn >/dev/null ;;
        xvfb) command -v Xvfb >/dev/null ;;
        *) command -v "$1" >/dev/null || dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q "ok installed" ;;
    esac
}

missing=""
for package in "$@"; do
    present "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" -eq 0 ] || as_root="sudo -n"
if command -v apt-get >/dev/null && $as_root true 2>/dev/null; then
    $as_root apt-get update -qq || true
    # shellcheck disable=SC2086 # one word for each package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing && exit 0
fi
echo "Missing:$missing. On Debian, Ubuntu or Raspberry Pi OS, run:" >&2
echo "    sudo apt-get update && sudo apt-get install$missing" >&2
exit 1
