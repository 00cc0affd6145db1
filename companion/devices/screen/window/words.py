"""The window's own words."""

from typing import NamedTuple

from companion.table.buttons import COLOURS, Button


class Words(NamedTuple):
    """All that the window writes in one language, besides captions and names."""

    hint: str
    page: str
    space: str
    colours: tuple[str, str, str, str]

    def colour(self, player: Button) -> str:
        return self.colours[COLOURS.index(player)]


_ENGLISH = Words(
    "Click a button, or press the key shown under it.",
    "Parents’ page",
    "Space",
    ("Red", "Yellow", "Green", "Blue"),
)
_FRENCH = Words(
    "Clique sur un bouton, ou appuie sur sa touche.",
    "Page des parents",
    "Espace",
    ("Rouge", "Jaune", "Vert", "Bleu"),
)


def words_in(language: str) -> Words:
    """In English, for a language that the box does not ship."""
    return _FRENCH if language == "fr" else _ENGLISH
