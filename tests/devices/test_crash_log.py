import logging
import signal
import subprocess

import pytest

from companion.devices.system.crash_log import MOST_KEPT, NAME, crashes, keeping_crashes
from tests.real_box import COMMAND, RealBox


@pytest.fixture(autouse=True)
def _leave_pytest_its_fault_handler(monkeypatch):
    monkeypatch.setattr("faulthandler.enable", lambda _: None)
    monkeypatch.setattr("faulthandler.disable", lambda: None)


def test_only_the_last_few_are_kept_and_each_is_bounded(tmp_path):
    with keeping_crashes(tmp_path, expected=KeyError):
        logging.warning("no traceback, so not kept")
        for number in range(20):
            logging.error("a bug", exc_info=ValueError(f"{'x' * 50_000} number {number}"))
    kept = crashes(tmp_path)
    assert [crash.split()[-1] for crash in kept] == [str(n) for n in range(20 - MOST_KEPT, 20)]
    assert (tmp_path / NAME).stat().st_size < 41_000


def test_a_bug_outside_the_host_is_kept_and_exits_1(tmp_path):
    with pytest.raises(SystemExit, match="1"), keeping_crashes(tmp_path, expected=KeyError):
        raise RuntimeError("planted")
    assert "RuntimeError: planted" in crashes(tmp_path)[0]


def test_the_doctor_shows_where_a_box_was_when_the_watchdog_ended_it(tmp_path):
    with RealBox(tmp_path) as box:
        box.next("ask")
        box.process.send_signal(signal.SIGABRT)
        box.process.wait()
    doctor = [COMMAND, "doctor", "--state", tmp_path / "state"]
    shown = subprocess.run(doctor, capture_output=True, text=True).stdout
    assert "note crashes  Fatal Python error: Aborted" in shown
    assert "lobby.py" in shown
