"""Gives files their names back, after a backup was zipped again in some code page.

A ZIP file does not say which code page it uses, so its files are paired with the manifest's names
by what no code page changes.
"""

import re
from collections import Counter
from collections.abc import Mapping

from companion.backup.layout import Manifest

# What may have changed in a name: each letter that is not ASCII or, where such a letter takes two
# bytes, all from the first of them to the ending.
_CHANGEABLE = re.compile(r"[^ -~]"), re.compile(r"[^ -~][^.]*")


def true_names(found: Mapping[str, int | None], manifest: Manifest) -> dict[str, str]:
    """The manifest's name for each misnamed file. `found` has each file's checksum, by its name."""
    lost = {name for name in manifest.files if not name.isascii()} - found.keys()
    unlisted = found.keys() - set(manifest.files)
    if not manifest.checksums:
        return _by_outline(unlisted, lost)
    names: dict[int | None, list[str]] = {}  # files with the same contents may take either name
    for name in lost & manifest.checksums.keys():
        names.setdefault(manifest.checksums[name], []).append(name)
    return {name: names[found[name]].pop() for name in sorted(unlisted) if names.get(found[name])}


def _by_outline(unlisted: set[str], lost: set[str]) -> dict[str, str]:
    """For a backup of release 4.0.0, which has no checksums. Each name must have a single match."""
    for changeable in _CHANGEABLE:
        found, true = _lone_outlines(unlisted, changeable), _lone_outlines(lost, changeable)
        if len(true) == len(lost) and true.keys() <= found.keys():
            return {found[outline]: name for outline, name in true.items()}
    return {}


def _lone_outlines(names: set[str], changeable: re.Pattern[str]) -> dict[str, str]:
    outlines = {name: changeable.sub("?", name) for name in names}
    counts = Counter(outlines.values())
    return {outline: name for name, outline in outlines.items() if counts[outline] == 1}
