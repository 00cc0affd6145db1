"""A clip is named by its respelled text, so a newly shipped respelling renames an owner's clip."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from companion.voice.script import Script, Sentence

_MOST_RESPELLINGS = 6  # in one sentence; each doubles the names to try


def earlier_clip_names(sentence: Sentence, script: Script, shipped: Script) -> Iterator[str]:
    """Its names from before some of the shipped respellings. The owner's own always count."""
    text = sentence.text.lower()
    applied = {word: sound for word, sound in script.pronounce.items() if word.lower() in text}
    ours = [word for word in applied if applied[word] == shipped.pronounce.get(word)]
    ours = ours[:_MOST_RESPELLINGS]
    for count in range(1, len(ours) + 1):
        for later in combinations(ours, count):
            earlier = {word: sound for word, sound in script.pronounce.items() if word not in later}
            yield replace(script, pronounce=earlier).clip_name(sentence)
