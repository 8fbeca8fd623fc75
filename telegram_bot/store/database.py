"""Opening the database file, without harming one that is not ours to open."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from sqlite_utils import Database

from telegram_bot.errors import BadDatabase, HostError, explained
from telegram_bot.files import give_like
from telegram_bot.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrations

BUSY_SECONDS = 0.25
# A checkpoint stalls whoever is moving. At this many pages, under one move in a hundred meets one.
CHECKPOINT_PAGES = 4000
# A start looks for damage for this long, so that a large database does not slow it.
CHECK_SECONDS = 0.15


@contextmanager
def only_process(lock: Path, what: str) -> Iterator[None]:
    """Hold a lock that the operating system frees however the process ends."""
    held = FileLock(lock, blocking=False)
    with explained(f"lock {what}"):
        try:
            held.acquire()
        except Timeout:
            raise HostError(f"another dudo is already running with {what}") from None
    try:
        yield
    finally:
        held.release()


@contextmanager
def only_user_of(path: Path) -> Iterator[None]:
    lock = beside(path, ".lock")
    with only_process(lock, f"the database {path}"):
        if path.exists():
            give_like(path, lock)
        yield


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _check_ours(path: Path) -> None:
    """Read the header as bytes, since SQLite would touch even a file that it only reads."""
    with path.open("rb") as file:
        header = file.read(100)
    owner = int.from_bytes(header[68:72])
    if not header.startswith(b"SQLite format 3\0") or owner != APPLICATION_ID:
        raise BadDatabase(
            "foreign", f"{path} is not a Dudo database; point DUDO_DB at another file"
        )
    _check_version(path, int.from_bytes(header[60:64]))


def _check_version(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise BadDatabase(
            "newer",
            f"the database {path} is from a newer version (format {version}; this one reads up to"
            f" {FORMAT_VERSION}): upgrade dudo-bot",
        )


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    """The database, created or migrated as needed, for this process alone."""
    doing = f"use the database {path}"
    with explained(doing):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            raise HostError(
                f"cannot {doing}: it is {'a directory' if path.is_dir() else 'not a file'}"
            )
        if path.exists() and path.stat().st_size:
            _check_ours(path)
    with only_user_of(path):
        with explained(doing):
            # It holds every secret die, so it is the owner's alone.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            _set_aside_stale_log(path)
            db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
        with closing(db):
            with explained(doing):
                until = time.monotonic() + CHECK_SECONDS
                check_sound(db.conn, path, lambda: time.monotonic() > until, "quick")
                _prepare(db, path)
            try:
                yield db
            except sqlite3.DatabaseError as error:
                raise HostError(f"cannot {doing}: {error}") from None


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A look at a database that may be in use, which changes no file and holds no bot up.

    Never in the bot's own process: closing the file after reading its header would drop the POSIX
    locks that SQLite holds on it.
    """
    path = path.resolve()
    _check_ours(path)
    # With no log of its own it is not in use, and SQLite would otherwise make or adopt one.
    logged = _in_wal_mode(path) and beside(path, "-wal").exists()
    uri = f"{_uri(path)}?mode=ro" + ("" if logged else "&immutable=1")
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        try:
            _check_version(path, connection.execute("PRAGMA user_version").fetchone()[0])
            yield connection
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _damaged(path) from None
            raise


def reading_own(path: Path) -> closing[sqlite3.Connection]:
    """A second connection to the database that this process has open."""
    return closing(sqlite3.connect(f"{_uri(path.resolve())}?mode=ro", uri=True))


def _uri(path: Path) -> str:
    # SQLite takes a Windows share as a path, not as the URI's host.
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _in_wal_mode(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\2"


def _set_aside_stale_log(path: Path) -> None:
    """A backup copied over a database leaves that one's WAL behind, which would ruin the copy."""
    log = beside(path, "-wal")
    if not _in_wal_mode(path) and log.exists() and log.stat().st_size:
        log.replace(beside(path, "-wal.replaced"))


def _damaged(path: Path) -> BadDatabase:
    return BadDatabase("damaged", f"the database {path} is damaged; run `dudo restore`")


def check_sound(
    connection: sqlite3.Connection,
    path: Path,
    give_up: Callable[[], bool] = lambda: False,
    depth: Literal["quick", "integrity"] = "integrity",
) -> None:
    """Look for damage, until the end or until `give_up`. A quick check leaves out the indexes."""
    connection.set_progress_handler(give_up, 1000)
    try:
        sound = connection.execute(f"PRAGMA {depth}_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        sound = True
    except sqlite3.DatabaseError:
        sound = False
    finally:
        connection.set_progress_handler(None, 0)
    if not sound:
        raise _damaged(path)


def _prepare(db: Database, path: Path) -> None:
    version = db.execute("PRAGMA user_version").fetchone()[0]
    _check_version(path, version)
    if not version:
        # Before WAL, so that the mark is in the file's own header from the first write.
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.enable_wal()
    for pragma in (
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
        f"wal_autocheckpoint = {CHECKPOINT_PAGES}",
    ):
        db.execute(f"PRAGMA {pragma}")
    migrations.apply(db)
