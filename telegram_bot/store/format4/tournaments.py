"""The schema of tournaments."""

SCRIPT = """
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    open INTEGER NOT NULL,
    due REAL,
    record TEXT NOT NULL
);
CREATE INDEX tournaments_chat ON tournaments (chat);
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE TABLE entrants (
    user INTEGER NOT NULL,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    PRIMARY KEY (user, tournament)
) WITHOUT ROWID;
CREATE INDEX entrants_tournament ON entrants (tournament)
"""
