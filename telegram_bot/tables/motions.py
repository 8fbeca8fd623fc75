"""Ending, pausing and resuming: who may do it alone, and the majority that it takes otherwise."""

from msgspec.structs import replace

from telegram_bot.tables import play, timing
from telegram_bot.tables.change import Change, Refused
from telegram_bot.tables.commands import Ask
from telegram_bot.tables.events import Changed, MotionMade, Reason
from telegram_bot.tables.model import Aim, Ending, Motion, Paused, Table


def count(table: Table, aim: Aim, asker: int | None = None) -> tuple[int, int]:
    """The votes for `aim`, with that of seat `asker`, and how many it needs.

    Nobody waits for the vote of a player who is away.
    """
    motion = table.motion(aim)
    votes = {*(motion.seats if motion else ()), asker}.intersection(table.people)
    voters = votes.union(seat for seat in table.people if not table.seats[seat].away)
    return len(votes), len(voters) // 2 + 1


def ends_unaided(table: Table, user: int | None, now: float, live: float) -> bool:
    """Whether this person's asking ends the table even if they are no admin."""
    return _agreed(table, user) or timing.long_paused(table, now, live)


def ask(change: Change, asked: Ask) -> None:
    if change.table.fixture:
        raise Refused(Reason.IN_TOURNAMENT)
    if asked.aim is Aim.END:
        _ask_to_end(change, asked)
        return
    table, state = change.table, change.table.state
    if not table.running:
        raise Refused(Reason.NOT_BEGUN)
    seat = change.player(asked.user)
    if (isinstance(state, Paused) and state.agreed) == (asked.aim is Aim.PAUSE):
        raise Refused(Reason.ALREADY_SO)
    votes, needed = count(table, asked.aim, seat)
    if votes < needed and not timing.long_paused(table, change.now, change.conditions.live_seconds):
        _vote(change, asked.aim, seat)
    elif asked.aim is Aim.PAUSE:
        play.pause(change, agreed=True)
    else:
        play.resume(change)


def withdraw(change: Change, user: int, aim: Aim) -> None:
    seat, motion = change.player(user), change.table.motion(aim)
    if motion is None or seat not in motion.seats:
        raise Refused(Reason.ALREADY_SO)
    _keep(change, replace(motion, seats=tuple(other for other in motion.seats if other != seat)))


def _agreed(table: Table, user: int | None) -> bool:
    """Whether everyone with something to lose has had their say."""
    if user is not None and user == table.opener and not table.contested:
        return True
    votes, needed = count(table, Aim.END, table.seat_of(user))
    return table.plays(user) and votes >= needed


def _ask_to_end(change: Change, asked: Ask) -> None:
    """Only agreement or a neutral hand makes a contested game count for nobody."""
    table, seat = change.table, change.table.seat_of(asked.user)
    if _agreed(table, asked.user):
        alone = count(table, Aim.END, seat)[0] <= 1
        # The last person left has beaten the others, and need not play the computer to keep that.
        decided = table.contested and len(table.people) == 1 < sum(not s.level for s in table.seats)
        how = Ending.STOPPED if decided else Ending.CANCELLED
        change.close(how, asker=asked.name if alone else None)
    elif timing.long_paused(table, change.now, change.conditions.live_seconds):
        ranked = table.contested and isinstance(table.state, Paused) and table.state.agreed
        change.close(Ending.STOPPED if ranked else Ending.CANCELLED, asker=asked.name)
    elif asked.admin:
        # Behind no name, or a seat whose person was forgotten, there may be a player who is losing.
        known = asked.user is not None and all(s.user or s.level for s in table.seats)
        neutral = known and seat is None
        how = Ending.STOPPED if table.contested and not neutral else Ending.CANCELLED
        change.close(how, seat, asked.name)
    elif seat is None or seat not in table.people:
        raise Refused(Reason.MAY_NOT_END)
    else:
        _vote(change, Aim.END, seat)


def _vote(change: Change, aim: Aim, seat: int) -> None:
    motion = change.table.motion(aim)
    if motion is None:
        seconds = timing.motion_seconds(change.table, change.conditions.live_seconds)
        motion = Motion(aim, (), change.now + seconds)
        change.tell(MotionMade(aim))
    elif seat in motion.seats:
        raise Refused(Reason.ALREADY_ASKED)
    _keep(change, replace(motion, seats=(*motion.seats, seat)))


def _keep(change: Change, motion: Motion) -> None:
    others = tuple(other for other in change.table.motions if other.aim is not motion.aim)
    change.set(motions=(*others, motion) if motion.seats else others)
    change.tell(Changed())
