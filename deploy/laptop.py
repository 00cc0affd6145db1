"""Installs the box beside this checkout if need be, and starts it. The double-click files run this.

It needs only Python's own library. Its arguments go to `companion`.
"""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
VENV = PROJECT / ".venv-laptop"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / "installed"  # written last, with what it was installed from
LOG = PROJECT / "setup.log"

CANNOT_WRITE = f"""
Table Companion cannot set itself up in {PROJECT}.
Move that folder into your Documents folder, check that the disk has 1 GB free, and try again."""
CANNOT_INSTALL = f"""
Table Companion could not download the parts that it needs.
Check that this computer is on the Internet, and double-click again. Only the first start needs it.
If it is, install Python 3.13 from https://www.python.org/downloads/ and try again.
A Mac with an Apple chip also needs macOS 14 or later.
The details are in {LOG}."""


def succeeds(*command: str | Path) -> bool:
    """Runs the command in the project's folder, and adds its output to the log."""
    with LOG.open("ab") as log:
        done = subprocess.run(
            command,
            cwd=PROJECT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        log.write(done.stdout)
    return done.returncode == 0


def install() -> str | None:
    """Returns what the parent should do, if it fails."""
    release = b"".join((PROJECT / n).read_bytes() for n in ("pyproject.toml", "constraints.txt"))
    is_installed = INSTALLED.exists() and INSTALLED.read_bytes() == release
    if is_installed and PYTHON.exists() and succeeds(PYTHON, "-c", ""):  # Python may have moved
        return None
    print("Setting up Table Companion. This takes a few minutes, and happens once.", flush=True)
    LOG.unlink(missing_ok=True)
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        return f"{CANNOT_WRITE}\nThe details are in {LOG}."
    options = ("--only-binary", ":all:", "--retries", "2", "--constraint", "constraints.txt")
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "."):
        return CANNOT_INSTALL
    INSTALLED.write_bytes(release)
    return None


def main() -> int | str:
    try:
        if advice := install():
            return advice
    except OSError as error:
        return f"{CANNOT_WRITE}\n{error}"
    print("Starting Table Companion. Leave this window open while you play.", flush=True)
    return subprocess.call([PYTHON, "-P", "-m", "companion", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(0)
