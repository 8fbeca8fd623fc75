"""A tournament's end: the way to the final, or the points round by round, and the champion."""

from collections.abc import Sequence

from telegram_bot.pictures import sprites
from telegram_bot.pictures.canvas import (
    CENTRE,
    CREAM,
    LEATHER,
    MARGIN,
    RIGHT,
    SAND,
    Box,
    Canvas,
    Words,
    named,
)
from telegram_bot.pictures.labels import Label, labels
from telegram_bot.pictures.sprites import GOLD
from telegram_bot.pictures.wood import STRIP, TALLEST, WIDTH
from tutor.text import plain, say

Heat = tuple[tuple[int, ...], int]
"""Its players, the first place first, and how many of them went on."""

_COLUMNS, _GAP = 3, 34
_TOP = STRIP + 46
# A round with more tables than the first shows only who went on; than the second, it is left out.
_IN_FULL, _AT_ALL = 4, 16
_ROWS_OF_POINTS = 10
_CROWNED = 210


def knockout(
    lang: str, names: Sequence[str], rounds: Sequence[Sequence[Heat]], champion: int
) -> bytes:
    players = labels(lang, names, range(len(names)))
    canvas = _headed(lang, players[champion], len(names), len(rounds))
    shown = [(n, list(heats)) for n, heats in enumerate(rounds, 1) if len(heats) <= _AT_ALL][
        -_COLUMNS:
    ]
    final = len(rounds[-1]) == 1
    for (_, heats), (_, following) in zip(shown[-2::-1], shown[:0:-1], strict=True):
        seats = [player for order, _ in following for player in order]
        heats.sort(key=lambda heat: min((seats.index(p) for p in heat[0] if p in seats), default=0))
    columns = len(shown) + (not final)
    width = min(400, (WIDTH - 2 * MARGIN - (columns - 1) * _GAP) // columns)
    first = (WIDTH - columns * width - (columns - 1) * _GAP) // 2
    exits: dict[int, tuple[int, float]] = {}
    for column, (number, heats) in enumerate(shown):
        last = final and number == len(rounds)
        left, top = first + column * (width + _GAP), _TOP + _CROWNED * last
        heading = plain(say(lang, "pictures.round", number=number, final=last))
        canvas.write([Words(heading, CREAM)], left + width / 2, _TOP - 22, 28, width, CENTRE)
        exits = _round(
            canvas, Box(left, top, width, TALLEST - 12 - top), heats, players, exits, last
        )
    _crown(canvas, champion, first + (columns - 1) * (width + _GAP) + width / 2, _TOP + 70)
    return canvas.jpeg()


def _round(
    canvas: Canvas,
    area: Box,
    heats: Sequence[Heat],
    players: Sequence[Label],
    entries: dict[int, tuple[int, float]],
    from_the_top: bool,
) -> dict[int, tuple[int, float]]:
    """Each table as a card, joined to where its players came from. Returns where theirs leave."""
    lists = [order if len(heats) <= _IN_FULL else order[:through] for order, through in heats]
    row = min(52, (area.height - 8 * len(heats)) // max(1, sum(map(len, lists))))
    spare = (area.height - row * sum(map(len, lists))) / len(heats)
    top, exits = area.top + (0 if from_the_top else spare / 2), {}
    for listed, (_, through) in zip(lists, heats, strict=True):
        card = Box(area.left, round(top) - 2, area.width, row * len(listed) + 4)
        if listed:
            canvas.plate(card, LEATHER, 10)
        for place, player in enumerate(listed):
            y, colour = top + (place + 0.5) * row, GOLD if place < through else SAND
            size = max(12, row * 3 // 8 * 2)
            canvas.write([Words(str(place + 1), colour)], card.left + 20, y, size, 30, CENTRE)
            canvas.write(named(players[player], colour), card.left + 42, y, size, card.width - 50)
            if player in entries:
                canvas.line([entries[player], (card.left, y)], GOLD, 3)
            exits[player] = card.right, y
        top += row * len(listed) + spare
    return exits


def points(
    lang: str, names: Sequence[str], table: Sequence[tuple[int, Sequence[int | None]]]
) -> bytes:
    """`table` is each player with their points in each round, the champion first."""
    players, (champion, first) = labels(lang, names, range(len(names))), table[0]
    canvas = _headed(lang, players[champion], len(names), len(first))
    shown, left, right = table[:_ROWS_OF_POINTS], 190, WIDTH - MARGIN
    row = min(76, (TALLEST - 8 - _TOP) // len(shown))
    columns = [right - 104 - 44 * n for n in reversed(range(len(first)))]
    for number, x in enumerate(columns, 1):
        heading = plain(say(lang, "pictures.round_in_short", number=number))
        canvas.write([Words(heading)], x, _TOP - 20, 24, 44, CENTRE)
    canvas.write([Words(plain(say(lang, "pictures.total")))], right - 12, _TOP - 20, 24, 80, RIGHT)
    for place, (player, scores) in enumerate(shown):
        card = Box(left, _TOP + place * row, right - left, row - 6)
        y, colour = card.top + card.height / 2, CREAM if place else GOLD
        canvas.plate(card, LEATHER, 10)
        canvas.write([Words(str(place + 1), SAND)], left + 28, y, 32, 44, CENTRE)
        canvas.write(named(players[player], colour), left + 58, y, 38, columns[0] - left - 84)
        for x, score in zip(columns, scores, strict=True):
            canvas.write([Words("–" if score is None else str(score), SAND)], x, y, 28, 42, CENTRE)
        total = str(sum(filter(None, scores)))
        canvas.write([Words(total, colour)], right - 14, y, 38, 70, RIGHT)
    _crown(canvas, champion, 98, _TOP + 70)
    return canvas.jpeg()


def _headed(lang: str, champion: Label, players: int, rounds: int) -> Canvas:
    canvas = Canvas(TALLEST)
    title = plain(say(lang, "pictures.champion", name=champion.text))
    size = plain(say(lang, "pictures.tournament", players=players, rounds=rounds))
    canvas.write([Words(title, GOLD)], WIDTH / 2, 38, 54, WIDTH - 2 * MARGIN, CENTRE)
    canvas.write([Words(size, SAND)], WIDTH / 2, 85, 30, WIDTH, CENTRE)
    return canvas


def _crown(canvas: Canvas, champion: int, x: float, y: float) -> None:
    canvas.paste(sprites.cup(champion, 132), x - 66, y)
    canvas.paste(sprites.crown(104), x - 57, y - 68)
