"""Stored tournaments."""

from sqlite_utils import Database


class TournamentRecords:
    def __init__(self, db: Database) -> None:
        self._db = db
