"""The settings that can be changed by button."""

from companion.host.context import Context
from companion.table.buttons import BLUE, FIVE, GREEN, RED, WHITE, YELLOW
from companion.table.events import Ask
from companion.table.line import Line

_SPEEDS = {RED: ("slow", 3.0), YELLOW: ("normal", 2.0), GREEN: ("fast", 1.5)}


def change_settings(context: Context) -> None:
    changes = {RED: _volume, YELLOW: _pace, GREEN: _next_language, BLUE: _toggle_tips}
    while change := changes.get(
        context.table.ask(
            Ask("settings", FIVE), Line("settings.menu"), more=[Line("settings.menu_more")]
        )
    ):
        change(context)
        context.announce_problems()


def _volume(context: Context) -> None:
    ask = Ask("settings.volume", (RED, GREEN, WHITE))
    while (pressed := context.table.ask(ask, Line("settings.volume"), together=True)) is not WHITE:
        audio = context.home.settings.audio
        level = audio.within_limits(audio.volume + (1 if pressed is GREEN else -1))
        moved, at_limit = ("louder", "loudest") if pressed is GREEN else ("quieter", "quietest")
        context.prefer(volume=level)
        context.table.preface(Line(f"settings.{at_limit if level == audio.volume else moved}"))


def _pace(context: Context) -> None:
    pressed = context.table.ask(Ask("settings.pace", (*_SPEEDS, WHITE)), Line("settings.pace"))
    if pressed in _SPEEDS:
        speed, pace = _SPEEDS[pressed]
        context.prefer(pace=pace)
        context.table.preface(Line("settings.pace_is", speed=speed))


def _next_language(context: Context) -> None:
    languages = context.home.library.languages
    context.prefer(
        language=languages[(languages.index(context.narrator.language) + 1) % len(languages)]
    )
    context.table.preface(Line("settings.language"))


def _toggle_tips(context: Context) -> None:
    chosen = context.home.preferences.tips
    tips = bool(context.home.records.modes) if chosen is None else not chosen
    context.prefer(tips=tips)
    context.table.preface(Line("settings.tips_on" if tips else "settings.tips_off"))
