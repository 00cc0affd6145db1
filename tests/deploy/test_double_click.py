"""The Mac's double-click file, run by this machine's bash. tests/windows runs the other one."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
MAC, WINDOWS = "deploy/play-on-mac.command", "deploy/play-on-windows.bat"


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "Jeux d'été (1)"
    (folder / "deploy").mkdir(parents=True)
    for name in (MAC, "deploy/laptop.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(PROJECT / name, folder / name)
    return folder


def advice(download, *, python, **variables):
    """What the file says. It must then wait for Return, and so read one line of its input."""
    programs = download / "programs"
    programs.mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    if python:
        (programs / "python3").symlink_to(os.path.realpath(sys.executable))
    (download / "typed").write_text("\nunread")
    with (download / "typed").open() as typed:
        environment = {"PATH": str(programs), **variables}
        done = subprocess.run(
            [download / MAC], stdin=typed, env=environment, capture_output=True, text=True
        )
        assert (done.returncode, typed.read()) == (1, "unread")
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def test_with_no_python_it_says_where_to_get_it(download):
    assert "Install Python 3.13 from https://www.python.org" in advice(download, python=False)


def test_with_no_network_it_says_so_and_will_try_again(download):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        said = advice(download, python=True, PIP_INDEX_URL=index, PIP_CONFIG_FILE=os.devnull)
    assert "Check that this computer is on the Internet" in said
    assert "hatchling" in (download / "setup.log").read_text()
    assert not (download / ".venv-laptop/installed").exists()


def test_in_a_folder_that_cannot_be_written_it_says_to_move_it(download):
    (download / "setup.log").mkdir()
    assert "Move that folder" in advice(download, python=True)


def test_moved_out_of_its_folder_it_says_so(download):
    (download / "deploy/laptop.py").unlink()
    assert "must stay in the deploy folder" in advice(download, python=True)


def test_the_windows_file_has_the_line_ends_that_its_labels_need():
    text = (PROJECT / WINDOWS).read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n") > 0
