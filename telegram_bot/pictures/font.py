"""Roboto Condensed Bold, a glyph at a time.

FreeType is slow and holds the GIL, so it draws each glyph once, large, and every size is scaled
from that. There is no shaping and no right-to-left: the font has no script that needs either.
"""

import math
import threading
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

CAP_HEIGHT = 0.71
"""In ems."""

_FILE = files("fontpkg_roboto_condensed") / "files" / "RobotoCondensed[wght].ttf"
_BOLD = 700
_LARGE = 96
_PADDING = 8
"""A pixel of the smallest text, in those of a large glyph."""
_IN_NO_FONT = "\U0010ffff"
_STAND_INS = "\ufffc\ufffd"
"""The font has these, but they are tofu by another name."""
_FREETYPE = threading.Lock()
"""A face may serve only one thread at a time."""


class Glyph(NamedTuple):
    """`left` and `top` are counted from the pen, which is on the baseline."""

    mask: Image.Image
    left: int
    top: int


@lru_cache(maxsize=1536)
def glyph(char: str, size: int) -> Glyph:
    """`char` at `size` pixels to the em, which is 12 or more."""
    mask, x, y = _large(char)
    step = _LARGE / size
    left, top = math.ceil(x / step), math.ceil(y / step)
    right, bottom = math.floor((x + mask.width) / step), math.floor((y + mask.height) / step)
    box = (left * step - x, top * step - y, right * step - x, bottom * step - y)
    inside = (max(0, box[0]), max(0, box[1]), min(mask.width, box[2]), min(mask.height, box[3]))
    scaled = mask.resize((right - left, bottom - top), Image.Resampling.HAMMING, inside)
    ink = scaled.getbbox() or (0, 0, 0, 0)
    return Glyph(scaled.crop(ink), left + ink[0], top + ink[1])


@lru_cache(maxsize=1024)
def advance(char: str) -> float:
    """How far `char` moves the pen, in ems."""
    with _FREETYPE:
        return _face().getlength(char) / _LARGE


def width(text: str) -> float:
    """In ems."""
    return sum(map(advance, text))


@lru_cache(maxsize=1024)
def shape(char: str) -> int:
    """Equal for characters that look the same, such as a Latin and a Cyrillic A."""
    return hash(_large(char).mask.tobytes())


@lru_cache(maxsize=1024)
def has(char: str) -> bool:
    """Whether `char` is a letter, digit or sign that the font draws."""
    if unicodedata.category(char)[0] not in "LNPS" or char in _STAND_INS:
        return False
    return shape(char) != shape(_IN_NO_FONT)


@lru_cache(maxsize=320)
def _large(char: str) -> Glyph:
    with _FREETYPE:
        left, top, right, bottom = map(int, _face().getbbox(char, anchor="ls"))
        left, top = left - _PADDING, top - _PADDING
        mask = Image.new("L", (right + _PADDING - left, bottom + _PADDING - top))
        ImageDraw.Draw(mask).text((-left, -top), char, 255, _face(), anchor="ls")
    return Glyph(mask, left, top)


@cache
def _face() -> ImageFont.FreeTypeFont:
    face = ImageFont.FreeTypeFont(str(_FILE), _LARGE, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([_BOLD])
    return face
