"""The settings that can be changed by button."""

import contextlib

from companion.host.context import Context
from companion.host.lock import SECONDS_A_PRESS, unlocked
from companion.table.asking import Care, Countdown, TimeUp
from companion.table.buttons import BLUE, FIVE, GREEN, RED, WHITE, YELLOW, Button
from companion.table.events import Ask
from companion.table.line import Line

_SPEEDS = {RED: ("slow", 3.0), YELLOW: ("normal", 2.0), GREEN: ("fast", 1.5)}
_KEEP_LANGUAGE = (BLUE, YELLOW, RED)  # as `settings.keep_language` says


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
        context.choose("audio.volume", level)
        context.table.preface(Line(f"settings.{at_limit if level == audio.volume else moved}"))


def _pace(context: Context) -> None:
    pressed = context.table.ask(Ask("settings.pace", (*_SPEEDS, WHITE)), Line("settings.pace"))
    if pressed in _SPEEDS:
        speed, pace = _SPEEDS[pressed]
        context.choose("pace", pace)
        context.table.preface(Line("settings.pace_is", speed=speed))


def _next_language(context: Context) -> None:
    if not unlocked(context):
        return
    languages, now = context.home.library.languages, context.narrator.language
    place = languages.index(now)
    others = [*languages[place + 1 :], *languages[:place]]
    chosen = others[0] if context.home.settings.limits.code else _try_languages(context, others)
    if chosen:
        context.choose("language", chosen)
    context.table.preface(Line("settings.language"))


def _try_languages(context: Context, languages: list[str]) -> str | None:
    """The one that is confirmed, if any. Green goes on to the next. Nothing is saved meanwhile."""

    def press(*lines: Line) -> Button:
        ask, countdown = Ask("settings.language", FIVE), Countdown(SECONDS_A_PRESS)
        care = Care.HEARD if lines else Care.QUICK
        return context.table.ask(ask, *lines, care=care, countdown=countdown, together=not lines)

    first, *rest = _KEEP_LANGUAGE
    try:
        with contextlib.suppress(TimeUp):
            for language in languages:
                context.narrator.use(language)
                pressed = press(Line("settings.language"), Line("settings.keep_language"))
                if pressed is not GREEN:
                    kept = pressed is first and all(press() is button for button in rest)
                    return language if kept else None
        return None
    finally:
        context.narrator.use(context.home.settings.language)


def _toggle_tips(context: Context) -> None:
    chosen = context.home.preferences.tips
    tips = bool(context.home.records.modes) if chosen is None else not chosen
    context.prefer(tips=tips)
    context.table.preface(Line("settings.tips_on" if tips else "settings.tips_off"))
