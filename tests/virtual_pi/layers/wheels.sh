#!/usr/bin/env bash
# The arm64 wheels that the installer would fetch. Arguments: the requirements.
set -euo pipefail

python=$(readlink ../base/root/usr/bin/python3)
# pip does not take a platform to include the older ones. Trixie has glibc 2.41.
"$HOST_PYTHON" -m pip download --quiet --only-binary :all: --python-version "${python#python}" \
    --platform=manylinux{2014,_2_{17..41}}_aarch64 --constraint "$PROJECT/constraints.txt" "$@"
