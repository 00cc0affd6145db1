"""What a browser sends, and the answer that a change was saved."""

import secrets
from typing import IO, NamedTuple, NoReturn

import bottle
from bottle import request

from companion.page.wording import Refusal

_MB = 1_000_000
_untold: dict[str, str] = {}  # news, by the token in the address that will show it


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
    """Bottle leaves its copies on the disk until they are collected as garbage."""
    request.environ["wsgi.input"].close()
    for _, sent in request.environ.get("bottle.request.files", bottle.FormsDict()).allitems():
        sent.file.close()


def posted(name: str) -> str:
    value: str | None = request.forms.getunicode(name)
    if value is None:
        raise Refusal("request")
    return value


def saved(part: str, news: str = "change") -> NoReturn:
    """`news` is under `[saved]` in the words."""
    token = secrets.token_hex(8)
    _untold[token] = news
    raise bottle.HTTPResponse(status=303, Location=f"/{part}?saved={token}")


def take_news() -> str | None:
    """What `saved` left for this request. It is given once, so Back and a reload show none."""
    return _untold.pop(request.query.get("saved", ""), None)


def download(name: str, content_type: str) -> None:
    bottle.response.content_type = content_type
    bottle.response.set_header("Content-Disposition", f'attachment; filename="{name}"')
