import os
import pty
import select
import signal
import subprocess
import termios

import pytest

from tests.real_box import COMMAND
from tests.waiting import eventually


def test_keys_captions_and_lamps_with_no_sound_device_and_then_ctrl_c(state):
    keyboard, terminal = pty.openpty()
    modes, shown = termios.tcgetattr(terminal), bytearray()
    env = {**os.environ, "SDL_AUDIODRIVER": "none-such", "TERM": "xterm", "COLUMNS": "100"}
    command = [COMMAND, "--state", state, "--game", "mimose-sam", "--seed", "1"]

    def shows(text):
        while select.select([keyboard], [], [], 0)[0]:
            shown.extend(os.read(keyboard, 4096))
        return text.encode() in shown

    with subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=terminal, env=env
    ) as box:
        try:
            eventually(lambda: shows("\x1b[44;30m[4 blue]"))
            assert shows("Red is the thief")
            os.write(keyboard, b"\x1b[A4")  # an arrow key is not Esc
            eventually(lambda: shows("[1 red]"))
            assert not shows("taking a break")
            os.write(keyboard, b"\x1b")
            eventually(lambda: shows("taking a break"))
        finally:
            box.send_signal(signal.SIGINT)
    assert box.returncode == 0
    assert termios.tcgetattr(terminal) == modes
    assert not shows("Traceback")
    assert shown.count(b"companion:") == shown.count(b"no sound device") == 1
    assert (state / "game.json").exists()
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize("command", ["play", "simulate", "doctor", "records", "--help"])
@pytest.mark.parametrize("closed", [">&-", "<&- >&- 2>&-", "the terminal"])
def test_closing_the_terminal_or_a_stream_is_a_clean_end(tmp_path, command, closed):
    keyboard, terminal = pty.openpty()
    os.close(keyboard)
    streams = {"stdin": terminal, "stdout": terminal}
    if closed != "the terminal":
        command, streams = f"{command} {closed}", {"stdin": subprocess.DEVNULL}
    shell = ["sh", "-c", f'exec "$0" {command}', COMMAND]
    done = subprocess.run(shell, stderr=subprocess.PIPE, timeout=60, **streams)
    os.close(terminal)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_terminal_closed_in_mid_game_is_a_clean_end(state):
    keyboard, terminal = pty.openpty()
    command = [COMMAND, "--state", state, "--game", "mia-london"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE) as box:
        eventually(lambda: b"Keys" in os.read(keyboard, 4096))
        os.close(keyboard)
        assert (box.wait(60), box.stderr.read()) == (0, b"")
    os.close(terminal)
