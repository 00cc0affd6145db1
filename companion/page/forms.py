"""Reads forms and uploads, and answers with a download or a confirmation."""

import secrets
from typing import IO, NamedTuple, NoReturn

import bottle
from bottle import request

from companion.page.wording import Refusal

_MB = 1_000_000
_confirmations: dict[str, str] = {}  # by the token in the address that will show it


class Upload(NamedTuple):
    """A form's one file, and how large it may be."""

    most: int  # bytes

    @property
    def too_large(self) -> Refusal:
        return Refusal("large", 413, megabytes=self.most // _MB)

    def received(self) -> IO[bytes]:
        if not (sent := request.files.get("file")):
            raise Refusal("no_file")
        file: IO[bytes] = sent.file
        if file.seek(0, 2) > self.most:
            raise self.too_large
        file.seek(0)
        return file


def discard_upload() -> None:
    """Closes the request's files, which Bottle would leave on the disk for a while."""
    request.environ["wsgi.input"].close()
    for _, sent in request.environ.get("bottle.request.files", bottle.FormsDict()).allitems():
        sent.file.close()


def posted(name: str) -> str:
    value: str | None = request.forms.getunicode(name)
    if value is None:
        raise Refusal("request")
    return value


def saved(part: str, confirmation: str = "change") -> NoReturn:
    """Redirects to that part, which shows `confirmation`, a key under `[saved]` in the words."""
    token = secrets.token_hex(8)
    _confirmations[token] = confirmation
    raise bottle.HTTPResponse(status=303, Location=f"/{part}?saved={token}")


def take_confirmation() -> str | None:
    """What `saved` left for this request. It is given once, so Back and a reload show none."""
    return _confirmations.pop(request.query.get("saved", ""), None)


def download(name: str, content_type: str) -> None:
    bottle.response.content_type = content_type
    bottle.response.set_header("Content-Disposition", f'attachment; filename="{name}"')
