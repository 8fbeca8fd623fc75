"""The one way that a table changes."""

from typing import assert_never

from msgspec.structs import replace

from telegram_bot.tables import clock, commands, lobby, motions, play
from telegram_bot.tables.change import Change, Conditions, Refused
from telegram_bot.tables.commands import Command
from telegram_bot.tables.events import Event, Reason, Refusal
from telegram_bot.tables.model import Lobby, Seat, Table
from telegram_bot.tables.names import unique


def step(
    table: Table, command: Command, now: float, conditions: Conditions
) -> tuple[Table, list[Event]] | Refusal:
    """The table after `command`, and what happened. It reads no clock and stores nothing."""
    if not table.open and not isinstance(command, commands.Forget | commands.ChangeClub):
        return Reason.TABLE_CLOSED
    change = Change(table, now, conditions)
    try:
        _obey(change, command)
    except Refused as refused:
        return refused.refusal
    return change.table, change.events


def _obey(change: Change, command: Command) -> None:
    match command:
        case commands.Act():
            play.act(change, command)
        case commands.Shown(turn_number, after):
            clock.start(change, turn_number, change.now + after)
        case commands.Tick():
            clock.tick(change, command)
        case commands.Hidden():
            clock.stop(change)
        case commands.ClockSetBack():
            clock.set_back(change)
        case commands.SetQuietHours(user, quiet):
            clock.set_quiet_hours(change, user, quiet)
        case commands.Present(user):
            play.set_away(change, user, False)
        case commands.Absent(user):
            play.set_away(change, user, True)
        case commands.Join(person):
            lobby.join(change, person)
        case commands.WaitForNext(person):
            lobby.wait_for_next(change, person)
        case commands.AddComputer(level, name):
            lobby.sit(change, Seat(name, level=level))
        case commands.Remove(seat):
            lobby.unseat(change, seat, removed=True)
        case commands.Configure(settings):
            lobby.configure(change, settings)
        case commands.Begin():
            lobby.begin(change)
        case commands.Ask():
            motions.ask(change, command)
        case commands.Withdraw(user, aim):
            motions.withdraw(change, user, aim)
        case commands.Leave(user):
            _leave(change, change.player(user))
        case commands.Forget(user, alias):
            _forget(change, user, alias)
        case commands.ChangeClub(club):
            change.set(club=club)
        case commands.Close(how):
            change.close(how)
        case _:
            assert_never(command)


def _leave(change: Change, seat: int) -> None:
    if change.table.in_lobby:
        lobby.unseat(change, seat)
    else:
        play.leave(change, seat)


def _forget(change: Change, user: int, alias: str) -> None:
    if change.table.open and change.table.plays(user):
        _leave(change, change.player(user))
    table = change.table
    if (seat := table.seat_of(user)) is not None:
        change.set_seat(seat, name=unique(alias, table.names), user=None, own_name=None, quiet=None)
    change.set(
        opener=None if table.opener == user else table.opener,
        waiting=tuple(person for person in table.waiting if person.user != user),
    )
    if isinstance(state := table.state, Lobby):
        change.set(state=replace(state, barred=tuple(u for u in state.barred if u != user)))
