"""Recordings sent from a phone. A slot is a colour, for its name, or the id of a line."""

import functools
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from bottle import Bottle

from companion.host.household import Household
from companion.page.files import Files
from companion.page.forms import Upload, saved
from companion.page.wording import Refusal
from companion.store.writer import sync
from companion.voice.preparing import prepare
from companion.voice.recordings import LARGEST_FILE, LONGEST_FILE, LONGEST_NAME, Fault, Unusable

FOLDER = "/recordings/"
UPLOAD = Upload(LARGEST_FILE * 1_000_000)
Source = Literal["page", "card", "none"]


def path(files: Files, slot: str) -> Path:
    return files.state / "voices" / f"{slot}.wav"


def sources(home: Household, files: Files, slots: Iterable[str]) -> dict[str, Source]:
    """Where the recording that the box uses for each comes from."""
    family = home.open_recordings(files.state / "recordings")
    family.finish()

    def source(slot: str) -> Source:
        if path(files, slot).exists():
            return "page"
        return (
            "card" if family.has(home.settings.language, home.players.get(slot, slot)) else "none"
        )

    return {slot: source(slot) for slot in slots}


def add_routes(app: Bottle, files: Files, part: str, slots: Iterable[str]) -> None:
    def record(slot: str) -> None:
        sent = UPLOAD.received()
        with files.changing() as home, tempfile.NamedTemporaryFile() as copy:
            if home.players.get(slot) == "":
                raise Refusal("nameless")
            shutil.copyfileobj(sent, copy)
            copy.flush()
            _keep(Path(copy.name), path(files, slot), is_name=slot in home.players)
        saved(part, "recording")

    def remove(slot: str) -> None:
        with files.changing():
            if (file := path(files, slot)).exists():
                file.unlink()
                sync(file.parent)
        saved(part, "removed")

    for slot in slots:
        app.post(f"{FOLDER}{slot}", callback=functools.partial(record, slot))
        app.post(f"{FOLDER}{slot}/remove", callback=functools.partial(remove, slot))


def _keep(source: Path, target: Path, *, is_name: bool) -> None:
    """The earlier recording stays until this one is whole on the disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    fresh = target.with_name(".new.wav")
    try:
        prepare(source, fresh, is_name=is_name)
        sync(fresh)
        fresh.replace(target)
    except Unusable as unusable:
        if unusable.fault in (Fault.NOT_SAVED, Fault.UNREADABLE):
            raise Refusal("disk", 507) from unusable
        key = f"recording.{unusable.fault.name}"
        raise Refusal(key, line=LONGEST_FILE, name=LONGEST_NAME) from unusable
    finally:
        fresh.unlink(missing_ok=True)
    sync(target.parent)
    sync(target.parent.parent)
