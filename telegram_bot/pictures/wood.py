"""The table that every picture is drawn on, with a strip of leather for the headline."""

import math
import random
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

WIDTH, TALLEST = 900, 720
"""Three pixels to each of a phone's chat bubble."""
STRIP = 116
_PLANK = 151


@cache
def table() -> Image.Image:
    rng = random.Random(5)
    grain = Image.new("L", (WIDTH, TALLEST))
    for top in range(STRIP, TALLEST, _PLANK):
        grain.paste(_plank(rng), (0, top))
    lamp = Image.radial_gradient("L").resize((WIDTH, TALLEST), box=(30, 50, 226, 215))
    lit = ImageChops.multiply(grain, lamp.point(lambda far: 255 - far * far // 420))
    image = ImageOps.colorize(lit, "#1c0e06", "#96602f", mid="#5a341a")

    shadow = Image.linear_gradient("L").resize((WIDTH, 16)).point(lambda y: (255 - y) * 0.6)
    image.paste("black", (0, STRIP), shadow)
    hide = _noise(rng, (150, 20), (WIDTH, STRIP))
    image.paste(ImageOps.colorize(hide, "#1a0f0b", "#221410"))
    pen = ImageDraw.Draw(image)
    for x in range(5, WIDTH, 20):
        pen.line((x, STRIP - 7, x + 11, STRIP - 7), "#8a6a44", 2)
    return image


def _plank(rng: random.Random) -> Image.Image:
    """Growth rings are the contour lines of a long, gentle slope."""
    size = (WIDTH, _PLANK)
    slope = Image.blend(Image.linear_gradient("L").resize(size), _noise(rng, (4, 3), size), 0.45)
    rings = slope.point(lambda height: 150 + 42 * math.sin(height / 2.6 + math.sin(height / 7)))
    fibres = _noise(rng, (9, 60), size)
    tone = rng.randint(-4, 22)
    plank = Image.blend(rings, fibres, 0.22).point(lambda light: light * 0.8 + 26 + tone)
    plank.paste(55, (0, _PLANK - 2, WIDTH, _PLANK))
    return plank


def _noise(rng: random.Random, cells: tuple[int, int], size: tuple[int, int]) -> Image.Image:
    coarse = Image.frombytes("L", cells, rng.randbytes(cells[0] * cells[1]))
    return coarse.resize(size, Image.Resampling.BICUBIC)
