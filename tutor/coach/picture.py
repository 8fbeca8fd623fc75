"""Drawing everyone's dice, round by round. It uses only the font that comes inside Pillow."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from engine import UNKNOWN, Settled, tally
from tutor.coach.layout import CALL, GUTTER, HEADER, LETTERS, MARGIN, NUMBER, ROW, Layout, Row

PAPER, STRIPE, INK = "#ffffff", "#eef1f4", "#1c2430"
COUNTED, UNSEEN, OWN, MARK = "#ffd54a", "#b9c0c9", "#1f62c4", "#d9620a"
LOST, WON = "#f5a9a3", "#9fdcab"

_DIAGONAL, _CORNERS = ((-1, 1), (1, -1)), ((-1, -1), (-1, 1), (1, -1), (1, 1))
PIPS = (
    (),
    ((0, 0),),
    _DIAGONAL,
    (*_DIAGONAL, (0, 0)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    (*_CORNERS, (-1, 0), (1, 0)),
)
SPRITE = 200
"""Dice are drawn this large and scaled down, which smooths them."""
SMALLEST_PIPS = 40
"""A die of fewer pixels shows a digit, which is easier to read."""
ACUTE, TILDE = "\u0301", "\u0303"


def draw(layout: Layout, names: Sequence[str], seat: int, marked: Collection[int]) -> bytes:
    """A PNG in which the column of `seat` and the numbers of the `marked` rounds stand out."""
    canvas = _Canvas(layout)
    for panel in range(layout.panels):
        canvas.header(panel * layout.panel_width + MARGIN, names, seat)
    for index, row in enumerate(layout.rows):
        panel, line = divmod(index, layout.rows_per_panel)
        left, top = panel * layout.panel_width + MARGIN, MARGIN + HEADER + line * ROW
        canvas.row(left, top, row, striped=line % 2 == 0, marked=row.number in marked)
    png = BytesIO()
    canvas.image.save(png, "PNG", compress_level=1)
    return png.getvalue()


class _Canvas:
    """Positions are in cells."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.cell = layout, layout.cell
        width, height = (round(side * self.cell) for side in layout.size)
        self.image = Image.new("RGB", (width, height), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.font = ImageFont.load_default(max(1, self.cell * 0.66))
        self.sprites: dict[tuple[int, bool], Image.Image] = {}

    def header(self, left: float, names: Sequence[str], seat: int) -> None:
        left += NUMBER + CALL
        for owner, (name, width) in enumerate(zip(names, self.layout.columns, strict=True)):
            self._box(left, MARGIN, width - 0.15, HEADER - 0.2, OWN if owner == seat else INK)
            label = f"{LETTERS[owner]}: {_drawable(name)}".removesuffix(": ")
            self._label(left + 0.25, MARGIN + HEADER / 2 - 0.05, label, width - 0.6)
            left += width

    def row(self, left: float, top: float, row: Row, striped: bool, marked: bool) -> None:
        ruling, middle = row.ruling, top + ROW / 2
        if striped:
            self._box(left, top, self.layout.panel_width - 2 * MARGIN, ROW, STRIPE)
        if marked:
            self._box(left, top + 0.1, NUMBER - 0.1, ROW - 0.2, MARK)
        self._text(left + NUMBER / 2 - 0.05, middle, str(row.number), PAPER if marked else INK)
        left += NUMBER + CALL
        if ruling and ruling.hand:
            self._text(left - CALL / 2, middle, "paso", INK)
        elif ruling:
            self._text(left - 1.4, middle, f"{ruling.bid.quantity}x", INK, "rm")
            self._die(left - 1.35, middle, ruling.bid.face, counted=False)
        for owner, (cup, width) in enumerate(zip(row.cups, self.layout.columns, strict=True)):
            if ruling and ruling.seat == owner:
                lost = ruling.change < 0
                self._box(left, top + 0.04, width - 0.15, ROW - 0.08, LOST if lost else WON)
                self._sign(left + width - GUTTER / 2 - 0.02, middle, plus=not lost)
            for place, die in enumerate(cup):
                self._die(left + 0.1 + place, middle, die, _counted(ruling, owner, die))
            left += width

    def _box(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        corners = [side * self.cell for side in (left, top, left + width, top + height)]
        self.pen.rectangle(corners, colour)

    def _label(self, left: float, middle: float, label: str, room: float) -> None:
        """As much of `label` as fits. The font has no accents, so they are put on by hand."""
        x, width, top = left, 0.0, middle
        for char in label:
            if char == TILDE:
                self._text(x - width / 2, top - 0.04, "~", PAPER)
            elif char == ACUTE:
                ends = x - width / 2 - 0.03, top + 0.05, x - width / 2 + 0.07, top - 0.06
                self.pen.line([end * self.cell for end in ends], PAPER, max(1, self.cell // 16))
            else:
                width = self.font.getlength(char) / self.cell
                if x + width > left + room:
                    return
                self._text(x, middle, char, PAPER, "lm")
                x, top = x + width, middle - (0.36 if char.isupper() else 0.25)

    def _sign(self, x: float, y: float, plus: bool) -> None:
        self._box(x - 0.2, y - 0.04, 0.4, 0.08, INK)
        if plus:
            self._box(x - 0.04, y - 0.2, 0.08, 0.4, INK)

    def _text(self, x: float, y: float, text: str, colour: str, anchor: str = "mm") -> None:
        self.pen.text((x * self.cell, y * self.cell), text, colour, self.font, anchor)

    def _die(self, left: float, middle: float, face: int, counted: bool) -> None:
        if (face, counted) not in self.sprites:
            large = _sprite(face, counted, pips=self.cell >= SMALLEST_PIPS)
            self.sprites[face, counted] = large.resize((self.cell, self.cell))
        sprite = self.sprites[face, counted]
        corner = round(left * self.cell), round((middle - 0.5) * self.cell)
        self.image.paste(sprite, corner, sprite)


def _counted(ruling: Settled | None, owner: int, die: int) -> bool:
    if ruling is None:
        return False
    if ruling.hand:
        return owner == ruling.target
    return any(tally([(die,)], ruling.bid.face, ruling.aces_wild))


def _sprite(face: int, counted: bool, pips: bool) -> Image.Image:
    image = Image.new("RGBA", (SPRITE, SPRITE))
    pen = ImageDraw.Draw(image)
    fill = UNSEEN if face == UNKNOWN else COUNTED if counted else PAPER
    pen.rounded_rectangle((8, 8, SPRITE - 8, SPRITE - 8), 34, fill, "#6b7480", 7)
    if face != UNKNOWN and not pips:
        font = ImageFont.load_default(SPRITE * 0.85)
        pen.text((SPRITE / 2, SPRITE / 2), str(face), INK, font, "mm", stroke_width=3)
    for x, y in PIPS[face] if pips else ():
        pen.circle((SPRITE / 2 + 45 * x, SPRITE / 2 + 47 * y), 27 if face == 1 else 18, INK)
    return image


def _drawable(name: str) -> str:
    """The Latin letters of `name`, each followed by its acute or tilde. The caption has it all."""
    letters = unicodedata.normalize("NFKD", name)
    return " ".join("".join(re.findall(f"[ -~][{ACUTE}{TILDE}]?", letters)).split())
