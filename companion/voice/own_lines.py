"""The owner's files of lines: finding them, and laying one over a shipped script."""

import re
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from companion.edited_toml.document import Document, UnknownKey
from companion.edited_toml.names import bare_name, files_in, language_code
from companion.edited_toml.statements import Entry
from companion.edited_toml.text import Unreadable
from companion.problem import Problem, file_problems
from companion.table.line import Line
from companion.voice.script import NARRATOR, PLACEHOLDER, VOICE_MARK, Script, VoiceChoice, pieces

MOST_BYTES = 256 * 1024
LONGEST_WORDING = 400
_NOTICE = "notice.script"


def find_own_files(folder: Path) -> tuple[dict[str, Path], list[Problem]]:
    """The file for each language, and a problem for each that looks meant but is not read."""
    found: dict[str, Path] = {}
    problems = []
    # Shortest first, so that en.toml wins over the en.toml.txt that Notepad makes.
    for file in sorted(files_in(folder), key=lambda file: len(file.name)):
        name = file.name.lower()
        code = language_code(bare_name(file))
        if proper := re.fullmatch(r"([a-z]{2,3}(-\w+)?)\.toml(\.txt)?", name):
            if found.setdefault(proper[1], file) == file:
                continue
            cause = f"{found[proper[1]].name} is read instead"
        elif code:
            cause = f"it should be plain text named {code}.toml"
        elif ".toml" in name:
            cause = "it should be named for its language, such as en.toml or fr.toml"
        else:
            continue
        problems.append(Problem(f"{file} is not read: {cause}", (Line(_NOTICE),)))
    return found, problems


def reworded(shipped: Script, path: Path, first: Script) -> tuple[Script, list[Problem]]:
    """The shipped script with this file laid over it. A bad entry costs only itself.

    The file may have been written for the `first` release. It may still use that one's slots, and
    whatever it copied from there unchanged follows today's script, which has clips for it.
    """
    tables = {
        "voice",
        "voices",
        "pronounce",
        "slots",
        *(line.partition(".")[0] for line in shipped.lines),
    }
    try:
        document = Document(path, most_bytes=MOST_BYTES, tables=tables)
    except Unreadable as error:
        return shipped, [Problem(f"cannot read {path}: {error}", (Line(_NOTICE),))]
    draft = _Draft(shipped, first)
    # Slots and voices first, since a line may use one that stands below it.
    mistakes, unnamed = document.apply(
        draft.use, order=lambda entry: not {"slots", "voices"} & {*entry.key[:2]}
    )
    return draft.finished(), file_problems(
        path, _NOTICE, mistakes, unnamed, document.guessed_encoding
    )


class _Draft:
    """A copy of a shipped script, changed one entry at a time."""

    def __init__(self, shipped: Script, first: Script) -> None:
        self._first = first
        self._shipped = shipped
        self._groups = {line.partition(".")[0] for line in shipped.lines}
        self._script = replace(
            shipped,
            voices={name: dict(changes) for name, changes in shipped.voices.items()},
            pronounce=dict(shipped.pronounce),
            slots={name: dict(words) for name, words in (first.slots | shipped.slots).items()},
            lines=dict(shipped.lines),
        )
        self._spellings = {word.lower(): word for word in shipped.pronounce}
        self._game_words: list[tuple[str, str, str, str]] = []

    def use(self, entry: Entry) -> None:
        script = self._script
        match entry.key:
            case ("voice", key):
                self._script = replace(script, voice=_changed(script.voice, key, entry.value))
            case ("voices", name, key):
                value = getattr(_changed(script.voice, key, entry.value), key)
                script.voices.setdefault(name, {})[key] = value
            case ("pronounce", word):
                script.pronounce[self._spellings.get(word, word)] = _words(entry.value)
            case ("slots", table, key):
                words = _words(entry.value)
                if words == self._first.slots.get(table, {}).get(key):
                    return
                script.slots.setdefault(table, {})[key] = words
                for group in self._groups:
                    if f"{group}.{table}" in self._shipped.slots:
                        script.slots[f"{group}.{table}"][key] = words
            case (group, "slots", table, key) if group in self._groups:
                self._game_words.append((group, table, key, _words(entry.value)))
                script.slots.setdefault(f"{group}.{table}", {})
            case _:
                if (wordings := self._wordings(entry)) != self._first.lines.get(entry.name):
                    script.lines[entry.name] = wordings

    def finished(self) -> Script:
        """A game's own words go on last, so that they win wherever they stand in the file."""
        slots = self._script.slots
        for group, table, key, words in self._game_words:
            name = f"{group}.{table}"
            # A game's new table is looked at first, so it must hold all that the shared one does.
            slots[name] = slots[name] or dict(slots.get(table, {}))
            slots[name][key] = words
        return self._script

    def _wordings(self, entry: Entry) -> tuple[str, ...]:
        lines = self._shipped.lines
        if entry.name not in lines:
            raise UnknownKey(lines, lambda line: f"is not a line; did you mean {line!r}?")
        known = (*lines[entry.name], *self._first.lines.get(entry.name, ()))
        slots = {slot for text in known for slot, _ in PLACEHOLDER.findall(text)}
        given = entry.value if isinstance(entry.value, list) and entry.value else [entry.value]
        group = entry.name.partition(".")[0]
        return tuple(_wording(_words(text), slots, group, self._script) for text in given)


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


def _wording(text: str, slots: set[str], group: str, script: Script) -> str:
    text = PLACEHOLDER.sub(lambda slot: slot[0].lower(), text)
    for voice in VOICE_MARK.findall(text):
        from difflib import get_close_matches  # not needed for the first sound

        near = get_close_matches(voice.lower(), [NARRATOR, *script.voices], 1, 0.7)
        if near and near != [voice]:  # any other word after an @ is text
            raise ValueError(f"has no voice @{voice}; did you mean @{near[0]}?")
    for slot, table in PLACEHOLDER.findall(text):
        if slot not in slots:
            known = ", ".join(sorted(slots)) or "none"
            raise ValueError(f"has no slot {{{slot}}}; its slots are: {known}")
        if not {table or slot, f"{group}.{table or slot}"} & script.slots.keys():
            raise ValueError(f"needs a table [slots.{table or slot}]")
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise ValueError("has a brace that is not part of a slot")
    return text
