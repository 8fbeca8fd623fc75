"""Making people's names and group titles safe to show in a line of a message."""

import re
import unicodedata
from collections.abc import Collection

from tutor.text import length

MAX_NAME = 18

_JOINER = "\u200d"
_KEYCAP = re.compile("\ufe0f?\u20e3")
_BLANKS = re.compile("[\\s\u2800\u3164\u115f\u1160\uffa0]+")
_LINKS = re.compile(r"([@/])(?=\w)")


def tidy(name: str, limit: int = MAX_NAME) -> str:
    """One short line that cannot pass for dice, mention anyone, or turn its neighbours around."""
    name = _BLANKS.sub(" ", _KEYCAP.sub("", name[:256]))
    name = "".join(
        c for c in name if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    ).strip(" " + _JOINER)
    name = _LINKS.sub("\\1\u2060", name)
    if length(name) > limit:
        while length(name) >= limit:
            name = name[:-1]
        name = name.rstrip(" " + _JOINER) + "…"
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return f"\u2068{name}\u2069"
    return name


def unique(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if someone at the table already has it."""
    folded = {other.casefold() for other in taken}
    candidates = (name if n == 1 else f"{name} {n}" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)
