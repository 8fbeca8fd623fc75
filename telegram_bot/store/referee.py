"""Refereed games, and the messages that show them. Field names are part of the stored format."""

import logging

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from telegram_bot.club.refereeing.game import Game, Step
from telegram_bot.codec import encode
from telegram_bot.store.notices import Notice

log = logging.getLogger(__name__)


class Sheet(Struct, omit_defaults=True):
    """A score sheet: a game, with where it is kept. A group's counts for its ranking."""

    game: Game
    chat: int
    keeper: int | None = None
    """Who asked for it."""
    title: str = ""
    panels: dict[int, Notice] = {}
    undone: Step | None = None
    """What the last change took back."""
    id: int = 0

    @property
    def users(self) -> set[int]:
        return {user for user in (self.keeper, *(p.user for p in self.game.players)) if user}


_SHEET = msgspec.json.Decoder(Sheet)


class RefereeRecords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, sheet: Sheet, now: float) -> None:
        insert = "INSERT INTO refereed VALUES (NULL, ?, ?, '')"
        sheet.id = self._db.execute(insert, (sheet.chat, now)).lastrowid or 0
        self.save(sheet)

    def save(self, sheet: Sheet, now: float | None = None) -> None:
        """`now` is given when somebody has changed the game."""
        self._db.execute(
            "UPDATE refereed SET chat = ?, touched = coalesce(?, touched), record = ? WHERE id = ?",
            (sheet.chat, now, encode(sheet), sheet.id),
        )
        self._db.execute("DELETE FROM refereed_people WHERE game = ?", (sheet.id,))
        for user in sheet.users:
            self._db.execute("INSERT INTO refereed_people VALUES (?, ?)", (sheet.id, user))

    def get(self, game: int) -> Sheet | None:
        return next(iter(self._select("id = ?", game)), None)

    def in_chat(self, chat: int, since: float = 0) -> list[Sheet]:
        return self._select("chat = ? AND touched >= ?", chat, since)

    def naming(self, user: int) -> list[Sheet]:
        return self._select("id IN (SELECT game FROM refereed_people WHERE user = ?)", user)

    def oldest(self) -> tuple[int, float] | None:
        """The game left alone for longest, and since when."""
        row = self._db.execute(
            "SELECT id, touched FROM refereed ORDER BY touched LIMIT 1"
        ).fetchone()
        return (row[0], row[1]) if row else None

    def delete(self, game: int) -> None:
        self._db.execute("DELETE FROM refereed_people WHERE game = ?", (game,))
        self._db.execute("DELETE FROM refereed WHERE id = ?", (game,))

    def _select(self, where: str, *values: object) -> list[Sheet]:
        """The last one changed first. One that cannot be read is left out, until it expires."""
        select = f"SELECT id, CAST(record AS BLOB) FROM refereed WHERE {where}"
        sheets = []
        for game, record in self._db.execute(f"{select} ORDER BY touched DESC", values).fetchall():
            try:
                sheets.append(_SHEET.decode(record))
            except (msgspec.DecodeError, UnicodeError):
                log.error("refereed game %s cannot be read", game)
        return sheets
