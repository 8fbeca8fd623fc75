"""A tournament as an immutable value. Class and field names are part of the stored format."""

from enum import StrEnum

from telegram_bot.tables.model import Settings, Value

FEWEST, MOST = 4, 128
ROUNDS = range(2, 8)


class Format(StrEnum):
    KNOCKOUT = "knockout"
    POINTS = "points"


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Status(StrEnum):
    IN = "in"
    ABSENT = "absent"
    """They missed or left their last game. For points, they may come back."""
    GONE = "gone"


class Entrant(Value, frozen=True):
    name: str
    """Unlike any other in this tournament."""
    user: int | None
    """None once they are forgotten."""
    own_name: str | None = None
    status: Status = Status.IN


class Heat(Value, frozen=True):
    """One table of one round. Players are places in `entrants`, in the order of their seats."""

    players: tuple[int, ...]
    game: int | None = None
    """The id of its table, or of its refereed game; None until that is opened."""
    ranks: tuple[int, ...] | None = None
    """By seat, from 1; None until it has ended."""
    absent: tuple[int, ...] = ()
    through: tuple[int, ...] = ()
    """Who goes on, in a knock-out."""

    def rank(self, player: int) -> int:
        return self.ranks[self.players.index(player)] if self.ranks else len(self.players)

    @property
    def order(self) -> list[int]:
        """The first place first. The draw separates those who share one."""
        return sorted(self.players, key=lambda p: (p in self.absent, self.rank(p), p))


class Tournament(Value, frozen=True):
    organiser: int | None
    settings: Settings = Settings()
    format: Format = Format.KNOCKOUT
    length: int = 3
    """How many rounds are played for points."""
    cups: bool = False
    """Whether it is played with real cups, at refereed tables."""
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """In the order of the draw, once it has begun."""
    barred: tuple[int, ...] = ()
    rounds: tuple[tuple[Heat, ...], ...] = ()
    champion: int | None = None

    @property
    def open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAYING)

    @property
    def heats(self) -> tuple[Heat, ...]:
        """Those of the latest round."""
        return self.rounds[-1] if self.rounds else ()

    @property
    def under_way(self) -> list[Heat]:
        return [heat for heat in self.heats if heat.ranks is None and self.open]

    @property
    def last_round(self) -> bool:
        if self.format is Format.KNOCKOUT:
            return len(self.heats) == 1
        return len(self.rounds) >= self.length

    @property
    def final(self) -> bool:
        return self.format is Format.KNOCKOUT and self.last_round

    def place_of(self, user: int | None) -> int | None:
        found = (i for i, one in enumerate(self.entrants) if user is not None and one.user == user)
        return next(found, None)

    def heat_of(self, user: int) -> Heat | None:
        """The table at which they are playing now."""
        return next((heat for heat in self.under_way if self.place_of(user) in heat.players), None)
