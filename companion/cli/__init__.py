"""The commands. This is the one place that wires devices to the host."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from companion.cli.flags import UsageError, parse


def main(argv: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="companion: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        flags = parse(sys.argv[1:] if argv is None else argv)
        # Each command loads only what it needs: `simulate` never sees pygame or gpiozero.
        command = importlib.import_module(f"companion.cli.{flags.command.replace('-', '_')}")
        status: int = command.run(flags)
        sys.stdout.flush()
    except UsageError as error:
        print("companion:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
