"""What a parent hears and reads when a box installs or updates itself from its card."""

import re
import time
from pathlib import Path

from companion import paths
from tests.virtual_pi.build import PROJECT
from tests.virtual_pi.machine import until
from tests.virtual_pi.recording import SCRIPT, clip_of

NOTICES = PROJECT / "sounds" / "card"
DISABLED = "/etc/cloud/cloud-init.disabled"
AN_INSTALL = 1800  # seconds, on a busy host


def sounds_of(name):
    """A line in all its wordings, the chime, a notice, or a sound file itself."""
    if isinstance(name, Path):
        return [name]
    if "." in name:
        return [clip_of(sentence) for sentence in SCRIPT.fillings(name)]
    return [(paths.EFFECTS if name == "chime" else NOTICES) / f"{name}.wav"]


def heard(recording, *names):
    """Those that were played one after the other, as far as the first that was not."""
    place = 0
    for count, name in enumerate(names):
        if (place := recording.place_of(sounds_of(name), place)) is None:
            return list(names[:count])
    return list(names)


def report_on(card):
    """The report's named lines, and its whole text as "text"."""
    text = card.read("table-companion-report.txt").decode("utf-8-sig")
    return {**dict(re.findall(r"^(Version|File|Result): (.*)\r$", text, re.M)), "text": text}


def wait_for(pi, condition, seconds=AN_INSTALL):
    """Until a shell command succeeds. Asking often would slow the machine."""
    asking = f"if {condition}; then echo yes; fi"
    assert until(lambda: time.sleep(5) or pi.shell(asking).endswith("yes"), seconds), condition


def wait_for_the_end_of(pi, unit):
    """The console of a machine with a card shows its journal."""
    ending = rf"{unit}\.service: (Deactivated successfully|Failed with result.*)"
    found = until(lambda: time.sleep(1) or re.search(ending, pi.console()), AN_INSTALL)
    assert found, f"{unit} did not end"
    assert found[1] == "Deactivated successfully", pi.console()[-5000:]
