"""Putting a box together, whatever its devices."""

import argparse
import contextlib
import math
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion import paths
from companion.cli.flags import UsageError, lineup_from
from companion.devices.system.lock import AlreadyRunning, only_box
from companion.devices.system.systemd import is_the_service
from companion.family import Household, SavedGame, load_game, narrator_for
from companion.games.game import Lineup
from companion.host.context import Context
from companion.settings.reading import find_settings
from companion.store import Store
from companion.table.conversation import Conversation
from companion.table.events import Listener
from companion.table.loop import Loop
from companion.table.ports import Inputs, Speaker
from companion.table.table import Table
from companion.voice.family_voices import FamilyVoices
from companion.voice.sources import Synthesiser


@contextlib.contextmanager
def own_store(state: Path, *, uses_devices: bool) -> Iterator[Store]:
    """With real devices, the disk is written in the background. It is done before this ends."""
    try:
        with only_box(state, uses_devices=uses_devices):
            store = Store(state, writes="in_background" if uses_devices else "at_once")
            try:
                yield store
            finally:
                store.flush()
    except AlreadyRunning as error:
        raise UsageError(error) from error


def open_household(flags: argparse.Namespace, store: Store) -> Household:
    config = flags.config or paths.default_config()
    language = {} if flags.language is None else {"language": flags.language}
    if flags.config and not os.path.exists(find_settings(config)[0]):
        raise UsageError(f"--config: there is no file {config}")
    # The service's file is always there unless something is wrong, which it must say aloud.
    home = Household(config, store, flags=language, config_expected=is_the_service())
    if language and flags.language not in home.library.languages:
        known = ", ".join(home.library.languages)
        raise UsageError(f"--language: {flags.language!r} is not one of {known}")
    return home


def single_game(flags: argparse.Namespace, store: Store) -> Lineup | SavedGame | None:
    """The game that the flags ask for in place of the lobby, if any."""
    if (lineup := lineup_from(flags)) or not flags.resume:
        return lineup
    earlier = len(store.problems)
    if save := load_game(store):
        return save
    causes = [problem.message for problem in store.problems[earlier:]]
    raise UsageError("; ".join(["--resume: there is no saved game to resume", *causes]))


def choose_seed(given: int | None) -> int:
    return int.from_bytes(os.urandom(6)) if given is None else given


def assemble(
    home: Household,
    *,
    inputs: Inputs,
    speaker: Speaker,
    synthesiser: Synthesiser,
    family: FamilyVoices,
    listeners: Sequence[Listener],
    seed: int,
    in_use: Callable[[], bool] = lambda: False,
) -> Context:
    settings = home.settings
    narrator = narrator_for(home, synthesiser, family, seed)
    loop = Loop(
        inputs=inputs,
        speaker=speaker,
        voice=narrator,
        listeners=listeners,
        idle_seconds=settings.idle_minutes * 60 or math.inf,
        in_use=in_use,
    )
    conversation = Conversation(loop)
    return Context(conversation, Table(conversation), home, narrator, speaker)
