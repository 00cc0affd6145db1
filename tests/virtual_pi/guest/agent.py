"""Runs as root in the virtual Pi. Each line from the host calls a method of `Agent`."""

import json
import os
import pty
import subprocess
import time
import traceback
from pathlib import Path

HEADER = Path("/sys/kernel/config/gpio-sim/header")


def pin_folder(pin):
    device, chip = ((HEADER / name).read_text().strip() for name in ("dev_name", "bank/chip_name"))
    return Path("/sys/devices/platform", device, chip, f"sim_gpio{pin}")


class Agent:
    def __init__(self):
        self._encoders = {}

    def uptime(self):
        return time.monotonic()

    def shell(self, script):
        done = subprocess.run(
            ["bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        return done.returncode, done.stdout

    def read(self, path, start):
        return Path(path).read_bytes()[start:].decode(errors="replace")

    def write(self, path, text):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)

    def level(self, pin):
        return int((pin_folder(pin) / "value").read_text())

    def tap(self, pin, level, seconds):
        pull, pulls = pin_folder(pin) / "pull", ("pull-down", "pull-up")
        pull.write_text(pulls[level])
        time.sleep(seconds)
        pull.write_text(pulls[not level])

    def plug_encoder(self, buttons, axes, port="usb-1"):
        """`axes` gives the least, resting and greatest value of each axis."""
        from evdev import AbsInfo, UInput, ecodes

        abilities = {ecodes.EV_KEY: [ecodes.ecodes[name] for name in buttons]}
        if axes:
            abilities[ecodes.EV_ABS] = [
                (ecodes.ecodes[name], AbsInfo(rest, least, most, 0, 0, 0))
                for name, (least, rest, most) in axes.items()
            ]
        self._encoders[port] = UInput(abilities, "Arcade encoder", 0x1209, 1, phys=port)

    def move_encoder(self, name, value, port="usb-1"):
        from evdev import ecodes

        kind = ecodes.EV_ABS if name.startswith("ABS") else ecodes.EV_KEY
        self._encoders[port].write(kind, ecodes.ecodes[name], value)
        self._encoders[port].syn()

    def unplug_encoders(self):
        while self._encoders:
            self._encoders.popitem()[1].close()

    def close_terminal_on(self, command):
        """Closes the command's terminal once it has shown something. Its status and errors."""
        window, terminal = pty.openpty()
        process = subprocess.Popen(
            ["setsid", "--ctty", *command], stdin=terminal, stdout=terminal, stderr=subprocess.PIPE
        )
        os.close(terminal)
        os.read(window, 1)
        time.sleep(2)
        os.close(window)
        errors = process.communicate(timeout=30)[1]
        return process.returncode, errors.decode()


def main():
    agent = Agent()
    port = os.open("/dev/virtio-ports/agent", os.O_RDWR)
    with open(port) as calls, open(os.dup(port), "w") as replies:
        print(file=replies, flush=True)  # ready
        for call in calls:
            name, *arguments = json.loads(call)
            try:
                reply = {"result": getattr(agent, name)(*arguments)}
            except Exception:  # noqa: BLE001  # the host raises it
                reply = {"error": traceback.format_exc()}
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
