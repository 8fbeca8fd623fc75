"""A game's last message."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from telegram_bot.screens.buttons import Tap, button, command, label
from telegram_bot.store.jobs import Page
from telegram_bot.store.records import Match
from tutor.text import say

HIGHLIGHTS = 2


def ending(
    match: Match,
    lang: str,
    order: Sequence[int],
    left: Sequence[int],
    tallies: Sequence[Counter[str]],
    fewest: Sequence[int],
) -> Page:
    names, winner = match.names, match.table.winner
    highlights: list[Markup] = []
    if winner is not None and fewest[winner] == 1:
        highlights.append(say(lang, "ending.comeback", name=names[winner]))
    for feat in ("calzos_won", "bluffs_won", "dudos_won"):
        best = max(order, key=[tally[feat] for tally in tallies].__getitem__)
        if times := tallies[best][feat]:
            highlights.append(say(lang, f"ending.{feat}", name=names[best], times=times))
    text = say(
        lang,
        "ending.ending",
        winner=None if winner is None else names[winner],
        order=[(names[seat], seat in left) for seat in order],
        rounds=match.table.round,
        highlights=highlights[:HIGHLIGHTS],
    )
    after = [command(lang, "review"), command(lang, "profile" if match.private else "ranking")]
    return Page(text, [[button(label(lang, "rematch"), Tap.REMATCH, match.id)], after])
