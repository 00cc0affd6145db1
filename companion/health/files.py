"""The settings, the saves and the log of crashes."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.devices.system import crash_log
from companion.family import FORMATS, Household, load_game
from companion.problem import Kind, Problem, finding
from companion.store import Store
from companion.store.store import cannot_save

_NEARLY_FULL = 200  # megabytes: room for a video from a phone, and for the saves
# A crash's time, its frames and its exception's name. A message may hold the code or a password.
_CRASH_WITHOUT_VALUES = re.compile(
    r'(?m)^(==== \S+ \S+|Fatal Python error.*|.*hread 0x\w+|  File ".*)'
    r"(?:\n    .*)*(\n[A-Za-z][\w.]*(?=:|$))?"
)


def check_settings(home: Household) -> Iterator[Problem]:
    config = home.config
    yield from home.problems
    if not home.problems:
        yield finding("ok", str(config) if config.exists() else f"no {config}; using the defaults")
    if os.path.isdir(folder := home.paths.restored):
        text = f"lines and recordings from a backup are in use, from {folder}"
        remedy = "a change on the card wins over them; deleting that folder forgets them"
        yield finding("note", text, remedy, Kind.RESTORED)
    if chosen := {name: each.value for name, each in home.preferences.overrides.items()}:
        # The report is sent to others, so it leaves out the code and whatever might be one.
        secret = {"limits.code", *home.unusable_choices()}
        named = (name if name in secret else f"{name} is {chosen[name]}" for name in chosen)
        text = f"chosen or restored since the file last changed: {', '.join(named)}"
        yield finding("note", text, kind=Kind.OVERRIDDEN)


def check_storage(home: Household) -> Iterator[Problem]:
    state = home.paths.state
    load_game(home.store)
    yield from home.store.problems
    for path in home.store.set_aside_files():
        yield _set_aside(home.store, path)
    for fault in home.records.faults(home.roster.label):
        yield finding(
            "MEND",
            f"impossible record: {fault}",
            "edit records.json, or run companion records --clear",
            kind=Kind.IMPOSSIBLE_RECORD,
        )
    for name in home.unusable_choices():  # the cause may quote the value
        yield finding("note", f"the saved choice of {name} is not used", kind=Kind.UNUSABLE_CHOICE)
    try:
        state.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=state, buffering=0) as probe:
            probe.write(bytes(65_536))
            os.fsync(probe.fileno())
        free = shutil.disk_usage(state).free // 1_000_000
    except OSError as error:
        yield cannot_save(state, error)
    else:
        room = f"{state} is writable, with {free} MB free"
        full = finding("MEND", room, "free some space", Kind.NEARLY_FULL)
        yield full if free < _NEARLY_FULL else finding("ok", room)
    with contextlib.suppress(OSError):
        if "overlayroot" in Path("/proc/cmdline").read_text():
            yield finding(
                "note",
                "the read-only overlay is on, so saves are lost at power-off",
                kind=Kind.READ_ONLY,
            )


def _set_aside(store: Store, path: Path) -> Problem:
    name = path.name.partition(".")[0]
    rename = f"stop the box and rename it to {name}.json"
    if any(form.name == name and store.can_read(form, path) for form in FORMATS):
        remedy = f"to go back to it, and lose what was saved since, {rename}; or delete it"
        return finding(
            "note",
            f"{path} was set aside and is whole, but has been replaced",
            remedy,
            kind=Kind.SET_ASIDE,
        )
    text = f"{path} was set aside: it is damaged, or from a later release"
    return finding(
        "note",
        text,
        f"install that release, or mend it, {rename}; or delete it",
        kind=Kind.SET_ASIDE,
    )


def check_crashes(state: Path) -> Iterator[Problem]:
    for crash in crash_log.crashes(state):
        remedy = f"please report it; deleting {state / crash_log.NAME} forgets it"
        text = "\n".join(map("".join, _CRASH_WITHOUT_VALUES.findall(crash)))
        yield finding("note", text or "a crash left no traceback", remedy, kind=Kind.CRASH)
