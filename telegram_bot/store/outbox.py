"""What is still to be sent. A row is written with the change it tells of, and deleted once sent."""

import logging
import time
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from telegram_bot.codec import encode
from telegram_bot.store.jobs import Job, Send, Write

# A game's own messages overtake other replies that have waited less than this.
GAME_HEAD_START = 10.0

log = logging.getLogger(__name__)
_DECODER: msgspec.json.Decoder[Job] = msgspec.json.Decoder(Job)


class Pending(NamedTuple):
    id: int
    chat: int
    rank: float
    job: Job
    wait: float = 0
    """Seconds to hold it back. A restart forgets them."""


class Outbox:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.added: list[Pending] = []
        """The rows of the open transaction."""
        self.tried: dict[int, int] = {}
        """By chat, the newest write that delivery has begun on."""

    def put(
        self, chat: int, job: Job, key: str | None = None, chatter: bool = False, wait: float = 0
    ) -> None:
        """Queue a job. One with the `key` of a waiting job of the same chat replaces it."""
        rank = time.time() + GAME_HEAD_START * chatter
        row = self._db.execute(
            "INSERT OR REPLACE INTO outbox (chat, paced, rank, key, job) VALUES (?, ?, ?, ?, ?)",
            (chat, isinstance(job, Write), rank, key, encode(job)),
        ).lastrowid
        assert row is not None
        self.added.append(Pending(row, chat, rank, job, wait))

    def ends_with(self, chat: int, key: str) -> bool:
        """Whether the chat's newest job has this key, and delivery has not begun on it."""
        select = "SELECT key, max(id) FROM outbox WHERE chat = ?"
        last, row = self._db.execute(select, (chat,)).fetchone()
        return bool(last == key and row > self.tried.get(chat, 0))

    def done(self, row: int) -> None:
        self._db.execute("DELETE FROM outbox WHERE id = ?", (row,))

    def cancel(self, chat: int, key: str) -> None:
        self._db.execute("DELETE FROM outbox WHERE chat = ? AND key = ?", (chat, key))

    def set_back(self, now: float) -> None:
        """The host's clock has gone back, so only the ids of the waiting rows tell their order."""
        self._db.execute("UPDATE outbox SET rank = ?", (now,))

    def waits_for(self, chat: int) -> bool:
        return self._db.table("outbox").count_where("chat = ?", [chat]) > 0

    def writes(self, chat: int) -> list[Pending]:
        return self._select("WHERE chat = ? AND paced ORDER BY rank, id", chat)

    def everything(self) -> list[Pending]:
        return self._select("ORDER BY id")

    def size(self) -> int:
        return self._db["outbox"].count

    def move(self, old: int, new: int) -> None:
        """Follow a chat to its new id. Writes that name a message cannot: ids start anew there."""
        for pending in self._select("WHERE chat = ? ORDER BY rank, id", old):
            if isinstance(pending.job, Send):
                self.put(new, msgspec.structs.replace(pending.job, reply_to=None))
        self._db.table("outbox").delete_where("chat = ? AND paced", [old])

    def _select(self, clause: str, *values: object) -> list[Pending]:
        rows = self._db.execute(f"SELECT id, chat, rank, job FROM outbox {clause}", values)
        pending = []
        for row, chat, rank, job in rows.fetchall():
            try:
                pending.append(Pending(row, chat, rank, _DECODER.decode(job)))
            except msgspec.DecodeError:
                log.error("outbox row %s cannot be read and is dropped", row)
                self.done(row)
        return pending
