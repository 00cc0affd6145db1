"""Renders HTML documents. Each holds its style, script and pictures, so no file is served."""

import base64
import hashlib
from pathlib import Path

import bottle

from companion.games.cast import PORTRAITS
from companion.page.drawing import svg, token
from companion.page.icons import ICONS
from companion.page.wording import Words
from companion.table import pictures

_FOLDER = Path(__file__).with_name("templates")
_LOOKUP = [str(_FOLDER)]
_STYLE, _SCRIPT = ((_FOLDER / name).read_text("utf-8") for name in ("page.css", "page.js"))
_PICTURES = ICONS | PORTRAITS | {"crown": pictures.crown, "tick": pictures.tick}


def _hashed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


CONTENT_POLICY = (
    f"default-src 'none'; style-src {_hashed(_STYLE)}; script-src {_hashed(_SCRIPT)}; "
    "connect-src 'self'; media-src 'self' blob:; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'"
)


def render(template: str, words: Words, **values: object) -> str:
    document: str = bottle.template(
        template,
        template_lookup=_LOOKUP,
        t=words,
        style=_STYLE,
        script=_SCRIPT,
        svg=svg,
        token=token,
        picture=lambda name: svg(_PICTURES[name]),
        **values,
    )
    return document
