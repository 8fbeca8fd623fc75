"""A planned game as an immutable value. Class and field names are part of the stored format."""

from datetime import datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from telegram_bot.tables.model import Value

ANNOUNCE_SECONDS = 24 * 3600
REMIND_SECONDS = 3600
# A game whose time passed longer ago than this, while the bot was off, is not opened.
LATE_SECONDS = 2 * 3600
# A weekly night that nobody has come to so many times in a row is given up.
EMPTY_WEEKS = 4


class Reply(StrEnum):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


class Step(StrEnum):
    """What is to be done next."""

    ANNOUNCE = "announce"
    REMIND = "remind"
    OPEN = "open"


_AHEAD = {Step.ANNOUNCE: ANNOUNCE_SECONDS, Step.REMIND: REMIND_SECONDS, Step.OPEN: 0}


class Guest(Value, frozen=True):
    user: int
    name: str
    reply: Reply


class Plan(Value, frozen=True):
    planner: int | None
    zone: str
    wall: datetime | None = None
    """What the clocks of `zone` will show, so that a change of time does not move a weekly one."""
    weekly: bool = False
    tournament: bool = False
    short: bool = False
    step: Step | None = None
    """None until its planner has confirmed it."""
    guests: tuple[Guest, ...] = ()
    empty_weeks: int = 0

    @property
    def at(self) -> float:
        assert self.wall is not None
        return moment(self.wall, self.zone)

    @property
    def due(self) -> float:
        assert self.step is not None
        return self.at - _AHEAD[self.step]

    def replying(self, *replies: Reply) -> list[Guest]:
        return [guest for guest in self.guests if guest.reply in replies]


def moment(wall: datetime, zone: str) -> float:
    """Of an hour that comes twice, the first; one that is skipped falls an hour later."""
    return wall.replace(tzinfo=ZoneInfo(zone)).timestamp()


def wall_clock(now: float, zone: str) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).replace(tzinfo=None, microsecond=0)


def announced(plan: Plan, now: float) -> Plan:
    """No reminder follows on the heels of the news."""
    return replace(plan, step=Step.REMIND if plan.at - now > 1.25 * REMIND_SECONDS else Step.OPEN)


def answer(plan: Plan, guest: Guest) -> Plan:
    return replace(plan, guests=(*without(plan, guest.user).guests, guest))


def without(plan: Plan, user: int) -> Plan:
    return replace(plan, guests=tuple(guest for guest in plan.guests if guest.user != user))


def next_week(plan: Plan, now: float) -> Plan | None:
    """None if there is no next time."""
    empty = 0 if plan.replying(Reply.YES, Reply.MAYBE) else plan.empty_weeks + 1
    if not plan.weekly or empty >= EMPTY_WEEKS:
        return None
    assert plan.wall is not None
    wall = plan.wall + timedelta(weeks=1)
    while moment(wall, plan.zone) <= now:
        wall += timedelta(weeks=1)
    return replace(plan, wall=wall, step=Step.ANNOUNCE, guests=(), empty_weeks=empty)
