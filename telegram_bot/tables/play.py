"""A game under way: actions go to the engine and the log, and the table works out who is next."""

import engine
from engine import Action, Deal, Obligar, Phase, Play, Steer
from telegram_bot import seal
from telegram_bot.tables import timing
from telegram_bot.tables.change import Change, Refused
from telegram_bot.tables.commands import Act
from telegram_bot.tables.events import Changed, Logged, Nudge, PauseBegan, Reason, TurnBegan
from telegram_bot.tables.model import (
    MISSES_TO_BE_AWAY,
    ComputerTurn,
    Ending,
    Entry,
    Paused,
    Turn,
    UnshownTurn,
)

_BEGIN_A_TURN = (Play, Deal, Obligar, engine.Leave)


def act(change: Change, command: Act) -> None:
    table, action = change.table, command.action
    if table.seat_of(command.user) != action.seat:
        raise Refused(Reason.NOT_SEATED)
    if not table.running:
        raise Refused(Reason.NOT_BEGUN)
    if isinstance(table.state, Paused):
        raise Refused(Reason.PAUSED)
    if command.turn_number not in (None, table.turn_number):
        raise Refused(Reason.TURN_OVER)
    apply(change, action)
    if isinstance(action, Play | Obligar | Steer) and table.seats[action.seat].missed:
        change.set_seat(action.seat, missed=0)
    carry_on(change)


def apply(change: Change, action: Action, auto: bool = False) -> None:
    """Apply and log an action, and the rolls and deals that it calls for. Then `carry_on`."""
    before = change.table
    outcome = engine.apply(before.secret, action)
    if isinstance(outcome, engine.Refusal):
        raise Refused(outcome)
    game, events = outcome
    change.set(game=game, log_length=before.log_length + 1)
    salt = None
    if isinstance(action, Deal):
        salt = seal.new_salt()
        change.set(seal=seal.seal(seal.proof(salt, action.cups)))
    settled = any(isinstance(event, engine.Settled | engine.Cheated) for event in events)
    if settled or isinstance(action, _BEGIN_A_TURN):
        change.set(turn_number=before.turn_number + 1, contested=before.contested or settled)
        if not isinstance(before.state, Paused):
            change.set(state=ComputerTurn())
    if game.table.out != before.public.out:
        # They were asked of a table that had other people at it.
        change.set(motions=())
    if isinstance(action, engine.Accuse):
        seconds = timing.vote_seconds(before, change.conditions.live_seconds)
        change.set(ballot_number=before.ballot_number + 1, ballot_closes_at=change.now + seconds)
    if game.table.ballot is None and change.table.ballot_closes_at:
        change.set(ballot_closes_at=None)
    change.tell(Logged(before.log_length, Entry(action, auto, salt), events))
    roll(change)


def roll(change: Change) -> None:
    table = change.table
    if table.people and (luck := engine.chance(table.public, change.conditions.dice.randrange)):
        apply(change, luck)


def carry_on(change: Change) -> None:
    """Put the table in the state that its game and its seats call for.

    A turn begins as the computer's, and becomes a person's here if one is there to take it.
    """
    table, state = change.table, change.table.state
    on_turn = table.seats[table.public.turn]
    if table.public.phase is Phase.OVER or not table.people:
        change.close(Ending.PLAYED_OUT)
    elif isinstance(state, Paused) and state.agreed:
        pass
    elif all(table.seats[seat].away for seat in table.people):
        if table.fixture:
            change.close(Ending.STOPPED if table.contested else Ending.ABANDONED)
        elif not isinstance(state, Paused):
            pause(change, agreed=False)
    elif on_turn.level or on_turn.away:
        change.set(state=ComputerTurn())
    elif not isinstance(state, UnshownTurn | Turn):
        assert on_turn.user is not None
        live = change.conditions.live_seconds
        at_once = not table.solo and timing.nudge_time(table, change.now, live) <= change.now
        change.set(state=UnshownTurn(change.now, nudged=at_once))
        change.tell(TurnBegan())
        if at_once:
            change.tell(Nudge(on_turn.user))


def pause(change: Change, agreed: bool) -> None:
    change.set(state=Paused(change.now, agreed), motions=())
    if agreed:
        change.set(ballot_closes_at=None)
    change.tell(PauseBegan())


def resume(change: Change) -> None:
    """A vote on trampa, which nobody could cast in the pause, has its whole time again."""
    if change.table.public.ballot:
        seconds = timing.vote_seconds(change.table, change.conditions.live_seconds)
        change.set(ballot_closes_at=change.now + seconds)
    change.set(state=ComputerTurn(), motions=())
    change.tell(Changed())
    carry_on(change)


def set_away(change: Change, user: int, away: bool) -> None:
    table = change.table
    seat = table.seat_of(user)
    if table.running and seat is not None and table.plays(user) and table.seats[seat].away != away:
        set_missed(change, seat, MISSES_TO_BE_AWAY if away else 0)
        change.tell(Changed())
        carry_on(change)


def set_missed(change: Change, seat: int, missed: int) -> None:
    """With one voter fewer, motions would need other majorities than their makers were told."""
    change.set_seat(seat, missed=missed)
    if change.table.seats[seat].away:
        change.set(motions=())


def leave(change: Change, seat: int) -> None:
    apply(change, engine.Leave(seat))
    pass_on_opener(change, change.table.seats[seat].user)
    carry_on(change)


def pass_on_opener(change: Change, gone: int | None) -> None:
    table = change.table
    if table.opener == gone:
        change.set(opener=table.seats[table.people[0]].user if table.people else None)
