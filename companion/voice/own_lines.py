"""Applies an owner's file of lines, written for this or any earlier release, to a script."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from companion import paths
from companion.edited_toml.document import Document, UnknownKey
from companion.edited_toml.statements import Entry
from companion.edited_toml.text import Unreadable
from companion.problem import Problem
from companion.voice.script import (
    NARRATOR,
    PLACEHOLDER,
    VOICE_MARK,
    Script,
    VoiceChoice,
    digest,
    pieces,
)

MOST_BYTES = 256 * 1024
LONGEST_WORDING = 400
_TABLES = {"voice", "voices", "pronounce", "slots"}  # every other key is a line
_SOUND_TABLES = ("voice", "voices", "pronounce")


class Rewording(NamedTuple):
    """The script with one file applied, and what there is to report about that file."""

    script: Script
    problems: list[Problem]
    unused: tuple[Problem, ...] = ()  # the owner's wordings that today's script has no place for
    updated: tuple[str, ...] = ()  # the ids of copied lines that are worded differently today


class Released:
    """What the releases shipped, which tells a copy from a change and a retired line from a typo.

    Each row is a line id or a table, with the fingerprints and slots that it has ever had.
    """

    def __init__(self, text: str = "") -> None:
        rows = (row.split() for row in text.splitlines() if row and not row.startswith("#"))
        self._rows = {name: set(marks) for name, *marks in rows}

    def is_copy(self, language: str, entry: Entry) -> bool:
        return fingerprint(language, entry) in self._rows.get(row_name(entry), ())

    def had(self, name: str) -> bool:
        return name in self._rows

    def line_ids(self) -> list[str]:
        keys = ((name, name.split(".")) for name in self._rows)
        return [name for name, parts in keys if not _TABLES & {*parts}]

    def had_table(self, language: str, group: str, table: str) -> bool:
        rows = (f"slots.{table}", f"{group}.slots.{table}")
        return any(language in self._rows.get(row, ()) for row in rows)

    def had_slot(self, line_id: str, slot: str) -> bool:
        marks = " ".join(self._rows.get(line_id, ()))
        return slot in {name for name, _ in PLACEHOLDER.findall(marks)}


@functools.cache
def released() -> Released:
    return Released(paths.RELEASED_LINES.read_text(encoding="utf-8"))


def row_name(entry: Entry) -> str:
    """The entry's row in `Released`. The entries of a table of voices or words share one."""
    in_a_table = _TABLES & {*entry.key[:-1]}
    return ".".join(entry.key[:-1]) if in_a_table else entry.name


def fingerprint(language: str, entry: Entry) -> str:
    values = entry.value if isinstance(entry.value, list) else [entry.value]
    texts = (" ".join(str(each).replace("’", "'").split()) for each in values)  # editors curl them
    return digest(language, entry.name, *texts)[:6]


class _Outdated(Exception):
    """An entry was right for an earlier release, so it is no mistake of the owner's."""


def reworded(
    shipped: Script, path: Path, released: Released, *, language: str, translation: bool = False
) -> Rewording:
    """The script that is shipped in `language`, with this file applied.

    A bad entry costs only itself. Whatever was copied unchanged from any release follows today's
    script, which has clips for it; but a `translation` keeps the voices that it names.
    """
    groups = (line.partition(".")[0] for line in shipped.lines)
    try:
        document = Document(path, most_bytes=MOST_BYTES, tables={*_SOUND_TABLES, "slots", *groups})
    except Unreadable as error:
        return Rewording(shipped, [Problem.of("script.unreadable", path=path, cause=error)])
    draft = _Draft(shipped, released, language)
    own, updated = [], []
    for entry in document.entries:
        today = shipped.lines.get(entry.name, ())
        if today and _listed(entry.value) == list(today):
            continue
        if not released.is_copy(language, entry) or (translation and entry.key[0] in _SOUND_TABLES):
            own.append(entry)
        elif today:
            updated.append(entry.name)
        else:
            draft.keep_retired_words(entry)
    document.entries = own
    # Slots and voices first, since a line may use one that stands below it.
    problems = document.apply(
        "script", draft.use, order=lambda entry: not {"slots", "voices"} & {*entry.key[:2]}
    )
    script = draft.finished()
    unused = sorted((document.place_of(entry), why) for entry, why in draft.unused)
    named = (Problem.of("old_lines.unused", where=place, cause=why) for place, why in unused)
    return Rewording(script, problems, tuple(named), tuple(updated))


class _Draft:
    """A copy of a shipped script, changed one entry at a time."""

    def __init__(self, shipped: Script, released: Released, language: str) -> None:
        self.unused: list[tuple[Entry, str]] = []
        self._released = released
        self._language = language
        self._shipped = shipped
        self._groups = {line.partition(".")[0] for line in shipped.lines}
        self._tables = {name.rpartition(".")[2]: words for name, words in shipped.slots.items()}
        self._script = replace(
            shipped,
            voices={name: dict(changes) for name, changes in shipped.voices.items()},
            pronounce=dict(shipped.pronounce),
            slots={name: dict(words) for name, words in shipped.slots.items()},
            lines=dict(shipped.lines),
        )
        self._spellings = {word.lower(): word for word in shipped.pronounce}
        self._slot_words: list[Entry] = []
        self._game_words: list[tuple[str, str, str, str]] = []

    def keep_retired_words(self, copied: Entry) -> None:
        """Keeps a table that is no longer shipped, since it may fill a line of the owner's."""
        match copied.key:
            case (*_, "slots", table, key) if table not in self._tables:
                self._shared(table)[key] = copied.value

    def use(self, entry: Entry) -> None:
        script = self._script
        match entry.key:
            case ("voice", key):
                self._script = replace(script, voice=_changed(script.voice, key, entry.value))
            case ("voices", name, key):
                value = getattr(_changed(script.voice, key, entry.value), key)
                script.voices.setdefault(name, {})[key] = value
            case ("pronounce", word):
                script.pronounce[self._spellings.get(word, entry.written[1])] = _words(entry.value)
            case ("slots", table, key):
                words = _words(entry.value)
                self._shared(table)[key] = words
                for group in self._groups:
                    if f"{group}.{table}" in self._shipped.slots:
                        script.slots[f"{group}.{table}"][key] = words
                self._slot_words.append(entry)
            case (group, "slots", table, key) if group in self._groups:
                self._game_words.append((group, table, key, _words(entry.value)))
                script.slots.setdefault(f"{group}.{table}", {})
                self._slot_words.append(entry)
            case _:
                try:
                    script.lines[entry.name] = self._wordings(entry)
                except _Outdated as why:
                    self.unused.append((entry, str(why)))

    def finished(self) -> Script:
        """The script, with each game's own slot words added last so that they always win."""
        slots = self._script.slots
        for group, table, key, words in self._game_words:
            name = f"{group}.{table}"
            # A game's new table is looked at first, so it must hold all that the shared one does.
            slots[name] = slots[name] or dict(slots.get(table) or self._tables.get(table, {}))
            slots[name][key] = words
        filled = {
            f"{prefix}slots.{table or slot}"
            for line, wordings in self._script.lines.items()
            for slot, table in PLACEHOLDER.findall(" ".join(wordings))
            for prefix in ("", f"{line.partition('.')[0]}.")
        }
        idle = (entry for entry in self._slot_words if row_name(entry) not in filled)
        self.unused += [(entry, "no line is filled from that table") for entry in idle]
        return self._script

    def _shared(self, table: str) -> dict[str, str]:
        """The shared table of this name. It may start as a game's, since all were once shared."""
        return self._script.slots.setdefault(table, dict(self._tables.get(table, {})))

    def _wordings(self, entry: Entry) -> tuple[str, ...]:
        lines = self._shipped.lines
        if entry.name in lines:
            return tuple(self._wording(entry.name, _words(text)) for text in _listed(entry.value))
        if self._released.had(row_name(entry)):
            raise _Outdated("the box does not say that line any more")
        raise UnknownKey(lines, lambda line: f"is not a line; did you mean {line!r}?")

    def _wording(self, line_id: str, text: str) -> str:
        text = VOICE_MARK.sub(self._voice_mark, PLACEHOLDER.sub(lambda slot: slot[0].lower(), text))
        # Only the slots of today's wording are sure to be given a value.
        slots = {slot for slot, _ in PLACEHOLDER.findall(" ".join(self._shipped.lines[line_id]))}
        group = line_id.partition(".")[0]
        for slot, named_table in PLACEHOLDER.findall(text):
            if slot not in slots:
                known = ", ".join(sorted(slots)) or "none"
                if self._released.had_slot(line_id, slot):
                    raise _Outdated(f"{{{slot}}} is gone; its slots are now: {known}")
                raise ValueError(f"has no slot {{{slot}}}; its slots are: {known}")
            table = named_table or slot
            if f"{group}.{table}" not in self._script.slots and not self._shared(table):
                if self._released.had_table(self._language, group, table):
                    raise _Outdated(f"the table [slots.{table}] is gone; write one of your own")
                raise ValueError(f"needs a table [slots.{table}]")
        if re.search("[{}]", PLACEHOLDER.sub("", text)):
            raise ValueError("has a brace that is not part of a slot")
        return text

    def _voice_mark(self, mark: re.Match[str]) -> str:
        from difflib import get_close_matches  # not needed for the first sound

        voice, voices = mark[1], [NARRATOR, *self._script.voices]
        if voice in voices:
            return mark[0]
        if self._released.had(f"voices.{voice}"):
            return f"@{NARRATOR} "
        if near := get_close_matches(voice.lower(), voices, 1, 0.7):
            raise ValueError(f"has no voice @{voice}; did you mean @{near[0]}?")
        return mark[0]  # any other word after an @ is text


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) and value else [value]


def _changed(voice: VoiceChoice, key: str, value: object) -> VoiceChoice:
    try:
        return msgspec.convert({**asdict(voice), key: value}, VoiceChoice, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


def _words(value: object) -> str:
    if not isinstance(value, str) or not pieces(value):
        raise ValueError("must be some words in quotes")
    if len(value) > LONGEST_WORDING:
        raise ValueError(f"is longer than the limit of {LONGEST_WORDING} characters")
    words = " ".join(value.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f]", words):
        raise ValueError("has a control character in it")
    return words
