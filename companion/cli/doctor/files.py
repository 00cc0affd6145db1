"""The settings, the saves and the log of crashes."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.cli.doctor.finding import Finding
from companion.devices.system import crash_log
from companion.host.household import Household
from companion.host.preferences import PREFERENCES, UNUSABLE_PREFERENCES
from companion.host.records import RECORDS
from companion.host.saves import GAME, load_game
from companion.store import Store


def check_settings(home: Household) -> Iterator[Finding]:
    config = home.config
    for message, spoken in home.problems:
        yield Finding("MEND", message, f"edit {config}") if spoken else Finding("note", message)
    if not home.problems:
        yield Finding("ok", str(config) if config.exists() else f"no {config}; using the defaults")
    for name in ("language", "pace", "volume"):
        if (value := getattr(home.preferences, name)) is not None:
            yield Finding(
                "note", f"{name} is {value}, chosen in the menu, which wins over the file"
            )


def check_storage(home: Household, state: Path) -> Iterator[Finding]:
    load_game(home.store)
    for problem in home.store.problems:
        yield Finding(
            "MEND", problem.message, "check its owner; a damaged file is set aside at the start"
        )
    for path in home.store.set_aside_files():
        yield _set_aside(home.store, path)
    for fault in home.records.faults():
        yield Finding(
            "MEND",
            f"impossible record: {fault}",
            "edit records.json, or run companion records --clear",
        )
    unusable = Store(state, read_only=True).load(UNUSABLE_PREFERENCES) or {}
    for name, cause in unusable.items():
        yield Finding("note", f"the saved choice of {name} is not used: {cause}")
    try:
        state.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=state, buffering=0) as probe:
            probe.write(bytes(65_536))
            os.fsync(probe.fileno())
    except OSError as error:
        remedy = "free some space, or make the folder writable"
        yield Finding("MEND", f"cannot save in {state}: {error.strerror}", remedy)
    else:
        yield Finding("ok", f"{state} is writable")
    with contextlib.suppress(OSError):
        if "overlayroot" in Path("/proc/cmdline").read_text():
            yield Finding("note", "the read-only overlay is on, so saves are lost at power-off")


def _set_aside(store: Store, path: Path) -> Finding:
    name = path.name.partition(".")[0]
    rename = f"stop the box and rename it to {name}.json"
    if any(
        form.name == name and store.can_read(form, path) for form in (GAME, PREFERENCES, RECORDS)
    ):
        remedy = f"to go back to it, and lose what was saved since, {rename}; or delete it"
        return Finding("note", f"{path} was set aside and is whole, but has been replaced", remedy)
    text = f"{path} was set aside: it is damaged, or from a later release"
    return Finding("note", text, f"install that release, or mend it, {rename}; or delete it")


def check_crashes(state: Path) -> Iterator[Finding]:
    for crash in crash_log.crashes(state):
        remedy = f"please report it; deleting {state / crash_log.NAME} forgets it"
        yield Finding("note", crash.replace("\n", f"\n{'':<14}"), remedy)
