"""Keeps the mixer open on the best sound card, as speakers come and go."""

import logging
import os
import threading
from collections.abc import Callable

from companion.devices.sdl import pygame, silenced_stderr
from companion.devices.sound import card_mixer
from companion.devices.sound.sound_cards import Rank, SoundCard, sound_cards
from companion.problem import Problem
from companion.settings.schema import Audio

RATE = 48_000  # what Opus decodes to, and what every card plays
_RETRY = 1.0
_PATIENCE = 5  # tries of one card, before the next best is tried too

log = logging.getLogger(__name__)


class SoundOutput:
    """The mixer, open on one card or waiting for one."""

    def __init__(
        self, audio: Audio, now: Callable[[], float], *, wait_for_named: float = 20
    ) -> None:
        self.is_open = False
        self.card: SoundCard | None = None  # None for the system's own choice
        self.error = "no sound card"
        self.on_open: list[Callable[[], None]] = []
        self.on_close: Callable[[], None] = lambda: None
        self._audio = audio
        self._now = now
        self._check_at = now()
        self._named_only_until = now() + wait_for_named
        self._cards: list[SoundCard] = []
        self._tries = 0
        self._closing = threading.Event()
        self._best_so_far = Rank.HDMI
        self._chosen_by_owner = "AUDIODEV" in os.environ

    @property
    def missed_named_card(self) -> bool:
        found = self.card and self.card.rank is Rank.NAMED
        return bool(self.is_open and self._audio.device and not found)

    @property
    def mixer_card(self) -> str | None:
        """The card whose own mixer sets the level. Behind a desktop's sound server, none does."""
        return self.card.id if self.card and pygame.mixer.get_driver() == "alsa" else None

    def handle(self, event: pygame.Event) -> None:
        # An unplugged speaker raises nothing, and only a new mixer brings sound back.
        if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
            self._reopen_soon()

    def faults(self) -> list[Problem]:
        if not self.is_open:
            return [Problem.of("no_speaker", cause=self.error)]
        if not self.missed_named_card:
            return []
        return [Problem.of("no_named_speaker", device=self._audio.device)]

    def check(self) -> None:
        if self._now() < self._check_at:
            return
        self._check_at = self._now() + _RETRY
        cards = [] if self._chosen_by_owner else sound_cards(self._audio.device)
        arrived = [card for card in cards if card not in self._cards]
        self._cards = cards
        if arrived:
            self._tries = 0
        if not self.is_open:
            self._open(cards)
        elif self.card and (
            self.card not in cards or any(c.rank < self.card.rank for c in arrived)
        ):
            self._reopen_soon()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._closing.set()
            self.on_close()
            pygame.mixer.quit()
        if not self._chosen_by_owner:
            os.environ.pop("AUDIODEV", None)

    def _reopen_soon(self) -> None:
        self.close()
        self._check_at = self._now() + _RETRY / 2  # long enough for the table to notice

    def _open(self, cards: list[SoundCard]) -> None:
        # Once a real speaker has been heard, an empty socket is no stand-in for it.
        worst = max(self._best_so_far, Rank.ADDED)
        if self._audio.device and self._now() < self._named_only_until:
            worst = Rank.NAMED
        # A new card is listed a moment before it may be opened, so the best is tried a few times.
        choices = [card for card in cards if card.rank <= worst][: 1 + self._tries // _PATIENCE]
        self._tries = self._tries + 1 if choices else 0
        if cards and not choices:
            self.error = f"{cards[0].name} is not the speaker to use"
        for card in choices if cards else (None,):
            if self._try(card):
                self.is_open, self.card, self._tries = True, card, 0
                self._best_so_far = min(self._best_so_far, card.rank if card else Rank.HDMI)
                self._set_card_mixer()
                for callback in self.on_open:
                    callback()
                return

    def _set_card_mixer(self) -> None:
        if self._audio.mixer and (card := self.mixer_card):
            try:
                card_mixer.set_to_full(card)
            except card_mixer.MixerError as error:
                log.warning("cannot set the mixer of %s, so it may be quiet: %s", card, error)
            self._closing = closing = threading.Event()
            threading.Thread(
                target=card_mixer.keep_at_full, args=(card, closing), daemon=True
            ).start()

    def _buffer(self, card: SoundCard | None) -> int:
        """Under load, a USB card underruns at 256 frames: see docs/virtual-pi.md."""
        if self._audio.buffer != "auto":
            return self._audio.buffer
        return 512 if card and card.is_usb else 256

    def _try(self, card: SoundCard | None) -> bool:
        errors = []
        for device in card.devices if card else [None]:
            if device:
                os.environ["AUDIODEV"] = device
            elif not self._chosen_by_owner:
                os.environ.pop("AUDIODEV", None)
            try:
                with silenced_stderr():
                    pygame.mixer.init(RATE, -16, 1, self._buffer(card), allowedchanges=0)
            except pygame.error as error:
                errors.append(str(error))
            else:
                return True
        self.error = errors[0]
        return False
