"""What happens when a table's deadline comes: computer moves, missed turns, votes, idle lobbies."""

import logging
import random
import time

from engine import CloseVote, Obligar, Phase, Play, View, view
from telegram_bot.chat.flow import Flow
from telegram_bot.chat.host import Host
from telegram_bot.screens.buttons import command
from telegram_bot.store.jobs import Edit, Page
from telegram_bot.store.records import Match, Status
from tutor.players import Level, decide, safe_move
from tutor.text import say

# How long the computer may think in one transaction before other tables get their turn.
THINKING_SECONDS = 0.005

log = logging.getLogger(__name__)
_rng = random.Random()


def run_due(host: Host, table: int) -> None:
    match, now = host.store.tables.get(table), time.time()
    assert match is not None
    flow = Flow(host, match)
    if not match.open:
        host.store.tables.delete(match)
    elif match.computer_to_move:
        _computer_moves(flow)
    elif (fair := _fair_from(host, match, now)) > now:
        # Spread out, so that the clocks that a restart reset do not run out together.
        fair += _rng.random() * host.config.turn_seconds / 10
        match.deadline = match.deadline and max(match.deadline, fair)
        match.vote_deadline = match.vote_deadline and max(match.vote_deadline, fair)
        host.store.tables.save(match)
    elif match.vote_deadline is not None and match.vote_deadline <= now:
        flow.act(CloseVote())
        flow.publish()
    elif match.deadline is None or match.deadline > now:
        host.store.tables.save(match)
    elif match.status is Status.LOBBY or match.paused or match.private:
        _abandon(flow)
    else:
        match.seats[match.table.turn].missed += 1
        while isinstance(action := _safe_action(view(match.game, match.table.turn)), Obligar):
            flow.act(action, auto=True)
        flow.act(action, auto=True)
        flow.publish()


def repost(host: Host, table: int) -> bool:
    """After a long downtime, when taps were lost, give a running game a new board and clock."""
    match = host.store.tables.get(table)
    if match is None or not _awaits_repost(host, match):
        return False
    match.deadline = None
    Flow(host, match).publish(anew=True)
    return True


def _awaits_repost(host: Host, match: Match) -> bool:
    clocked = match.status is Status.PLAYING and not match.paused and not match.private
    return clocked and bool(match.deadline) and match.board_at < host.outage


def _fair_from(host: Host, match: Match, now: float) -> float:
    """The earliest that time may run out, given that players could not always reach the bot."""
    if _awaits_repost(host, match):
        return now + host.clock(match)
    return host.online_since + host.clock(match)


def _computer_moves(flow: Flow) -> None:
    match, until = flow.match, time.monotonic() + THINKING_SECONDS
    while True:
        seat, seen = match.seats[match.table.turn], view(match.game, match.table.turn)
        try:
            action = decide(seen, seat.level or Level.NORMAL, _rng)
        except Exception:
            log.exception("table %s: the computer could not decide", match.id)
            action = _safe_action(seen)
        if flow.act(action, auto=seat.level is None):
            log.error("table %s: the computer's move was refused", match.id)
            flow.act(_safe_action(seen), auto=seat.level is None)
        if not match.computer_to_move or time.monotonic() > until:
            break
    flow.publish()


def _safe_action(seen: View) -> Play | Obligar:
    seat = seen.table.turn
    return Obligar(seat, None) if seen.table.phase is Phase.OBLIGAR else Play(seat, safe_move(seen))


def _abandon(flow: Flow) -> None:
    """Close a table that nobody came back to. Its message is changed, which wakes no one."""
    match = flow.match
    if match.board is not None:
        text = say(flow.lang, "lobby.abandoned", begun=match.status is Status.PLAYING)
        page = Page(text, [[command(flow.lang, "play")]])
        flow.store.outbox.put(match.chat, Edit(match.board, page))
        match.board = None
    flow.close(Status.CANCELLED)
    flow.publish()
