"""Fills a new release's virtual environment with what needs no network."""

import base64
import csv
import hashlib
import shutil
import sys
import tomllib
from pathlib import Path

SITE = "lib/python{}.{}/site-packages".format(*sys.version_info)


def copy_packages(old: Path, release: Path) -> None:
    """Copies the old release's undamaged packages. pip then adds or replaces what it must."""
    present = {"table_companion", *map(_name, (release / SITE).glob("*.dist-info"))}
    for package in (old / SITE).glob("*.dist-info"):
        if _name(package) not in present:
            for name in _files_if_whole(package):
                (release / SITE / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(old / SITE / name, release / SITE / name)


def add_program(source: Path, release: Path) -> list[str]:
    """Makes the program run from release/source, and returns the packages that it requires.

    `pip install .` would download a build backend, which no release keeps.
    """
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    (release / SITE / "table_companion.pth").write_text(f"{release}/source\n")
    about = release / SITE / f"table_companion-{project['version']}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(
        "Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".format(**project)
    )
    command = release / "bin/companion"
    command.write_text(f"#!{release}/bin/python\nimport companion.__main__\n")
    command.chmod(0o755)
    return list(project["dependencies"])


def _name(package: Path) -> str:
    return package.name.partition("-")[0]


def _files_if_whole(package: Path) -> list[str]:
    """Lists a package's files, or none if any is missing or has the wrong checksum.

    Its commands are left out, since they name the old release. So is bytecode, which is remade.
    """
    names = []
    try:
        for name, checksum, _ in csv.reader((package / "RECORD").read_text("utf-8").splitlines()):
            if name.startswith("../") or name.endswith(".pyc"):
                continue
            with (package.parent / name).open("rb") as file:
                digest = base64.urlsafe_b64encode(hashlib.file_digest(file, "sha256").digest())
            if checksum not in ("", f"sha256={digest.decode().rstrip('=')}"):
                return []
            names.append(name)
    except (OSError, ValueError, csv.Error):
        return []
    return names
