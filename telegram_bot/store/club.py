"""Each person's results, and their rating in each group."""

from collections import Counter
from typing import NamedTuple

from sqlite_utils import Database

TALLIES = ("won", "dudos", "dudos_won", "calzos", "calzos_won", "bluffs", "bluffs_won")


class Standing(NamedTuple):
    user: int
    name: str
    mu: float
    sigma: float
    games: int
    wins: int


class Club:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add_result(self, table: int, user: int, tally: Counter[str]) -> None:
        """A second result for the same game is an error, and undoes its whole transaction."""
        row = {"table_id": table, "user": user} | {key: tally[key] for key in TALLIES}
        self._db.table("results").insert(row)

    def totals(self, user: int) -> dict[str, int]:
        sums = ", ".join(f"coalesce(sum({key}), 0) AS {key}" for key in TALLIES)
        return next(
            self._db.query(f"SELECT count(*) AS games, {sums} FROM results WHERE user = ?", [user])
        )

    def standings(self, chat: int) -> list[Standing]:
        select = "SELECT user, name, mu, sigma, games, wins FROM ratings WHERE chat = ?"
        return [Standing(*row) for row in self._db.execute(select, (chat,))]

    def save_standing(self, chat: int, standing: Standing) -> None:
        insert = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(insert, (chat, *standing))

    def take_unrated(self) -> int | None:
        """The oldest finished game from before there were ratings, if one is left."""
        row = self._db.execute("SELECT table_id FROM unrated ORDER BY ended LIMIT 1").fetchone()
        if row is None:
            return None
        self._db.execute("DELETE FROM unrated WHERE table_id = ?", row)
        return int(row[0])

    def move(self, old: int, new: int) -> None:
        self._db.execute("UPDATE OR REPLACE ratings SET chat = ? WHERE chat = ?", (new, old))

    def forget(self, user: int) -> None:
        self._db.execute("DELETE FROM results WHERE user = ?", (user,))
        self._db.execute("DELETE FROM ratings WHERE user = ?", (user,))
