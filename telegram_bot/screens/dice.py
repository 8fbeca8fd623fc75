"""What one player may see, for their private message and their pop-up. Made from a view alone."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from engine import UNKNOWN, Bid, View
from tutor import explain
from tutor.text import POPUP_LIMIT, length, plain, say


def secret_dice(lang: str, view: View, names: Sequence[str], tutor: bool) -> Markup:
    cups = [(name, cup) for name, cup in zip(names, view.cups, strict=True) if any(cup)]
    tip = explain.paso_tip(lang, view) if tutor else None
    return say(lang, "dice.seen", table=view.table, cups=cups, names=names, tip=tip)


def popup(lang: str, view: View, names: Sequence[str], tutor: bool) -> str:
    """The same dice in 200 characters: first the tip gives way, then the cups, to totals."""
    for with_tip in (tutor, False):
        text = plain(secret_dice(lang, view, names, with_tip))
        if length(text) <= POPUP_LIMIT:
            return text
    faces = Counter(die for cup in view.cups for die in cup if die != UNKNOWN)
    totals = [Bid(count, face) for face, count in sorted(faces.items())]
    return plain(say(lang, "dice.totals", table=view.table, totals=totals))
