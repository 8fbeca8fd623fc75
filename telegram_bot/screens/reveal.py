"""The message that ends a round and stays in the chat."""

from collections.abc import Sequence

from markupsafe import Markup

from engine import Settled
from telegram_bot.screens.buttons import Tap, button, label
from telegram_bot.store.jobs import Page
from telegram_bot.store.records import Match
from tutor.text import say

PLAYS_SHOWN = 6


def reveal(
    match: Match,
    lang: str,
    ruling: Settled,
    notes: Sequence[Markup],
    lesson: Markup | None,
) -> Page:
    """The reveal of the ruling that the log ends with."""
    names, table, auto, seq = match.names, ruling.table, match.auto_plays, match.seq - 1
    plays = [(names[p.seat], p.move, i in auto) for i, p in enumerate(table.plays)]
    text = say(
        lang,
        "reveal.reveal",
        ruling=ruling,
        names=names,
        plays=plays[-PLAYS_SHOWN:],
        cut=len(plays) > PLAYS_SHOWN,
        auto=len(plays) in auto,
        notes=notes,
        lesson=lesson,
    )
    return Page(text, [[button(label(lang, "command", name="why"), Tap.WHY, match.id, seq)]])
