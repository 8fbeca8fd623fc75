"""Everything that can be asked of a table."""

from msgspec import Struct

from engine import Accuse, Confess, Obligar, Play, Steer, Vote
from telegram_bot.tables.model import Aim, Ending, Person, Settings
from telegram_bot.tables.quiet import QuietHours
from tutor.players import Level


class Join(Struct, frozen=True):
    person: Person


class WaitForNext(Struct, frozen=True):
    """Ask to be called to the game after this one."""

    person: Person


class AddComputer(Struct, frozen=True):
    level: Level
    name: str


class Remove(Struct, frozen=True):
    """Take a seat out of the lobby. A person who is removed cannot come back."""

    seat: int


class Configure(Struct, frozen=True):
    settings: Settings


class Begin(Struct, frozen=True):
    pass


class Act(Struct, frozen=True):
    """A person's own action. With `turn_number`, it is good on that turn alone."""

    user: int
    action: Play | Obligar | Steer | Confess | Accuse | Vote
    turn_number: int | None = None


class Leave(Struct, frozen=True):
    user: int


class Ask(Struct, frozen=True):
    """Ask to end, pause or resume. `user` is None for an admin who gives no name."""

    user: int | None
    aim: Aim
    admin: bool = False
    name: str = ""


class Withdraw(Struct, frozen=True):
    user: int
    aim: Aim


class Present(Struct, frozen=True):
    """A player has been heard from, and takes their seat back."""

    user: int


class Absent(Struct, frozen=True):
    """A player cannot be shown the game, so nobody waits for them."""

    user: int


class SetQuietHours(Struct, frozen=True):
    user: int
    quiet: QuietHours | None


class Forget(Struct, frozen=True):
    """Take a person out, and leave their seat under the name `alias`."""

    user: int
    alias: str


class Shown(Struct, frozen=True):
    """The player can see that this turn is theirs: its clock starts, `after` so many seconds."""

    turn_number: int
    after: float = 0


class Hidden(Struct, frozen=True):
    """The turn must be shown again before its clock runs, from the start."""


class Tick(Struct, frozen=True):
    """Time has passed. Players could reach the table from `heard_since`, and whatever they sent
    before `heard_until` has arrived."""

    heard_since: float
    heard_until: float


class ClockSetBack(Struct, frozen=True):
    """The host's clock has been set back, which left every deadline too far off."""


class ChangeClub(Struct, frozen=True):
    club: int


class Close(Struct, frozen=True):
    how: Ending


Command = (
    Join
    | WaitForNext
    | AddComputer
    | Remove
    | Configure
    | Begin
    | Act
    | Leave
    | Ask
    | Withdraw
    | Present
    | Absent
    | SetQuietHours
    | Forget
    | Shown
    | Hidden
    | Tick
    | ClockSetBack
    | ChangeClub
    | Close
)
