"""Takes and removes recordings from a phone. Each has a subject: a child's id, or a line's."""

import contextlib
import io
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Literal

from bottle import Bottle, request

from companion.family import Household, open_recordings
from companion.operating_system import CAN_SHARE_TEMPORARY_FILES
from companion.page.files import Files
from companion.page.forms import Upload, saved
from companion.page.rendering import render
from companion.page.wording import Refusal, Words
from companion.voice.preparing import LONGEST_FILE, LONGEST_NAME, Unusable, prepare

FOLDER = "/recordings/"
UPLOAD = Upload(150_000_000)  # 20 s of a phone's video
Source = Literal["page", "card", "none"]


def source_finder(home: Household) -> Callable[[str], Source]:
    """A function that tells where the recording of a subject comes from."""
    family = open_recordings(home, home.paths.recordings_cache)

    def source(subject: str) -> Source:
        if home.recording(subject).exists():
            return "page"
        key = home.name_of(subject).key or subject
        return "card" if family.has(home.settings.language, key) else "none"

    return source


def add_routes(
    app: Bottle, files: Files, part: str, pattern: str, title: Callable[[Household, str], str]
) -> None:
    """Adds the routes for subjects that match `pattern`. `title` names one, or refuses it."""

    def check(home: Household, subject: str) -> None:
        title(home, subject)
        child = home.roster.child(subject)
        if child and not child.name:
            raise Refusal("nameless")
        if home.recording(subject).exists() and "replace" not in request.forms:
            raise Refusal("recorded", 409)  # from another phone, since this page was opened

    def record(subject: str) -> None:
        sent = UPLOAD.received()
        with files.reading() as home:
            check(home, subject)
        # The files are unlocked meanwhile, so that no other request waits for the decoder.
        sound = _prepared(sent, is_name=bool(home.roster.child(subject)))
        with files.changing() as home:
            check(home, subject)
            home.keep_recording(subject, sound)
        saved(part, "recording")

    def ask_to_remove(subject: str) -> str:
        with files.reading() as home:
            words = Words(home.settings.language)
            loss = words("ask.recording_of", name=title(home, subject))
        heading, yes = words("ask.remove_recording"), words("ask.remove")
        return render("question", words, title=heading, losses=[loss], note="", yes=yes, part=part)

    def remove(subject: str) -> None:
        with files.reading() as home:  # it must work on a full disk, where no save can be written
            home.remove_recording(subject)
        with contextlib.suppress(OSError):
            files.write_pending()
        saved(part, "removed")

    path = f"{FOLDER}<subject:re:{pattern}>"
    app.post(path, callback=record)
    app.get(f"{path}/remove", callback=ask_to_remove)
    app.post(f"{path}/remove", callback=remove)


def _prepared(sent: IO[bytes], *, is_name: bool) -> bytes:
    """The upload as a trimmed and levelled WAV file."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "sent"), Path(folder, "prepared.wav")
        if isinstance(sent, io.BytesIO) or not CAN_SHARE_TEMPORARY_FILES:
            with source.open("wb") as copy:
                sent.seek(0)
                shutil.copyfileobj(sent, copy)
        else:  # Bottle has put a large one on the disk
            source = Path(sent.name)
        try:
            prepare(source, target, is_name=is_name)
        except Unusable as unusable:
            if unusable.reason in ("NOT_SAVED", "UNREADABLE"):
                raise Refusal("disk", 507) from unusable
            key = f"recording.{unusable.reason}"
            raise Refusal(key, line=LONGEST_FILE, name=LONGEST_NAME) from unusable
        return target.read_bytes()
