"""Whom a lobby is still waiting for."""

from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables.model import Lobby, Person

RECENT_TABLES = 20


def call_latecomers(runtime: Runtime, place: Place) -> None:
    """Have a new lobby call those who missed a game. They are called once, not to every lobby."""
    for table in runtime.store.places.latest_in(place.chat or 0, place.topic, RECENT_TABLES):
        last = runtime.find(table)
        if last and last.table.waiting and not last.table.open and not last.place.followed:
            place.previous, last.place.followed = table, True
            runtime.store.places.save(last.place)
            return


def is_rematch(runtime: Runtime, place: Place) -> bool:
    last = runtime.find(place.previous) if place.previous else None
    return last is not None and last.place.rematch == place.table


def newest_rematch(runtime: Runtime, at: Placed) -> Placed:
    while at.place.rematch and (following := runtime.find(at.place.rematch)):
        at = following
    return at


def called(runtime: Runtime, at: Placed) -> list[Person]:
    """Those who came late for the last game and, if this is its rematch, those who played it."""
    table, place = at
    last = runtime.find(place.previous) if place.previous else None
    if last is None or not isinstance(table.state, Lobby):
        return []
    seats = last.table.seats if last.place.rematch == table.id else ()
    players = [Person(seat.user, seat.own_name or seat.name) for seat in seats if seat.user]
    gone = (*table.users, *table.state.barred)
    return [person for person in (*players, *last.table.waiting) if person.user not in gone]


def called_in_group(runtime: Runtime, at: Placed) -> list[Person]:
    return [person for person in called(runtime, at) if person.user not in at.place.displays]


def unopened(runtime: Runtime, at: Placed) -> list[Person]:
    """Those who have a seat at a private table, but no private chat."""
    people = (Person(seat.user, seat.name) for seat in at.table.seats if seat.user)
    private = at.place.kind is not TableKind.BOARD
    return [
        person for person in people if private and not runtime.store.chats.has_opened(person.user)
    ]
