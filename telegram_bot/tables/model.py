"""A table as an immutable value. Class and field names are part of the stored format."""

from enum import StrEnum

from msgspec import Struct

import engine
from engine import OFICIAL, Action, HouseRules
from telegram_bot.tables.quiet import QuietHours
from tutor.players import Level

MISSES_TO_BE_AWAY = 2


class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Pace(StrEnum):
    """How long a turn lasts. That of `LIVE` is the host's to set."""

    SECONDS_30 = "30s"
    LIVE = "live"
    SECONDS_90 = "90s"
    MINUTES_5 = "5m"
    HOUR = "1h"
    HOURS_12 = "day"  # As stored settings and old buttons have it.
    HOURS_24 = "24h"

    @property
    def slow(self) -> bool:
        """Whether players come and go between their turns."""
        return self in (Pace.HOUR, Pace.HOURS_12, Pace.HOURS_24)


class Settings(Value, frozen=True):
    """What a game keeps from its start."""

    rules: HouseRules = OFICIAL
    pace: Pace = Pace.LIVE
    hints: bool = True


class Person(Value, frozen=True):
    user: int
    name: str
    quiet: QuietHours | None = None


class Seat(Value, frozen=True):
    """A person has a `user` (until forgotten); a computer player has a `level`."""

    name: str
    """Unlike any other at this table."""
    user: int | None = None
    level: Level | None = None
    own_name: str | None = None
    """The person's name, if it had to be numbered here."""
    quiet: QuietHours | None = None
    missed: int = 0
    """Turns in a row that ran out."""

    @property
    def away(self) -> bool:
        """Whether the computer holds the seat for its person."""
        return self.missed >= MISSES_TO_BE_AWAY


class _State(Value, frozen=True, tag=True):
    pass


class Lobby(_State, frozen=True):
    closes_at: float
    barred: tuple[int, ...] = ()
    """People who were removed, and may not sit down again."""


class UnshownTurn(_State, frozen=True):
    """A person is to move and has had no way to know it, so no clock runs."""

    since: float
    nudged: bool = False


class Turn(_State, frozen=True):
    deadline: float
    nudge_at: float | None = None
    """None once the player has been nudged."""
    latest: float | None = None
    """How far a change of quiet hours may put the deadline off, once there has been one."""


class ComputerTurn(_State, frozen=True):
    pass


class Paused(_State, frozen=True):
    """By agreement, or else because every person is away."""

    since: float
    agreed: bool = False


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    STOPPED = "stopped"
    """Cut short, and ranked by the dice that each had left."""
    CANCELLED = "cancelled"
    EMPTIED = "emptied"
    ABANDONED = "abandoned"

    @property
    def counts(self) -> bool:
        return self in (Ending.PLAYED_OUT, Ending.STOPPED)


class Over(_State, frozen=True):
    at: float
    how: Ending
    by: int | None = None
    """The seat of the player who ended it alone."""


State = Lobby | UnshownTurn | Turn | ComputerTurn | Paused | Over


class Aim(StrEnum):
    END = "end"
    PAUSE = "pause"
    RESUME = "resume"


class Motion(Value, frozen=True):
    """Something that takes a majority, and the seats that have asked for it."""

    aim: Aim
    seats: tuple[int, ...]
    lapses_at: float


class Entry(Struct, frozen=True):
    """One row of a game's log."""

    action: Action
    auto: bool = False
    """The computer did it for an absent person."""
    salt: str | None = None
    """For a deal, the salt of its seal."""


class Fixture(Value, frozen=True):
    """Where a table stands in a tournament. Others wait for its result, so it never stops."""

    tournament: int
    round: int
    number: int
    final: bool = False


class Table(Value, frozen=True):
    id: int
    state: State
    settings: Settings = Settings()
    opener: int | None = None
    seats: tuple[Seat, ...] = ()
    club: int | None = None
    """Whose ranking the game counts for."""
    solo: bool = False
    """One person against the computer, which waits for as long as it takes."""
    fixture: Fixture | None = None
    lobby_seconds: float | None = None
    """How long the lobby may stand idle, if not as long as the pace suggests."""
    waiting: tuple[Person, ...] = ()
    """People who came too late, and want the next game."""
    motions: tuple[Motion, ...] = ()

    game: engine.State | None = None
    """The result of replaying the log, kept so that a move costs the same however long it is."""
    log_length: int = 0
    turn_number: int = 0
    """Counts turns; a move may name the one that it was made for."""
    contested: bool = False
    """Whether a round has been settled, so that someone has something to lose."""
    seal: str = ""
    ballot_number: int = 0
    """Counts accusations; a vote names the one that it belongs to."""
    ballot_closes_at: float | None = None

    @property
    def open(self) -> bool:
        return not isinstance(self.state, Over)

    @property
    def in_lobby(self) -> bool:
        return isinstance(self.state, Lobby)

    @property
    def running(self) -> bool:
        return not isinstance(self.state, Lobby | Over)

    @property
    def public(self) -> engine.Table:
        """What everybody knows of the game."""
        return self.secret.table

    @property
    def secret(self) -> engine.State:
        assert self.game is not None, "the game has not begun"
        return self.game

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats of the people in the lobby, or still playing."""
        present = self.game.table.alive if self.game else range(len(self.seats))
        return [seat for seat in present if self.seats[seat].level is None]

    @property
    def users(self) -> list[int]:
        """Everyone who has a seat, with dice or without."""
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def to_move(self) -> int | None:
        """The user whom the game waits for."""
        if isinstance(self.state, UnshownTurn | Turn):
            return self.seats[self.public.turn].user
        return None

    def seat_of(self, user: int | None) -> int | None:
        seats = (i for i, seat in enumerate(self.seats) if user is not None and seat.user == user)
        return next(seats, None)

    def plays(self, user: int | None) -> bool:
        """Whether `user` is in the lobby, or still has dice."""
        return self.seat_of(user) in self.people

    def view(self, user: int | None) -> engine.View:
        return engine.view(self.secret, self.seat_of(user))

    def motion(self, aim: Aim) -> Motion | None:
        return next((motion for motion in self.motions if motion.aim is aim), None)

    def start(self) -> engine.State:
        """The state that the log begins from."""
        computers = tuple(i for i, seat in enumerate(self.seats) if seat.level)
        return engine.new_game(len(self.seats), self.settings.rules, computers)
