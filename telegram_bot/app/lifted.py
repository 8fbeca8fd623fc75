"""The rounds that have ended, as the page shows them. All of it is public."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import engine
from engine import ACE, Cheated, Settled
from telegram_bot.app.visit import Message
from telegram_bot.screens.board import notes
from telegram_bot.tables.model import Table
from telegram_bot.tables.repository import Repository
from tutor.text import plain, say


class Lifted(NamedTuple):
    entry: int
    """The ruling's place in the log."""
    before: engine.Table
    after: engine.Table
    ruling: Settled | Cheated


def rounds(repository: Repository, table: Table, since: Table | None = None) -> Iterator[Lifted]:
    """All of them, or those that ended after an earlier state of the table."""
    if table.game is None:
        return
    start, first = table.start(), 0
    if since and since.game:
        if (since.public.round, since.public.dice) == (table.public.round, table.public.dice):
            return
        start, first = since.game, since.log_length
    actions = (entry.action for entry in repository.log(table.id, first))
    for entry, (before, _, after, events) in enumerate(engine.replay(start, actions), first):
        for event in events:
            if isinstance(event, Settled | Cheated):
                yield Lifted(entry, before.table, after.table, event)


def round_number(public: engine.Table) -> int:
    """Obligar is chosen before its round is dealt."""
    return public.round + (public.phase is engine.Phase.OBLIGAR)


def plays(public: engine.Table) -> dict[str, object]:
    return {
        "moves": [str(play.move) for play in public.plays],
        "movers": [play.seat for play in public.plays],
    }


def describe(lifted: Lifted, names: Sequence[str], lang: str) -> Message:
    entry, before, after, ruling = lifted
    told = {
        "id": entry,
        "round": round_number(before),
        "rule": ruling.rule,
        "seat": ruling.seat,
        "dice": after.dice,
        "obligar": before.obligar,
        "summary": plain(notes(lang, [ruling], names)[0]),
        **plays(before),
    }
    if isinstance(ruling, Cheated):
        text = say(lang, "reveal.cheated", event=ruling, names=names, lesson=None)
        return told | {"change": -1, "text": plain(text)}
    return told | {
        "change": ruling.change,
        "text": plain(say(lang, "reveal.verdict", ruling=ruling, names=names, auto=False)),
        "cups": ruling.cups,
        "caller": ruling.caller,
        "target": ruling.target,
        "bid": str(ruling.bid),
        "right": ruling.right,
        "count": ruling.count,
        "counted": _counted(ruling),
    }


def _counted(ruling: Settled) -> list[tuple[int, int]]:
    """In the order in which a table counts: round from the caller. For a paso, that one cup."""
    if ruling.hand:
        return [(ruling.target, position) for position in range(len(ruling.cups[ruling.target]))]
    faces = {ruling.bid.face, ACE} if ruling.aces_wild else {ruling.bid.face}
    seats = len(ruling.cups)
    order = ((ruling.caller + n * ruling.table.direction) % seats for n in range(seats))
    return [(s, i) for s in order for i, die in enumerate(ruling.cups[s]) if die in faces]
