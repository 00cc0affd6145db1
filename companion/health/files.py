"""The settings, the saves and the log of crashes."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.devices.system import crash_log
from companion.family import FORMATS, Household, load_game
from companion.health.finding import Finding, from_problem
from companion.problem import Kind
from companion.store import Store
from companion.store.store import cannot_save


def check_settings(home: Household) -> Iterator[Finding]:
    config = home.config
    yield from map(from_problem, home.problems)
    if not home.problems:
        yield Finding("ok", str(config) if config.exists() else f"no {config}; using the defaults")
    if os.path.isdir(folder := home.paths.restored):
        text = f"lines and recordings from a backup are in use, from {folder}"
        remedy = "a change on the card wins over them; deleting that folder forgets them"
        yield Finding("note", text, remedy, Kind.RESTORED)
    if chosen := {name: each.value for name, each in home.preferences.overrides.items()}:
        # The report is sent to others, so it leaves out the code.
        named = (name if name == "limits.code" else f"{name} is {chosen[name]}" for name in chosen)
        text = f"chosen or restored since the file last changed: {', '.join(named)}"
        yield Finding("note", text, kind=Kind.OVERRIDDEN)


def check_storage(home: Household) -> Iterator[Finding]:
    state = home.paths.state
    load_game(home.store)
    yield from map(from_problem, home.store.problems)
    for path in home.store.set_aside_files():
        yield _set_aside(home.store, path)
    for fault in home.records.faults(home.roster.label):
        yield Finding(
            "MEND",
            f"impossible record: {fault}",
            "edit records.json, or run companion records --clear",
            kind=Kind.IMPOSSIBLE_RECORD,
        )
    for name, cause in home.unusable_choices().items():
        yield Finding(
            "note", f"the saved choice of {name} is not used: {cause}", kind=Kind.UNUSABLE_CHOICE
        )
    try:
        state.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=state, buffering=0) as probe:
            probe.write(bytes(65_536))
            os.fsync(probe.fileno())
    except OSError as error:
        yield from_problem(cannot_save(state, error))
    else:
        yield Finding("ok", f"{state} is writable")
    with contextlib.suppress(OSError):
        if "overlayroot" in Path("/proc/cmdline").read_text():
            yield Finding(
                "note",
                "the read-only overlay is on, so saves are lost at power-off",
                kind=Kind.READ_ONLY,
            )


def _set_aside(store: Store, path: Path) -> Finding:
    name = path.name.partition(".")[0]
    rename = f"stop the box and rename it to {name}.json"
    if any(form.name == name and store.can_read(form, path) for form in FORMATS):
        remedy = f"to go back to it, and lose what was saved since, {rename}; or delete it"
        return Finding(
            "note",
            f"{path} was set aside and is whole, but has been replaced",
            remedy,
            kind=Kind.SET_ASIDE,
        )
    text = f"{path} was set aside: it is damaged, or from a later release"
    return Finding(
        "note",
        text,
        f"install that release, or mend it, {rename}; or delete it",
        kind=Kind.SET_ASIDE,
    )


def check_crashes(state: Path) -> Iterator[Finding]:
    for crash in crash_log.crashes(state):
        remedy = f"please report it; deleting {state / crash_log.NAME} forgets it"
        yield Finding("note", crash, remedy, kind=Kind.CRASH)
