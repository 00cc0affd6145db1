"""The settings that can be changed by button."""

from companion.host.box import Box
from companion.table.buttons import BLUE, FIVE, GREEN, RED, WHITE, YELLOW
from companion.table.events import Ask
from companion.table.line import Line

_SPEEDS = {RED: ("slow", 3.0), YELLOW: ("normal", 2.0), GREEN: ("fast", 1.5)}


def change_settings(box: Box) -> None:
    changes = {RED: _volume, YELLOW: _pace, GREEN: _next_language, BLUE: _toggle_tips}
    while change := changes.get(box.table.ask(Ask("settings", FIVE), Line("settings.menu"))):
        change(box)
        box.announce_problems()


def _volume(box: Box) -> None:
    ask = Ask("settings.volume", (RED, GREEN, WHITE))
    while (pressed := box.table.ask(ask, Line("settings.volume"))) is not WHITE:
        audio = box.home.settings.audio
        level = audio.within_limits(audio.volume + (1 if pressed is GREEN else -1))
        moved, at_limit = ("louder", "loudest") if pressed is GREEN else ("quieter", "quietest")
        box.prefer(volume=level)
        box.table.preface(Line(f"settings.{at_limit if level == audio.volume else moved}"))


def _pace(box: Box) -> None:
    pressed = box.table.ask(Ask("settings.pace", (*_SPEEDS, WHITE)), Line("settings.pace"))
    if pressed in _SPEEDS:
        speed, pace = _SPEEDS[pressed]
        box.prefer(pace=pace)
        box.table.preface(Line("settings.pace_is", speed=speed))


def _next_language(box: Box) -> None:
    languages = box.home.library.languages
    box.prefer(language=languages[(languages.index(box.narrator.language) + 1) % len(languages)])
    box.table.preface(Line("settings.language"))


def _toggle_tips(box: Box) -> None:
    tips = not box.table.style.teaching
    box.prefer(tips=tips)
    box.teach(known=not tips)
    box.table.tips_told.clear()
    box.table.preface(Line("settings.tips_on" if tips else "settings.tips_off"))
