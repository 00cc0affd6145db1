"""`make released-lines`: writes config/released-lines.txt from each release's archive here."""

import zipfile
from pathlib import Path

from companion import paths
from companion.edited_toml.document import Document
from companion.voice.own_lines import MOST_BYTES
from companion.voice.released import Released

RELEASES = sorted(archive.stem for archive in Path(__file__).parent.glob("*.zip"))


def files_of(release, language="*"):
    """The box's own file comes first."""
    archive = zipfile.ZipFile(Path(__file__).with_name(f"{release}.zip"))
    names = [name for name in archive.namelist() if Path(name).match(f"{language}.toml")]
    return [zipfile.Path(archive, name) for name in sorted(names, key=len)]


def record():
    released = Released()
    for release in RELEASES:
        for file in files_of(release):
            for entry in Document(file, most_bytes=MOST_BYTES, tables=()).entries:
                released.add(Path(file.name).stem, entry)
    return f"# Written by `make released-lines`, from {', '.join(RELEASES)}.\n{released}"


if __name__ == "__main__":
    paths.RELEASED_LINES.write_text(record(), encoding="utf-8")
