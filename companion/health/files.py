"""Checks the settings, the saves and the log of crashes."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.devices.system import crash_log
from companion.family import FORMATS, Household, load_game
from companion.problem import Problem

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
        yield Problem.of(
            "ok", found=str(config) if config.exists() else f"no {config}; using the defaults"
        )
    if os.path.isdir(folder := home.paths.restored):
        yield Problem.of("restored", folder=folder)
    if chosen := {name: each.value for name, each in home.preferences.overrides.items()}:
        # The report is sent to others, so it leaves out the code and whatever might be one.
        secret = {"limits.code", *home.unusable_choices()}
        named = (name if name in secret else f"{name} is {chosen[name]}" for name in chosen)
        yield Problem.of("overridden", settings=", ".join(named))


def check_storage(home: Household) -> Iterator[Problem]:
    state = home.paths.state
    load_game(home.store)
    yield from home.store.problems
    for path in home.store.set_aside_files():
        name = path.name.partition(".")[0]
        whole = any(form.name == name and home.store.can_read(form, path) for form in FORMATS)
        yield Problem.of("set_aside.whole" if whole else "set_aside.damaged", path=path, name=name)
    for fault in home.records.faults(home.roster.label):
        yield Problem.of("impossible_record", cause=fault)
    for name in home.unusable_choices():  # the cause may quote the value
        yield Problem.of("unusable_choice", name=name)
    try:
        state.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=state, buffering=0) as probe:
            probe.write(bytes(65_536))
            os.fsync(probe.fileno())
        free = shutil.disk_usage(state).free // 1_000_000
    except OSError as error:
        yield Problem.of("cannot_save", folder=state, cause=error.strerror)
    else:
        room = f"{state} is writable, with {free} MB free"
        yield Problem.of("nearly_full" if free < _NEARLY_FULL else "ok", found=room)
    with contextlib.suppress(OSError):
        if "overlayroot" in Path("/proc/cmdline").read_text():
            yield Problem.of("read_only")


def check_crashes(state: Path) -> Iterator[Problem]:
    for crash in crash_log.crashes(state):
        text = "\n".join(map("".join, _CRASH_WITHOUT_VALUES.findall(crash)))
        text = text or "a crash left no traceback"
        yield Problem.of("crash", traceback=text, log=state / crash_log.NAME)
