"""What a command brought about, or why it was refused."""

from enum import StrEnum

from msgspec import Struct

import engine
from telegram_bot.tables.model import Aim, Entry


class Seated(Struct, frozen=True):
    user: int


class Unseated(Struct, frozen=True):
    """A person is no longer in the lobby."""

    user: int
    removed: bool = False


class Began(Struct, frozen=True):
    pass


class Logged(Struct, frozen=True):
    """Entry number `index` of the game's log, and what the engine made of it."""

    index: int
    entry: Entry
    events: tuple[engine.Event, ...]


class TurnBegan(Struct, frozen=True):
    """A person is to move. Answer with the command `Shown` once they can see it."""


class Nudge(Struct, frozen=True):
    """It is time to get the attention of the player on turn. It comes once a turn at most."""

    user: int


class MotionMade(Struct, frozen=True):
    aim: Aim


class PauseBegan(Struct, frozen=True):
    pass


class Changed(Struct, frozen=True):
    """Something else that players can see."""


class Ended(Struct, frozen=True):
    asker: str | None = None
    """The name of whoever ended it, unless that took several people or none."""


Event = (
    Seated
    | Unseated
    | Began
    | Logged
    | TurnBegan
    | Nudge
    | MotionMade
    | PauseBegan
    | Changed
    | Ended
)


class Reason(StrEnum):
    TABLE_CLOSED = "table_closed"
    NOT_BEGUN = "not_begun"
    ALREADY_BEGUN = "already_begun"
    TABLE_FULL = "table_full"
    TOO_FEW = "too_few"
    TOO_MANY_TABLES = "too_many_tables"
    ALREADY_SEATED = "already_seated"
    BARRED = "barred"
    NOT_SEATED = "not_seated"
    IS_OUT = "is_out"
    TURN_OVER = "turn_over"
    PAUSED = "paused"
    MAY_NOT_END = "may_not_end"
    IN_TOURNAMENT = "in_tournament"
    ALREADY_ASKED = "already_asked"
    ALREADY_SO = "already_so"


Refusal = Reason | engine.Refusal
