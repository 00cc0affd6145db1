"""Two colours change places in the records, the line-up and the unfinished game."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.game import Frozen
from companion.games.lineup import moved_slots, team_of
from companion.host.preferences import PREFERENCES, Preferences
from companion.host.records import RECORDS, Records
from companion.host.saves import GAME, SavedGame
from companion.store import Format, Store
from companion.table.buttons import COLOURS, Button
from companion.voice.recordings import named_by_colour

_STAGED = ".moved-"


@dataclass(frozen=True)
class Swap:
    """Called with a colour, it gives the one that takes its place."""

    one: Button
    other: Button

    def __call__(self, colour: str) -> Button:
        return Button({self.one: self.other, self.other: self.one}.get(Button(colour), colour))

    def records(self, records: Records) -> Records:
        return msgspec.convert(self._keys(msgspec.to_builtins(records)), Records)

    def game(self, save: SavedGame) -> SavedGame:
        moved = GAMES[save.lineup.game].moved
        if not moved:
            if {self.one, self.other} & set(save.lineup.players):
                raise ValueError(f"finish or leave the game of {save.lineup.game} first")
            return save
        return replace(
            save,
            lineup=save.lineup.moved(self),
            state=moved(save.state, self),
            history=tuple(moved(state, self) for state in save.history),
            heard=self._keys(save.heard),
            owed=tuple((line, moved_slots(slots, self)) for line, slots in save.owed),
        )

    def _keys(self, content: Any) -> Any:  # noqa: ANN401
        """What belongs to players is kept under a key such as "red" or "by-ear/red,green"."""
        if not isinstance(content, dict):
            return content
        return {self._key(key): self._keys(value) for key, value in content.items()}

    def _key(self, key: object) -> object:
        start, slash, team = str(key).rpartition("/")
        if not set(players := team.split(",")) <= set(COLOURS):
            return key
        return start + slash + team_of(map(self, players))


class Move(Frozen, frozen=True):
    """Every file as it is to be. It is saved first, so that a power cut cannot leave half."""

    preferences: Preferences
    records: Records
    game: SavedGame | None
    vacated: tuple[str, ...] = ()  # recordings that nothing replaces


def _parse(content: dict[str, Any]) -> Move:
    game = content["game"] and GAME.parse(content["game"])
    return replace(msgspec.convert(content, Move), game=game)


MOVE = Format("move", _parse)


def begin_move(store: Store, move: Move, swap: Swap, recordings: Path | None) -> None:
    """Raises OSError, with nothing changed, if the disk refuses."""
    if recordings:
        move = replace(move, vacated=_stage(recordings, swap))
    store.save(MOVE, move)
    store.flush()
    files: list[Format[Any]] = [MOVE, PREFERENCES, RECORDS, GAME]
    if store.folder and not all(map(store.is_kept, files)):
        store.clear(MOVE)
        raise OSError(f"cannot save in {store.folder}")


def finish_move(store: Store, recordings: Path | None) -> None:
    """It may be cut short and run again."""
    if not (move := store.load(MOVE)):
        return
    if recordings and store.is_kept(MOVE):
        with contextlib.suppress(FileNotFoundError):
            for staged in list(recordings.rglob(f"{_STAGED}*")):
                staged.replace(staged.with_name(staged.name.removeprefix(_STAGED)))
        for path, _ in named_by_colour(recordings):
            if str(path.relative_to(recordings)) in move.vacated:
                path.unlink()
    store.save(PREFERENCES, move.preferences)
    store.save(RECORDS, move.records)
    if move.game:
        store.save(GAME, move.game)
    store.clear(MOVE)


def _stage(folder: Path, swap: Swap) -> tuple[str, ...]:
    """Gives each recording a hidden second name, and returns the names that are to go."""
    for stale in list(folder.rglob(f"{_STAGED}*")):
        stale.unlink()
    files = named_by_colour(folder)
    targets = {
        path: path.with_stem(swap(colour)) for path, colour in files if swap(colour) != colour
    }
    for path, target in targets.items():
        os.link(path, target.with_name(_STAGED + target.name))
    return tuple(str(path.relative_to(folder)) for path in targets.keys() - targets.values())
