"""The database's one owner: transactions, seen updates, and the parts that it holds."""

import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlite_utils import Database

from telegram_bot.store.chats import Chats
from telegram_bot.store.invitations import Invitations
from telegram_bot.store.nights import Bells, NightRecords
from telegram_bot.store.outbox import Outbox, Pending
from telegram_bot.store.places import Places
from telegram_bot.store.referee import RefereeRecords
from telegram_bot.store.tournaments import TournamentRecords
from telegram_bot.tables.rating import Ratings
from telegram_bot.tables.repository import Repository

# Telegram keeps an update for a day, and may reuse its id after a quiet week.
KEEP_UPDATES = 2 * 24 * 3600
SCRUB_RETRY_SECONDS = 5

# The disk is full or failing, or the file is locked: nothing was written, and it may pass.
StorageError = sqlite3.OperationalError


class Store:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._durable = True
        self._forgotten: set[int] = set()
        # At once, since the last process may have died before it could.
        self._scrub_at = -math.inf
        self.tables = Repository(db)
        self.ratings = Ratings(db)
        self.places = Places(db)
        self.invitations = Invitations(db)
        self.tournaments = TournamentRecords(db)
        self.nights = NightRecords(db)
        self.bells = Bells(db)
        self.refereed = RefereeRecords(db)
        self.chats = Chats(db)
        self.outbox = Outbox(db)
        self.on_commit: Callable[[list[Pending]], None] = lambda added: None

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        """All or nothing. Never await inside it.

        Every commit survives the death of the process. One that is not `durable` skips the wait
        for the disk, so a power cut may undo it: right for noting that something was sent.
        """
        if durable != self._durable:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        added = self.outbox.added = []
        self.places.loaded.clear()
        try:
            with self._db.atomic():
                yield
        finally:
            self.places.loaded.clear()
        self.on_commit(added)
        if self._forgotten or self._scrub_at <= time.monotonic():
            self._scrub()

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """A part of a transaction that is undone alone if it raises."""
        queued = len(self.outbox.added)
        try:
            with self._db.atomic():
                yield
        except BaseException:
            del self.outbox.added[queued:]
            self.places.loaded.clear()
            raise

    def sync(self) -> None:
        """Make every commit so far durable, with one wait for the disk."""
        with self.transaction():
            self.set_mark("synced", time.time())

    def knows(self, user: int) -> bool:
        """Whether `user` has a record or a seat. Nothing is stored about anyone else."""
        found = (
            "SELECT 1 FROM chats WHERE id = :user UNION ALL SELECT 1 FROM seats WHERE user = :user"
            " UNION ALL SELECT 1 FROM refereed_people WHERE user = :user"
            " UNION ALL SELECT 1 FROM placings WHERE user = :user"
            " UNION ALL SELECT 1 FROM entrants WHERE user = :user"
            " UNION ALL SELECT 1 FROM bells WHERE user = :user"
        )
        return bool(self._db.execute(found, {"user": user}).fetchone() or self.nights.naming(user))

    def forget(self, user: int) -> None:
        """Erase a person's own records. Their seats are the caller's to make anonymous."""
        self.chats.delete(user)
        self.ratings.forget(user)
        self.invitations.forget(user)
        self._forgotten.add(user)

    def _scrub(self) -> None:
        """Once the last word to a forgotten person is out, empty the WAL, which holds old pages."""
        gone = {user for user in self._forgotten if not self.outbox.waits_for(user)}
        if not gone and self._scrub_at > time.monotonic():
            return
        self._forgotten -= gone
        self._scrub_at = time.monotonic() + SCRUB_RETRY_SECONDS
        # A backup may be reading those pages. Players wait for a brief reader, not for that.
        [(patience,)] = self._db.execute("PRAGMA busy_timeout")
        self._db.execute("PRAGMA busy_timeout = 50")
        with suppress(StorageError):
            [(busy, *_)] = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._scrub_at = self._scrub_at if busy else math.inf
        self._db.execute(f"PRAGMA busy_timeout = {patience}")

    def first_sight(self, update: int) -> bool:
        """Note an update's id; False if it was noted before."""
        insert = "INSERT OR IGNORE INTO updates VALUES (?, ?)"
        return self._db.execute(insert, (update, time.time())).rowcount > 0

    def prune(self) -> None:
        self._db.table("updates").delete_where("at < ?", [time.time() - KEEP_UPDATES])
        self.invitations.prune(time.time())

    def mark(self, name: str) -> float:
        """The time last set under `name`, or 0."""
        row = self._db.execute("SELECT at FROM marks WHERE name = ?", (name,)).fetchone()
        return float(row[0]) if row else 0

    def set_mark(self, name: str, at: float) -> None:
        self._db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?)", (name, at))
