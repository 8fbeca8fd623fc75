"""Copying the database, and putting a copy back."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from telegram_bot.errors import BadDatabase, HostError, explained
from telegram_bot.files import give_like
from telegram_bot.store.database import beside, check_sound, only_user_of, reading

DRAFT_PREFIX = ".dudo-"
PAGES_A_STEP = 1024

_UNFIT = {
    "foreign": "is not a Dudo backup",
    "newer": "is from a newer version of dudo-bot",
    "damaged": "is damaged",
}


@contextmanager
def checked_copy(
    live: sqlite3.Connection,
    source: Path,
    folder: Path,
    give_up: Callable[[], bool] = lambda: False,
) -> Iterator[Path]:
    """A sound copy of one moment of `source`, inside `folder`, and deleted unless it is moved."""

    def go_on(*_: int) -> None:
        if give_up():
            raise InterruptedError("the bot is stopping")

    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT_PREFIX) as drafts:
        draft = Path(drafts) / "copy"
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as copy:
            # Outside a transaction, each of the bot's writes would start the copy again.
            live.execute("BEGIN")
            live.execute("SELECT count(*) FROM sqlite_master").fetchall()
            live.backup(copy, pages=PAGES_A_STEP, progress=go_on)
            live.rollback()
            copy.execute("PRAGMA journal_mode = DELETE")
            check_sound(copy, source, give_up)
            go_on()
            # The chats will have moved on by the time it is restored: that is a long downtime.
            with copy:
                copy.execute("INSERT OR REPLACE INTO marks VALUES ('alive', 1)")
        yield draft


def back_up(source: Path, target: Path) -> None:
    """Write a consistent copy of `source`, which may be in use, to the new file `target`."""
    with explained(f"back up {source} to {target}"):
        if not source.is_file():
            raise HostError(
                f"there is no database at {source}; run this in the folder that holds the bot's"
                " .env, or set DUDO_DB"
            )
        if target.exists():
            raise HostError(f"{target} already exists; name a new file")
        with reading(source) as live, checked_copy(live, source, target.parent) as draft:
            draft.rename(target)


def restore(backup: Path, db: Path) -> Path | None:
    """Put a backup in the database's place, and return where the replaced file is kept."""
    with explained(f"restore {backup}"):
        db = db.resolve()
        if not backup.is_file():
            raise HostError(f"there is no backup at {backup}; see `dudo restore --list`")
        if db.exists() and (not db.is_file() or db.samefile(backup)):
            raise HostError(f"cannot restore {backup} over {db}; check DUDO_DB")
        db.parent.mkdir(parents=True, exist_ok=True)
        try:
            with (
                only_user_of(db),
                reading(backup) as saved,
                checked_copy(saved, backup, db.parent) as draft,
            ):
                give_like(db if db.exists() else db.parent, draft, beside(db, ".lock"))
                kept = _keep(db) if db.exists() else None
                # Should the power fail right after this, the next start sets the old log aside.
                draft.replace(db)
                if not kept and beside(db, "-wal").exists():
                    beside(db, "-wal").replace(beside(db, "-wal.replaced"))
                for ending in ("-wal", "-shm"):
                    beside(db, ending).unlink(missing_ok=True)
        except BadDatabase as error:
            raise HostError(
                f"{backup} {_UNFIT[error.fault]}, so nothing was changed; see `dudo restore --list`"
            ) from None
    return kept


def _keep(db: Path) -> Path:
    """Copy it byte for byte, since it may be damaged, with the log that has its last moves."""
    stem = f"{db.stem}-replaced-{datetime.now():%Y-%m-%d}"
    kept = next(path for n in count(1) if not (path := db.with_name(f"{stem}-{n}.db")).exists())
    copies = {beside(db, ending): beside(kept, ending) for ending in ("", "-wal")}
    try:
        for source in filter(Path.exists, copies):
            copies[source].touch(0o600)
            with source.open("rb") as old, copies[source].open("wb") as new:
                shutil.copyfileobj(old, new)
                new.flush()
                os.fsync(new.fileno())
    except OSError:
        for copy in copies.values():
            copy.unlink(missing_ok=True)
        raise
    give_like(db, *copies.values())
    return kept
