"""The schema of seasons and planned games, and the first season, made of what was stored before."""

import time
from itertools import groupby

from sqlite_utils import Database

from telegram_bot.tables.seasons import season_end
from telegram_bot.tables.skill import Standing, after_game

SCRIPT = """
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    began REAL NOT NULL,
    ends REAL NOT NULL,
    open INTEGER NOT NULL
);
CREATE INDEX seasons_chat ON seasons (chat);
CREATE INDEX seasons_ends ON seasons (ends) WHERE open;
CREATE TABLE placings (
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    game TEXT NOT NULL,
    user INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    UNIQUE (game, user)
);
CREATE INDEX placings_season ON placings (season);
CREATE INDEX placings_user ON placings (user);
CREATE TABLE final_standings (
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    place INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (season, user)
) WITHOUT ROWID;
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    due REAL NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX nights_chat ON nights (chat);
CREATE INDEX nights_due ON nights (due);
CREATE TABLE bells (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    rung REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (chat, user)
) WITHOUT ROWID
"""

_RESULTS = """
SELECT json_extract(record, '$.club') AS club, json_extract(record, '$.state.at') AS at,
    table_id, user, rank, won
FROM results JOIN tables ON id = table_id
WHERE json_valid(record) ORDER BY club, at, table_id, rank
"""


def convert(db: Database) -> None:
    """Ratings stay as they are. Their past was not kept, so the chart's is worked out again."""
    now = time.time()
    results = db.execute(_RESULTS).fetchall()
    by_club = {club: list(rows) for club, rows in groupby(results, lambda row: row[0])}
    for (club,) in db.execute("SELECT DISTINCT chat FROM ratings").fetchall():
        select = "SELECT user, name, mu, sigma FROM ratings WHERE chat = ?"
        stored = {row[0]: Standing(*row) for row in db.execute(select, (club,))}
        rows = [row for row in by_club.get(club, []) if row[3] in stored]
        began = (rows[0][1] if rows else None) or now
        insert = "INSERT INTO seasons VALUES (NULL, ?, ?, ?, 1)"
        season = db.execute(insert, (club, began, season_end(now))).lastrowid
        replayed = {user: Standing(user) for user in stored}
        games = [list(game) for _, game in groupby(rows, lambda row: row[2])]
        games = [game for game in games if len(game) > 1]
        last = {row[3]: row for game in games for row in game}
        for game in games:
            after = after_game([replayed[row[3]] for row in game], [row[4] for row in game])
            for row, new in zip(game, after, strict=True):
                _, _, table, user, rank, won = row
                replayed[user] = new
                points = (stored[user] if row is last[user] else new).points
                db.execute(
                    "INSERT INTO placings VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    (season, f"table:{table}", user, rank, won, points),
                )
