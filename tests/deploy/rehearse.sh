#!/usr/bin/env bash
# Runs the real installer in a throwaway Debian root, then boots that root with no network.
# usage: rehearse.sh SUITE
# Pins and sound are mocked here. `make virtual-pi` has arm64 and the real drivers.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
suite=$1
[ "$(id -u)" -eq 0 ] || { echo "rehearse.sh needs root" >&2 && exit 1; }

root=$(mktemp -d /var/tmp/companion-rehearsal-XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
container=(systemd-nspawn --quiet --directory "$root" --register=no --keep-unit --console=pipe)
inside() { "${container[@]}" --as-pid2 --resolv-conf=replace-host --setenv=PIP_CERT=/root/ca.crt "$@" </dev/null; }
logged() { "$@" >"$root/step.log" 2>&1 || { tail -n 40 "$root/step.log" && exit 1; }; }

echo "== a new Debian $suite"
logged debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,python3 "$suite" "$root"
cp /etc/ssl/certs/ca-certificates.crt "$root/root/ca.crt" # pip trusts what this machine trusts
# Pi OS adds piwheels in this file. An installer that read it would find no packages.
printf '[global]\nno-index = true\n' >"$root/etc/pip.conf"
mkdir "$root/src"
git -C "$source" ls-files -z --cached --others --exclude-standard |
    tar -C "$source" --null --ignore-failed-read -T - -c | tar -C "$root/src" -x

# There is no sound card, so the installer's notices are written down.
cat >"$root/src/deploy/say.sh" <<'END'
test -s "$(dirname "$0")/../sounds/card/$1.wav" && echo "$1" >>/said
END

echo "== from the card, with a network"
card=$root/boot/firmware
mkdir -p "$card"
(cd "$root" && python3 -m zipfile --create "$card/table-companion-main (1).zip" src)
logged inside python3 /src/deploy/vendor-data install
grep "Result: installed" "$card/table-companion-report.txt" || { cat "$root/step.log" && exit 1; }
grep getting_ready "$root/said"

echo "== the boot"
units=$root/etc/systemd/system
mkdir "$units/table-companion.service.d"
cat >"$units/table-companion.service.d/mock.conf" <<'END'
[Service]
Environment=GPIOZERO_PIN_FACTORY=mock PYTHONPATH=/src/tests/fingers FINGERS=/run/table-companion/fingers
Environment=SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=/run/table-companion/sound.pcm
ExecStartPre=mkfifo /run/table-companion/fingers
END
cat >"$units/rehearsal.service" <<'END'
[Unit]
After=table-companion.service
FailureAction=poweroff
[Service]
ExecStart=/usr/bin/python3 -u /src/tests/deploy/booted.py
StandardOutput=append:/report
END
ln -s ../rehearsal.service "$units/multi-user.target.wants/"
booted=0
timeout 720 "${container[@]}" --boot --private-network </dev/null >"$root/step.log" 2>&1 || booted=$?
cat "$root/report"
if [ "$booted" -ne 0 ] || [ "$(tail -n 1 "$root/report")" != "pressing green to power off" ]; then
    tail -n 20 "$root/step.log"
    exit 1
fi
echo "ok: the box powered its machine off"

echo "== uninstalling"
inside /src/deploy/install.sh --uninstall
test ! -e "$root/opt/table-companion"
test -z "$(find "$units" -name 'table-companion*.service')"
test -s "$root/var/lib/table-companion/game.json" -a -s "$root/boot/firmware/table-companion/companion.toml"
rm -r "$card/table-companion-packages"
inside /src/deploy/install.sh --purge
test -z "$(find "$root/var/lib" "$root/boot/firmware" -maxdepth 1 -type d -name 'table-companion*')"

echo "== an unsupported system"
sed -i --follow-symlinks 's/^VERSION_CODENAME=.*/VERSION_CODENAME=bullseye/' "$root/etc/os-release"
if inside /src/deploy/install.sh >"$root/step.log" 2>&1; then
    exit 1
fi
grep "'bullseye'" "$root/step.log"
echo "The rehearsal passed."
