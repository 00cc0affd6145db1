"""Runs every check, and writes out what they found."""

from collections.abc import Iterable

from companion.devices.system.lock import SERVICE_IS_RUNNING, service_is_running
from companion.family import Household
from companion.health import files, lines, voices
from companion.health.finding import Finding, from_device
from companion.problem import Kind, Problem
from companion.version import version

_INDENT = " " * 14


def findings(
    home: Household,
    devices: bool = False,
    *,
    on_pins: bool = True,
    seen: Iterable[Problem] = (),
) -> list[Finding]:
    """It can take a few seconds, since it tries the synthesiser and decodes new recordings.

    With `devices`, it opens the pins and the sound card, and leaves the box's caches alone.
    Without, the caller must hold the saves, and `seen` is what the running box has found.
    """
    checks: dict[str, Iterable[Finding]] = {
        "version": [Finding("ok", f"Table Companion {version()}")],
        "settings": files.check_settings(home),
        **(_device_checks(home, on_pins=on_pins) if devices else {}),
        "lines": lines.check_lines(home.library),
        "voice": voices.check_voice(home),
        "family": voices.check_family(home, holds_the_saves=not devices),
        "storage": files.check_storage(home),
        "crashes": files.check_crashes(home.paths.state),
        "box": map(from_device, seen),
    }
    found: dict[str, Finding] = {}
    for topic, check in checks.items():
        for finding in check:
            found.setdefault(finding.text, finding._replace(topic=topic))
    return list(found.values())


def report(found: Iterable[Finding]) -> str:
    rows = []
    for finding in found:
        text = finding.text.replace("\n", f"\n{_INDENT}")
        rows.append(f"{finding.verdict:<5}{finding.topic:<9}{text}\n")
        if finding.remedy:
            rows.append(f"{_INDENT}-> {finding.remedy}\n")
    return "".join(rows)


def _device_checks(home: Household, *, on_pins: bool) -> dict[str, Iterable[Finding]]:
    if service_is_running():
        in_use = Finding("note", "pins and sound are in use", SERVICE_IS_RUNNING, Kind.IN_USE)
        return {"pins": [in_use]}
    from companion.health import devices  # the page does without pygame

    return {"pins": devices.check_pins(home, wanted=on_pins), "sound": devices.check_sound(home)}
