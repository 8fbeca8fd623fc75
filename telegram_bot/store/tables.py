"""Tables, who sits at them, and their logs."""

from contextlib import suppress

import msgspec
from sqlite_utils import Database

from engine import Action
from telegram_bot.store.codec import encode
from telegram_bot.store.records import Entry, Match

_MATCH = msgspec.json.Decoder(Match)
_ACTION: msgspec.json.Decoder[Action] = msgspec.json.Decoder(Action)
_BEGUN = "EXISTS (SELECT 1 FROM actions WHERE table_id = id)"
_SEATED = "id IN (SELECT table_id FROM seats WHERE user = ?)"


class Tables:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, match: Match) -> None:
        """Store a new table and give it its id."""
        row = self._db.execute(
            "INSERT INTO tables (chat, topic, open, record) VALUES (?, ?, 1, '')",
            (match.chat, match.topic),
        ).lastrowid
        assert row is not None
        match.id = row
        self.save_place(match)

    def save(self, match: Match) -> None:
        due = min((t for t in (match.deadline, match.vote_deadline) if t is not None), default=None)
        self._db.execute(
            "UPDATE tables SET due = ?, record = ? WHERE id = ?", (due, encode(match), match.id)
        )

    def save_place(self, match: Match) -> None:
        """Save a table whose chat, seats or openness changed, which are indexed."""
        self.save(match)
        self._db.execute(
            "UPDATE tables SET chat = ?, open = ? WHERE id = ?", (match.chat, match.open, match.id)
        )
        self._db.execute("DELETE FROM seats WHERE table_id = ?", (match.id,))
        for seat in match.seats:
            if seat.user is not None:
                self._db.execute("INSERT INTO seats VALUES (?, ?)", (seat.user, match.id))

    def delete(self, match: Match) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", (match.id,))

    def get(self, table: int) -> Match | None:
        return self._one("id = ?", table)

    def open_at(self, chat: int, topic: int) -> Match | None:
        return self._one("chat = ? AND topic = ? AND open", chat, topic)

    def latest_at(self, chat: int, topic: int) -> Match | None:
        return self._one("chat = ? AND topic = ? ORDER BY id DESC", chat, topic)

    def latest_played_at(self, chat: int, topic: int) -> Match | None:
        return self._one(f"chat = ? AND topic = ? AND {_BEGUN} ORDER BY id DESC", chat, topic)

    def last_played(self, user: int) -> Match | None:
        """The game of `user` that ended last."""
        order = "ORDER BY json_extract(record, '$.ended') DESC"
        return self._one(f"{_SEATED} AND NOT open AND {_BEGUN} {order}", user)

    def open_in(self, chat: int) -> list[Match]:
        return self._readable("chat = ? AND open", chat)

    def all_in(self, chat: int) -> list[Match]:
        return self._all("chat = ?", chat)

    def all_for(self, user: int) -> list[Match]:
        return self._all(_SEATED, user)

    def open_for(self, user: int) -> list[Match]:
        return self._readable(f"{_SEATED} AND +open", user)

    def open_ids(self) -> list[int]:
        return [row[0] for row in self._db.execute("SELECT id FROM tables WHERE open")]

    def next_due(self) -> tuple[int, float] | None:
        """The table with the earliest deadline, and that deadline."""
        found = self._db.execute(
            "SELECT id, due FROM tables WHERE due IS NOT NULL ORDER BY due LIMIT 1"
        )
        row: tuple[int, float] | None = found.fetchone()
        return row

    def postpone(self, table: int, until: float) -> None:
        """Look at a table later, without reading its record."""
        self._db.execute("UPDATE tables SET due = ? WHERE id = ?", (until, table))

    def append(self, match: Match, entry: Entry) -> None:
        self._db.execute(
            "INSERT INTO actions VALUES (?, ?, ?, ?, ?)",
            (match.id, match.seq, encode(entry.action), entry.auto, entry.salt),
        )
        match.seq += 1

    def log(self, match: Match) -> list[Entry]:
        rows = self._db.execute(
            "SELECT action, auto, salt FROM actions WHERE table_id = ? ORDER BY seq", (match.id,)
        )
        return [Entry(_ACTION.decode(action), bool(auto), salt) for action, auto, salt in rows]

    def _one(self, where: str, *values: object) -> Match | None:
        return next(iter(self._all(f"{where} LIMIT 1", *values)), None)

    def _readable(self, where: str, *values: object) -> list[Match]:
        """A corrupt table is left out, so that it spoils none that shares its chat or a player."""
        matches = []
        for (record,) in self._db.execute(f"SELECT record FROM tables WHERE {where}", values):
            with suppress(msgspec.DecodeError):
                matches.append(_MATCH.decode(record))
        return matches

    def _all(self, where: str, *values: object) -> list[Match]:
        rows = self._db.execute(f"SELECT record FROM tables WHERE {where}", values)
        return [_MATCH.decode(record) for (record,) in rows]
