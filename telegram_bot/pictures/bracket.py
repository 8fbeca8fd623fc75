"""A tournament's end: the way to the final, or the points round by round, and the champion."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from telegram_bot.pictures import podium, sprites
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
    fitting,
    named,
)
from telegram_bot.pictures.font import width as ems
from telegram_bot.pictures.labels import Label, labels
from telegram_bot.pictures.place import Place
from telegram_bot.pictures.sprites import GOLD, INK
from telegram_bot.pictures.wood import STRIP, TALLEST, WIDTH
from tutor.text import plain, say

_COLUMNS, _GAP, _ROW = 3, 44, 56
_TOP = STRIP + 46
_HEIGHT = TALLEST - 12 - _TOP
# A round with more players than this shows only who went on, and with more tables is left out.
_MOST_ROWS, _MOST_TABLES = 13, 13
# With no more tables than this, the others still get a small line under the winner.
_WITH_THE_REST = 7
_ROWS_OF_POINTS = 10
_CROWNED = 204
_FAINT = "#8f7a62"


class _Heat(NamedTuple):
    order: tuple[int, ...]
    through: int
    absent: int


def knockout(
    lang: str,
    names: Sequence[str],
    rounds: Sequence[Sequence[tuple[tuple[int, ...], int, int]]],
    champion: int,
) -> bytes:
    """A table is its players in order, how many of the first went on, and of the last were away."""
    players = labels(lang, names, range(len(names)))
    heading = _heading(lang, players[champion], len(names), len(rounds))
    played = [(n, [_Heat(*heat) for heat in heats]) for n, heats in enumerate(rounds, 1)]
    last = played[-1][1]
    final = len(last) == 1 and last[0].order[0] == champion
    if final and len(rounds) == 1:
        order, _, absent = last[0]
        away = order[len(order) - absent :]
        places = [Place(names[p], 0, "away" if p in away else "", p) for p in order]
        return podium.headed(lang, places, heading, won=True)
    crowned = played.pop()[1][0] if final else _Heat((champion,), 1, 0)
    shown = [each for each in played if len(each[1]) <= _MOST_TABLES][1 - _COLUMNS :]
    columns = [heats for _, heats in shown] + [[crowned]]
    for heats, following in reversed(list(pairwise(columns))):
        seats = [player for heat in following for player in heat.order]
        heats.sort(key=lambda heat: min([seats.index(p) for p in heat.order if p in seats] or [99]))

    canvas = podium.stage(TALLEST, heading)
    width = min(400, (WIDTH - 2 * MARGIN - len(shown) * _GAP) // len(columns))
    first = (WIDTH - len(columns) * width - len(shown) * _GAP) // 2
    lefts = [first + column * (width + _GAP) for column in range(len(columns))]
    cards = [_cards(heats, left, width) for heats, left in zip(columns[:-1], lefts, strict=False)]
    tall = _ROW * len(crowned.order) + 8
    cards.append([Box(lefts[-1], _TOP + (_HEIGHT + _CROWNED - tall) // 2 - 30, width, tall)])
    drawn = [list(zip(*pair, strict=True)) for pair in zip(columns, cards, strict=True)]
    for earlier, later in pairwise(drawn):
        _join(canvas, earlier, later, champion)
    for column in drawn:
        for heat, card in column:
            _card(canvas, lang, card, heat, players, champion if heat is crowned else None)
    titles = [say(lang, "pictures.round", number=number) for number, _ in shown]
    titles.append(say(lang, "pictures.final", played=final))
    for title, left in zip(titles, lefts, strict=True):
        canvas.write([Words(plain(title))], left + width / 2, _TOP - 22, 30, width, CENTRE)
    _crown(canvas, champion, lefts[-1] + width / 2, cards[-1][0].top - 120, width)
    return canvas.jpeg()


def _cards(heats: Sequence[_Heat], left: int, width: int) -> list[Box]:
    """Spread evenly down a column."""
    room, rows = _HEIGHT - 8 * len(heats), sum(len(heat.order) for heat in heats)
    if rows <= _MOST_ROWS:
        heights = [min(_ROW, room // rows) * len(heat.order) for heat in heats]
    else:
        most = 96 if len(heats) <= _WITH_THE_REST else _ROW
        heights = [min(most, room // len(heats))] * len(heats)
    gap = (_HEIGHT - sum(heights)) / len(heats)
    return [
        Box(left, round(_TOP + gap * (n + 0.5) + sum(heights[:n])), width, height)
        for n, height in enumerate(heights)
    ]


def _join(
    canvas: Canvas,
    earlier: Sequence[tuple[_Heat, Box]],
    later: Sequence[tuple[_Heat, Box]],
    champion: int,
) -> None:
    """A line from each table to where its best went. The champion's is golden, and on top."""
    for heat, card in sorted(earlier, key=lambda pair: champion in pair[0].order):
        for lane, (following, target) in enumerate(later):
            if set(heat.order) & set(following.order):
                x = card.right + _GAP * (1 + lane % 2) / (3 if len(later) > 1 else 2)
                start, end = card.top + card.height / 2, target.top + target.height / 2
                way = [(card.right, start), (x, start), (x, end), (target.left, end)]
                canvas.line(way, *((GOLD, 7) if champion in heat.order else (SAND, 3)))


def _card(
    canvas: Canvas, lang: str, card: Box, heat: _Heat, players: Sequence[Label], crowned: int | None
) -> None:
    canvas.plate(card, LEATHER, 10)
    row = card.height / len(heat.order)
    if row < (_HEIGHT - 40) // _MOST_ROWS:
        _brief(canvas, lang, card, heat, players)
        return
    size = min(42, int(row * 3 / 8) * 2)
    for place, player in enumerate(heat.order):
        y, away = card.top + (place + 0.5) * row, place >= len(heat.order) - heat.absent
        colour = GOLD if place < heat.through else _FAINT if away else CREAM
        if player == crowned:
            canvas.plate(Box(card.left, card.top, card.width, round(row)), GOLD, 10)
            colour = INK
        number = "–" if away else str(place + 1)
        canvas.write([Words(number, colour)], card.left + 22, y, size - 6, 30, CENTRE)
        canvas.write(named(players[player], colour), card.left + 44, y, size, card.width - 54)


def _brief(canvas: Canvas, lang: str, card: Box, heat: _Heat, players: Sequence[Label]) -> None:
    """Who went on and, where there is room, whom they beat."""
    left, room, y = card.left + 14, card.width - 28, card.top + card.height / 2
    size = min(40, card.height * 3 // 8 * 2)
    if card.height > _ROW:
        rest = " · ".join(players[player].text for player in heat.order[heat.through :])
        while fitting(24, ems(rest), room) < 20:
            rest = rest[:-2].rstrip(" ·") + "…"
        canvas.write([Words(rest, SAND)], left, y + 22, 24, room)
        y -= 13
    if heat.through:
        canvas.write(named(players[heat.order[0]], GOLD), left, y, size, room)
    else:
        canvas.write([Words(plain(say(lang, "pictures.nobody")), _FAINT)], left, y, size - 6, room)


def points(
    lang: str, names: Sequence[str], table: Sequence[tuple[int, Sequence[int | None]]]
) -> bytes:
    """`table` is each player with their points in each round, the champion first."""
    players, (champion, first) = labels(lang, names, range(len(names))), table[0]
    shown, left, right = table[:_ROWS_OF_POINTS], 190, WIDTH - MARGIN
    row = min(76, (TALLEST - 8 - _TOP) // len(shown))
    heading = _heading(lang, players[champion], len(names), len(first))
    canvas = podium.stage(_TOP + row * len(shown) + 8, heading)
    apart = min(64, 308 // len(first))
    columns = [right - 76 - apart * (n + 0.7) for n in reversed(range(len(first)))]
    for number, x in enumerate(columns, 1):
        title = plain(say(lang, "pictures.round_in_short", number=number))
        canvas.write([Words(title)], x, _TOP - 20, 26, apart, CENTRE)
    canvas.write([Words(plain(say(lang, "pictures.total")))], right - 12, _TOP - 20, 26, 80, RIGHT)
    for place, (player, scores) in enumerate(shown):
        card = Box(left, _TOP + place * row, right - left, row - 6)
        y = card.top + card.height / 2
        colour, lesser = (CREAM, SAND) if place else (INK, INK)
        canvas.plate(card, LEATHER if place else GOLD, 10)
        if 0 < place < len(podium.METALS):
            canvas.plate(Box(left + 8, round(y) - 20, 40, 40), podium.METALS[place], 20)
        ink = INK if place < len(podium.METALS) else SAND
        canvas.write([Words(str(place + 1), ink)], left + 28, y, 32, 44, CENTRE)
        canvas.write(named(players[player], colour), left + 60, y, 38, columns[0] - left - 86)
        for x, score in zip(columns, scores, strict=True):
            text = "–" if score is None else str(score)
            canvas.write([Words(text, lesser)], x, y, 30, 42, CENTRE)
        total = str(sum(filter(None, scores)))
        canvas.write([Words(total, colour)], right - 14, y, 40, 70, RIGHT)
    _crown(canvas, champion, 98, _TOP + 70, 0)
    return canvas.jpeg()


def _heading(lang: str, champion: Label, players: int, rounds: int) -> tuple[str, str]:
    return (
        say(lang, "pictures.champion", name=champion.text),
        say(lang, "pictures.tournament", players=players, rounds=rounds),
    )


def _crown(canvas: Canvas, champion: int, x: float, y: float, confetti: int) -> None:
    """`confetti` is how widely that falls."""
    if confetti:
        canvas.paste(sprites.confetti(confetti, 190), x - confetti / 2, y - 76)
    canvas.paste(sprites.cup(champion, 132), x - 66, y)
    canvas.paste(sprites.crown(104), x - 57, y - 68)
