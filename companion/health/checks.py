"""Runs every check, and writes out what they found."""

from collections.abc import Iterable

from companion.devices.system.lock import SERVICE_IS_RUNNING, service_is_running
from companion.family import Household
from companion.health import files, lines, machine, voices
from companion.problem import Problem
from companion.version import version

Findings = list[tuple[str, Problem]]  # each with the topic of the check that found it

_INDENT = " " * 14
_LABELS = {"ok": "ok", "note": "note", "doubt": "note", "fault": "MEND"}


def findings(
    home: Household,
    devices: bool = False,
    *,
    on_pins: bool = True,
    seen: Iterable[Problem] = (),
) -> Findings:
    """Runs every check. It can take a few seconds, since it tries the synthesiser.

    With `devices`, it opens the pins and the sound card, waits for new recordings to be decoded,
    and leaves the box's caches alone. Without, the caller must hold the saves, and `seen` is what
    the running box has found.
    """
    checks: dict[str, Iterable[Problem]] = {
        "version": [Problem.of("ok", found=f"Table Companion {version()}")],
        "machine": machine.describe(),
        "settings": files.check_settings(home),
        **(_device_checks(home, on_pins=on_pins) if devices else {}),
        "lines": lines.check_lines(home.library),
        "voice": voices.check_voice(home),
        "family": voices.check_family(home, holds_the_saves=not devices),
        "storage": files.check_storage(home),
        "crashes": files.check_crashes(home.paths.state),
        "box": seen,
    }
    found: dict[str, tuple[str, Problem]] = {}  # by message, since checks may find the same one
    for topic, check in checks.items():
        for problem in check:
            found.setdefault(problem.message, (topic, _without_secrets(problem, home)))
    return list(found.values())


def report(found: Findings) -> str:
    """The text that the doctor prints and the page offers as a download."""
    rows = []
    for topic, problem in found:
        text = problem.message.replace("\n", f"\n{_INDENT}")
        rows.append(f"{_LABELS[problem.level]:<5}{topic:<9}{text}\n")
        if problem.remedy:
            rows.append(f"{_INDENT}-> {problem.remedy}\n")
    return "".join(rows)


def _without_secrets(problem: Problem, home: Household) -> Problem:
    """Hides a broken line's key, unless it is a setting's: it may be the code or a password."""
    place = problem.place
    if not place or not place.key or place.key.strip() in home.known_settings:
        return problem
    return problem._replace(message=problem.message.replace(f"{place.quoted_key} ", "this "))


def _device_checks(home: Household, *, on_pins: bool) -> dict[str, Iterable[Problem]]:
    if service_is_running():
        return {"pins": [Problem.of("in_use", remedy=SERVICE_IS_RUNNING)]}
    from companion.health import devices  # the page does without pygame

    return {"pins": devices.check_pins(home, wanted=on_pins), "sound": devices.check_sound(home)}
