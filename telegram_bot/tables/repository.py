"""Tables and their logs in the database."""

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from engine import Action
from telegram_bot.codec import encode
from telegram_bot.tables import timing
from telegram_bot.tables.model import Entry, Lobby, Table

_TABLE = msgspec.json.Decoder(Table)
_ACTION: msgspec.json.Decoder[Action] = msgspec.json.Decoder(Action)
_INVOLVES = "id IN (SELECT table_id FROM seats WHERE user = ?)"


class Damaged(Exception):
    """A record of this table cannot be read. Roll back, and set the table aside."""

    def __init__(self, table: int) -> None:
        self.table = table


class Repository:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, table: Table) -> Table:
        """Store a new table, and return it with its id."""
        row = self._db.execute("INSERT INTO tables (open, record) VALUES (1, '')").lastrowid
        assert row is not None
        table = replace(table, id=row)
        self.save(table, replace(table, seats=()))
        return table

    def save(self, table: Table, before: Table) -> None:
        self._db.execute(
            "UPDATE tables SET due = ?, record = ? WHERE id = ?",
            (timing.due(table), encode(table), table.id),
        )
        if table.open != before.open:
            self._db.table("tables").update(table.id, {"open": table.open})
        if (users := _involved(table)) != _involved(before):
            self._db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
            for user in users:
                self._db.execute("INSERT INTO seats VALUES (?, ?)", (user, table.id))

    def delete(self, table: int) -> None:
        self._db.table("tables").delete_where("id = ?", [table])

    def set_aside(self, table: int) -> None:
        """Close a table without reading it. Its record and its log stay, for the host."""
        self._db.table("tables").update(table, {"open": 0, "due": None, "damaged": 1})

    def delete_damaged(self, user: int) -> None:
        self._db.table("tables").delete_where(f"damaged AND {_INVOLVES}", [user])

    def get(self, table: int) -> Table | None:
        return next(iter(self._where("id = ?", table)), None)

    def involving(self, user: int) -> list[Table]:
        """Every table whose record names the person."""
        return self._where(_INVOLVES, user)

    def open_for(self, user: int) -> list[Table]:
        """The open tables where the person has a seat, oldest first."""
        return [t for t in self._where(f"{_INVOLVES} AND +open", user) if user in t.users]

    def last_finished(self, user: int) -> Table | None:
        """The person's game that ended last."""
        rows = self._db.execute(
            f"SELECT id FROM tables WHERE {_INVOLVES} AND NOT open AND NOT damaged"
            " AND json_valid(record) ORDER BY json_extract(record, '$.state.at') DESC",
            (user,),
        )
        tables = (self.get(table) for (table,) in rows.fetchall())
        return next(
            (table for table in tables if table and table.game and user in table.users), None
        )

    def users(self, table: int) -> list[int]:
        """Whom a table involves, found without reading its record."""
        return [row["user"] for row in self._db.table("seats").rows_where("table_id = ?", [table])]

    def open_ids(self) -> list[int]:
        return [row[0] for row in self._db.execute("SELECT id FROM tables WHERE open")]

    def count_damaged(self) -> int:
        return self._db.table("tables").count_where("damaged")

    def next_due(self) -> tuple[int, float] | None:
        """The table that needs a tick first, and when."""
        found = self._db.execute(
            "SELECT id, due FROM tables WHERE due IS NOT NULL ORDER BY due LIMIT 1"
        )
        row: tuple[int, float] | None = found.fetchone()
        return row

    def postpone(self, table: int, until: float | None) -> None:
        """Look at a table later, without touching its record."""
        self._db.execute("UPDATE tables SET due = ? WHERE id = ?", (until, table))

    def append(self, table: int, index: int, entry: Entry) -> None:
        self._db.execute(
            "INSERT INTO actions VALUES (?, ?, ?, ?, ?)",
            (table, index, encode(entry.action), entry.auto, entry.salt),
        )

    def log(self, table: int, first: int = 0) -> list[Entry]:
        rows = self._db.execute(
            "SELECT action, auto, salt FROM actions WHERE table_id = ? AND seq >= ? ORDER BY seq",
            (table, first),
        )
        try:
            return [Entry(_ACTION.decode(action), bool(auto), salt) for action, auto, salt in rows]
        except (msgspec.DecodeError, TypeError):
            raise Damaged(table) from None

    def _where(self, where: str, *values: object) -> list[Table]:
        select = f"SELECT id, CAST(record AS BLOB) FROM tables WHERE NOT damaged AND {where}"
        tables = []
        for table, record in self._db.execute(select, values).fetchall():
            try:
                tables.append(_TABLE.decode(record))
            except (msgspec.DecodeError, UnicodeError):
                raise Damaged(table) from None
        return tables


def _involved(table: Table) -> set[int]:
    barred = table.state.barred if isinstance(table.state, Lobby) else ()
    return {*table.users, *(person.user for person in table.waiting), *barred}
