"""What is stored about a chat and about a table. Field names are part of the stored format."""

from enum import StrEnum

from msgspec import Struct

from engine import OFICIAL, Action, Event, HouseRules, Play, Rule, State, Table, new_game
from tutor.lessons import Progress
from tutor.players import Level

MISSES_TO_BE_AWAY = 2


class Pace(StrEnum):
    LIVE = "live"
    DAY = "day"


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Settings(Struct, frozen=True, omit_defaults=True):
    """What a game keeps from its start."""

    rules: HouseRules = OFICIAL
    pace: Pace = Pace.LIVE
    hints: bool = True


class Chat(Struct, omit_defaults=True):
    """A group, or a person: a private chat has the id of its user."""

    id: int
    lang: str | None = None
    """Unset in a group before its first table, and in private unless the person chose one."""
    client_lang: str | None = None
    """The language of the person's own Telegram."""
    settings: Settings = Settings()
    rival: Level = Level.NORMAL
    tutor: bool = False
    taught: list[Rule] = []
    """Rules that tutor mode has already given in full."""
    lessons: Progress = Progress()
    reachable: bool = True
    panel: int = 0
    """Counts settings messages; only the latest works."""


class Seat(Struct, omit_defaults=True):
    """A person has a `user` (until forgotten); a computer player has a `level`."""

    name: str
    user: int | None = None
    level: Level | None = None
    lang: str | None = None
    missed: int = 0
    """Turns in a row that ran out."""

    @property
    def away(self) -> bool:
        return self.missed >= MISSES_TO_BE_AWAY


class Entry(Struct, frozen=True):
    """One row of a game's log."""

    action: Action
    auto: bool
    """The computer did it for an absent person."""
    salt: str | None
    """For a deal, the salt of its seal."""


class Match(Struct, omit_defaults=True):
    """A table in a chat, from its lobby to its end."""

    id: int
    chat: int
    topic: int
    title: str
    opener: int | None
    settings: Settings
    status: Status = Status.LOBBY
    seats: list[Seat] = []
    rematch_of: int | None = None
    former_chat: int | None = None
    ended: float | None = None
    end_votes: list[int] = []
    """Seats that asked to end the game."""

    state: State | None = None
    """The result of replaying the log, kept so that a move costs the same however long it is."""
    seq: int = 0
    """The length of the log."""
    seal: str = ""

    paused: bool = False
    deadline: float | None = None
    """0 while the computer is to move; None until the board is delivered."""
    vote_deadline: float | None = None
    vote: int = 0
    """Counts accusations; a vote button names the one it belongs to."""

    step: int = 0
    """Counts turns; a move button names the one it was made for."""
    page: int = 0
    board: int | None = None
    """The message id of the live board."""
    board_at: float = 0
    wanted: int = 1
    posted: int = 0
    """The board is posted anew while `posted` is behind `wanted`, and otherwise edited."""
    floor: int = 0
    """Messages up to this id are old boards."""

    notes: list[Event] = []
    """What the board tells of this round besides its moves."""
    noted: bool = False
    """Whether this round has had a board to tell them."""
    news: list[Event] = []
    """What happened since a person last moved."""
    auto_plays: list[int] = []
    """Which of this round's moves, by position, the computer made for an absent person."""
    ruling: int | None = None
    """The log entry that /porque explains, unless `refused` is set."""
    refused: Play | None = None
    """A typed move that was refused when the log was `ruling` entries long."""

    @property
    def open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def private(self) -> bool:
        return self.chat > 0

    @property
    def game(self) -> State:
        assert self.state is not None, "the game has not begun"
        return self.state

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats of the people in the lobby, or still playing."""
        present = self.table.alive if self.state else range(len(self.seats))
        return [seat for seat in present if self.seats[seat].level is None]

    @property
    def computer_to_move(self) -> bool:
        if self.status is not Status.PLAYING or self.paused:
            return False
        seat = self.seats[self.table.turn]
        return seat.level is not None or seat.away

    def seat_of(self, user: int | None) -> int | None:
        seats = (i for i, seat in enumerate(self.seats) if user is not None and seat.user == user)
        return next(seats, None)

    def start(self) -> State:
        """The state that the log begins from."""
        computers = tuple(i for i, seat in enumerate(self.seats) if seat.level)
        return new_game(len(self.seats), self.settings.rules, computers)
