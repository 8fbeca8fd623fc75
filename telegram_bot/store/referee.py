"""Stored referee."""

from sqlite_utils import Database


class RefereeRecords:
    def __init__(self, db: Database) -> None:
        self._db = db
