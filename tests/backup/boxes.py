"""A box's files, all that it would go by, and ways to stop it at each step on the disk."""

import contextlib
import errno
import itertools
import os
import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from companion import backup
from companion.family import Household, Paths, files_in_use, files_under, load_game
from companion.store import Store

SAMPLES = Path(__file__).parent.parent / "samples"
STEPS = (
    (os, "rename"),
    (os, "replace"),
    (os, "fsync"),
    (os, "mkdir"),
    (Path, "unlink"),
    (Path, "write_bytes"),
)
CUT = 9


class Box:
    """One box's card and saves."""

    def __init__(self, folder, sample=None, files=()):
        self.folder, self.card, self.state = folder, folder / "card", folder / "state"
        self.config = self.card / "companion.toml"
        self.flags = ["--config", str(self.config), "--state", str(self.state)]
        self.card.mkdir(parents=True)
        if sample:
            shutil.copytree(SAMPLES / sample, self.state)
        for name in files:
            self.put(name, files[name])

    def put(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def open(self):
        return Household(self.config, Store(self.state, writes="never"))

    def start(self):
        """Open the files as the box does, saving whatever has changed on the card."""
        return Household(self.config, Store(self.state))

    def facts(self):
        """All that the box would go by if it started now."""
        home = self.open()
        files = files_in_use(home.paths)
        files |= files_under(self.state, "voices")
        own = {name: path.read_bytes() for name, path in files.items()}
        # The file's names and the overrides differ with the card, and yet come to the same.
        settings = msgspec.to_builtins(home.settings) | {"names": home.players}
        preferences = replace(home.preferences, overrides={})
        roster = replace(home.roster, names_in_file={})
        return settings, preferences, roster, home.records, load_game(home.store), own

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def back_up(self):
        file = self.folder.with_suffix(".zip")
        backup.write(Paths(self.config, self.state), file)
        return file

    def restore(self, file):
        return backup.restore(Paths(self.config, self.state), file)


def at_step(number, happen, patch):
    count = itertools.count()

    def counted(real):
        def step(*arguments, **options):
            if next(count) == number:
                happen()
            return real(*arguments, **options)

        return step

    for owner, name in STEPS:
        patch.setattr(owner, name, counted(getattr(owner, name)))
    return count


def was_cut(number, work):
    """In a process that dies on the spot, with no time to tidy up."""
    if not (child := os.fork()):
        try:
            at_step(number, lambda: os._exit(CUT), pytest.MonkeyPatch())
            work()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, CUT)
    return status == CUT


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextlib.contextmanager
def cards_read_only():
    """The tests may run as root, whom no permission stops."""
    access = os.access

    def refusing(path, mode, **options):
        return not (mode == os.W_OK and Path(path).name == "card") and access(path, mode, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "access", refusing)
        yield
