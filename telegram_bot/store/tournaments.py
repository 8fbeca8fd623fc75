"""Tournaments, and where each is shown. Field names are part of the stored format."""

import secrets

import msgspec
from msgspec import Struct, field
from sqlite_utils import Database

from telegram_bot.club.tournament import Tournament
from telegram_bot.codec import encode
from telegram_bot.store.notices import Notice
from telegram_bot.store.records import readable


class Hosted(Struct, omit_defaults=True):
    """A tournament in its group."""

    tournament: Tournament
    chat: int
    notice: Notice = field(default_factory=Notice)
    title: str = ""
    id: int = 0
    code: str = field(default_factory=lambda: secrets.token_hex(15))
    """For the link that leads from the group to the private chat."""
    due: float | None = None
    """When its sign-up lapses, its next round starts, or a round with real cups is called."""


_HOSTED = msgspec.json.Decoder(Hosted)


class TournamentRecords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, hosted: Hosted) -> None:
        tournament = hosted.tournament
        if not hosted.id:
            insert = "INSERT INTO tournaments VALUES (NULL, ?, ?, 1, NULL, '')"
            hosted.id = self._db.execute(insert, (hosted.chat, hosted.code)).lastrowid or 0
        self._db.execute(
            "UPDATE tournaments SET chat = ?, open = ?, due = ?, record = ? WHERE id = ?",
            (hosted.chat, tournament.open, hosted.due, encode(hosted), hosted.id),
        )
        named = {tournament.organiser, *tournament.barred, *(e.user for e in tournament.entrants)}
        self._db.execute("DELETE FROM entrants WHERE tournament = ?", (hosted.id,))
        rows = [(user, hosted.id) for user in named if user is not None]
        self._db.conn.executemany("INSERT INTO entrants VALUES (?, ?)", rows)

    def get(self, number: int) -> Hosted | None:
        return next(iter(self._where("id = ?", number)), None)

    def by_code(self, code: str) -> Hosted | None:
        return next(iter(self._where("code = ?", code)), None)

    def open_in(self, chat: int) -> Hosted | None:
        return next(iter(self._where("chat = ? AND open", chat)), None)

    def all_in(self, chat: int) -> list[Hosted]:
        return self._where("chat = ?", chat)

    def all_open(self) -> list[Hosted]:
        return self._where("open")

    def naming(self, user: int) -> list[Hosted]:
        return self._where("id IN (SELECT tournament FROM entrants WHERE user = ?)", user)

    def next_due(self) -> tuple[int, float] | None:
        select = "SELECT id, due FROM tournaments WHERE due IS NOT NULL ORDER BY due LIMIT 1"
        row: tuple[int, float] | None = self._db.execute(select).fetchone()
        return row

    def _where(self, where: str, *values: object) -> list[Hosted]:
        return readable(self._db, "tournaments", _HOSTED, where, values)
