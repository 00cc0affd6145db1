#!/bin/bash
# Double-click this on a Mac to play. The first start sets Table Companion up.

stay_open() {
    printf '%s\n' "$@" "" "Press Return to close this window."
    read -r
    exit 1
}

launcher="$(dirname "$0")/laptop.py"
[ -f "$launcher" ] || stay_open "This file must stay in the deploy folder of Table Companion."

# The newest Python may be too new for the libraries, so the known ones come first.
for python in python3.13 python3.12 python3.11 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" "$launcher" "$@" || stay_open
        exit 0
    fi
done
stay_open "Table Companion needs Python 3.11 or later, and this Mac does not have it." \
    "Install Python 3.13 from https://www.python.org/downloads/ and double-click this file again."
