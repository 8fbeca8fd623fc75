"""What a game's log says: past rulings, the finishing order, and how each player did."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine import Deal, Event, Hand, Left, Paso, Play, Rule, Settled, Table, paso_hand, replay
from telegram_bot.store.records import Entry, Match


class Moment(NamedTuple):
    """The game just after one entry of its log."""

    table: Table
    events: tuple[Event, ...]
    salt: str
    """Of the latest deal."""


class Outcome(NamedTuple):
    order: list[int]
    """Seats, the winner first."""
    left: list[int]
    tallies: list[Counter[str]]
    """By seat: `dudos`, `calzos` and `bluffs` (false pasos), each with how many `_won`."""
    fewest: list[int]
    """The fewest dice that each seat was down to."""


def moment(match: Match, log: Sequence[Entry], seq: int) -> Moment:
    if not 0 <= seq < len(log):
        raise ValueError(f"table {match.id} has no entry {seq}")
    *_, (_, _, after, events) = replay(match.start(), (entry.action for entry in log[: seq + 1]))
    salt = next((entry.salt for entry in reversed(log[: seq + 1]) if entry.salt), "")
    return Moment(after.table, events, salt)


def outcome(match: Match, log: Sequence[Entry]) -> Outcome:
    """Whoever left ranks below everyone who stayed. Moves made for the absent are not theirs."""
    tallies: list[Counter[str]] = [Counter() for _ in match.seats]
    left, fewest = [], list(match.start().table.dice)
    passers: list[int] = []
    steps = replay(match.start(), (entry.action for entry in log))
    for entry, (_, action, after, events) in zip(log, steps, strict=True):
        fewest = list(map(min, fewest, after.table.dice))
        if isinstance(action, Deal):
            passers = []
        elif isinstance(action, Play) and isinstance(action.move, Paso) and not entry.auto:
            passers.append(action.seat)
        for event in events:
            if isinstance(event, Left):
                left.append(event.seat)
            elif isinstance(event, Settled):
                _tally(tallies, event, passers, entry.auto)
    table = match.table
    standing = sorted(table.alive, key=lambda seat: -table.dice[seat])
    fallen = [seat for seat in reversed(table.out) if seat not in left]
    return Outcome([*standing, *fallen, *reversed(left)], left, tallies, fewest)


def _tally(tallies: list[Counter[str]], ruling: Settled, passers: list[int], auto: bool) -> None:
    if not auto:
        call = "calzos" if ruling.rule is Rule.CALZO else "dudos"
        tallies[ruling.caller].update({call: 1, f"{call}_won": int(ruling.right)})
    for seat in passers:
        if paso_hand(ruling.cups[seat]) is Hand.NOTHING:
            caught = ruling.rule is Rule.PASO_DUDO and ruling.target == seat
            tallies[seat].update(bluffs=1, bluffs_won=int(not caught))
