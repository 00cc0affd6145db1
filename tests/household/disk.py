"""A disk that can fill up, and that can lose its power between any two steps of a write."""

import errno
import math
import os
import shutil
import stat

_BLOCK = 4096


class Disk:
    """Limits the room in one folder, and counts each sync, rename and removal as a step.

    A power cut copies the folder as it is at that step. The program runs on until the test stops
    it, and `restore_power` then undoes all that it wrote since, its tidying up included.
    """

    def __init__(self, folder, monkeypatch):
        self.has_refused = self.is_cut = False
        self._folder, self._at_the_cut = folder, folder.with_name("at-the-cut")
        self._blocks = self._steps_left = math.inf
        folder.mkdir()
        monkeypatch.setattr(os, "fsync", self._stepping(self._refuse_if_full))
        for name in ("replace", "rename", "unlink"):
            monkeypatch.setattr(os, name, self._stepping(getattr(os, name)))

    def leave_free(self, blocks):
        """With fewer than none free, removing a file does not make room either."""
        self._blocks = self._used() + blocks

    def cut_after(self, steps):
        self._steps_left = steps

    def restore_power(self):
        self._steps_left = math.inf
        if self.is_cut:
            shutil.rmtree(self._folder)
            self._at_the_cut.rename(self._folder)
        self.is_cut = False

    def _stepping(self, call):
        def step(*args, **options):
            self._steps_left -= 1
            if self._steps_left == -1:
                shutil.copytree(self._folder, self._at_the_cut)
                self.is_cut = True
            return call(*args, **options)

        return step

    def _refuse_if_full(self, descriptor):
        is_a_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        if is_a_file and self._blocks < math.inf and self._used() > self._blocks:
            self.has_refused = True
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _used(self):
        files = (path for path in self._folder.rglob("*") if path.is_file())
        return sum(math.ceil(path.stat().st_size / _BLOCK) for path in files)
