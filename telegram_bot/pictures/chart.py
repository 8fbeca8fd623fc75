"""A season's ratings, game by game. A line ends in its player's name, so colour is not needed."""

import math
from collections.abc import Sequence

from telegram_bot.pictures import podium
from telegram_bot.pictures.canvas import (
    CENTRE,
    LEATHER,
    MARGIN,
    RIGHT,
    SAND,
    Box,
    Words,
    named,
)
from telegram_bot.pictures.labels import labels
from telegram_bot.pictures.sprites import GOLD
from telegram_bot.pictures.wood import STRIP, WIDTH
from tutor.text import plain, say

_HEIGHT = 680
_PLATE = Box(MARGIN, STRIP + 18, WIDTH - 2 * MARGIN, _HEIGHT - STRIP - 36)
_PLOT = Box(_PLATE.left + 84, _PLATE.top + 36, 500, _PLATE.height - 110)
_COLOURS = (GOLD, "#7fc8f8", "#ff8f80", "#9be08f", "#d9a6f5", "#f2f2f2")
_GRID, _NAME = "#4a362b", 72


def draw(lang: str, season: int, lines: Sequence[tuple[str, Sequence[tuple[int, int]]]]) -> bytes:
    """Each line is a name and its (game, points) from before its first, the best player first."""
    heading = say(lang, "pictures.season", number=season), say(lang, "pictures.game_by_game")
    canvas = podium.stage(_HEIGHT, heading)
    canvas.plate(_PLATE, LEATHER, 14)
    games = max(course[-1][0] for _, course in lines)
    scores = [points for _, course in lines for _, points in course]
    step = _step(max(scores) - min(scores) + 20)
    low, high = (min(scores) - 1) // step * step, (max(scores) // step + 1) * step

    def at(game: float, points: float) -> tuple[float, float]:
        up = (points - low) / (high - low)
        return _PLOT.left + _PLOT.width * game / games, _PLOT.bottom - _PLOT.height * up

    for level in range(low, high + 1, step):
        y = at(1, level)[1]
        canvas.line([(_PLOT.left, y), (_PLOT.right, y)], _GRID, 2)
        canvas.write([Words(str(level), SAND)], _PLOT.left - 12, y, 26, 70, RIGHT)
    for game in range(_step(games), games + 1, _step(games)):
        canvas.write([Words(str(game), SAND)], at(game, 0)[0], _PLOT.bottom + 24, 26, 70, CENTRE)
    axis = plain(say(lang, "pictures.games"))
    canvas.write(
        [Words(axis, SAND)], _PLOT.left + _PLOT.width / 2, _PLOT.bottom + 54, 26, 300, CENTRE
    )

    players = labels(lang, [name for name, _ in lines], range(len(lines)))
    heights = _apart([at(games, course[-1][1])[1] for _, course in lines])
    for (_, course), player, colour, y in reversed(
        list(zip(lines, players, _COLOURS, heights, strict=False))
    ):
        spots = [at(*point) for point in course]
        end = _PLOT.right, spots[-1][1]
        canvas.line([spots[-1], end, (_PLOT.right + 22, y)], colour, 2)
        canvas.line(spots, colour, 6 if games <= 50 else 4)
        for x, spot in spots[1:] if games <= 30 else spots[-1:]:
            canvas.plate(Box(round(x) - 7, round(spot) - 7, 14, 14), colour, 7)
        x, room = _PLOT.right + 30, _PLATE.right - _PLOT.right - 40
        canvas.write(named(player, colour), x, y, 38, room)
        canvas.write([Words(str(course[-1][1]), SAND)], x, y + 32, 28, room)
    return canvas.jpeg()


def _step(span: int) -> int:
    """A round number that cuts `span` into six parts at most."""
    power: int = 10 ** max(0, math.floor(math.log10(max(span, 1) / 6)))
    return next(power * n for n in (1, 2, 5, 10) if span <= 6 * power * n)


def _apart(heights: Sequence[float]) -> list[float]:
    """Names in that order from the top, each as near its height as the others let it be."""
    placed: list[float] = []
    for index, height in enumerate(heights):
        lowest = _PLATE.bottom - _NAME * (len(heights) - index) + 10
        placed.append(min(max(height, placed[-1] + _NAME if placed else 0), lowest))
    return placed
