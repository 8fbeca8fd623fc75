"""The schema of refereed games."""

SCRIPT = """
CREATE TABLE refereed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    touched REAL NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX refereed_chat ON refereed (chat);
CREATE INDEX refereed_touched ON refereed (touched);
CREATE TABLE refereed_people (
    game INTEGER NOT NULL REFERENCES refereed ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;
CREATE INDEX refereed_people_user ON refereed_people (user)
"""
