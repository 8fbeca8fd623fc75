"""Reading a table that keeps each row as one JSON record."""

import logging
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from sqlite_utils import Database

log = logging.getLogger(__name__)

_Record = TypeVar("_Record")


def readable(
    db: Database,
    table: str,
    decoder: msgspec.json.Decoder[_Record],
    where: str,
    values: Sequence[object],
) -> list[_Record]:
    """Oldest first. In a transaction an unreadable one is dropped, to make room for another."""
    select = f"SELECT id, CAST(record AS BLOB) FROM {table} WHERE {where} ORDER BY id"
    found = []
    for number, record in db.execute(select, values).fetchall():
        try:
            found.append(decoder.decode(record))
        except (msgspec.DecodeError, UnicodeError):
            if db.conn.in_transaction:
                log.error("record %s of %s cannot be read and is dropped", number, table)
                db.table(table).delete_where("id = ?", [number])
    return found
