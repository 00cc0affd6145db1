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


def original_names(found: Mapping[str, int | None], manifest: Manifest) -> dict[str, str]:
    """The manifest's name for each misnamed file. `found` has each file's checksum, by its name."""
    lost = {name for name in manifest.files if not name.isascii()} - found.keys()
    unlisted = found.keys() - set(manifest.files)
    if not manifest.checksums:
        return _by_ascii_part(unlisted, lost)
    names: dict[int | None, list[str]] = {}  # files with the same contents may take either name
    for name in lost & manifest.checksums.keys():
        names.setdefault(manifest.checksums[name], []).append(name)
    return {name: names[found[name]].pop() for name in sorted(unlisted) if names.get(found[name])}


def _by_ascii_part(unlisted: set[str], lost: set[str]) -> dict[str, str]:
    """Pairs the names in a backup of 4.0.0, which has no checksums. Each must have one match."""
    for changeable in _CHANGEABLE:
        found, listed = _unique_patterns(unlisted, changeable), _unique_patterns(lost, changeable)
        if len(listed) == len(lost) and listed.keys() <= found.keys():
            return {found[pattern]: name for pattern, name in listed.items()}
    return {}


def _unique_patterns(names: set[str], changeable: re.Pattern[str]) -> dict[str, str]:
    """Each name by its pattern, such as "L?a.wav", unless another name has the same pattern."""
    patterns = {name: changeable.sub("?", name) for name in names}
    counts = Counter(patterns.values())
    return {pattern: name for name, pattern in patterns.items() if counts[pattern] == 1}
