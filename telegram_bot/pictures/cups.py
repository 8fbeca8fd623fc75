"""The reveal: the call and the count over every lifted cup."""

from collections.abc import Sequence
from functools import partial

from engine import ACE, Settled
from telegram_bot.pictures import sprites
from telegram_bot.pictures.canvas import (
    CENTRE,
    CREAM,
    SAND,
    Box,
    Canvas,
    Icon,
    Line,
    Words,
    ems,
    named,
)
from telegram_bot.pictures.labels import Label, labels
from telegram_bot.pictures.layout import Spot, arrange
from telegram_bot.pictures.sprites import GOLD, Look
from tutor.text import plain, say

_LOST, _WON = ("#ffb0a3", "#c92a22", "#45130f"), ("#a5eebd", "#17803f", "#12331f")
"""The colours of the rim, the badge and the mat under a cup."""


def draw(lang: str, ruling: Settled, names: Sequence[str]) -> bytes:
    if len(names) != len(ruling.cups):
        raise ValueError(f"{len(ruling.cups)} seats need as many names, not {len(names)}")
    players = labels(lang, names, range(len(names)))
    seats = [seat for seat, cup in enumerate(ruling.cups) if cup]
    spots, height = arrange([len(ruling.cups[seat]) for seat in seats])
    canvas = Canvas(height)
    _headlines(canvas, lang, ruling, players)
    for seat, spot in zip(seats, spots, strict=True):
        size, room = spot.name.height * 9 // 10, spot.name.width
        if seat == ruling.seat:
            room -= _outcome(canvas, lang, ruling, spot)
        middle = spot.name.top + spot.name.height // 2
        canvas.write(named(players[seat]), spot.name.left, middle, size, room)
        canvas.paste(sprites.cup(seat, spot.cup.width, not ruling.dice[seat]), *spot.cup[:2])
        for face, box in zip(ruling.cups[seat], spot.dice, strict=True):
            canvas.paste(sprites.die(face, _look(ruling, seat, face), box.width), *box[:2])
    return canvas.jpeg()


def _look(ruling: Settled, seat: int, face: int) -> Look:
    if ruling.hand:
        return Look.LIT if seat == ruling.target else Look.DIM
    if face == ruling.bid.face:
        return Look.LIT
    return Look.WILD if face == ACE and ruling.wild else Look.DIM


def _headlines(canvas: Canvas, lang: str, ruling: Settled, players: Sequence[Label]) -> None:
    def text(key: str, **values: object) -> str:
        return plain(say(lang, f"pictures.{key}", e=ruling, **values))

    call = [Words(text("call"), GOLD)]
    count: Line
    if ruling.hand:
        count = [Words(text("paso"))]
    else:
        call.append(Words(f" {text('bid')}"))
        count = _dice(ruling.matching, ruling.bid.face, Look.LIT)
        if ruling.aces_added:
            wild = _dice(ruling.wild, ACE, Look.WILD)
            count = [*count, Words(" + "), *wild, Words(" = "), Words(str(ruling.count), GOLD)]
        else:
            count = [Words(f"{text('found')} "), *count]
    canvas.headline(call, count, y=38, size=54)
    who = text("who", by=players[ruling.caller].text, target=players[ruling.target].text)
    canvas.headline([Words(who, SAND)], [Words(text("verdict"), SAND)], y=85, size=30)


def _dice(count: int, face: int, look: Look) -> Line:
    return [Words(f"{count} "), Icon(partial(sprites.die, face, look))]


def _outcome(canvas: Canvas, lang: str, ruling: Settled, spot: Spot) -> int:
    """Mark the spot of who lost or won the die. Returns the width taken from their name."""
    rim, bright, dark = _LOST if ruling.change < 0 else _WON
    mat = spot.area.inset(4)
    canvas.plate(spot.area, rim, 18)
    canvas.plate(mat, dark, 14)
    line: list[Words | Icon] = [Words(plain(say(lang, "pictures.change", e=ruling)), CREAM)]
    if ruling.change:
        line.insert(0, Icon(partial(sprites.token, ruling.change > 0), 1.3))
    height = min(52, spot.name.bottom - mat.top)
    size = height * 4 // 5
    width = round(ems(line) * size) + 18
    badge = Box(mat.right - width, mat.top, width, height)
    canvas.plate(badge, bright, 14)
    canvas.write(line, badge.left + width / 2 - 2, badge.top + height / 2, size, width, CENTRE)
    return width
