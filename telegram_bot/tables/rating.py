"""Each person's results, and their rating in each club."""

from collections import Counter
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlite_utils import Database

from telegram_bot.tables import history
from telegram_bot.tables.model import Table
from telegram_bot.tables.names import unique

START_POINTS = 1000
POINTS_PER_UNIT = 20
TALLIES = ("won", "dudos", "dudos_won", "calzos", "calzos_won", "bluffs", "bluffs_won")

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    user: int
    name: str = ""
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """The skill that a player very likely has, so that one lucky night does not top a list."""
        return round(START_POINTS + POINTS_PER_UNIT * _MODEL.rating(self.mu, self.sigma).ordinal())


class Rivalry(NamedTuple):
    """How often a person finished ahead of `rival`, and behind, in any club or none."""

    rival: int
    ahead: int
    behind: int
    latest_table: int


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def score(self, table: Table, outcome: history.Outcome) -> None:
        """A second result for the same game is an error, and undoes its whole transaction."""
        ranks = history.ranks(table, outcome)
        for seat, rank in ranks.items():
            if (user := table.seats[seat].user) is not None:
                tally = outcome.tallies[seat] + Counter(won=seat == outcome.winner)
                row = {"table_id": table.id, "user": user, "rank": rank}
                self._db.table("results").insert(row | {key: tally[key] for key in TALLIES})
        people = {seat: rank for seat, rank in ranks.items() if not table.seats[seat].level}
        if table.club is not None and len(people) > 1:
            self._rate(table, table.club, people, outcome)

    def _rate(
        self, table: Table, club: int, ranks: dict[int, int], outcome: history.Outcome
    ) -> None:
        """Someone who has been forgotten counts as a newcomer, and keeps no rating."""
        known = {standing.user: standing for standing in self.standings(club)}
        users = [table.seats[seat].user or 0 for seat in ranks]
        before = [known.get(user) or Standing(user) for user in users]
        teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before]
        rated = _MODEL.rate(teams, ranks=list(ranks.values()))
        for seat, old, (rating,) in sorted(zip(ranks, before, rated, strict=True)):
            if not old.user:
                continue
            new = old._replace(mu=rating.mu, sigma=rating.sigma)
            if seat in outcome.faults and new.points > old.points:
                new = old
            name = table.seats[seat].own_name or table.seats[seat].name
            others = [other.name for other in known.values() if other.user != old.user]
            known[old.user] = new._replace(
                name=old.name if _numbers(old.name, name) else unique(name, others),
                games=old.games + 1,
                wins=old.wins + (seat == outcome.winner),
            )
            self._db.table("ratings").insert(
                {"chat": club, **known[old.user]._asdict()}, replace=True
            )

    def standings(self, club: int) -> list[Standing]:
        rows = self._db.table("ratings").rows_where(
            "chat = ?", [club], select=", ".join(Standing._fields)
        )
        return [Standing(**row) for row in rows]

    def totals(self, user: int) -> dict[str, int]:
        sums = ", ".join(f"coalesce(sum({key}), 0) AS {key}" for key in TALLIES)
        return next(
            self._db.query(f"SELECT count(*) AS games, {sums} FROM results WHERE user = ?", [user])
        )

    def rivalries(self, user: int) -> list[Rivalry]:
        """The most played first."""
        rows = self._db.execute(
            "SELECT theirs.user, sum(mine.rank < theirs.rank), sum(mine.rank > theirs.rank),"
            " max(table_id) FROM results mine JOIN results theirs USING (table_id)"
            " WHERE mine.user = :user AND theirs.user != :user"
            " GROUP BY theirs.user ORDER BY count(*) DESC, max(table_id) DESC",
            {"user": user},
        )
        return [Rivalry(*row) for row in rows]

    def take_unrated(self) -> int | None:
        """The oldest finished game from before there were ratings, if one is left."""
        for row in self._db.table("unrated").rows_where(order_by="ended", limit=1):
            self._db.table("unrated").delete(row["table_id"])
            return int(row["table_id"])
        return None

    def move(self, old: int, new: int) -> None:
        self._db.execute("UPDATE OR REPLACE ratings SET chat = ? WHERE chat = ?", (new, old))

    def forget(self, user: int) -> None:
        for name in ("results", "ratings"):
            self._db.table(name).delete_where("user = ?", [user])


def _numbers(shown: str, name: str) -> bool:
    """Whether `shown` is `name`, as it is or numbered."""
    stem, _, number = shown.rpartition(" ")
    return shown == name or (stem == name and number.isdecimal())
