"""Whom a lobby is still waiting for."""

from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.store.places import TableKind
from telegram_bot.tables.model import Lobby, Person


def called(runtime: Runtime, at: Placed) -> tuple[list[Person], bool]:
    """Those who came late for the last game and, if this is its rematch, those who played it."""
    table, place = at
    last = runtime.find(place.previous) if place.previous else None
    if last is None or not isinstance(table.state, Lobby):
        return [], False
    rematch = last.place.rematch == table.id
    players = [Person(s.user, s.own_name or s.name) for s in last.table.seats if s.user and rematch]
    gone = (*table.users, *table.state.barred)
    return [p for p in (*players, *last.table.waiting) if p.user not in gone], rematch


def unopened(runtime: Runtime, at: Placed) -> list[str]:
    """The names of those who have a seat at a private table, but no private chat."""
    if at.place.kind is TableKind.BOARD:
        return []
    chats = runtime.store.chats
    return [seat.name for seat in at.table.seats if seat.user and not chats.has_opened(seat.user)]
