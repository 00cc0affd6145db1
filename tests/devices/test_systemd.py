import socket

import pytest

from companion.devices.system import systemd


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
