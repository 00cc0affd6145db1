import os
import pty
import select
import signal
import subprocess
import termios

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
