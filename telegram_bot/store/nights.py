"""Stored nights."""

from sqlite_utils import Database


class NightRecords:
    def __init__(self, db: Database) -> None:
        self._db = db
