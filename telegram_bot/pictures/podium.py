"""A game's end: the first three cups on a podium, and everyone else below."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine import MAX_PLAYERS
from telegram_bot.pictures import sprites
from telegram_bot.pictures.canvas import (
    CENTRE,
    LEATHER,
    MARGIN,
    SAND,
    Box,
    Canvas,
    Icon,
    Line,
    Words,
    named,
)
from telegram_bot.pictures.labels import Label, labels
from telegram_bot.pictures.place import Place
from telegram_bot.pictures.sprites import GOLD, INK
from telegram_bot.pictures.wood import STRIP, WIDTH
from tutor.text import plain, say


class _Step(NamedTuple):
    column: int
    height: int
    cup: int
    metal: str


_STEPS = (_Step(1, 136, 132, GOLD), _Step(0, 112, 116, "#d5dae0"), _Step(2, 94, 116, "#dd9459"))
_FLOOR = 432
_COLUMN = (WIDTH - 2 * MARGIN) // 3
_ROW = 70


def draw(lang: str, places: Sequence[Place], rounds: int, won: bool) -> bytes:
    if not 1 <= len(places) <= MAX_PLAYERS:
        raise ValueError(f"a podium takes 1 to {MAX_PLAYERS} places, not {len(places)}")
    seats = [place.seat for place in places if place.seat is not None]
    if len(set(seats)) < len(places):
        seats = list(range(len(places)))
    players = labels(lang, [place.name for place in places], seats)
    rows = math.ceil(len(places) / 3) - 1
    canvas = Canvas(_FLOOR + 14 + rows * _ROW)

    title = say(lang, "pictures.title", winner=players[0].text if won else None)
    length = say(lang, "pictures.rounds", n=rounds)
    canvas.write([Words(plain(title), GOLD)], WIDTH / 2, 38, 54, WIDTH - 2 * MARGIN, CENTRE)
    canvas.write([Words(plain(length), SAND)], WIDTH / 2, 85, 30, WIDTH, CENTRE)
    if won:
        canvas.paste(sprites.confetti(WIDTH, 160), 0, STRIP)

    shift = _COLUMN // 2 if len(places) == 2 else 0
    for rank, (place, player, seat) in enumerate(zip(places, players, seats, strict=True)):
        detail = _detail(lang, place)
        if rank >= len(_STEPS):
            _also_ran(canvas, rank, player, detail)
            continue
        step = _STEPS[rank]
        left = MARGIN + shift + step.column * _COLUMN
        block = Box(left + 3, _FLOOR - step.height, _COLUMN - 6, step.height)
        _step(canvas, block, step.metal if won else SAND, rank, player, detail)
        x, y = left + _COLUMN / 2, block.top - step.cup + 12
        canvas.paste(sprites.cup(seat, step.cup), x - step.cup / 2, y)
        if won and rank == 0:
            canvas.paste(sprites.crown(104), x - 57, y - 68)
    return canvas.jpeg()


def _detail(lang: str, place: Place) -> Line:
    """Why a player ranks where they do, or else the dice that they kept."""
    if place.note:
        return [Words(plain(say(lang, "pictures.note", kind=place.note)), SAND)]
    if place.dice:
        kept = plain(say(lang, "pictures.kept", n=place.dice))
        return [Icon(partial(sprites.token, True), 1.2), Words(f" {kept}", SAND)]
    return []


def _step(canvas: Canvas, block: Box, metal: str, rank: int, player: Label, detail: Line) -> None:
    canvas.plate(block, metal, 12)
    face = Box(block.left + 3, block.top + 12, block.width - 6, block.height - 15)
    canvas.plate(face, LEATHER, 9)
    medal = Box(block.left + 12, block.top - 52, 48, 48)
    canvas.plate(medal, metal, 24)
    canvas.write([Words(str(rank + 1), INK)], medal.left + 24, medal.top + 24, 38, 48, CENTRE)
    x, y, room = face.left + face.width / 2, face.top + face.height / 2, face.width - 16
    size = 36 if rank else 46
    canvas.write(named(player), x, y - (size * 0.48 if detail else 0), size, room, CENTRE)
    canvas.write(detail, x, y + size * 0.56, 28, room, CENTRE)


def _also_ran(canvas: Canvas, rank: int, player: Label, detail: Line) -> None:
    row, column = divmod(rank - len(_STEPS), 3)
    card = Box(MARGIN + column * _COLUMN + 3, _FLOOR + 6 + row * _ROW, _COLUMN - 6, _ROW - 6)
    canvas.plate(card, LEATHER, 10)
    y, left = card.top + card.height / 2, card.left + 50
    room = card.right - left - 8
    canvas.write([Words(str(rank + 1), SAND)], card.left + 25, y, 32, 44, CENTRE)
    canvas.write(named(player), left, y - (14 if detail else 0), 30, room)
    canvas.write(detail, left, y + 16, 26, room)
