"""Lays a view out: the players, the stage, the caption and the buttons."""

from collections.abc import Mapping

from companion.devices.screen.captions import unbreakable
from companion.devices.screen.keys import LABELS
from companion.devices.screen.window import art
from companion.devices.screen.window.view import View
from companion.devices.sdl import pygame
from companion.games.mia_london.rules import PILES
from companion.table.buttons import MENU, Button
from companion.table.events import Card

SIZE = WIDTH, HEIGHT = 960, 680
_PLAYERS_Y, _STAGE_Y, _BUTTONS_Y = 48, 186, 584
_CAPTION = pygame.Rect(30, 290, WIDTH - 60, 216)
_CAPTION_SIZES = (72, 60, 50, 42, 36, 30, 26, 22)
_BUTTON_SIZE = 148


def _row(count: int, step: int, y: int) -> list[tuple[int, int]]:
    return [(WIDTH // 2 + step * (2 * n + 1 - count) // 2, y) for n in range(count)]


BUTTON_CENTRES = dict(zip(Button, _row(len(Button), 152, _BUTTONS_Y), strict=True))


def button_at(point: pygame.Vector2) -> Button | None:
    near = (b for b, c in BUTTON_CENTRES.items() if point.distance_to(c) < _BUTTON_SIZE / 2)
    return next(near, None)


class Screen:
    def __init__(self, surface: pygame.Surface, names: Mapping[str, str]) -> None:
        pygame.font.init()
        self._surface = surface
        self._names = names
        self._fonts: dict[int, pygame.Font] = {}

    def draw(self, view: View) -> None:
        self._surface.fill(art.NIGHT)
        seats = _row(len(view.players), 228, _PLAYERS_Y)
        for player, centre in zip(view.players, seats, strict=True):
            self._player(view, player, centre)
        self._stage(view)
        self._caption(view.caption)
        for button, (x, y) in BUTTON_CENTRES.items():
            lit = button in view.lit
            self._put(art.arcade_button(button, _BUTTON_SIZE, lit=lit), (x, y))
            self._put(self._text(LABELS[button], 26, art.DUSK), (x, y + 80))

    def _player(self, view: View, player: Button, centre: tuple[int, int]) -> None:
        chip = pygame.Rect(0, 0, 216, 64).move_to(center=centre)
        pygame.draw.rect(self._surface, art.PANEL, chip, border_radius=32)
        if player is view.turn:
            pygame.draw.rect(self._surface, art.COLOUR[player], chip, 5, border_radius=32)
        self._put(art.token(player, 44), (chip.left + 33, chip.centery))
        name = self._text(self._names.get(player, ""), 30)
        if name.width > (room := 104):
            name = pygame.transform.smoothscale_by(name, room / name.width)
        self._surface.blit(name, name.get_rect(midleft=(chip.left + 62, chip.centery)))
        if player in view.scores:
            self._put(self._text(str(view.scores[player]), 52), (chip.right - 30, chip.centery + 2))
        elif player is view.thief:
            self._put(art.picture("mask", 36), (chip.right - 30, chip.centery))

    def _stage(self, view: View) -> None:
        middle = (WIDTH // 2, _STAGE_Y)
        if view.paused:
            self._put(art.token(MENU, 130), middle)
        elif view.winners:
            places = _row(len(view.winners), 150, _STAGE_Y)
            for winner, (x, y) in zip(view.winners, places, strict=True):
                self._put(art.token(winner, 104), (x, y + 34))
                self._put(art.picture("crown", 90), (x, y - 48))
        elif view.winners is not None:
            self._put(art.picture("mask", 150), middle)
        elif view.card:
            self._card(view.card)
        elif view.dice or view.move:
            self._dice_and_move(view)
        else:
            self._put(art.picture(view.accessory or "lens", 150), middle)

    def _card(self, card: Card) -> None:
        places = _row(1 if card.face else PILES[card.accessory], 140, _STAGE_Y - 12)
        for pile, (x, y) in enumerate(places, start=1):
            outline = pygame.Rect(0, 0, 116, 150).move_to(center=(x, y))
            if card.face or pile == card.pile:
                pygame.draw.rect(self._surface, art.CREAM, outline, border_radius=14)
                self._put(art.picture(card.accessory, 72, dark=True), (x, y - 34))
                mark = (
                    art.token(card.face, 62) if card.face else self._text(str(pile), 80, art.NIGHT)
                )
                self._put(mark, (x, y + 36))
            else:
                pygame.draw.rect(self._surface, art.PANEL, outline, 4, border_radius=14)
        for centre in _row(card.number, 22, _STAGE_Y + 84):
            pygame.draw.aacircle(self._surface, art.DUSK, centre, 6)

    def _dice_and_move(self, view: View) -> None:
        y = _STAGE_Y - 30 if view.move else _STAGE_Y
        for face, centre in zip(view.dice, _row(len(view.dice), 130, y), strict=True):
            self._put(art.die(face, 110), centre)
            if face > art.MOST_PIPS:
                self._put(self._text(str(face), 90, art.NIGHT), centre)
        if view.move and not view.dice:
            self._put(art.token(view.move.player, 130), (WIDTH // 2, _STAGE_Y))
        elif view.move and view.move.spaces:
            step = min(44, 800 // view.move.spaces)
            for centre in _row(view.move.spaces, step, _STAGE_Y + 64):
                self._put(art.token(view.move.player, step - 8), centre)

    def _caption(self, text: str) -> None:
        pygame.draw.rect(self._surface, art.PANEL, _CAPTION, border_radius=22)
        for size in _CAPTION_SIZES:
            words = self._text(unbreakable(text), size, wrap=_CAPTION.width - 48)
            if words.height <= _CAPTION.height - 20:
                break
        self._put(words, _CAPTION.center)

    def _text(
        self, text: str, size: int, colour: pygame.Color = art.CREAM, *, wrap: int = 0
    ) -> pygame.Surface:
        if size not in self._fonts:
            self._fonts[size] = pygame.Font(size=size)
            self._fonts[size].align = pygame.FONT_CENTER
            self._fonts[size].set_linesize(round(size * 0.84))
        return self._fonts[size].render(text or " ", antialias=True, color=colour, wraplength=wrap)

    def _put(self, picture: pygame.Surface, centre: tuple[int, int]) -> None:
        self._surface.blit(picture, picture.get_rect(center=centre))
