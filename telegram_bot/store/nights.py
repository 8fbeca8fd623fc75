"""Planned games, and who wants to hear of a group's tables. Fields are part of the format."""

from datetime import date, datetime

import msgspec
from msgspec import Struct, field
from sqlite_utils import Database

from telegram_bot.club.plans import Plan
from telegram_bot.codec import encode
from telegram_bot.store.notices import Notice
from telegram_bot.store.records import readable


class Night(Struct, omit_defaults=True):
    """A plan in its group."""

    plan: Plan
    chat: int
    due: float
    """Its plan's next step; or when a draft, or a plan that is over, is thrown away."""
    notice: Notice = field(default_factory=Notice)
    title: str = ""
    id: int = 0
    day: date | None = None
    """Of a draft that has no hour yet."""
    readings: list[datetime] = []
    """What a draft's words may mean, if that is more than one thing."""


_NIGHT = msgspec.json.Decoder(Night)


class NightRecords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, night: Night) -> None:
        if not night.id:
            insert = "INSERT INTO nights VALUES (NULL, ?, ?, '')"
            night.id = self._db.execute(insert, (night.chat, night.due)).lastrowid or 0
        update = "UPDATE nights SET chat = ?, due = ?, record = ? WHERE id = ?"
        self._db.execute(update, (night.chat, night.due, encode(night), night.id))

    def delete(self, number: int) -> None:
        self._db.table("nights").delete_where("id = ?", [number])

    def get(self, number: int) -> Night | None:
        return next(iter(self._where("id = ?", number)), None)

    def all_in(self, chat: int) -> list[Night]:
        return self._where("chat = ?", chat)

    def naming(self, user: int) -> list[Night]:
        return [
            night
            for night in self._where("instr(record, ?)", str(user))
            if user in (night.plan.planner, *(guest.user for guest in night.plan.guests))
        ]

    def next_due(self) -> tuple[int, float] | None:
        select = "SELECT id, due FROM nights ORDER BY due LIMIT 1"
        row: tuple[int, float] | None = self._db.execute(select).fetchone()
        return row

    def _where(self, where: str, *values: object) -> list[Night]:
        return readable(self._db, "nights", _NIGHT, where, values)


class Bells:
    def __init__(self, db: Database) -> None:
        self._db = db

    def switch(self, chat: int, user: int, on: bool) -> None:
        if on:
            self._db.table("bells").insert({"chat": chat, "user": user}, ignore=True)
        else:
            self._db.table("bells").delete_where("chat = ? AND user = ?", [chat, user])

    def quiet_for(self, chat: int, seconds: float, now: float) -> list[int]:
        """Those who have not been rung for that long."""
        select = "SELECT user FROM bells WHERE chat = ? AND abs(? - rung) >= ?"
        return [user for (user,) in self._db.execute(select, (chat, now, seconds))]

    def rung(self, chat: int, user: int, now: float) -> None:
        self._db.table("bells").update((chat, user), {"rung": now})

    def move(self, old: int, new: int) -> None:
        self._db.execute("UPDATE OR REPLACE bells SET chat = ? WHERE chat = ?", (new, old))

    def forget(self, user: int) -> None:
        self._db.table("bells").delete_where("user = ?", [user])
