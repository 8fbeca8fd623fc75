"""What a game's log says: past rulings, the finishing order, and how each player did."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine import Deal, Event, Hand, Left, Paso, Play, Rule, Settled, State, paso_hand, replay
from telegram_bot.tables.model import Entry, Over, Table

Fault = Literal["away", "left", "ended"]


class Moment(NamedTuple):
    """The game just after one entry of its log."""

    game: State
    events: tuple[Event, ...]
    salt: str
    """Of the latest deal."""


class Outcome(NamedTuple):
    order: list[int]
    """Seats, the first place first."""
    winner: int | None
    """Nobody wins a game that was cut short, or that the computer finished for them."""
    faults: dict[int, Fault]
    """Seats that rank below all who played on, and why."""
    tallies: list[Counter[str]]
    """By seat: `dudos`, `calzos` and `bluffs` (false pasos), each with how many `_won`."""
    fewest: list[int]
    """The fewest dice that each seat was down to."""


def moment(table: Table, log: Sequence[Entry], index: int) -> Moment:
    if not 0 <= index < len(log):
        raise ValueError(f"table {table.id} has no entry {index}")
    *_, (_, _, after, events) = replay(table.start(), (entry.action for entry in log[: index + 1]))
    salt = next((entry.salt for entry in reversed(log[: index + 1]) if entry.salt), "")
    return Moment(after, events, salt)


def outcome(table: Table, log: Sequence[Entry]) -> Outcome:
    """Moves made for the absent are not theirs."""
    tallies: list[Counter[str]] = [Counter() for _ in table.seats]
    faults: dict[int, Fault] = {i: "away" for i, seat in enumerate(table.seats) if seat.away}
    fewest = list(table.start().table.dice)
    passers: list[int] = []
    steps = replay(table.start(), (entry.action for entry in log))
    for entry, (_, action, after, events) in zip(log, steps, strict=True):
        fewest = list(map(min, fewest, after.table.dice))
        if isinstance(action, Deal):
            passers = []
        elif isinstance(action, Play) and isinstance(action.move, Paso) and not entry.auto:
            passers.append(action.seat)
        for event in events:
            if isinstance(event, Left):
                faults[event.seat] = "left"
            elif isinstance(event, Settled):
                _tally(tallies, event, passers, entry.auto)
    if isinstance(table.state, Over) and table.state.by is not None:
        faults[table.state.by] = "ended"
    public = table.public
    order = [*sorted(public.alive, key=lambda seat: -public.dice[seat]), *reversed(public.out)]
    order.sort(key=lambda seat: (None, "away", "left", "ended").index(faults.get(seat)))
    return Outcome(
        order, None if public.winner in faults else public.winner, faults, tallies, fewest
    )


def ranks(table: Table, result: Outcome) -> dict[int, int]:
    """Each seat's place, from 1. Those left standing with as many dice share one."""
    places: dict[int, int] = {}
    level: dict[object, int] = {}
    for place, seat in enumerate(result.order, 1):
        dice = table.public.dice[seat]
        places[seat] = level.setdefault((dice, result.faults.get(seat)), place) if dice else place
    return places


def _tally(tallies: list[Counter[str]], ruling: Settled, passers: list[int], auto: bool) -> None:
    if not auto:
        call = "calzos" if ruling.rule is Rule.CALZO else "dudos"
        tallies[ruling.caller].update({call: 1, f"{call}_won": int(ruling.right)})
    for seat in passers:
        if paso_hand(ruling.cups[seat]) is Hand.NOTHING:
            caught = ruling.rule is Rule.PASO_DUDO and ruling.target == seat
            tallies[seat].update(bluffs=1, bluffs_won=int(not caught))
