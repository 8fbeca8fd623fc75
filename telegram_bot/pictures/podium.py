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


METALS = (GOLD, "#d5dae0", "#dd9459")
_STEPS = (_Step(1, 136, 132), _Step(0, 112, 116), _Step(2, 94, 116))
_FLOOR = 432
_COLUMN = (WIDTH - 2 * MARGIN) // 3
_ROW = 70


def draw(lang: str, places: Sequence[Place], rounds: int, won: bool) -> bytes:
    if not 1 <= len(places) <= MAX_PLAYERS:
        raise ValueError(f"a podium takes 1 to {MAX_PLAYERS} places, not {len(places)}")
    winner = _players(lang, places)[0][1].text if won else None
    heading = say(lang, "pictures.title", winner=winner), say(lang, "pictures.rounds", n=rounds)
    return headed(lang, places, heading, won)


def stage(height: int, heading: tuple[str, str]) -> Canvas:
    """An empty table under a title and a smaller line."""
    canvas, (title, below) = Canvas(height), map(plain, heading)
    canvas.write([Words(title, GOLD)], WIDTH / 2, 38, 54, WIDTH - 2 * MARGIN, CENTRE)
    canvas.write([Words(below, SAND)], WIDTH / 2, 85, 30, WIDTH, CENTRE)
    return canvas


def headed(lang: str, places: Sequence[Place], heading: tuple[str, str], won: bool) -> bytes:
    canvas = stage(_FLOOR + 14 + (math.ceil(len(places) / 3) - 1) * _ROW, heading)
    if won:
        canvas.paste(sprites.confetti(WIDTH, 160), 0, STRIP)

    shift = _COLUMN // 2 if len(places) == 2 else 0
    for spot, (seat, player) in enumerate(_players(lang, places)):
        rank, detail = _rank(places, spot), _detail(lang, places[spot])
        if spot >= len(_STEPS):
            _also_ran(canvas, spot, rank, player, detail)
            continue
        step = _STEPS[rank]
        left = MARGIN + shift + _STEPS[spot].column * _COLUMN
        block = Box(left + 3, _FLOOR - step.height, _COLUMN - 6, step.height)
        _step(canvas, block, METALS[rank] if won else SAND, rank, player, detail)
        x, y = left + _COLUMN / 2, block.top - step.cup + 12
        canvas.paste(sprites.cup(seat, step.cup), x - step.cup / 2, y)
        if won and spot == 0:
            canvas.paste(sprites.crown(104), x - 57, y - 68)
    return canvas.jpeg()


def _players(lang: str, places: Sequence[Place]) -> list[tuple[int, Label]]:
    seats = [place.seat for place in places if place.seat is not None]
    if len(set(seats)) < len(places):
        seats = list(range(len(places)))
    return list(zip(seats, labels(lang, [place.name for place in places], seats), strict=True))


def _rank(places: Sequence[Place], spot: int) -> int:
    """From 0. Those left standing with as many dice share one, and so a step's height."""
    levels = [(place.dice, place.note) for place in places]
    return levels.index(levels[spot]) if places[spot].dice else spot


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


def _also_ran(canvas: Canvas, spot: int, rank: int, player: Label, detail: Line) -> None:
    row, column = divmod(spot - len(_STEPS), 3)
    card = Box(MARGIN + column * _COLUMN + 3, _FLOOR + 6 + row * _ROW, _COLUMN - 6, _ROW - 6)
    canvas.plate(card, LEATHER, 10)
    y, left = card.top + card.height / 2, card.left + 50
    room = card.right - left - 8
    canvas.write([Words(str(rank + 1), SAND)], card.left + 25, y, 32, 44, CENTRE)
    canvas.write(named(player), left, y - (14 if detail else 0), 30, room)
    canvas.write(detail, left, y + 16, 26, room)
