"""The message that ends a round and stays in the chat."""

from collections.abc import Sequence

from markupsafe import Markup

from engine import Cheated, Settled
from telegram_bot.screens import board
from telegram_bot.screens.buttons import Tap, button, command, label
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Page
from telegram_bot.store.places import Place
from telegram_bot.tables.model import Table
from tutor.text import say


def reveal(
    table: Table,
    place: Place,
    reader: Reader,
    ruling: Settled | Cheated,
    index: int,
    notes: Sequence[Markup] = (),
    lesson: Markup | None = None,
) -> Page:
    """`index` is the ruling's entry in the log."""
    lang, names = reader.lang, table.names
    heading = title(table, place, reader) if reader.user and not table.solo else None
    if isinstance(ruling, Cheated):
        out = not ruling.dice
        text = say(lang, "reveal.cheated", title=heading, event=ruling, names=names, lesson=lesson)
    else:
        out, plays = not ruling.dice[ruling.seat], board.plays(ruling.table, place.story, names)
        text = say(
            lang,
            "reveal.reveal",
            title=heading,
            ruling=ruling,
            names=names,
            plays=plays[-board.PLAYS_SHOWN :],
            cut=len(plays) > board.PLAYS_SHOWN,
            auto=len(plays) in place.story.auto_plays,
            notes=notes,
            lesson=lesson,
        )
    keys = [button(label(lang, "command", name="why"), Tap.WHY, table.id, index)]
    loser = table.seats[ruling.seat].user
    if out and table.open and loser and reader.user in (None, loser):
        keys.append(command(lang, "review", table.id))
    return Page(text, [keys])
