"""Telling that a table has closed, and clearing its messages away."""

import time

from telegram_bot.chat import displays
from telegram_bot.chat.runtime import Runtime
from telegram_bot.screens import ending, live
from telegram_bot.store.jobs import Edit, Send
from telegram_bot.store.places import Place, Story, TableKind
from telegram_bot.tables.model import Ending, Over, Table


def tell(runtime: Runtime, table: Table, place: Place, asker: str | None) -> None:
    assert isinstance(table.state, Over)
    store, how = runtime.store, table.state.how
    outcome = runtime.tables.outcome(table) if how.counts else None
    # A tournament tells its tables' results itself, with what follows from them.
    for chat in () if table.fixture else _audience(table, place):
        reader, display = runtime.reader(place, chat), place.displays.get(chat)
        if not reader.chat.reachable:
            continue
        picture = None
        if outcome:
            page = ending.result(
                table, place, reader, outcome, asker, _record(runtime, table, chat)
            )
            page = live.offer(runtime.door, page, place, reader, "recap")
            picture = ending.podium(table, outcome, reader.lang) if reader.chat.pictures else None
        else:
            page = ending.closed(table, place, reader, asker)
        if how is Ending.ABANDONED and display and display.message:
            # Nobody is looking, and a change to a message wakes no one.
            store.outbox.put(chat, Edit(display.message, page))
            display.message = None
        elif how is not Ending.ABANDONED:
            awaited = table.settings.pace.slow and not (table.solo or runtime.looks(table.id, chat))
            stayed = (
                chat in table.users
                and outcome
                and outcome.faults.get(table.seat_of(chat) or 0) != "left"
            )
            rings = awaited and stayed and not reader.chat.asleep(time.time())
            topic = place.topic if chat < 0 else 0
            store.outbox.put(
                chat, Send(page, topic, silent=not rings, table=table.id, picture=picture)
            )
    for chat in list(place.displays):
        displays.remove(runtime, place, chat)
        store.outbox.cancel(chat, f"board:{table.id}")
    place.story = Story(ruling=place.story.ruling)
    store.places.close(table.id)


def _audience(table: Table, place: Place) -> list[int]:
    """Everyone who played in private hears the result, even if they have been out for long."""
    watching = [chat for chat, display in place.displays.items() if not display.one_turn]
    in_private = table.users if place.kind is not TableKind.BOARD and table.game else []
    return list(dict.fromkeys([*([place.chat] if place.chat else []), *watching, *in_private]))


def _record(runtime: Runtime, table: Table, user: int) -> tuple[str, int, int] | None:
    """How a duel leaves the score between its two people."""
    rivals = [seat for seat in table.seats if seat.user and seat.user != user]
    if len(table.users) != 2 or len(rivals) != 1:
        return None
    (rival,) = rivals
    records = (r for r in runtime.store.ratings.rivalries(user) if r.rival == rival.user)
    return next(((rival.name, r.ahead, r.behind) for r in records), None)
