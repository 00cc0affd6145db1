"""Downloading a backup, restoring one, and undoing the last restore."""

import contextlib
import re
import secrets
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from bottle import Bottle, HTTPResponse, request

from companion import backup
from companion.family import Household
from companion.games import GAMES
from companion.page.files import Files
from companion.page.forms import Upload, download, saved
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.rendering import render
from companion.page.wording import Refusal, Words

RESTORE = "/backup/restore"
UPLOAD = Upload(backup.MOST_BYTES)


class Summary(NamedTuple):
    """A summary of a family, shown so that a parent can tell one backup from another."""

    children: list[str]
    chapters: dict[str, int]  # by the game's id


class _Restores:
    """Receives a backup, asks the parent, and restores it. The key in the address works once.

    Only the latest upload waits, in a file with no name, so it goes when the page closes.
    """

    def __init__(self, files: Files, link: Link) -> None:
        self._files, self._link = files, link
        self._uploads: dict[str, IO[bytes]] = {}
        self._closing = contextlib.ExitStack()
        weakref.finalize(self, self._closing.close)

    def receive(self) -> HTTPResponse:
        sent, key = UPLOAD.received(), secrets.token_hex(16)
        with self._files.lock, backup.preview(sent):
            self._discard()
            with contextlib.ExitStack() as on_failure:
                copy = on_failure.enter_context(tempfile.TemporaryFile())
                sent.seek(0)
                shutil.copyfileobj(sent, copy)
                copy.flush()
                self._closing.push(on_failure.pop_all())
            self._uploads[key] = copy
        return HTTPResponse(status=303, Location=f"{RESTORE}/{key}")

    def ask(self, key: str) -> str:
        with self._files.reading() as home, backup.preview(self._file(key)) as then:
            script, _ = home.library.scripts(home.settings.language)
            return render(
                "restore",
                Words(home.settings.language),
                action="restore" if key in self._uploads else "undo",
                key=key,
                then=_summary(then),
                now=_summary(home),
                games=script.slots["game"],
                code=_code_change(home, then),
                **_view(home, self._link),
            )

    def accept(self, key: str) -> None:
        with self._files.lock:
            file, is_upload = self._file(key), key in self._uploads
            if self._link.unwritten:
                self._files.write_pending()  # so that the copy of what is replaced is whole
            backup.restore(self._files.paths, file)
            self._discard()
        saved("backup", "restored" if is_upload else "undone")

    def _file(self, key: str) -> Path | IO[bytes]:
        if (undo := backup.undo_file(self._files.paths.state)) and key == undo.parent.name:
            return undo
        if key not in self._uploads:
            raise Refusal("answered", 410)
        return self._uploads[key]

    def _discard(self) -> None:
        self._uploads.clear()
        self._closing.close()


def _summary(home: Household) -> Summary:
    chapters = {
        game.id: min(home.records.casebook(game.id).chapters, game.casebook.chapters)
        for game in GAMES.values()
        if game.casebook
    }
    return Summary([child.name for child in home.roster.children if child.name], chapters)


def _code_change(home: Household, then: Household) -> str:
    """How the restore would change the code, as a key under `[restore.code]` in the words."""
    old, new = home.settings.limits.code, then.settings.limits.code
    if old == new:
        return "same" if old else "none"
    return "other" if new else "removed"


def _view(home: Household, _link: Link) -> dict[str, object]:
    values = {"upload": UPLOAD, "undo": backup.undo_file(home.paths.state)}
    try:
        return values | {"left_out": backup.gather(home).left_out, "no_backup": None}
    except backup.BadBackup as bad:
        return values | {"left_out": [], "no_backup": bad.cause}


def _add_routes(app: Bottle, files: Files, link: Link) -> None:
    def write() -> Iterator[bytes]:
        try:
            with files.reading() as home:
                contents = backup.gather(home)
        except backup.BadBackup as bad:
            raise Refusal(f"download.{bad.cause}") from bad
        date = re.findall(r"\A[0-9]{4}-[0-9]{2}-[0-9]{2}\Z", request.query.get("date", ""))
        marks = [*date, "incomplete"] if contents.left_out else date
        download("-".join(["table-companion-backup", *marks]) + ".zip", "application/zip")
        return backup.zipped(contents)

    restores = _Restores(files, link)
    app.get("/backup/download", callback=write)
    app.post(RESTORE, callback=restores.receive)
    app.get(f"{RESTORE}/<key>", callback=restores.ask)
    app.post(f"{RESTORE}/<key>", callback=restores.accept)


BACKUP = Part("backup", "pickle", _view, _add_routes)
