"""Lists what a language of the owner's still says in English, as TOML to translate."""

import json
import re
from collections import defaultdict

from companion.voice.script import PLACEHOLDER, VOICE_MARK, Script


def untranslated_lines(script: Script, english: Script) -> list[str]:
    return [
        line
        for line, wordings in english.lines.items()
        if script.lines[line] == wordings and _has_words(" ".join(wordings))
    ]


def yet_to_translate(script: Script, english: Script) -> str:
    tables: dict[str, list[str]] = defaultdict(list)
    for line in untranslated_lines(script, english):
        group, _, key = line.partition(".")
        wordings = english.lines[line]
        tables[group].append(_assignment(key, wordings if len(wordings) > 1 else wordings[0]))
    for name, table in english.slots.items():
        *game, slot = name.split(".")
        for key, words in table.items():
            if script.slots[name][key] == words and _has_words(words):
                tables[".".join((*game, "slots", slot))].append(_assignment(key, words))
    return "".join(f"\n[{heading}]\n{''.join(rows)}" for heading, rows in tables.items())


def _has_words(wording: str) -> bool:
    return any(map(str.isalpha, VOICE_MARK.sub("", PLACEHOLDER.sub("", wording))))


def _assignment(key: str, value: object) -> str:
    """One row of TOML, which writes strings and lists of them as JSON does."""
    written = key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key)
    return f"{written} = {json.dumps(value, ensure_ascii=False)}\n"
