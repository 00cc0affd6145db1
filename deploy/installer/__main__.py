"""`card` is run at boot. The other commands are steps of install.sh."""

import fcntl
import os
import sys
from pathlib import Path

from . import environment, finding, releases, report
from .card import Visit
from .places import LOCK, PROVEN, REPORT, TREE


def settle() -> None:
    """Ends a `sudo deploy/install.sh`."""
    passed = releases.settle()
    releases.remove_unused()
    releases.start_box()
    if not passed:
        sys.exit("It did not stay up, so all is as before. See: journalctl -u table-companion")
    report.write(REPORT, releases.proven_version(), [report.Entry("installed", TREE.name)])


def main(command: str, release: str = "") -> None:
    os.umask(0o022)
    match command:
        case "card":
            with LOCK.open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                Visit().run()
        case "tidy":
            releases.name_the_proven()
            releases.settle()
            releases.remove_unused()
        case "fill":
            environment.copy_packages(PROVEN, Path(release))
            print(*environment.add_program(TREE, Path(release)), sep="\n")
        case "fingerprint":
            print(finding.fingerprint_of(TREE))
        case "keep-the-old":
            releases.keep_the_old()
        case "settle":
            settle()
        case _:
            sys.exit(f"unknown command: {command}")


if __name__ == "__main__":
    main(*sys.argv[1:])
