"""Runs every check, and writes out what they found."""

from collections.abc import Iterable

from companion.devices.system.lock import SERVICE_IS_RUNNING, service_is_running
from companion.family import Household
from companion.health import files, lines, machine, voices
from companion.problem import Kind, Problem, finding
from companion.version import version

_INDENT = " " * 14


def findings(
    home: Household,
    devices: bool = False,
    *,
    on_pins: bool = True,
    seen: Iterable[Problem] = (),
) -> list[Problem]:
    """It can take a few seconds, since it tries the synthesiser.

    With `devices`, it opens the pins and the sound card, waits for new recordings to be decoded,
    and leaves the box's caches alone. Without, the caller must hold the saves, and `seen` is what
    the running box has found.
    """
    checks: dict[str, Iterable[Problem]] = {
        "version": [finding("ok", f"Table Companion {version()}")],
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
    found: dict[str, Problem] = {}
    for topic, check in checks.items():
        for each in check:
            found.setdefault(each.message, _without_secrets(each, home)._replace(topic=topic))
    return list(found.values())


def report(found: Iterable[Problem]) -> str:
    rows = []
    for each in found:
        text = each.message.replace("\n", f"\n{_INDENT}")
        rows.append(f"{each.verdict:<5}{each.topic:<9}{text}\n")
        if each.mend:
            rows.append(f"{_INDENT}-> {each.mend}\n")
    return "".join(rows)


def _without_secrets(problem: Problem, home: Household) -> Problem:
    """A broken line may hold the code or a password, so only a setting's own name is quoted."""
    if not problem.quoted or problem.quoted.strip("' ") in home.known_settings:
        return problem
    return problem._replace(message=problem.message.replace(problem.quoted, "this "))


def _device_checks(home: Household, *, on_pins: bool) -> dict[str, Iterable[Problem]]:
    if service_is_running():
        in_use = finding("note", "pins and sound are in use", SERVICE_IS_RUNNING, Kind.IN_USE)
        return {"pins": [in_use]}
    from companion.health import devices  # the page does without pygame

    return {"pins": devices.check_pins(home, wanted=on_pins), "sound": devices.check_sound(home)}
