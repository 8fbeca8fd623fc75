"""A picture in the making: sprites, lines of text and plates on the wooden table."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from telegram_bot.pictures import font, sprites, wood
from telegram_bot.pictures.labels import Label

MARGIN = 20
CREAM, SAND, LEATHER = "#fff4de", "#dcc39c", "#20130e"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_QUANTISATION = [
    [base + step * (row + column) for row in range(8) for column in range(8)]
    for base, step in ((11, 5), (13, 9))
]
"""For light and for colour. Finer than JPEG's own on broad shapes, which keeps the wood's grain."""
_SMALLEST_TEXT = 12


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def inset(self, by: int) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


class Words(NamedTuple):
    text: str
    colour: str = CREAM


class Icon(NamedTuple):
    """A square sprite within a line of text."""

    sprite: Callable[[int], Image.Image]
    ems: float = 1.1


Line = Sequence[Words | Icon]


def named(label: Label, colour: str = CREAM) -> Line:
    if label.robot:
        return [Icon(sprites.robot, 0.9), Words(f" {label.text}", colour)]
    return [Words(label.text, colour)]


def ems(line: Line) -> float:
    return sum(font.width(part.text) if isinstance(part, Words) else part.ems for part in line)


def fitting(size: int, wide: float, room: float) -> int:
    """`size`, or the even size below it at which a text of `wide` ems fits in `room` pixels."""
    return size if wide * size <= room else max(_SMALLEST_TEXT, int(room / wide) // 2 * 2)


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = wood.table().crop((0, 0, wood.WIDTH, height))
        self._pen = ImageDraw.Draw(self._image)

    def paste(self, sprite: Image.Image, left: float, top: float) -> None:
        self._image.paste(sprite, (round(left), round(top)), sprite)

    def write(
        self, line: Line, x: float, y: float, size: int, room: float, align: float = LEFT
    ) -> None:
        """Write `line` with its capitals centred on `y`, smaller if it needs more than `room`."""
        wide = ems(line)
        size = fitting(size, wide, room)
        x -= align * wide * size
        baseline = round(y + font.CAP_HEIGHT * size / 2)
        for part in line:
            if isinstance(part, Icon):
                side = round(part.ems * size)
                self.paste(part.sprite(side), x, y - side / 2)
                x += side
                continue
            colour = ImageColor.getrgb(part.colour)
            for char in part.text:
                if char != " ":
                    mask, left, top = font.glyph(char, size)
                    self._pen.bitmap((round(x) + left, baseline + top), mask, colour)
                x += font.advance(char) * size

    def headline(self, left: Line, right: Line, y: int, size: int) -> None:
        """A line at each end of the leather strip, shrunk alike until both fit."""
        room = wood.WIDTH - 2 * MARGIN
        size = fitting(size, ems(left) + 0.8 + ems(right), room)
        self.write(left, MARGIN, y, size, room)
        self.write(right, wood.WIDTH - MARGIN, y, size, room, RIGHT)

    def plate(self, box: Box, colour: str, radius: int) -> None:
        """A rectangle with smooth, round corners."""
        left, top, right, bottom = box.left, box.top, box.right, box.bottom
        for x in (left, right - 2 * radius):
            for y in (top, bottom - 2 * radius):
                self._image.paste(colour, (x, y), sprites.disc(radius))
        self._image.paste(colour, (left + radius, top, right - radius, bottom))
        self._image.paste(colour, (left, top + radius, right, bottom - radius))

    def line(self, points: Sequence[tuple[float, float]], colour: str, width: int) -> None:
        """Drawn large and then reduced, since Pillow's own lines have jagged edges."""
        left, top = (int(min(axis)) - width for axis in zip(*points, strict=True))
        right, bottom = (int(max(axis)) + width + 1 for axis in zip(*points, strict=True))
        mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
        doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
        ImageDraw.Draw(mask).line(doubled, 255, 2 * width, "curve")
        self._image.paste(colour, (left, top), mask.reduce(2))

    def jpeg(self) -> bytes:
        """Telegram turns every photo into a JPEG, and it is far quicker to make than a PNG."""
        file = BytesIO()
        self._image.save(file, "JPEG", qtables=_QUANTISATION)
        return file.getvalue()
