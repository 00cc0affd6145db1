"""Runs a command where arm64 programs run too: `as_arm64.py COMMAND...`, as root.

The emulator is registered in new user and mount namespaces (Linux 6.7 or later), so this
machine's own binfmt_misc and mounts stay as they are.
"""

import os
import subprocess
import sys
from pathlib import Path

INSIDE = """
echo >&$1; read -r _ <&$2; shift 2
exec sh -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec "$@"' sh "$@"
"""
UNSHARE = ["unshare", "--user", "--mount", "bash", "-c", INSIDE, "bash"]


def main(command):
    unshared, say_unshared = os.pipe()
    mapped, say_mapped = os.pipe()
    child = subprocess.Popen(
        [*UNSHARE, str(say_unshared), str(mapped), *command],
        pass_fds=(say_unshared, mapped),
        # QEMU's default CPU signs every return address, which is many times slower.
        env={**os.environ, "QEMU_CPU": "cortex-a53"},
    )
    os.close(say_unshared)
    # unshare(1) maps more than one user only for those listed in /etc/subuid.
    if os.read(unshared, 1):
        for ids in ("uid_map", "gid_map"):
            Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
        os.write(say_mapped, b"\n")
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
