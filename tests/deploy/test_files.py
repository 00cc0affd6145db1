"""The quick checks. `make rehearse` runs the installer and boots the unit for real."""

import runpy
import subprocess
from pathlib import Path

from gpiozero.pins.mock import MockFactory

DEPLOY = Path(__file__).parents[2] / "deploy"
DRAWING = runpy.run_path(str(DEPLOY / "draw_wiring.py"))


def test_systemd_accepts_every_key_of_the_unit(tmp_path):
    def verify(text):
        (tmp_path / "box.service").write_text(text)
        command = ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / "box.service"]
        return subprocess.run(command, capture_output=True, check=False).returncode

    unit = (DEPLOY / "table-companion.service").read_text()
    unit = unit.replace("/opt/table-companion/current/bin/companion", "/bin/true")
    assert verify(unit) == 0
    assert verify(unit.replace("WatchdogSec", "WatchdogSecs")) != 0


def test_the_wiring_picture_shows_the_default_pins():
    assert DRAWING["PICTURE"].read_text(encoding="utf-8") == DRAWING["draw"]()


def test_the_picture_agrees_with_gpiozero_about_the_header():
    pins = MockFactory().board_info.headers["J8"].pins
    names = [pins[number].name.removeprefix("GPIO") for number in range(1, 41)]
    assert DRAWING["HEADER"].split() == names
