"""One step's work in progress: the table so far, and the events so far."""

from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from msgspec.structs import replace

from telegram_bot.tables.events import Ended, Event, Reason, Refusal
from telegram_bot.tables.model import Ending, Over, Table


@dataclass(frozen=True)
class Conditions:
    """What a step needs from outside besides the time."""

    live_seconds: float = 90
    dice: Random = field(default_factory=SystemRandom)
    whims: Random = field(default_factory=Random)
    """For what need not be secret, such as the choices of computer players."""


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


@dataclass(slots=True)
class Change:
    table: Table
    now: float
    conditions: Conditions
    events: list[Event] = field(default_factory=list)

    def set(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def set_seat(self, index: int, **fields: Any) -> None:
        seats = list(self.table.seats)
        seats[index] = replace(seats[index], **fields)
        self.set(seats=tuple(seats))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def player(self, user: int | None) -> int:
        """The seat of a person who is in the lobby, or still has dice."""
        seat = self.table.seat_of(user)
        if seat is None:
            raise Refused(Reason.NOT_SEATED)
        if seat not in self.table.people:
            raise Refused(Reason.IS_OUT)
        return seat

    def close(self, how: Ending, by: int | None = None, asker: str | None = None) -> None:
        self.set(state=Over(self.now, how, by), motions=(), ballot_closes_at=None)
        self.tell(Ended(asker))
