"""Starting the parents' page, and the box's end of the link to it."""

import contextlib
import logging
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from companion import paths
from companion.devices.system.systemd import is_the_service
from companion.operating_system import listen_at
from companion.table.page_port import BROWSER_VARIABLE, LINK_VARIABLE, Failed, FromBox, FromPage

_SYSTEMCTL, _UNIT = ("systemctl", "--no-ask-password"), "table-companion-page.service"
_LONGEST_CLOSE = 30  # seconds; the page allows its last requests less
_LONGEST_SEND = 5

log = logging.getLogger(__name__)


class PageProcess:
    """The page may write only while it is connected, and it stays connected until it exits."""

    def __init__(self, config: Path, state: Path, *, in_browser: bool) -> None:
        self._files = ("--config", str(config), "--state", str(state))
        self._variables = {BROWSER_VARIABLE: "1" if in_browser else ""}
        self._open = contextlib.ExitStack()
        self._process: subprocess.Popen[bytes] | None = None  # the page, or what waits for it
        self._listener: socket.socket | None = None
        self._link: socket.socket | None = None
        self._unread = b""
        self._kill_at: float | None = None

    def open(self) -> None:
        try:
            if is_the_service():
                folder, command = paths.SERVICE_RUNTIME, [*_SYSTEMCTL, "start", "--wait", _UNIT]
            else:
                folder = Path(self._open.enter_context(tempfile.TemporaryDirectory()))
                command = [sys.executable, "-P", "-m", "companion", "page", *self._files]
            self._listener = self._listen(folder / "page")
            self._process = subprocess.Popen(
                command,
                env={**os.environ, **self._variables, LINK_VARIABLE: str(folder / "page")},
                stdin=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the box, which then closes the page
            )
        except OSError as error:
            log.warning("cannot start the page: %s", error)

    def receive(self) -> list[FromPage]:
        running = self._process is not None and self._process.poll() is None
        if self._listener and not self._link:
            with contextlib.suppress(BlockingIOError):
                self._link = self._open.enter_context(self._listener.accept()[0])
                self._link.setblocking(False)
        running = self._read() if self._link else running
        *lines, self._unread = self._unread.split(b"\n")
        messages: list[FromPage] = [msgspec.json.decode(line, type=FromPage) for line in lines]
        return messages if running else [*messages, Failed("no_page")]

    def send(self, message: FromBox) -> None:
        if self._link:
            with contextlib.suppress(OSError):  # `receive` tells that the page has gone
                self._link.settimeout(_LONGEST_SEND)  # unwritten saves can overfill its buffer
                self._link.sendall(msgspec.json.encode(message) + b"\n")
            self._link.setblocking(False)

    def close(self) -> bool:
        if self._kill_at is None:
            self._kill_at = time.monotonic() + _LONGEST_CLOSE
            if self._link:
                with contextlib.suppress(OSError):
                    self._link.shutdown(socket.SHUT_WR)
        if self._link and self._read():
            if time.monotonic() < self._kill_at:
                return False
            log.warning("the page would not close, so it is killed")
        self._end_process()
        self._open.close()
        self._process = self._listener = self._link = self._kill_at = None
        self._unread = b""
        return True

    def finish(self) -> None:
        """For a box that is stopping, and must not give up its lock before the page has gone."""
        while not self.close():
            time.sleep(0.05)

    def _listen(self, path: Path) -> socket.socket:
        listener = self._open.enter_context(listen_at(path))
        self._open.callback(path.unlink, missing_ok=True)
        listener.setblocking(False)
        return listener

    def _read(self) -> bool:
        """False once the page has hung up."""
        try:
            while self._link and (data := self._link.recv(65_536)):
                self._unread += data
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _end_process(self) -> None:
        if not self._process:
            return
        if is_the_service() and self._process.poll() is None:
            with contextlib.suppress(OSError, subprocess.SubprocessError):
                subprocess.run([*_SYSTEMCTL, "stop", "--no-block", _UNIT], timeout=5, check=False)
        self._process.kill()
        self._process.wait()
