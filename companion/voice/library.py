"""The scripts and recorded clips at hand: those shipped, with the owner's laid over them."""

import re
import tomllib
from pathlib import Path

import msgspec

from companion import paths
from companion.edited_toml import Entry, Unreadable, nearest, read_entries
from companion.problem import Problem, line_problem
from companion.table.line import Line
from companion.voice.script import PLACEHOLDER, Script, VoiceChoice, pieces

MOST_BYTES = 256 * 1024
LONGEST_WORDING = 400
_BASE_LANGUAGE = "en"  # fills the gaps in a language that the owner adds


class Library:
    """`folder` is the one with the settings file; it may hold `lines/` and `voice/`."""

    def __init__(self, folder: Path) -> None:
        self.problems: list[Problem] = []
        self.own_lines = folder / "lines"
        self.own_clips = folder / "voice"
        self.shipped_files = _by_language(paths.SHIPPED_LINES)
        self.own_files = _by_language(self.own_lines)
        self.languages = list({**self.shipped_files, **self.own_files})

    def scripts(self, language: str) -> tuple[Script, Script]:
        """The script to speak, and the shipped one to fall back on."""
        file = self.shipped_files.get(language, self.shipped_files[_BASE_LANGUAGE])
        shipped = Script.from_tables(tomllib.loads(file.read_text(encoding="utf-8")))
        if language not in self.own_files:
            return shipped, shipped
        return self._reworded(shipped, self.own_files[language]), shipped

    def recording(self, language: str, clip_name: str) -> Path | None:
        shipped = language if language in self.shipped_files else _BASE_LANGUAGE
        places = (paths.SHIPPED_CLIPS / shipped / clip_name, self.own_clips / language / clip_name)
        return next((place for place in places if _is_file(place)), None)

    def _reworded(self, shipped: Script, path: Path) -> Script:
        try:
            entries = read_entries(path, most_bytes=MOST_BYTES)
        except Unreadable as error:
            self.problems.append(Problem(f"cannot read {path}: {error}", (Line("notice.script"),)))
            return shipped
        script = shipped
        # Slots first, since a line may use a table that stands below it.
        for entry in sorted(entries, key=lambda entry: entry.key[0] != "slots"):
            try:
                script = _with_entry(script, shipped, entry)
            except (ValueError, msgspec.ValidationError) as error:
                message = f"{path}, line {entry.line}: {entry.name[:60]!r} {error}"
                self.problems.append(line_problem(message, "notice.script", entry.line, entry.name))
        return script


def _with_entry(script: Script, shipped: Script, entry: Entry) -> Script:
    replace = msgspec.structs.replace
    match entry.key:
        case ("voice", key):
            voice = {**msgspec.structs.asdict(script.voice), key: entry.value}
            return replace(script, voice=msgspec.convert(voice, VoiceChoice, strict=False))
        case ("pronounce", word):
            return replace(script, pronounce={**script.pronounce, word: _words(entry.value)})
        case ("slots", table, key):
            words = {**script.slots.get(table, {}), key: _words(entry.value)}
            return replace(script, slots={**script.slots, table: words})
    if entry.name not in shipped.lines:
        raise ValueError(f"is not a line; did you mean {nearest(entry.name, shipped.lines)!r}?")
    slots = {slot for text in shipped.lines[entry.name] for slot, _ in PLACEHOLDER.findall(text)}
    given = entry.value if isinstance(entry.value, list) and entry.value else [entry.value]
    wordings = tuple(_wording(_words(text), slots, script) for text in given)
    return replace(script, lines={**script.lines, entry.name: wordings})


def _words(value: object) -> str:
    if not isinstance(value, str) or not pieces(value):
        raise ValueError("must be some words in quotes")
    if len(value) > LONGEST_WORDING:
        raise ValueError(f"is longer than the limit of {LONGEST_WORDING} characters")
    words = " ".join(value.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f]", words):
        raise ValueError("has a control character in it")
    return words


def _wording(text: str, slots: set[str], script: Script) -> str:
    text = PLACEHOLDER.sub(lambda slot: slot[0].lower(), text)
    for slot, table in PLACEHOLDER.findall(text):
        if slot not in slots:
            known = ", ".join(sorted(slots)) or "none"
            raise ValueError(f"has no slot {{{slot}}}; its slots are: {known}")
        if (table or slot) not in script.slots:
            raise ValueError(f"needs a table [slots.{table or slot}]")
    if re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise ValueError("has a brace that is not part of a slot")
    return text


def _by_language(folder: Path) -> dict[str, Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return {}
    # Notepad adds .txt, and a Mac leaves ._ twins on a FAT disk.
    names = (
        re.fullmatch(r"([a-z]{2,3}(-\w+)?)\.toml(\.txt)?", file.name.lower()) for file in files
    )
    return {name[1]: file for name, file in zip(names, files, strict=True) if name}


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
