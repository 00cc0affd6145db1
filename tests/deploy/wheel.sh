#!/usr/bin/env bash
# Builds a wheel from the last commit's git URL, installs it away from the checkout, and plays.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$source/.venv/bin/python" -m venv venv
venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels "git+file://$source"
venv/bin/pip install --quiet --constraint "$source/constraints.txt" wheels/*.whl
for language in en fr; do
    SDL_AUDIODRIVER=dummy venv/bin/companion doctor --state state --language "$language"
done
venv/bin/python "$source/tests/real_box.py" "$scratch/venv/bin/companion"
