"""Sitting down, getting up and beginning."""

from msgspec.structs import replace

from engine import MAX_PLAYERS, MIN_PLAYERS
from telegram_bot.tables import play, timing
from telegram_bot.tables.change import Change, Refused
from telegram_bot.tables.events import Began, Changed, Reason, Seated, Unseated
from telegram_bot.tables.model import ComputerTurn, Ending, Lobby, Person, Seat, Settings
from telegram_bot.tables.names import unique


def join(change: Change, person: Person) -> None:
    if change.table.seat_of(person.user) is not None and change.table.in_lobby:
        raise Refused(Reason.ALREADY_SEATED)
    if person.user in _lobby(change).barred:
        raise Refused(Reason.BARRED)
    sit(change, Seat(person.name, person.user, quiet=person.quiet))
    change.set(opener=change.table.opener or person.user)
    change.tell(Seated(person.user))


def wait_for_next(change: Change, person: Person) -> None:
    table = change.table
    if table.seat_of(person.user) is not None:
        raise Refused(Reason.ALREADY_SEATED if table.plays(person.user) else Reason.IS_OUT)
    if all(other.user != person.user for other in table.waiting):
        if len(table.waiting) >= MAX_PLAYERS:
            raise Refused(Reason.TABLE_FULL)
        change.set(waiting=(*table.waiting, Person(person.user, person.name)))


def sit(change: Change, seat: Seat) -> None:
    table = change.table
    keep_open(change)
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(Reason.TABLE_FULL)
    if (name := unique(seat.name, table.names)) != seat.name:
        seat = replace(seat, name=name, own_name=seat.name)
    change.set(seats=(*table.seats, seat), motions=())


def unseat(change: Change, index: int, removed: bool = False) -> None:
    """With no people left, the lobby closes."""
    lobby, seats = _lobby(change), change.table.seats
    if not 0 <= index < len(seats):
        raise Refused(Reason.NOT_SEATED)
    user = seats[index].user
    if removed and user is not None:
        change.set(state=replace(lobby, barred=(*lobby.barred, user)))
    change.set(seats=seats[:index] + seats[index + 1 :], motions=())
    keep_open(change)
    if user is not None:
        change.tell(Unseated(user, removed))
        play.pass_on_opener(change, user)
    if not change.table.people:
        change.close(Ending.EMPTIED)


def configure(change: Change, settings: Settings) -> None:
    _lobby(change)
    if settings == change.table.settings:
        raise Refused(Reason.ALREADY_SO)
    change.set(settings=settings)
    keep_open(change)


def begin(change: Change) -> None:
    _lobby(change)
    if len(change.table.seats) < MIN_PLAYERS:
        raise Refused(Reason.TOO_FEW)
    change.set(game=change.table.start(), state=ComputerTurn(), motions=())
    change.tell(Began())
    play.roll(change)
    play.carry_on(change)


def keep_open(change: Change) -> None:
    """Any change to a lobby gives it its whole time again."""
    seconds = timing.lobby_seconds(change.table, change.conditions.live_seconds)
    change.set(state=replace(_lobby(change), closes_at=change.now + seconds))
    change.tell(Changed())


def _lobby(change: Change) -> Lobby:
    if not isinstance(change.table.state, Lobby):
        raise Refused(Reason.ALREADY_BEGUN)
    return change.table.state
