"""Describes what the box is built from, for whoever reads its report."""

import platform
from collections.abc import Iterator
from pathlib import Path

from companion.devices.sound.sound_cards import sound_cards
from companion.problem import Problem

SYS = Path("/sys")
_USB = "0003"  # a bus type


def describe() -> Iterator[Problem]:
    try:
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
    except OSError:
        system = platform.system()
    kernel = f"kernel {platform.release()} on {platform.machine()}"
    encoders = {
        f"{_read(device / 'name')} ({_read(device / 'id/vendor')}:{_read(device / 'id/product')})"
        for device in SYS.glob("class/input/input*")
        if _read(device / "id/bustype") == _USB
    }
    parts = {
        "model": _read(SYS / "firmware/devicetree/base/model"),
        "system": f"{system}, {kernel}, Python {platform.python_version()}",
        "sound cards": "; ".join(card.name for card in sound_cards("")),
        "encoders and other USB inputs": "; ".join(sorted(encoders)),
    }
    for part, name in parts.items():
        yield Problem.of("ok", found=f"{part}: {name or 'none found'}")


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
