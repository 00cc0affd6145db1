import contextlib
import fcntl
import os

import pytest

from companion.devices.system import mice, power


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """The only commands on the PATH are stand-ins, so nothing can be powered off."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("COMPANION_SERVICE", "1")
    monkeypatch.setattr(power, "PACKAGE_LOCKS", [tmp_path / "lock"])

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    write("busctl", "echo 's \"handle-lid-switch\"'")
    write("loginctl", "")
    return write


def test_only_the_installed_service_powers_off(stand_in, tmp_path, monkeypatch):
    stand_in("systemctl", f'echo "$@" > {tmp_path}/called; exit "${{STATUS:-0}}"')
    monkeypatch.delenv("COMPANION_SERVICE")
    assert power.power_off()
    assert not (tmp_path / "called").exists()
    monkeypatch.setenv("COMPANION_SERVICE", "1")
    assert power.power_off()
    assert "poweroff" in (tmp_path / "called").read_text()
    monkeypatch.setenv("STATUS", "1")
    assert not power.power_off()


@pytest.mark.parametrize(
    ("session", "in_use"),
    [
        pytest.param("Class=user State=active Seat= IdleHint=yes", True, id="ssh"),
        pytest.param("Class=user State=active Seat=seat0 IdleHint=no", True, id="console"),
        pytest.param("Class=user State=active Seat=seat0 IdleHint=yes", False, id="autologin"),
        pytest.param("Class=user Type=wayland Seat=seat0 IdleHint=no", False, id="desktop"),
        pytest.param("Class=user Type=x11 Seat= IdleHint=no", True, id="remote desktop"),
        pytest.param("Class=user State=closing Seat=", False, id="logged out"),
        pytest.param("Class=manager State=active Seat=", False, id="a user's own systemd"),
    ],
)
def test_somebody_logged_in_keeps_the_machine_on(stand_in, session, in_use):
    stand_in("loginctl", f'[ $1 = list-sessions ] && echo "c1 1000 x" || printf "%s\\n" {session}')
    assert (power.is_in_use(), power.is_updating()) == (in_use, False)


def test_a_shutdown_lock_or_the_package_lock_is_an_update(stand_in, tmp_path):
    with (tmp_path / "lock").open("w") as lock:
        assert not power.is_in_use()
        fcntl.lockf(lock, fcntl.LOCK_EX)
        assert power.is_updating()
    stand_in("busctl", "echo 's \"shutdown:sleep\"'")
    assert power.is_updating()
    assert power.is_in_use()


@pytest.mark.parametrize("command", ["busctl", "loginctl"])
def test_a_machine_too_busy_to_answer_stays_on(stand_in, monkeypatch, command):
    monkeypatch.setattr(power, "_PATIENCE", 0.2)
    stand_in(command, "exec /bin/sleep 9")
    assert power.is_in_use()


def test_a_moved_mouse_counts_once_even_if_its_file_came_late(tmp_path, monkeypatch):
    monkeypatch.setattr(mice, "MICE", tmp_path / "mice")
    with contextlib.closing(mice.Mice()) as watch:
        os.mkfifo(mice.MICE)
        assert not watch.moved()
        with mice.MICE.open("wb", buffering=0) as mouse:
            mouse.write(b"\x08\x01\x00" * 99)
            assert [watch.moved(), watch.moved()] == [True, False]
