"""`companion page`: by hand, or started by the box, which then names its socket."""

import argparse
import logging
import os
import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from companion import paths
from companion.cli.assembly import open_household, own_store
from companion.cli.flags import UsageError
from companion.family import Paths
from companion.operating_system import STOP_SIGNALS, connect_to
from companion.page.link import BoxLink, Link
from companion.page.server import make_server
from companion.table.page_port import BROWSER_VARIABLE, LINK_VARIABLE, Cause, Failed, Opened

_LOOPBACK = "127.0.0.1"
_HTTP, _USUAL_PORT, _ANY_PORT = 80, 8080, 0
_LAST_REQUESTS = 20  # seconds for a change that is under way when the page closes

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    files = Paths(flags.config or paths.default_config(), flags.state or paths.default_state())
    if box := os.environ.get(LINK_VARIABLE):
        return _for_the_box(Path(box), files)
    with own_store(files.state, uses_devices=False) as store:
        open_household(flags, store)
        ports = (_USUAL_PORT, _ANY_PORT) if flags.port is None else (flags.port,)
        with _listen(_LOOPBACK, ports) as listener:
            _serve(listener, files, Link(), lambda at: print(f"http://{at}/", flush=True))
    return 0


def _for_the_box(path: Path, files: Paths) -> int:
    """The box holds the state's lock. deploy/network.sh sets the variables that are read here."""
    try:
        box = connect_to(path)
    except OSError as error:
        log.warning("the box is not waiting for its page: %s", error.strerror)
        return 0
    address, password = os.getenv("COMPANION_ADDRESS"), os.getenv("COMPANION_PASSWORD", "")
    in_browser = bool(os.getenv(BROWSER_VARIABLE)) and not address  # so only on loopback
    # It is left open to the end of the process, which the box waits for.
    link = BoxLink(box, lets_all_in=in_browser)
    if cause := os.environ.get("COMPANION_NETWORK_FAILURE"):
        link.send(Failed(msgspec.convert(cause, Cause)))
        return 0

    def announce(at: str) -> None:
        link.send(Opened(at, password, in_browser))
        if in_browser:  # the call may last as long as the browser does
            threading.Thread(target=webbrowser.open, args=(f"http://{at}/",), daemon=True).start()

    ports = (_HTTP, _USUAL_PORT, _ANY_PORT) if address else (_USUAL_PORT, _ANY_PORT)
    with _listen(address or _LOOPBACK, ports) as listener:
        _serve(listener, files, link, announce)
    return 0


def _listen(address: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    for port in ports:
        try:
            return socket.create_server((address, port))
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0]
            cause = f"cannot listen on {address}, port {port}: {reason}"
    raise UsageError(cause)


def _serve(
    listener: socket.socket, files: Paths, link: Link, announce: Callable[[str], None]
) -> None:
    address, port = listener.getsockname()
    names = [address, "localhost" if address == _LOOPBACK else f"{socket.gethostname()}.local"]
    suffix = "" if port == _HTTP else f":{port}"
    link.hosts = frozenset(name.lower() + end for name in names for end in (suffix, f":{port}"))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a browser asks for much at once
    server = make_server(listener, files, link)
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: setattr(link, "closed", True))
    threading.Thread(target=server.run, daemon=True).start()
    announce(address + suffix)
    while not link.closed:
        time.sleep(0.1)
    server.task_dispatcher.shutdown(timeout=_LAST_REQUESTS)
