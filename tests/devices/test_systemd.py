import os
import socket

import pytest

from companion.devices import systemd


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only systemctl on the PATH is this stand-in, so nothing can be powered off."""
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/called\nexit "${{STATUS:-0}}"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "called"


def test_only_the_installed_service_powers_off(systemctl, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", os.devnull)
    assert systemd.power_off()
    assert not systemctl.exists()
    monkeypatch.setenv("COMPANION_SERVICE", "1")
    assert systemd.power_off()
    assert "poweroff" in systemctl.read_text()
    monkeypatch.setenv("STATUS", "1")
    assert not systemd.power_off()


def test_the_watchdog_is_fed_four_times_a_period(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as manager:
        manager.bind("notify")
        clock = [0]
        watchdog = systemd.Watchdog(lambda: clock[0])
        for clock[0] in range(21):
            watchdog.feed()
        assert [manager.recv(99) for _ in range(4)] == [b"WATCHDOG=1"] * 4
        with pytest.raises(BlockingIOError):
            manager.recv(99)
