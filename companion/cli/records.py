"""`companion records`"""

import argparse
import logging

from companion import paths
from companion.cli.assembly import own_store
from companion.games.mia_london.career import LADDER, TOP
from companion.host.records import Records, load_records
from companion.store import Store

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    if flags.clear:
        with own_store(state, uses_devices=False) as store:
            store.clear("records")
        lines = [] if store.problems else ["The records are cleared."]
    else:
        store = Store(state, read_only=True)
        lines = _describe(load_records(store)) or ["No game has been finished yet."]
    for line in lines:
        print(line)
    for problem in store.problems:
        log.warning("%s", problem.message)
    return 1 if store.problems else 0


def _describe(records: Records) -> list[str]:
    lines = []
    for mode, record in sorted(records.modes.items()):
        lines.append(f"{mode}: {record.played} played")
        for title, counts in (("wins", record.wins), ("best scores", record.bests)):
            if counts:
                lines.append(f"  {title}: {', '.join(f'{p} {n}' for p, n in counts.items())}")
    for team, rung in sorted(records.careers.items()):
        cards, pace = LADDER[min(max(rung, 0), TOP)]
        lines.append(
            f"career of {team}: rank {rung + 1} of {len(LADDER)}, {cards} cards at {pace} s"
        )
    return lines
