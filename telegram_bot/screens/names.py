"""Making people's names and group titles safe to show in a line of a message."""

import re
import unicodedata
from functools import lru_cache

from tutor.text import length

MAX_NAME = 18

_JOINER = "\u200d"
_KEYCAP = re.compile("\ufe0f?\u20e3")
_BLANKS = re.compile("[\\s\u2800\u3164\u115f\u1160\uffa0]+")
# Assigned or reserved, yet drawn as nothing.
_UNDRAWN = re.compile("[\u2065\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]")
_LINKS = re.compile(r"([@/])(?=\w)")


@lru_cache(maxsize=1024)
def tidy(name: str, limit: int = MAX_NAME) -> str:
    """One short line that cannot pass for dice, mention anyone, or turn its neighbours around.

    It is empty if nothing in it can be seen.
    """
    name = _BLANKS.sub(" ", _KEYCAP.sub("", name[:256]))
    name = "".join(
        c for c in name if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    ).strip(" " + _JOINER)
    if not any(_visible(c) for c in name):
        return ""
    name = _LINKS.sub("\\1\u2060", name)
    if length(name) > limit:
        while length(name) >= limit:
            name = name[:-1]
        name = name.rstrip(" " + _JOINER) + "…"
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return f"\u2068{name}\u2069"
    return name


def _visible(character: str) -> bool:
    """Marks draw nothing without a letter under them, and private-use characters need a font."""
    category = unicodedata.category(character)
    return (
        category[0] not in "MZ" and category not in ("Cf", "Co") and not _UNDRAWN.match(character)
    )
