"""Database files, sound or spoilt in some way."""

import sqlite3
from contextlib import closing

from telegram_bot.store.database import open_database
from telegram_bot.store.migrations import FORMAT_VERSION


def ours(path):
    with open_database(path) as db:
        db["marks"].insert_all({"name": f"{n:0200}", "at": n} for n in range(500))
    return path.read_bytes()


def text_file(path):
    path.write_text("My shopping list\n")


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE tables (id)")


def newer(path):
    ours(path)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")


def cut_short(path):
    path.write_bytes(ours(path)[:-20_000])


def overwritten(path):
    content = ours(path)
    path.write_bytes(content[:-20_000] + b"\xa5" * 20_000)
