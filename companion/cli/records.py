"""`companion records`"""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path

from companion import paths
from companion.cli.assembly import own_store
from companion.family import RECORDS, ROSTER, Records, Roster, load_game
from companion.games import GAMES
from companion.problem import Problem
from companion.store import Store

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    lines, problems = _clear(state) if flags.clear else _show(state)
    for line in lines:
        print(line)
    for problem in problems:
        log.warning("%s", problem.message)
    return 1 if problems else 0


def _clear(state: Path) -> tuple[list[str], list[Problem]]:
    with own_store(state, uses_devices=False) as store:
        store.clear(RECORDS)
        if unfinished := load_game(Store(state, writes="never")):
            # It holds the old ranks and levels, so it is marked as already counted.
            store.save(RECORDS, Records(last_game=unfinished.id))
    lines = [] if store.problems else ["The records are cleared."]
    if unfinished:
        lines.append("The unfinished game is kept, but its result will not count.")
    return lines, store.problems


def _show(state: Path) -> tuple[list[str], list[Problem]]:
    store = Store(state, writes="never")
    records = store.load(RECORDS) or Records()
    label = (store.load(ROSTER) or Roster()).label
    impossible = [Problem.of("impossible_record", cause=each) for each in records.faults(label)]
    aside = [path for path in store.set_aside_files() if path.name.startswith(RECORDS.name)]
    lines = _describe(records, label)
    lines += [f"Earlier records were set aside as {path}" for path in aside]
    if not lines and not store.problems:
        lines = ["No game has been finished yet."]
    return lines, impossible + store.problems


def _describe(records: Records, label: Callable[[str], str]) -> list[str]:
    lines = []
    for mode, record in sorted(records.modes.items()):
        lines.append(f"{mode}: {record.played} played")
        for title, counts in (("wins", record.wins), ("best scores", record.bests)):
            if counts:
                listed = ", ".join(f"{label(child)} {count}" for child, count in counts.items())
                lines.append(f"  {title}: {listed}")
    for game in GAMES.values():
        lines += records.describe_progress(game, label)
        book = records.casebook(game.id)
        if game.casebook and book.chapters > 0:
            told = game.casebook.describe(book.chapters, book.sides)
            lines.append(f"casebook of {game.id}: {told}")
    return lines
