"""What one player may see, for their private message and their pop-up. Made from a view alone."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from engine import UNKNOWN, Bid, Phase, View
from telegram_bot.screens.buttons import Tap, button, label
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Page
from telegram_bot.store.places import Place
from telegram_bot.tables.model import Table
from tutor import explain
from tutor.text import POPUP_LIMIT, length, plain, say


def secret_dice(lang: str, view: View, names: Sequence[str], tutor: bool) -> Markup:
    cups = [(name, cup) for name, cup in zip(names, view.cups, strict=True) if any(cup)]
    tip = explain.paso_tip(lang, view) if tutor else None
    return say(lang, "dice.seen", table=view.table, cups=cups, names=names, tip=tip)


def dice_page(table: Table, place: Place, reader: Reader, lessons: Sequence[Markup] = ()) -> Page:
    """A player's private message with what they may see, which leads to their private seat."""
    lang = reader.lang
    text = say(
        lang,
        "dice.message",
        title=title(table, place, reader),
        table=table.public,
        seen=secret_dice(lang, table.view(reader.user), table.names, reader.tutor),
        lessons=lessons,
        seal=table.seal if table.public.phase is Phase.BIDDING else None,
    )
    return Page(text, [[button(label(lang, "play_here"), Tap.AT_TABLE, table.id, "table")]])


def popup(lang: str, view: View, names: Sequence[str], tutor: bool) -> str:
    """The same dice in 200 characters: first the tip gives way, then the cups, to totals."""
    for with_tip in (tutor, False):
        text = plain(secret_dice(lang, view, names, with_tip))
        if length(text) <= POPUP_LIMIT:
            return text
    faces = Counter(die for cup in view.cups for die in cup if die != UNKNOWN)
    totals = [Bid(count, face) for face, count in sorted(faces.items())]
    return plain(say(lang, "dice.totals", table=view.table, totals=totals))
