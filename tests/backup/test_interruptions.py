"""A restore is stopped at each step that touches the disk."""

import itertools
import os
import shutil
import threading

import pytest

from companion.backup import BadBackup
from companion.store import Store
from tests.backup.boxes import at_step, full_disk, was_cut


@pytest.fixture
def steps(theirs, tmp_path, monkeypatch):
    """Counts up, and puts their box back as it was each time."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
    shutil.copytree(theirs.folder, tmp_path / "untouched")

    def each():
        for number in itertools.count():
            shutil.rmtree(theirs.folder)
            shutil.copytree(tmp_path / "untouched", theirs.folder)
            yield number

    return each()


@pytest.mark.usefixtures("either_card")
def test_a_power_cut_leaves_all_or_nothing(ours, theirs, steps):
    file, old, new, outcomes = ours.back_up(), theirs.facts(), ours.facts(), []
    for number in steps:
        if not was_cut(number, lambda: theirs.restore(file)):
            break
        was_cut(number % 13, lambda: Store(theirs.state))  # and again while it is undone
        outcomes.append([old, new].index(theirs.facts()))
        if number % 10 == 0:  # what the cut left does not hinder the next try
            theirs.restore(file)
            assert theirs.facts() == new
    assert outcomes == sorted(outcomes)
    assert outcomes.count(0) > 40
    assert outcomes.count(1) > 0


@pytest.mark.usefixtures("either_card")
def test_a_full_disk_leaves_all_or_nothing(ours, theirs, steps, monkeypatch):
    file, before, new, kinds = ours.back_up(), theirs.files(), ours.facts(), []
    for number in steps:
        try:
            with monkeypatch.context() as patch:
                count = at_step(number, full_disk, patch)
                theirs.restore(file)
        except BadBackup as error:
            kinds.append(error.cause)
            (theirs.state / ".moves.new").unlink(missing_ok=True)  # a journal that never began
            assert theirs.files() == before
        else:
            assert theirs.facts() == new
            if next(count) <= number:
                break
    assert set(kinds) == {"no_room"}
    assert len(kinds) > 40


def test_a_reader_waits_for_a_restore_and_does_not_undo_it(ours, theirs, monkeypatch):
    file, rename, seen = ours.back_up(), os.rename, []
    reader = threading.Thread(target=lambda: seen.append(theirs.facts()))

    def slowly(source, target):
        rename(source, target)
        if source == theirs.config:
            reader.start()
            reader.join(0.2)

    monkeypatch.setattr(os, "rename", slowly)
    theirs.restore(file)
    reader.join()
    assert seen == [ours.facts()] == [theirs.facts()]


def test_a_backup_that_is_cut_leaves_the_earlier_one(ours):
    file = ours.back_up()
    earlier = file.read_bytes()
    ours.put("state/voices/red.wav", "newer")
    assert was_cut(0, ours.back_up)
    assert file.read_bytes() == earlier
