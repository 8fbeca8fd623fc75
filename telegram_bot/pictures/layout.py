"""Where a reveal puts each cup, its owner's name and its dice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from telegram_bot.pictures.canvas import Box
from telegram_bot.pictures.wood import STRIP, WIDTH

_EDGE = 6
_ROW_HEIGHTS = {2: 160, 3: 110, 4: 102, 5: 98, 6: 98, 7: 84}
"""By the number of rows."""
_DUEL_WIDTH = 720
_CLEAR_DIE = 42
"""The pips of a smaller die are hard to count on a phone."""


class Spot(NamedTuple):
    """One player's part of the table."""

    area: Box
    cup: Box
    name: Box
    dice: list[Box]


def arrange(counts: Sequence[int]) -> tuple[list[Spot], int]:
    """Spots for cups of `counts` dice, in reading order, and the picture's height.

    Cups go two to a row. The fullest get a row each, if their dice would be too small otherwise.
    """
    most = 4 if len(counts) <= 6 else max(_ROW_HEIGHTS)
    limits = sorted(set(counts), reverse=True) if len(counts) > 2 else [0]
    options = [_spots(rows, n) for n in limits if len(rows := _rows(counts, n)) <= most]
    spots = max(options, key=lambda spots: min(_CLEAR_DIE, *(s.dice[0].width for s in spots)))
    return spots, spots[-1].area.bottom + _EDGE


def _rows(counts: Sequence[int], limit: int) -> list[list[int]]:
    """A cup of more than `limit` dice shares its row with no other."""
    rows: list[list[int]] = []
    for count in counts:
        if rows and len(rows[-1]) == 1 and max(count, *rows[-1]) <= limit:
            rows[-1].append(count)
        else:
            rows.append([count])
    return rows


def _spots(rows: Sequence[Sequence[int]], limit: int) -> list[Spot]:
    height, whole = _ROW_HEIGHTS[len(rows)], WIDTH - 2 * _EDGE
    if not limit and max(map(max, rows)) <= 5:
        whole = _DUEL_WIDTH
    spots = []
    for index, row in enumerate(rows):
        width = whole if row[0] > limit else whole // 2
        left, top = (WIDTH - width * len(row)) // 2, STRIP + _EDGE + index * height
        spots += [_spot(Box(left + i * width, top, width, height), n) for i, n in enumerate(row)]
    return spots


def _spot(area: Box, count: int) -> Spot:
    inner = area.inset(6)
    side = inner.height if area.width > WIDTH // 2 else min(inner.height, 116)
    # A cup is narrower than its square, so the square may overlap its neighbours.
    cup = Box(inner.left - side // 20, inner.top + (inner.height - side) // 2, side, side)
    left = cup.right - side // 20
    width = inner.right - left
    name_height = min(48, round(inner.height * 0.38))
    height = inner.height - name_height + 2
    usual = min(height, width // 5)

    def size_in(lines: int) -> int:
        return max(1, min(usual, width // math.ceil(count / lines), height // lines))

    lines = max(range(1, count + 1), key=size_in)
    size, across = size_in(lines), math.ceil(count / lines)
    top = inner.top + (height - max(usual, size * lines)) // 2
    name = Box(left + 4, top, width - 6, name_height)
    dice = [
        Box(left + i % across * size, name.bottom + i // across * size, size, size)
        for i in range(count)
    ]
    return Spot(area, cup, name, dice)
