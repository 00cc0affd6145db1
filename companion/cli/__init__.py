"""The commands. This is the one place that wires devices to the host."""

import errno
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from companion.version import version

_READER_HAS_GONE = (errno.EPIPE, errno.EIO)


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # the imports make many objects and little garbage, and the chime waits for them
    from companion.cli.flags import UsageError, parse

    _fill_closed_streams()
    logging.basicConfig(format="companion: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        flags = parse(sys.argv[1:] if argv is None else argv)
        if flags.version:
            print("companion", version())
            return 0
        # Each command loads only what it needs: `simulate` never sees pygame or gpiozero.
        command = importlib.import_module(f"companion.cli.{flags.command.replace('-', '_')}")
        gc.freeze()
        gc.enable()
        status: int = command.run(flags)
    except UsageError as error:
        print("companion:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno not in _READER_HAS_GONE:
            raise
        return 0
    finally:
        gc.enable()
        _drop_unread_output()
    return status


def _fill_closed_streams() -> None:
    """Or the next file to be opened, perhaps a save, would take the place of one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def _drop_unread_output() -> None:
    """Or Python would fail to flush it as it exits, and exit with status 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
