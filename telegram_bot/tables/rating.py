"""Each person's results, and their rating in each club."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from telegram_bot.tables import history
from telegram_bot.tables.model import Over, Table
from telegram_bot.tables.names import unique
from telegram_bot.tables.seasons import Seasons
from telegram_bot.tables.skill import Standing, after_game

TALLIES = ("won", "dudos", "dudos_won", "calzos", "calzos_won", "bluffs", "bluffs_won")

# The games that have no table, and so no row in `results`.
_WITH_REAL_CUPS = "game NOT LIKE 'table:%'"


class Finisher(NamedTuple):
    """A person at the end of a game. One with no `user` counts as a newcomer, and is not kept."""

    user: int | None
    name: str
    rank: int
    """From 1. It may be shared."""
    won: bool
    at_fault: bool = False
    """They left or were away, so they gain no points."""


class Rivalry(NamedTuple):
    """How often a person finished ahead of `rival`, and behind, in any club or none."""

    rival: int
    ahead: int
    behind: int
    latest_table: int
    """0 if they have met only over real cups."""


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.seasons = Seasons(db)

    def score(self, table: Table, outcome: history.Outcome) -> None:
        """A second result for the same game is an error, and undoes its whole transaction."""
        assert isinstance(table.state, Over)
        people = []
        for index, rank in sorted(history.ranks(table, outcome).items()):
            seat, won = table.seats[index], index == outcome.winner
            if seat.user is not None:
                tally = outcome.tallies[index] + Counter(won=won)
                row = {"table_id": table.id, "user": seat.user, "rank": rank}
                self._db.table("results").insert(row | {key: tally[key] for key in TALLIES})
            if not seat.level:
                name = seat.own_name or seat.name
                people.append(Finisher(seat.user, name, rank, won, index in outcome.faults))
        if table.club is not None:
            self.count(table.club, f"table:{table.id}", people, table.state.at)

    def count(self, club: int, game: str, people: Sequence[Finisher], now: float) -> None:
        """Count a game in the club's open season. `game` is a name that no other game has.

        Called again for the same game, it counts only the users who are new to it.
        """
        select = "SELECT user FROM placings WHERE game = ?"
        skipped = {None, *(user for (user,) in self._db.execute(select, (game,)))}
        if len(people) < 2 or all(person.user in skipped for person in people):
            return
        season = self.seasons.running(club, now)
        known = {standing.user: standing for standing in self.standings(club)}
        before = [known.get(person.user or 0) or Standing(person.user or 0) for person in people]
        after = after_game(before, [person.rank for person in people])
        for person, old, new in zip(people, before, after, strict=True):
            if person.user in skipped:
                continue
            if person.at_fault and new.points > old.points:
                new = old
            others = [other.name for other in known.values() if other.user != old.user]
            known[old.user] = new = new._replace(
                name=old.name if _numbers(old.name, person.name) else unique(person.name, others),
                games=old.games + 1,
                wins=old.wins + person.won,
            )
            self._db.table("ratings").insert({"chat": club, **new._asdict()}, replace=True)
            self._db.execute(
                "INSERT INTO placings VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (season, game, person.user, person.rank, person.won, new.points),
            )

    def standings(self, club: int) -> list[Standing]:
        return self.seasons.standings(club)

    def totals(self, user: int) -> dict[str, int]:
        sums = ", ".join(f"coalesce(sum({key}), 0) AS {key}" for key in TALLIES)
        totals = next(
            self._db.query(f"SELECT count(*) AS games, {sums} FROM results WHERE user = ?", [user])
        )
        select = f"SELECT count(*), total(won) FROM placings WHERE user = ? AND {_WITH_REAL_CUPS}"
        games, won = self._db.execute(select, (user,)).fetchone()
        return totals | {"games": totals["games"] + games, "won": totals["won"] + int(won)}

    def rivalries(self, user: int) -> list[Rivalry]:
        """The most played first."""
        met = (
            "SELECT theirs.user AS rival, mine.rank - theirs.rank AS gap, {table} AS table_id"
            " FROM {source} mine JOIN {source} theirs USING ({game})"
            " WHERE mine.user = :user AND theirs.user != :user"
        )
        at_tables = met.format(source="results", game="table_id", table="table_id")
        with_cups = met.format(source="placings", game="game", table=0)
        rows = self._db.execute(
            "SELECT rival, sum(gap < 0), sum(gap > 0), max(table_id)"
            f" FROM ({at_tables} UNION ALL {with_cups} AND {_WITH_REAL_CUPS})"
            " GROUP BY rival ORDER BY count(*) DESC, max(table_id) DESC",
            {"user": user},
        )
        return [Rivalry(*row) for row in rows]

    def name(self, user: int) -> str:
        """What some ranking calls the person, if any does."""
        row = self._db.execute(
            "SELECT name FROM ratings WHERE user = :user"
            " UNION ALL SELECT name FROM final_standings WHERE user = :user",
            {"user": user},
        ).fetchone()
        return str(row[0]) if row else ""

    def take_unrated(self) -> int | None:
        """The oldest finished game from before there were ratings, if one is left."""
        for row in self._db.table("unrated").rows_where(order_by="ended", limit=1):
            self._db.table("unrated").delete(row["table_id"])
            return int(row["table_id"])
        return None

    def move(self, old: int, new: int) -> None:
        self._db.execute("UPDATE OR REPLACE ratings SET chat = ? WHERE chat = ?", (new, old))
        self.seasons.move(old, new)

    def forget(self, user: int) -> None:
        for name in ("results", "ratings", "placings", "final_standings"):
            self._db.table(name).delete_where("user = ?", [user])


def _numbers(shown: str, name: str) -> bool:
    """Whether `shown` is `name`, as it is or numbered."""
    stem, _, number = shown.rpartition(" ")
    return shown == name or (stem == name and number.isdecimal())
