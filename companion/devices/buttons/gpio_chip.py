"""Opens the GPIO chip of the 40-pin header, whose number depends on the model and the kernel."""

import contextlib
import os
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import gpiozero

DEVICES = Path("/dev")
_HEADER_LABEL = "pinctrl-"
_INSTALL = "sudo apt-get install python3-lgpio, or run deploy/install.sh again"
_JOIN_GROUP = "add this user to the gpio group, which must own /dev/gpiochip*"
_USE_A_PI = "run this on a Raspberry Pi with its own kernel, or use USB buttons"


class NoGpio(Exception):
    """No pin can be opened; the message has the cause."""

    def __init__(self, cause: object, mend: str) -> None:
        super().__init__(cause)
        self.mend = mend


def open_header() -> None:
    """Give gpiozero its pin factory: lgpio, unless the environment names another."""
    if gpiozero.Device.pin_factory:
        return
    try:
        with warnings.catch_warnings(action="ignore"), _somewhere_writable():
            if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() == "lgpio":
                # Not gpiozero's own search: it guesses the chip, and hides why lgpio failed.
                from gpiozero.pins.lgpio import LGPIOFactory

                gpiozero.Device.pin_factory = LGPIOFactory(chip=_header_chip())
            else:
                gpiozero.Device.ensure_pin_factory()
    except NoGpio:
        raise
    except Exception as error:  # each pin library has errors of its own
        mend = _JOIN_GROUP if isinstance(error, PermissionError) else _USE_A_PI
        raise NoGpio(error, _INSTALL if isinstance(error, ImportError) else mend) from error


def _header_chip() -> int:
    import lgpio

    seen, mend = [], _USE_A_PI
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            os.close(os.open(path, os.O_RDWR))  # lgpio would not say why it cannot
        except OSError as error:
            seen.append(f"{path}: {error.strerror}")
            mend = _JOIN_GROUP if isinstance(error, PermissionError) else mend
            continue
        handle = lgpio.gpiochip_open(number)
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label.startswith(_HEADER_LABEL):
            return number
        seen.append(f"{path} is {label!r}, not the header")
    raise NoGpio("; ".join(seen) or f"there is no gpiochip in {DEVICES}", mend)


@contextlib.contextmanager
def _somewhere_writable() -> Iterator[None]:
    """lgpio makes a FIFO in the working directory as it loads, and fails if it cannot."""
    in_memory = Path("/dev/shm")
    parent = in_memory if os.access(in_memory, os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=parent) as folder, contextlib.chdir(folder):
        yield
