"""The schema, as numbered migrations. The format version is the number of the last one.

A migration is never edited once released. Fields may be added to the JSON records if they have
defaults; any other change to them takes a migration too.
"""

from sqlite_utils import Database, Migrations

from telegram_bot.store import format3
from telegram_bot.store.format4 import nights, referee, tournaments
from telegram_bot.store.invitations import Invitations

APPLICATION_ID = 0x4455444F  # "DUDO"
FORMAT_VERSION = 4

migrations = Migrations("dudo")


def _run(db: Database, version: int, script: str) -> None:
    for statement in script.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")


@migrations()
def m001_games(db: Database) -> None:
    _run(
        db,
        1,
        """
        CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            topic INTEGER NOT NULL,
            open INTEGER NOT NULL,
            due REAL,
            record TEXT NOT NULL
        );
        CREATE UNIQUE INDEX tables_open ON tables (chat, topic) WHERE open;
        CREATE INDEX tables_chat ON tables (chat, topic);
        CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
        CREATE TABLE seats (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
        CREATE INDEX seats_table ON seats (table_id);
        CREATE TABLE actions (
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            action TEXT NOT NULL,
            auto INTEGER NOT NULL,
            salt TEXT,
            PRIMARY KEY (table_id, seq)
        ) WITHOUT ROWID;
        CREATE TABLE chats (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
        CREATE TABLE updates (id INTEGER PRIMARY KEY, at REAL NOT NULL);
        CREATE INDEX updates_at ON updates (at);
        CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            paced INTEGER NOT NULL,
            rank REAL NOT NULL,
            key TEXT,
            job TEXT NOT NULL,
            UNIQUE (chat, key)
        );
        CREATE TABLE marks (name TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID
        """,
    )


@migrations()
def m002_club(db: Database) -> None:
    _run(
        db,
        2,
        """
        CREATE TABLE results (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            won INTEGER NOT NULL,
            dudos INTEGER NOT NULL,
            dudos_won INTEGER NOT NULL,
            calzos INTEGER NOT NULL,
            calzos_won INTEGER NOT NULL,
            bluffs INTEGER NOT NULL,
            bluffs_won INTEGER NOT NULL,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
        CREATE INDEX results_table ON results (table_id);
        CREATE TABLE ratings (
            chat INTEGER NOT NULL,
            user INTEGER NOT NULL,
            name TEXT NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (chat, user)
        ) WITHOUT ROWID;
        CREATE TABLE unrated (
            table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            ended REAL
        );
        INSERT INTO unrated SELECT id, json_extract(record, '$.ended') FROM tables
            WHERE NOT open AND json_valid(record) AND json_extract(record, '$.status') = 'finished'
        """,
    )


@migrations()
def m003_places(db: Database) -> None:
    _run(
        db,
        3,
        """
        CREATE TABLE places (
            table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            chat INTEGER,
            topic INTEGER NOT NULL,
            open INTEGER NOT NULL,
            record TEXT NOT NULL
        );
        CREATE INDEX places_chat ON places (chat, topic);
        CREATE INDEX places_open ON places (chat, topic) WHERE open;
        CREATE TABLE invitations (
            code TEXT PRIMARY KEY,
            table_id INTEGER REFERENCES tables ON DELETE CASCADE,
            user INTEGER UNIQUE,
            name TEXT,
            expires REAL
        );
        CREATE INDEX invitations_table ON invitations (table_id);
        CREATE TABLE upgrades (old INTEGER PRIMARY KEY, new INTEGER NOT NULL);
        ALTER TABLE tables ADD COLUMN damaged INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE results ADD COLUMN rank INTEGER NOT NULL DEFAULT 0
        """,
    )
    format3.convert(db)
    _run(
        db,
        3,
        """
        DROP INDEX tables_open;
        DROP INDEX tables_chat;
        ALTER TABLE tables DROP COLUMN chat;
        ALTER TABLE tables DROP COLUMN topic;
        CREATE INDEX tables_open ON tables (id) WHERE open;
        CREATE INDEX tables_damaged ON tables (id) WHERE damaged
        """,
    )


@migrations()
def m004_club_nights(db: Database) -> None:
    for part in (nights, tournaments, referee):
        _run(db, 4, part.SCRIPT)
    nights.convert(db)
    # The live table is opened by a code, which tables from before there were invitations lack.
    uncoded = "SELECT table_id FROM places WHERE table_id NOT IN (SELECT table_id FROM invitations"
    for (table,) in db.execute(
        f"{uncoded} WHERE table_id NOTNULL) AND json_valid(record)"
    ).fetchall():
        update = "UPDATE places SET record = json_set(record, '$.code', ?) WHERE table_id = ?"
        db.execute(update, (Invitations(db).attach(table), table))
