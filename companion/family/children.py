"""The children, and who sits at each colour. Every change is a pure function of the roster."""

from collections.abc import Collection, Mapping
from typing import Annotated, Self

from msgspec import Meta, field
from msgspec.structs import replace

from companion.family.seats import CHILD_ID, FIRST_SEATS, Seats
from companion.games.game import Frozen, require
from companion.settings.schema import Name
from companion.table.buttons import COLOURS, Button
from companion.voice.file_names import without_accents
from companion.voice.script import digest

MOST_CHILDREN = 20
ChildId = Annotated[str, Meta(pattern=rf"\A{CHILD_ID}\Z")]


class TooManyChildren(ValueError):
    """The roster already has `MOST_CHILDREN`."""


class Child(Frozen, frozen=True):
    """One child. Her records and her recording are kept under her id."""

    id: ChildId
    name: Name = ""
    spelling: Name = ""  # what the voice is given in place of the name


class CardRecording(Frozen, frozen=True):
    """The children whom a file in the SD card's `recordings` folder was assigned to when new."""

    checksum: int
    children: tuple[str, ...]


class Roster(Frozen, frozen=True):
    """The children and their seats. A colour where none of them sits has an unnamed child."""

    children: tuple[Child, ...] = ()
    seats: dict[Button, str] = {}
    unnamed: dict[Button, ChildId] = field(default_factory=FIRST_SEATS.copy)  # not in `children`
    ids_given: int = 0
    names_in_file: dict[Button, str] = {}  # as `[names]` was last read, so that a change shows
    card_recordings: dict[str, CardRecording] = {}  # by the path from the settings' folder

    def __post_init__(self) -> None:
        listed, seated = [child.id for child in self.children], list(self.seats.values())
        everyone = [*listed, *self.unnamed.values()]
        require(set(self.unnamed) == set(COLOURS), "each colour has an unnamed child")
        require(len(everyone) == len(set(everyone)), "each child has an id of her own")
        require(len(seated) == len(set(seated) & set(listed)), "each seat has a child of its own")
        require(set(self.seats) <= set(COLOURS), "seats are colours")

    def child(self, child_id: str) -> Child | None:
        everyone = (*self.children, *map(Child, self.unnamed.values()))
        return next((child for child in everyone if child.id == child_id), None)

    def seating(self, borrowed: Collection[Button] = ()) -> Seats:
        """The child's id for each colour. A visitor plays a `borrowed` one as its unnamed child."""
        seated = {colour: child for colour, child in self.seats.items() if colour not in borrowed}
        return {colour: seated.get(colour, self.unnamed[colour]) for colour in COLOURS}

    def colour_of(self, child_id: str) -> Button | None:
        return next((colour for colour, id_ in self.seating().items() if id_ == child_id), None)

    def label(self, child_id: str) -> str:
        """A child as a terminal shows her: "Zoé (red)", "Zoé" or "red"."""
        child, colour = self.child(child_id), self.colour_of(child_id)
        if child and child.name:
            return f"{child.name} ({colour})" if colour else child.name
        own = (f"a visitor at {c}" for c, id_ in self.unnamed.items() if id_ == child_id)
        return colour or next(own, "a child with no name")

    def seated(self, colour: Button, child_id: str | None) -> Self:
        """Seat that child, or nobody, at that colour. Whoever sat there then has no seat."""
        seats = {c: child for c, child in self.seats.items() if c != colour and child != child_id}
        return replace(self, seats=seats | ({colour: child_id} if child_id else {}))

    def swapped(self, colour: Button, child_id: str) -> Self:
        """Seat that child at that colour. Whoever sat there takes the colour that she leaves."""
        left, displaced = self.colour_of(child_id), self.seats.get(colour)
        roster = self.seated(colour, child_id)
        return roster.seated(left, displaced) if left else roster

    def added(self, name: str, colour: Button | None = None) -> Self:
        """Add a new child, who takes that colour if one is given."""
        child = Child(self._next_id(name), name)
        roster = replace(self, children=self._children_and(child), ids_given=self.ids_given + 1)
        return roster.seated(colour, child.id) if colour else roster

    def changed(self, child: Child) -> Self:
        """Set that child's name and spelling. A colour's unnamed child keeps her id when named."""
        colour = next((c for c, id_ in self.unnamed.items() if id_ == child.id), None)
        if not colour:
            children = (child if each.id == child.id else each for each in self.children)
            return replace(self, children=tuple(children))
        if not child.name:
            return self
        return replace(
            self,
            children=self._children_and(child),
            seats={colour: child.id} | self.seats,
            unnamed=self.unnamed | {colour: self._next_id(colour)},
            ids_given=self.ids_given + 1,
        )

    def without(self, child_id: str) -> Self:
        return replace(
            self,
            children=tuple(child for child in self.children if child.id != child_id),
            seats={colour: child for colour, child in self.seats.items() if child != child_id},
        )

    def with_name_from_file(
        self, colour: Button, names: Mapping[Button, str], *, was_unnamed: bool
    ) -> Self:
        """Seat the child whom `[names]` now has beside that colour, and add her if she is new."""
        name = names[colour]
        if not name:
            roster = self.seated(colour, None)
        elif child := self._child_named_for(colour, names):
            roster = self.changed(replace(child, name=name)).seated(colour, child.id)
        elif was_unnamed:
            roster = self.changed(Child(self.unnamed[colour], name))
        else:
            roster = self.added(name, colour)
        return replace(roster, names_in_file=self.names_in_file | {colour: name})

    def _child_named_for(self, colour: Button, names: Mapping[Button, str]) -> Child | None:
        """The child with the name beside that colour, unless the file has her at another too."""
        wanted = without_accents(names[colour])
        beside_others = {c for c in names if c != colour and without_accents(names[c]) == wanted}
        found = [
            child
            for child in self.children
            if without_accents(child.name) == wanted
            and self.colour_of(child.id) not in beside_others
        ]
        return max(
            found,
            key=lambda child: (child.name == names[colour], self.colour_of(child.id) == colour),
            default=None,
        )

    def _children_and(self, child: Child) -> tuple[Child, ...]:
        if len(self.children) >= MOST_CHILDREN:
            raise TooManyChildren
        return (*self.children, child)

    def _next_id(self, name: str) -> str:
        """An id that is never given twice. Every process that reads the same files agrees on it."""
        return f"child-{digest(self.ids_given, name)[:8]}"
