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
(cd "$source" && "$scratch/venv/bin/python" -m tests.real_box "$scratch/venv/bin/companion")

coproc { exec venv/bin/companion page --port 0 --state state; }
page=$!
trap 'kill "$page"; wait "$page"; rm -rf "$scratch"' EXIT
read -r address <&"${COPROC[0]}"
no_proxy=127.0.0.1 venv/bin/python - "$address" <<'PYTHON'
import sys, urllib.request
for part in ("children", "box", "casebook", "health", "backup", "hear/box.hello"):
    print(part, len(urllib.request.urlopen(sys.argv[1] + part).read()), "bytes")
PYTHON
