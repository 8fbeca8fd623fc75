"""Dice, cups and marks. Each is drawn large and scaled down, which smooths it.

Sprites are shared between threads: paste them, and never draw on them.
"""

import math
import random
from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from tutor.coach.picture import PIPS

IVORY, GOLD, INK = "#fffaf0", "#ffcf4d", "#1d120c"
LEATHERS = ("#c9772e", "#a83a2c", "#d9a55f", "#4f7a55", "#486a94", "#8a5a86")

_KEPT = 148
"""The size at which drawings are kept: that of the largest cup."""


class Look(Enum):
    LIT = auto()
    WILD = auto()
    DIM = auto()


@lru_cache(maxsize=160)
def die(face: int, look: Look, size: int) -> Image.Image:
    """A square that holds the die, its shadow and the gap to the next. Face 0 is blank."""
    return _scaled(_large_die(face, look), size)


@lru_cache(maxsize=64)
def cup(seat: int, size: int, fallen: bool = False) -> Image.Image:
    """A leather cup in a square. It has `fallen` on its side when its owner is out."""
    return _scaled(_large_cup(LEATHERS[seat % len(LEATHERS)], fallen), size)


@lru_cache(maxsize=32)
def robot(size: int) -> Image.Image:
    image, pen = _sheet(120, 120)
    steel = "#cfe3f2"
    pen.line((60, 12, 60, 36), steel, 8)
    pen.circle((60, 12), 11, steel)
    pen.rounded_rectangle((0, 56, 119, 88), 8, steel)
    pen.rounded_rectangle((13, 32, 106, 112), 20, steel)
    for x in (41, 79):
        pen.circle((x, 63), 12, INK)
    pen.rounded_rectangle((38, 88, 82, 98), 4, INK)
    return _scaled(image, size)


@lru_cache(maxsize=16)
def token(won: bool, size: int) -> Image.Image:
    """The die that was won, or the one that was lost, which is crossed out."""
    image, pen = _sheet(160, 160)
    pen.rounded_rectangle((24, 24, 136, 136), 22, IVORY)
    if won:
        for x, y in PIPS[5]:
            pen.circle((80 + 30 * x, 80 + 30 * y), 11, INK)
    else:
        pen.line((48, 48, 112, 112), INK, 20)
        pen.line((48, 112, 112, 48), INK, 20)
    return _scaled(image.rotate(-12, Image.Resampling.BICUBIC), size)


@lru_cache(maxsize=2)
def crown(size: int) -> Image.Image:
    image, pen = _sheet(300, 300)
    tips = ((28, 120), (150, 74), (272, 120))
    pen.polygon((tips[0], (98, 180), tips[1], (202, 180), tips[2], (244, 262), (56, 262)), GOLD)
    pen.polygon((tips[1], (202, 180), tips[2], (244, 262), (150, 262)), "#f0b429")
    pen.rounded_rectangle((48, 246, 252, 284), 12, "#d9961a")
    for tip in tips:
        pen.circle(tip, 19, "#ffe699")
    pen.regular_polygon((150, 202, 26), 4, 45, "#c62f2f")
    return _scaled(image.rotate(-9, Image.Resampling.BICUBIC), size)


@cache
def confetti(width: int, height: int) -> Image.Image:
    rng = random.Random(3)
    image, pen = _sheet(width * 2, height * 2)
    for left in range(20, width * 2 - 40, 22):
        if abs(left - width) < 150:  # the crown's place
            continue
        centre = (left + rng.randrange(20), 24 + rng.random() ** 1.5 * (height * 2 - 48))
        colour = rng.choice((GOLD, GOLD, IVORY, "#e8564a", "#5fb6e8", "#6cc98a"))
        pen.regular_polygon((centre, rng.randint(8, 14)), 4, rng.randrange(90), colour)
    return image.convert("RGBa").reduce(2)


@lru_cache(maxsize=32)
def disc(radius: int) -> Image.Image:
    """A mask."""
    mask = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(mask).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), 255)
    return mask.reduce(4)


@cache
def _large_die(face: int, look: Look) -> Image.Image:
    top, side, pips = {
        Look.LIT: (IVORY, "#c9b99c", INK),
        Look.WILD: (GOLD, "#c48a14", INK),
        Look.DIM: ("#80705f", "#54463a", "#241a13"),
    }[look]
    half = 76 if look is Look.DIM else 86
    image, pen = _sheet(200, 200)
    left, upper, right, lower = 100 - half, 94 - half, 100 + half, 94 + half
    pen.rounded_rectangle((left + 3, upper + 14, right + 5, lower + 14), 34, (0, 0, 0, 150))
    image = image.filter(ImageFilter.GaussianBlur(3))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((left, upper + 10, right, lower + 8), 32, side)
    pen.rounded_rectangle((left, upper, right, lower - 3), 32, top)
    if look is Look.WILD:
        pen.polygon(_star(100, 99, 80), pips)
        pen.circle((100, 99), 19, IVORY)
    else:
        for x, y in PIPS[face]:
            centre = (100 + x * half * 0.53, 93 + y * half * 0.53)
            pen.circle(centre, half * (0.3 if face == 1 else 0.2), pips)
    return _scaled(image, _KEPT)


@cache
def _large_cup(leather: str, fallen: bool) -> Image.Image:
    """Drawn flat, and then shaded from side to side as a cylinder."""
    size, thread = (320, 320), "#f7e6c4"
    body, pen = _sheet(*size)
    pen.polygon(((44, 52), (276, 52), (264, 274), (56, 274)), leather)
    pen.ellipse((56, 246, 264, 302), leather)
    pen.ellipse((43, 14, 277, 90), leather)
    outline = body.getchannel("A")
    for box in ((44, 62, 276, 138), (54, 212, 266, 274)):
        pen.arc(box, 0, 180, "#3a2012", 4)
    for box in ((44, 44, 276, 120), (55, 228, 265, 289)):
        for angle in range(14, 170, 15):
            pen.arc(box, angle, angle + 8, thread, 5)
    pen.line((196, 136, 190, 272), "#3a2012", 4)
    for y in range(146, 250, 28):
        x = 196 - (y - 136) / 22
        pen.line((x - 11, y, x + 11, y + 18), thread, 5)
        pen.line((x + 11, y, x - 11, y + 18), thread, 5)
    across = Image.linear_gradient("L").rotate(90).resize(size)
    light = across.point(lambda x: 70 + 185 * math.exp(-(((x - 98) / 92) ** 2)))
    body = ImageChops.multiply(body.convert("RGB"), light.convert("RGB"))
    ImageDraw.Draw(body).ellipse((43, 14, 277, 90), leather)
    mouth = Image.new("L", size)
    ImageDraw.Draw(mouth).ellipse((55, 23, 265, 80), 255)
    body.paste(ImageOps.colorize(across, "#080302", "#4a2814"), mask=mouth)
    body.putalpha(outline)
    body = ImageOps.pad(body.resize((256, 320)), size)

    shadow, pen = _sheet(*size)
    pen.ellipse((34, 226, 296, 288) if fallen else (74, 258, 278, 312), (0, 0, 0, 170))
    if fallen:
        body = ImageOps.expand(body.resize((272, 272)), 24)
        body = body.rotate(-93, Image.Resampling.BICUBIC, translate=(4, 26))
    return _scaled(Image.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(6)), body), _KEPT)


def _star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    spokes = ((radius * (0.5 if i % 2 else 1), math.pi * i / 5) for i in range(10))
    return [(x + far * math.sin(angle), y - far * math.cos(angle)) for far, angle in spokes]


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def _scaled(image: Image.Image, size: int) -> Image.Image:
    """With premultiplied alpha, which Pillow pastes twice as fast."""
    return image.convert("RGBa").resize((size, size), Image.Resampling.HAMMING)
