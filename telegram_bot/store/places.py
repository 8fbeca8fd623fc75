"""Where each table is shown, and in which messages. Field names are part of the stored format."""

from enum import StrEnum

import msgspec
from msgspec import Struct, field
from sqlite_utils import Database

from engine import Action, Cheated, Event, Settled
from telegram_bot.codec import encode
from telegram_bot.tables.repository import Damaged


class TableKind(StrEnum):
    BOARD = "board"
    """Played on a group's board."""
    PRIVATE = "private"
    """A group's, played in private chats."""
    INVITATION = "invitation"
    SOLO = "solo"


class Display(Struct, omit_defaults=True):
    """A table's one live message in a chat: its lobby, its board or a private seat."""

    message: int | None = None
    posts_asked: int = 1
    posts_made: int = 0
    """It is posted anew while this is behind `posts_asked`, and otherwise edited."""
    rings_on: int | None = None
    """The turn on which its next post makes a sound."""
    page: int = 0
    """Of its keyboard."""
    prompted: int | None = None
    """The last turn that it showed to the player who had to move."""
    prompted_at: int = 0
    """No message up to this id can be an answer to that."""
    one_turn: bool = False
    """It only calls a player to one turn, and goes when that is over."""
    shut: bool = False
    """Its person has blocked the bot. It is kept only to be replaced when they are back."""


class Story(Struct, omit_defaults=True):
    """What the messages tell besides the state of the game."""

    remarks: list[Event] = []
    """What happened in this round besides its moves."""
    remarks_shown: bool = False
    """Whether this round has had a board to tell them."""
    recent: list[Event] = []
    """What tutor mode may comment on, since a person last moved."""
    result: Settled | Cheated | None = None
    """How the last round ended, until a person has had a turn in this one."""
    plays: int = 0
    """How many moves this round has had."""
    auto_plays: list[int] = []
    """Which of them, by position, the computer made for an absent person."""
    last_mover: int | None = None
    ruling: int | None = None
    """The log entry that /porque explains."""
    refusals: dict[int, tuple[int, Action]] = {}
    """By seat, its last refused action of this round, and the log entry that it came after."""


class Place(Struct, omit_defaults=True):
    table: int
    kind: TableKind
    chat: int | None = None
    """The group, if there is one."""
    topic: int = 0
    title: str = ""
    code: str | None = None
    """Of its invitation."""
    tutor: bool | None = None
    """Tutor mode for this table alone, in place of its group's."""
    previous: int | None = None
    """The table whose latecomers it calls, and whose players too if it is the `rematch`."""
    rematch: int | None = None
    """The table that was opened as this one's rematch."""
    followed: bool = False
    """Whether a later table has called its latecomers."""
    displays: dict[int, Display] = {}
    """By chat."""
    story: Story = field(default_factory=Story)


_PLACE = msgspec.json.Decoder(Place)
_SOUND = "table_id NOT IN (SELECT id FROM tables WHERE damaged)"


class Places:
    """Within a transaction, everyone who gets a place gets the same object."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.loaded: dict[int, Place] = {}

    def add(self, place: Place) -> None:
        row = {"table_id": place.table, "chat": place.chat, "topic": place.topic}
        self._db.table("places").insert(row | {"open": 1, "record": encode(place)})
        self.loaded[place.table] = place

    def get(self, table: int) -> Place:
        if table not in self.loaded or not self._db.conn.in_transaction:
            select = "SELECT CAST(record AS BLOB) FROM places WHERE table_id = ?"
            try:
                self.loaded[table] = _PLACE.decode(self._db.execute(select, (table,)).fetchone()[0])
            except (msgspec.DecodeError, UnicodeError, TypeError):
                raise Damaged(table) from None
        return self.loaded[table]

    def save(self, place: Place) -> None:
        update = "UPDATE places SET record = ? WHERE table_id = ?"
        self._db.execute(update, (encode(place), place.table))

    def move(self, place: Place, chat: int) -> None:
        place.chat = chat
        self._db.table("places").update(place.table, {"chat": chat, "record": encode(place)})

    def close(self, table: int) -> None:
        self._db.table("places").update(table, {"open": 0})

    def home(self, table: int) -> tuple[int | None, int] | None:
        """An open table's group and topic, found without reading its record."""
        rows = self._db.table("places").rows_where(
            "table_id = ? AND open", [table], select="chat, topic"
        )
        return next(((row["chat"], row["topic"]) for row in rows), None)

    def open_in(self, chat: int, topic: int | None = None) -> list[int]:
        """The ids of a group's open tables, in one topic or in all, oldest first."""
        select = "SELECT table_id, topic FROM places INDEXED BY places_open WHERE chat = ? AND open"
        rows = self._db.execute(select, (chat,))
        return sorted(table for table, where in rows if topic in (None, where))

    def all_in(self, chat: int) -> list[int]:
        select = f"SELECT table_id FROM places WHERE chat = ? AND {_SOUND}"
        return [table for (table,) in self._db.execute(select, (chat,))]

    def latest_in(self, chat: int, topic: int, limit: int) -> list[int]:
        rows = self._db.execute(
            f"SELECT table_id FROM places WHERE chat = ? AND topic = ? AND {_SOUND}"
            " ORDER BY table_id DESC LIMIT ?",
            (chat, topic, limit),
        )
        return [table for (table,) in rows]
