#!/usr/bin/env bash
# Makes all that goes on the card of a box with no network: 64-bit Raspberry Pi OS Lite, Trixie.
# usage: make_card.sh FOLDER
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
python=$source/.venv/bin/python
card=$(realpath -m "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
packages=$scratch/table-companion-packages
mkdir -p "$packages" "$scratch"/{lists,archives}/partial

project() { "$python" -c "import tomllib; p = tomllib.load(open('pyproject.toml', 'rb')); print($1)"; }
cd "$source"

echo "== the program, with any changes that are not committed"
name=table-companion-$(project "p['project']['version']")
GIT_INDEX_FILE=$scratch/index git add --all
git archive --prefix "$name/" --output "$scratch/$name.zip" "$(GIT_INDEX_FILE=$scratch/index git write-tree)"

echo "== Debian's packages, with all that they need; the box takes only those that it lacks"
mirror=$(apt-get indextargets --format "\$(REPO_URI)" "Label: Debian" | sed -n 1p)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?apt knows no Debian mirror} trixie main" >"$scratch/sources.list"
apt=(
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State="$scratch" -o Dir::State::Status=/dev/null -o Dir::Cache="$scratch"
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
)
read -ra wanted < <(sed -n 's/.*wanted=(\([^)]*\)).*/\1/p' deploy/install.sh)
"${apt[@]}" update --error-on=any
"${apt[@]}" install --download-only --no-install-recommends "${wanted[@]}" iproute2
mv "$scratch"/archives/*.deb "$packages"

echo "== Python's packages"
# Debian has evdev. pip does not take a platform to include the older ones; Trixie has glibc 2.41.
project "*p['project']['dependencies'], sep='\n'" | grep -v ^evdev >"$scratch/wheels"
"$python" -m pip download --quiet --only-binary :all: --python-version 3.13 \
    --platform=manylinux{2014,_2_{17..41}}_aarch64 \
    --constraint constraints.txt --requirement "$scratch/wheels" --dest "$packages"

mkdir -p "$card"
rm -rf "$card"/table-companion-{packages,[0-9]*.zip}
cp -r deploy/vendor-data "$scratch/$name.zip" "$packages" "$card"
du -sh "$card"/*
echo "Copy those onto the card."
