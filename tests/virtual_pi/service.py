"""The installed service in a running virtual Pi, as a family and a builder meet it."""

import json
import re
import time

from tests.driver import matches
from tests.real_box import PINS
from tests.virtual_pi.machine import until
from tests.virtual_pi.recording import SCRIPT, clip_of

SETTINGS = "/boot/firmware/table-companion/companion.toml"
EVENTS = "/run/table-companion/events"
DROP_IN = "/run/systemd/system/table-companion.service.d"
# The unit's sandbox stays. Without a restart, a crash or the end of a game can be seen.
WATCHED = f"""
[Service]
EnvironmentFile=/run/scenario
ExecStart=
ExecStart=/opt/table-companion/current/bin/companion play --seed 1 --events {EVENTS} $FLAGS
Restart=no
RuntimeDirectoryPreserve=yes
"""


def watch_service(pi):
    """Stops the service that the boot started, and has it write its events from now on."""
    if not pi.shell(f"ls {DROP_IN} 2>/dev/null", check=False):
        pi.shell("systemctl stop table-companion-card")  # it would start the box again
        pi.shell(f"systemctl stop table-companion; cp {SETTINGS} /run/new.toml")
        pi.call("write", f"{DROP_IN}/watched.conf", WATCHED)
        pi.call("write", EVENTS, "")
        pi.shell("systemctl daemon-reload")


class Service:
    def __init__(self, pi):
        self.pi = pi
        self._events, self._bytes_read, self._taken = [], 0, 0
        self._sound_from = 0

    def start(self, settings=None, flags="", *, keep_saves=False, **environment):
        """With nothing saved, and with the newly installed settings unless others are given."""
        pi = self.pi
        if settings is None:
            settings = pi.call("read", "/run/new.toml", 0)
        pi.call("write", SETTINGS, settings)
        variables = {"FLAGS": flags, **environment}
        pi.call("write", "/run/scenario", "".join(f"{k}={v}\n" for k, v in variables.items()))
        self._events, self._bytes_read, self._taken = [], 0, 0
        self._sound_from = pi.recording.end()
        saves = "" if keep_saves else "/var/lib/table-companion/*"
        pi.shell(f"rm -rf {saves} {EVENTS}; systemctl start table-companion")

    def stop(self):
        self.pi.shell("systemctl stop table-companion")

    def stall(self, seconds):
        pid = self.fact("MainPID")
        self.pi.shell(f"kill -STOP {pid}; sleep {seconds}; kill -CONT {pid}")

    def fact(self, name):
        return self.pi.shell(f"systemctl show --value --property {name} table-companion")

    def log(self):
        command = "journalctl --invocation 0 --unit table-companion --output cat"
        return self.pi.shell(f"{command} | grep -v 'underrun occurred'", check=False)

    def doctor(self):
        self.stop()
        return self.pi.shell("companion doctor", check=False)

    def open_cards(self):
        listing = "grep -l ^state /proc/asound/card*/pcm*p/sub*/status || true"
        cards = [status.split("/")[3] for status in self.pi.shell(listing).split()]
        return [self.pi.call("read", f"/proc/asound/{card}/id", 0).strip() for card in cards]

    def claimed_pins(self):
        """Each pin that is in use, and whether as "in" or "out"."""
        listing = self.pi.call("read", "/sys/kernel/debug/gpio", 0)
        first = int(re.search(r"GPIOs (\d+)-.*pinctrl-", listing)[1])
        used = re.findall(r"gpio-(\d+) +\((?!<unused>).*\) (in|out)", listing)
        return {int(number) - first: direction for number, direction in used}

    def audio_thread_nice(self):
        threads = self.pi.shell(f"ps -L -o nice=,comm= -p {self.fact('MainPID')}")
        return int(re.search(r"(-?\d+) +SDLAudio", threads)[1])

    def press(self, button, *, level=0, seconds=0.1):
        self.pi.call("tap", PINS[button], level, seconds)

    def events(self, kind=None):
        *lines, _unfinished = self.pi.call("read", EVENTS, self._bytes_read).split("\n")
        self._bytes_read += sum(len(line.encode()) + 1 for line in lines)
        self._events += map(json.loads, lines)
        return [event for event in self._events if kind in (None, event["event"])]

    def next(self, *kinds, seconds=60, **fields):
        """The next such event, or None if it does not come in time."""

        def take():
            for event in self.events()[self._taken :]:
                self._taken += 1
                if matches(event, *kinds, **fields):
                    return event
            return None

        return until(take, seconds)

    def watch(self):
        return iter(self.next, None)

    def skip_events(self):
        self._taken = len(self.events())

    def answers(self, press):
        """Whether the next prompt is answered when `press` is given its first lit button."""
        ask = self.next("ask")
        assert ask, "the box asks nothing"
        time.sleep(1)  # a press that comes with the prompt is taken for a stray one
        press(ask["buttons"][0])
        return bool(self.next("close", id=ask["id"], seconds=5))

    def said(self, line_id, **slots):
        """The sentences of that line that the box has begun to say, whatever their wording."""
        texts = " ".join(event["text"] for event in self.events("say"))
        words = [SCRIPT.table(line_id, slot)[str(value)].lower() for slot, value in slots.items()]
        return [
            sentence
            for sentence in SCRIPT.fillings(line_id)
            if sentence.text in texts and all(word in sentence.text.lower() for word in words)
        ]

    def heard(self, line_id, seconds=60, **slots):
        """The gain at which the speaker played that line, or None if it did not."""
        sentences = until(lambda: self.said(line_id, **slots), seconds)
        if not sentences:
            return None
        clip = clip_of(sentences[0])
        return until(lambda: time.sleep(1) or self.pi.recording.gain_of(clip, self._sound_from), 20)
