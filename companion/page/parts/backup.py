"""Downloading a backup, and restoring one."""

import contextlib
import tempfile
from typing import IO

from bottle import Bottle, response

from companion import backup
from companion.page.files import Files
from companion.page.forms import Upload, download, saved
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.wording import Refusal

RESTORE = "/backup/restore"
UPLOAD = Upload(backup.MOST_BYTES)


def _add_routes(app: Bottle, files: Files, _link: Link) -> None:
    def write() -> IO[bytes]:
        with contextlib.ExitStack() as on_failure, files.reading() as home:
            file = on_failure.enter_context(tempfile.TemporaryFile())
            try:
                file.writelines(backup.zipped(home, []))
            except backup.BadBackup as bad:
                raise Refusal("no_backup") from bad
            on_failure.pop_all()  # the server closes it once it is sent
        response.content_length = file.seek(0, 2)
        download("table-companion-backup.zip", "application/zip")
        file.seek(0)
        return file

    def restore() -> None:
        file = UPLOAD.received()
        with files.lock:
            files.catch_up()  # so that the copy of what is replaced is whole
            try:
                backup.restore(files.paths, file)
            except backup.BadBackup as bad:
                raise Refusal(f"backup.{bad.kind}") from bad
        saved("backup", "restored")

    app.get("/backup/download", callback=write)
    app.post(RESTORE, callback=restore)


BACKUP = Part("backup", "pickle", lambda *_: {"upload": UPLOAD}, _add_routes)
