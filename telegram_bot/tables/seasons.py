"""A club's seasons. One begins with a game, and ends with a quarter of the year or when told."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlite_utils import Database

from telegram_bot.tables.skill import Ranking, Standing, ranked

SHORTEST = timedelta(days=30)

_STANDING = ", ".join(Standing._fields)
_SEASON = (
    "SELECT id, chat, (SELECT count(*) FROM seasons earlier"
    " WHERE earlier.chat = seasons.chat AND earlier.id <= seasons.id), began, ends, open"
    " FROM seasons"
)


class Season(NamedTuple):
    id: int
    club: int
    number: int
    began: float
    ends: float
    open: bool


class Record(NamedTuple):
    """How often a person finished ahead of `rival`, and behind."""

    rival: int
    ahead: int
    behind: int


def season_end(began: float) -> float:
    """Noon, UTC, on a quarter's first day: by then its eve's last game is over in the Americas."""
    soonest = datetime.fromtimestamp(began, UTC) + SHORTEST
    years, month = divmod((soonest.month + 2) // 3 * 3, 12)
    return datetime(soonest.year + years, month + 1, 1, 12, tzinfo=UTC).timestamp()


class Seasons:
    """`ratings` holds the standings of the open season, and `final_standings` those of the rest."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, club: int) -> list[Season]:
        """The oldest first."""
        rows = self._db.execute(f"{_SEASON} WHERE chat = ? ORDER BY id", (club,))
        return [Season(*row) for row in rows]

    def running(self, club: int, now: float) -> int:
        """The id of the open season, which begins now if there is none."""
        select = "SELECT id FROM seasons WHERE chat = ? AND open"
        if not self._db.execute(select, (club,)).fetchone():
            insert = "INSERT INTO seasons VALUES (NULL, ?, ?, ?, 1)"
            self._db.execute(insert, (club, now, season_end(now)))
        return int(self._db.execute(select, (club,)).fetchone()[0])

    def next_to_end(self) -> Season | None:
        row = self._db.execute(f"{_SEASON} WHERE open ORDER BY ends LIMIT 1").fetchone()
        return Season(*row) if row else None

    def standings(self, club: int) -> list[Standing]:
        rows = self._db.execute(f"SELECT {_STANDING} FROM ratings WHERE chat = ?", (club,))
        return [Standing(*row) for row in rows]

    def ranking(self, season: Season) -> Ranking:
        """A closed season keeps its places, even when someone has been forgotten."""
        if season.open:
            return ranked(self.standings(season.club))
        select = f"SELECT place, {_STANDING} FROM final_standings WHERE season = ? ORDER BY place"
        return [(place, Standing(*row)) for place, *row in self._db.execute(select, (season.id,))]

    def close(self, season: Season, now: float) -> Season:
        for place, standing in self.ranking(season):
            insert = "INSERT INTO final_standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            self._db.execute(insert, (season.id, place, *standing))
        self._db.execute("DELETE FROM ratings WHERE chat = ?", (season.club,))
        closed = season._replace(ends=min(season.ends, now), open=False)
        self._db.table("seasons").update(season.id, {"ends": closed.ends, "open": 0})
        return closed

    def courses(self, season: Season) -> dict[int, list[tuple[int, int]]]:
        """By user, their points after each of their games, which the season numbers from 1."""
        games: dict[str, int] = {}
        courses: dict[int, list[tuple[int, int]]] = {}
        select = "SELECT game, user, points FROM placings WHERE season = ? ORDER BY id"
        for game, user, points in self._db.execute(select, (season.id,)):
            course = courses.setdefault(user, [])
            number = games.setdefault(game, len(games) + 1)
            # A game with real cups may be confirmed after later ones.
            course.append((max(number, course[-1][0]) if course else number, points))
        return courses

    def head_to_head(self, season: Season, user: int) -> list[Record]:
        """The most played first."""
        rows = self._db.execute(
            "SELECT theirs.user, sum(mine.rank < theirs.rank), sum(mine.rank > theirs.rank)"
            " FROM placings mine JOIN placings theirs USING (game)"
            " WHERE mine.season = ? AND mine.user = ? AND theirs.user != mine.user"
            " GROUP BY theirs.user ORDER BY count(*) DESC, max(theirs.id) DESC",
            (season.id, user),
        )
        return [Record(*row) for row in rows]

    def move(self, old: int, new: int) -> None:
        """A season that began before the bot knew of the group's upgrade joins the older one."""
        older, newer = (next((s.id for s in self.of(c) if s.open), None) for c in (old, new))
        if older and newer:
            self._db.execute("UPDATE placings SET season = ? WHERE season = ?", (older, newer))
            self._db.table("seasons").delete(newer)
        self._db.execute("UPDATE seasons SET chat = ? WHERE chat = ?", (new, old))
