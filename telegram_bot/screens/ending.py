"""A table's last message."""

from markupsafe import Markup

from telegram_bot.screens.buttons import Tap, button, command, label
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import EndingPicture, Page
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables.history import Outcome, ranks
from telegram_bot.tables.model import Ending, Over, Table
from tutor.text import say

HIGHLIGHTS = 2


def result(
    table: Table,
    place: Place,
    reader: Reader,
    outcome: Outcome,
    asker: str | None,
    record: tuple[str, int, int] | None,
) -> Page:
    """`record` is a rival's name, and how often the reader finished ahead of them and behind."""
    assert isinstance(table.state, Over)
    lang, names, places = reader.lang, table.names, ranks(table, outcome)
    text = say(
        lang,
        "ending.result",
        title=_heading(table, place, reader),
        winner=None if outcome.winner is None else names[outcome.winner],
        stopped=table.state.how is Ending.STOPPED,
        asker=asker,
        last=None if table.public.winner is None else names[table.public.winner],
        order=[(places[seat], names[seat], outcome.faults.get(seat)) for seat in outcome.order],
        rounds=table.public.round,
        highlights=highlights(table, outcome, lang),
        record=record,
    )
    after = [
        command(lang, "review", table.id),
        command(lang, "profile" if reader.user else "ranking"),
    ]
    return Page(
        text, [[button(label(lang, "rematch"), Tap.REMATCH, table.id, style="primary")], after]
    )


def podium(table: Table, outcome: Outcome, lang: str) -> EndingPicture:
    places = tuple(
        (seat, table.seats[seat].name, table.public.dice[seat], outcome.faults.get(seat))
        for seat in outcome.order
    )
    return EndingPicture(lang, places, table.public.round, outcome.winner is not None)


def closed(table: Table, place: Place, reader: Reader, asker: str | None) -> Page:
    """For a table that counts for nobody."""
    assert isinstance(table.state, Over)
    lang, begun = reader.lang, table.game is not None
    heading = _heading(table, place, reader)
    text = say(lang, f"ending.{table.state.how}", title=heading, asker=asker, begun=begun)
    return Page(
        text, [[command(lang, "challenge" if place.kind is TableKind.INVITATION else "play")]]
    )


def _heading(table: Table, place: Place, reader: Reader) -> Markup | None:
    if not reader.user:
        several = place.kind is TableKind.PRIVATE
        return say(reader.lang, "tables.private", number=table.id) if several else None
    return None if table.solo else title(table, place, reader)


def highlights(table: Table, outcome: Outcome, lang: str) -> list[Markup]:
    names, lines = table.names, []
    if outcome.winner is not None and outcome.fewest[outcome.winner] == 1:
        lines.append(say(lang, "ending.comeback", name=names[outcome.winner]))
    for feat in ("calzos_won", "bluffs_won", "dudos_won"):
        best = max(outcome.order, key=[tally[feat] for tally in outcome.tallies].__getitem__)
        if times := outcome.tallies[best][feat]:
            lines.append(say(lang, f"ending.{feat}", name=names[best], times=times))
    return lines[:HIGHLIGHTS]
