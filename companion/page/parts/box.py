"""The settings that a parent changes most, the code, the greeting and the goodnight."""

import functools
import re

from bottle import Bottle, request

from companion.family import Household
from companion.page import recordings
from companion.page.fields import TIPS, bad_value, field_of
from companion.page.files import Files
from companion.page.forms import posted, saved
from companion.page.hearing import play
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.wording import Refusal, Words
from companion.table.buttons import FIVE, Button
from companion.table.line import Line
from companion.voice.preparing import LONGEST_FILE

_GROUPS = {
    "sound": ("language", "audio.max_volume", "music"),
    "play": ("pace", "story", "tips"),
    "limits": ("limits.games", "limits.minutes"),
}
_CODE, _CODE_PRESSES = "limits.code", 4
_LINES = ("box.hello", "box.goodnight")


def _view(home: Household, _link: Link) -> dict[str, object]:
    return {
        "groups": {key: [field_of(home, name) for name in names] for key, names in _GROUPS.items()},
        "code": [Button(colour) for colour in home.settings.limits.code],
        "code_presses": _CODE_PRESSES,
        "colours": FIVE,
        "lines": _LINES,
        "source_of": recordings.source_finder(home),
        "seconds": LONGEST_FILE,
        "upload": recordings.UPLOAD,
    }


def _add_routes(app: Bottle, files: Files, _link: Link) -> None:
    def choose(name: str) -> None:
        value = _code() if name == _CODE else posted("value")
        if name in _GROUPS["limits"] and not value.strip():
            value = "0"
        with files.changing() as home:
            if name == "tips":
                if value not in TIPS:
                    raise Refusal("value")
                home.prefer(tips=TIPS[value])
            else:
                try:
                    home.choose(name, value)
                except ValueError:
                    raise bad_value(home, name) from None
        saved("box")

    def hear(line: str) -> bytes:
        with files.reading() as home:
            return play(home, [Line(line)])

    for name in (*(name for names in _GROUPS.values() for name in names), _CODE):
        app.post(f"/settings/{name}", callback=functools.partial(choose, name))
    for line in _LINES:
        app.get(f"/hear/{line}", callback=functools.partial(hear, line))
    recordings.add_routes(app, files, "box", "|".join(map(re.escape, _LINES)), _title)


def _title(home: Household, line: str) -> str:
    return Words(home.settings.language)(line).lower()


def _code() -> str:
    if "remove" in request.forms:
        return ""
    return " ".join(posted(f"press{number}") for number in range(1, _CODE_PRESSES + 1))


BOX = Part("box", "custard", _view, _add_routes)
