"""`make released-lines`: writes config/released-lines.txt from each release's archive here."""

import zipfile
from collections import defaultdict
from pathlib import Path

from companion import paths
from companion.edited_toml.document import Document
from companion.voice.own_lines import MOST_BYTES, fingerprint, row_name
from companion.voice.script import PLACEHOLDER

RELEASES = sorted(archive.stem for archive in Path(__file__).parent.glob("*.zip"))


def files_of(release, language="*"):
    """The box's own file comes first."""
    archive = zipfile.ZipFile(Path(__file__).with_name(f"{release}.zip"))
    names = [name for name in archive.namelist() if Path(name).match(f"{language}.toml")]
    return [zipfile.Path(archive, name) for name in sorted(names, key=len)]


def record():
    rows = defaultdict(set)
    for release in RELEASES:
        for file in files_of(release):
            language = Path(file.name).stem
            for entry in Document(file, most_bytes=MOST_BYTES, tables=()).entries:
                slots = (slot[0] for slot in PLACEHOLDER.finditer(str(entry.value)))
                languages = [language] if "slots" in entry.key else []  # each has its own tables
                rows[row_name(entry)] |= {fingerprint(language, entry), *slots, *languages}
    released = "".join(f"{name} {' '.join(sorted(rows[name]))}\n" for name in sorted(rows))
    return f"# Written by `make released-lines`, from {', '.join(RELEASES)}.\n{released}"


if __name__ == "__main__":
    paths.RELEASED_LINES.write_text(record(), encoding="utf-8")
