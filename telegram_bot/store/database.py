"""Opening and copying the database file, without harming one that is not ours to open."""

import math
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from telegram_bot.errors import HostError
from telegram_bot.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrations

BUSY_SECONDS = 0.25
# A start looks for damage for this long, so that a large database does not slow it.
CHECK_SECONDS = 0.15


@contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HostError(f"cannot {doing}: {error.strerror or error}") from None
    except sqlite3.Error as error:
        raise HostError(f"cannot {doing}: {error}") from None


@contextmanager
def only_process(lock: Path, what: str) -> Iterator[None]:
    """Hold a lock that the operating system frees however the process ends."""
    held = FileLock(lock, blocking=False)
    with _explained(f"lock {what}"):
        try:
            held.acquire()
        except Timeout:
            raise HostError(f"another dudo is already running with {what}") from None
    try:
        yield
    finally:
        held.release()


def _check_ours(path: Path) -> None:
    """Read the header as bytes, since SQLite would touch even a file that it only reads."""
    with path.open("rb") as file:
        header = file.read(100)
    owner = int.from_bytes(header[68:72])
    if not header.startswith(b"SQLite format 3\0") or owner != APPLICATION_ID:
        raise HostError(f"{path} is not a Dudo database; point DUDO_DB at another file")
    _check_version(path, int.from_bytes(header[60:64]))


def _check_version(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise HostError(
            f"the database {path} is from a newer version (format {version}; this one reads up to"
            f" {FORMAT_VERSION}): upgrade dudo-bot"
        )


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    """The database, created or migrated as needed, for this process alone."""
    doing = f"use the database {path}"
    with _explained(doing):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            raise HostError(
                f"cannot {doing}: it is {'a directory' if path.is_dir() else 'not a file'}"
            )
        if path.exists() and path.stat().st_size:
            _check_ours(path)
    with only_process(path.with_name(path.name + ".lock"), f"the database {path}"):
        with _explained(doing):
            # It holds every secret die, so it is the owner's alone.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            _set_aside_stale_log(path)
            db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
        with closing(db):
            with _explained(doing):
                _check_sound(db.conn, path, CHECK_SECONDS)
                _prepare(db, path)
            try:
                yield db
            except sqlite3.DatabaseError as error:
                raise HostError(f"cannot {doing}: {error}") from None


def _set_aside_stale_log(path: Path) -> None:
    """A backup copied over a database leaves that one's WAL behind, which would ruin the copy."""
    with path.open("rb") as file:
        in_wal_mode = file.read(19)[18:] == b"\2"
    log = path.with_name(path.name + "-wal")
    if not in_wal_mode and log.exists() and log.stat().st_size:
        log.replace(path.with_name(path.name + "-wal.replaced"))


def _check_sound(connection: sqlite3.Connection, path: Path, seconds: float = math.inf) -> None:
    until = time.monotonic() + seconds
    connection.set_progress_handler(lambda: time.monotonic() > until, 1000)
    try:
        sound = connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        sound = True
    except sqlite3.DatabaseError:
        sound = False
    finally:
        connection.set_progress_handler(None, 0)
    if not sound:
        raise HostError(f"the database {path} is damaged; restore a backup")


def _prepare(db: Database, path: Path) -> None:
    version = db.execute("PRAGMA user_version").fetchone()[0]
    _check_version(path, version)
    if not version:
        # Before WAL, so that the mark is in the file's own header from the first write.
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.enable_wal()
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    migrations.apply(db)


def back_up(source: Path, target: Path) -> None:
    """Write a consistent copy of `source`, which may be in use, to the new file `target`."""
    with _explained(f"back up {source} to {target}"):
        if not source.is_file():
            raise HostError(f"there is no database at {source}; is DUDO_DB set?")
        _check_ours(source)
        if target.exists():
            raise HostError(f"{target} already exists; name a new file")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".dudo-") as folder:
            draft = Path(folder) / "copy"
            draft.touch(0o600)
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                _check_sound(copy, source)
                # The chats will have moved on by the time it is restored: that is a long downtime.
                with copy:
                    copy.execute("INSERT OR REPLACE INTO marks VALUES ('alive', 1)")
            draft.rename(target)
