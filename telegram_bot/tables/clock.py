"""What time does to a table: computer moves, nudges, missed turns, and whatever lapses."""

import logging

from msgspec.structs import replace

from engine import CloseVote, Obligar, Phase, Play, View, view
from telegram_bot.tables import play, timing
from telegram_bot.tables.change import Change
from telegram_bot.tables.commands import Tick
from telegram_bot.tables.events import Changed, Nudge
from telegram_bot.tables.model import ComputerTurn, Ending, Lobby, Paused, Turn, UnshownTurn
from telegram_bot.tables.quiet import LONGEST_HOURS, QuietHours
from tutor.players import Level, decide, safe_move

# The most that the computer plays in one step, so that other tables get their turn.
COMPUTER_MOVES = 6

log = logging.getLogger(__name__)


def start(change: Change, turn_number: int, moment: float) -> None:
    table, live = change.table, change.conditions.live_seconds
    if isinstance(table.state, UnshownTurn) and turn_number == table.turn_number:
        spared = table.state.nudged or table.solo
        nudge_at = None if spared else timing.nudge_time(table, moment, live)
        change.set(state=Turn(timing.deadline(table, moment, live), nudge_at))


def stop(change: Change) -> None:
    if isinstance(turn := change.table.state, Turn):
        change.set(state=UnshownTurn(change.now, nudged=turn.nudge_at is None))


def tick(change: Change, heard: Tick) -> None:
    table, state, until = change.table, change.table.state, heard.heard_until
    if isinstance(state, ComputerTurn):
        _computer_moves(change)
        return
    if (due := timing.due(table)) is None or due > until:
        return
    grace = timing.grace_seconds(table, change.conditions.live_seconds)
    if any(motion.lapses_at <= until for motion in table.motions):
        change.set(motions=tuple(motion for motion in table.motions if motion.lapses_at > until))
        change.tell(Changed())
    elif isinstance(state, Turn) and state.nudge_at and state.nudge_at <= until:
        assert table.to_move is not None
        change.set(state=replace(state, nudge_at=None))
        change.tell(Nudge(table.to_move))
    elif isinstance(state, UnshownTurn) and table.fixture:
        start(change, table.turn_number, change.now)
    elif (fair := heard.heard_since + grace) > change.now:
        # Spread out, so that the clocks that one restart held do not run out together.
        _hold_until(change, fair + change.conditions.whims.random() * grace / 10)
    elif table.ballot_closes_at and table.ballot_closes_at <= until:
        play.apply(change, CloseVote())
        play.carry_on(change)
    elif isinstance(state, Turn) and not table.solo:
        _time_out(change)
    else:
        # All that is left to be due is the end of a wait for someone who never came.
        change.close(Ending.ABANDONED)


def set_back(change: Change) -> None:
    """Nothing may lie further off than if it had begun just now."""
    table, now, live = change.table, change.now, change.conditions.live_seconds
    match state := table.state:
        case Lobby(closes_at):
            closes_at = min(closes_at, now + timing.lobby_seconds(table, live))
            change.set(state=replace(state, closes_at=closes_at))
        case Turn(deadline, nudge_at):
            deadline = min(deadline, timing.deadline(table, now, live))
            nudge_at = nudge_at and min(nudge_at, timing.nudge_time(table, now, live))
            change.set(state=Turn(deadline, nudge_at))
        case UnshownTurn(since) | Paused(since):
            change.set(state=replace(state, since=min(since, now)))
    latest = now + timing.motion_seconds(table, live)
    change.set(motions=tuple(replace(m, lapses_at=min(m.lapses_at, latest)) for m in table.motions))
    if table.ballot_closes_at:
        latest = now + timing.vote_seconds(table, live)
        change.set(ballot_closes_at=min(table.ballot_closes_at, latest))


def set_quiet_hours(change: Change, user: int, quiet: QuietHours | None) -> None:
    """A turn under way keeps the waking time that it had left, but gains one night at most."""
    table, now, seat = change.table, change.now, change.player(user)
    change.set_seat(seat, quiet=quiet)
    if isinstance(turn := table.state, Turn) and table.to_move == user and table.settings.pace.slow:
        old = table.seats[seat].quiet
        left = old.waking_seconds(now, turn.deadline) if old else turn.deadline - now
        latest = turn.latest or turn.deadline + LONGEST_HOURS * timing.HOUR
        deadline = min(timing.awake_after(change.table, now, max(left, 0)), latest)
        nudge_at = turn.nudge_at and timing.awake_after(change.table, now)
        change.set(state=Turn(deadline, nudge_at, latest))
        change.tell(Changed())


def _hold_until(change: Change, moment: float) -> None:
    table = change.table
    match state := table.state:
        case Lobby(closes_at):
            change.set(state=replace(state, closes_at=max(closes_at, moment)))
        case Turn(deadline) if deadline < moment:
            later = timing.awake_after(table, change.now, moment - change.now)
            change.set(state=replace(state, deadline=later))
            if table.settings.pace.slow:
                change.tell(Changed())
        case UnshownTurn(since) | Paused(since):
            change.set(state=replace(state, since=max(since, moment - timing.KEEP_IDLE_SECONDS)))
    if table.ballot_closes_at:
        change.set(ballot_closes_at=max(table.ballot_closes_at, moment))


def _time_out(change: Change) -> None:
    seat = change.table.public.turn
    play.set_missed(change, seat, change.table.seats[seat].missed + 1)
    while isinstance(action := _safe_action(view(change.table.secret, seat)), Obligar):
        play.apply(change, action, auto=True)
    play.apply(change, action, auto=True)
    play.carry_on(change)


def _computer_moves(change: Change) -> None:
    first_round = change.table.public.round
    for _ in range(COMPUTER_MOVES):
        table = change.table
        if not isinstance(table.state, ComputerTurn) or table.public.round != first_round:
            return
        level, seen = table.seats[table.public.turn].level, view(table.secret, table.public.turn)
        try:
            action = decide(seen, level or Level.NORMAL, change.conditions.whims)
            play.apply(change, action, auto=level is None)
        except Exception:
            log.exception("table %s: the computer could not decide", table.id)
            play.apply(change, _safe_action(seen), auto=level is None)
        play.carry_on(change)


def _safe_action(seen: View) -> Play | Obligar:
    seat = seen.table.turn
    return Obligar(seat, None) if seen.table.phase is Phase.OBLIGAR else Play(seat, safe_move(seen))
