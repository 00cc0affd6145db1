"""The real page on a loopback port, in this process, and a plain client for it."""

import contextlib
import html
import http.client
import io
import math
import re
import socket
import struct
import threading
import wave
from typing import NamedTuple
from urllib.parse import urlencode

from waitress import wasyncore

from companion.family import Household, Paths
from companion.page.link import Link
from companion.page.server import make_server
from companion.store import Store


class Box(Link):
    """Stands for the box at the other end of the link."""

    def __init__(self):
        super().__init__()
        self.locked = False
        self.gate = threading.Lock()
        self.knocks, self.let_in, self.presses, self.found, self.touches = [], [], [], [], 0

    def request_entry(self, browser):
        self.knocks.append(browser)

    def is_let_in(self, browser):
        return not self.locked or browser in self.let_in

    def pressed(self):
        return self.presses

    def touch(self):
        with self.gate:
            self.touches += 1

    def problems(self):
        return self.found


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        """What a reader sees."""
        markup = re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", self.body.decode(), flags=re.S)
        return " ".join(html.unescape(markup).split())


class Site:
    def __init__(self, folder):
        self.config, self.state = folder / "card" / "companion.toml", folder / "state"
        self.config.parent.mkdir(parents=True)
        self.config.write_text("")
        self.box = Box()
        listener = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"http://{self.host}"
        self.box.hosts = frozenset([self.host])
        self._server = make_server(listener, Paths(self.config, self.state), self.box)
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def close(self):
        server = self._server
        server.task_dispatcher.shutdown()

        def hang_up():
            for channel in list(server.active_channels.values()):
                channel.handle_close()
            wasyncore.close_all(server._map)

        if self._thread.is_alive():
            server.trigger.pull_trigger(hang_up)
            self._thread.join()

    @contextlib.contextmanager
    def held_up(self):
        """No request is answered until this ends."""
        with self.box.gate:
            yield

    def send(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection(self.host, timeout=60)
        try:
            connection.request(method, path, body, dict(headers))
            answer = connection.getresponse()
            return Answer(answer.status, answer.headers, answer.read())
        finally:
            connection.close()

    def get(self, path, headers=()):
        return self.send("GET", path, None, headers)

    def post(self, path, headers=(), **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields), kind | dict(headers))

    def choose(self, name, value):
        assert self.post(f"/settings/{name}", value=value).status == 303

    @property
    def roster(self):
        return Household(self.config, Store(self.state, writes="never")).roster

    def name(self, colour, name):
        """Name whoever sits at that colour."""
        child = self.roster.child(self.roster.seating()[colour])
        assert self.post(f"/children/{child.id}/name", value=name, was=child.name).status == 303

    def add(self, name, colour=None):
        """The new child's id."""
        assert (
            self.post(f"/seats/{colour}/new" if colour else "/children", value=name).status == 303
        )
        return self.roster.children[-1].id

    def upload(self, path, content, name="file", **fields):
        part = "--cut\r\nContent-Disposition: form-data; name="
        head = "".join(f'{part}"{key}"\r\n\r\n{value}\r\n' for key, value in fields.items())
        head += f'{part}"file"; filename="{name}"\r\n\r\n'
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        return self.send("POST", path, head.encode() + content + b"\r\n--cut--\r\n", kind)

    def restore(self, content):
        """Send a backup, and answer yes if the page asks."""
        answer = self.upload("/backup/restore", content)
        return self.post(answer.headers["Location"]) if answer.status == 303 else answer

    def stored(self):
        """Every file of the family's, without the caches."""
        caches = (self.state / "speech", self.state / "recordings")
        return {
            path: path.read_bytes()
            for folder in (self.state, self.config.parent)
            for path in folder.rglob("*")
            if path.is_file() and path.parent not in caches
        }


def hum(seconds, loudness=8000):
    """A WAV file that passes for a voice."""
    rate, sound = 8000, io.BytesIO()
    count, quiet = int(seconds * rate), [0] * (rate // 4)
    voice = [
        round(loudness * math.sin(n * 0.2) * (0.7 + 0.3 * math.sin(n / 300))) for n in range(count)
    ]
    samples = quiet + voice + quiet
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return sound.getvalue()


def seconds_of(sound):
    with wave.open(io.BytesIO(sound)) as file:
        return file.getnframes() / file.getframerate()
