"""Windows' rules, as far as they can be tried on Linux. `make windows-check` runs the rest."""

import os
import sys

import pytest

from companion import operating_system
from companion.atomic_write import atomic_write


@pytest.mark.parametrize("name", ["..\\..\\x", "C:x", "why?.wav", ".. ", "NUL", "com1.wav"])
def test_a_backup_may_not_use_a_name_that_means_something_else_on_windows(monkeypatch, name):
    assert operating_system.is_a_file_name(name)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        verdicts = [operating_system.is_a_file_name(each) for each in (name, "Conor é.wav")]
    assert verdicts == [False, True]


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (3, b"old")])
def test_a_save_waits_a_while_for_a_file_that_is_open(tmp_path, monkeypatch, refusals, content):
    file, replace, answers = tmp_path / "save", os.replace, [PermissionError] * refusals

    def refusing(source, target):
        if answers:
            raise answers.pop()
        replace(source, target)

    file.write_bytes(b"old")
    monkeypatch.setattr(operating_system, "_RENAME_PAUSES", (0, 0))
    monkeypatch.setattr(os, "replace", refusing)
    try:
        atomic_write({file: [b"new"]})
        reported = b"new"
    except PermissionError:
        reported = b"old"
    assert file.read_bytes() == reported == content
