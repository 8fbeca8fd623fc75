"""The daily backups. They are numbered, so their order never depends on the host's clock."""

import asyncio
import logging
import os
import re
import shutil
import threading
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from telegram_bot.config import Config
from telegram_bot.errors import HostError, explained
from telegram_bot.files import free_bytes
from telegram_bot.hosting.copies import DRAFT_PREFIX, checked_copy
from telegram_bot.store.database import reading_own

DAY = 24 * 3600
FIRST_LOOK_SECONDS = 5
LOOK_SECONDS = 3600
# A backup is skipped if it would leave the bot less room than this.
SPARE_BYTES = 100 * 10**6

log = logging.getLogger(__name__)


class Backup(NamedTuple):
    number: int
    day: str
    path: Path


def folder(config: Config) -> Path:
    return config.backup_dir or config.db.parent / f"{config.db.stem}-backups"


def daily_backups(config: Config) -> list[Backup]:
    """Oldest first. A file that is not named as we name them is none of our business."""
    name = re.compile(rf"{re.escape(config.db.stem)}-([0-9]+)-([0-9]{{4}}(?:-[0-9]{{2}}){{2}})\.db")
    with explained(f"read {folder(config)}"):
        paths = list(folder(config).iterdir()) if folder(config).is_dir() else []
    return sorted(
        Backup(int(found[1]), found[2], path)
        for path in paths
        if (found := name.fullmatch(path.name))
    )


def has_room(config: Config) -> bool:
    size = config.db.stat().st_size if os.path.isfile(config.db) else 0
    return free_bytes(folder(config)) >= size + SPARE_BYTES


class Schedule:
    """One backup for each date, as far as the seconds that really passed bear the date out.

    A clock that leaps about makes at most two a day, and one that is set back still makes one.
    """

    def __init__(self, config: Config, running: float) -> None:
        self._config, self._last = config, running
        self._made_one = False

    def look(self, today: date, running: float, give_up: Callable[[], bool]) -> Path | None:
        """Make a backup if one is due. `running` is a time in seconds that nobody can set."""
        made, waited = daily_backups(self._config), running - self._last
        new_day = all(backup.day != today.isoformat() for backup in made)
        if waited < DAY and (not new_day or (self._made_one and waited < DAY / 2)):
            return None
        number = made[-1].number + 1 if made else 1
        path = folder(self._config) / f"{self._config.db.stem}-{number:04}-{today}.db"
        with explained(f"back up to {path.parent}"):
            _save(self._config, path, give_up)
            self._last, self._made_one = running, True
            for old in made[::-1][self._config.backups - 1 :]:
                old.path.unlink(missing_ok=True)
        return path


def _save(config: Config, path: Path, give_up: Callable[[], bool]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Left by a backup that was killed. One that was touched just now may be somebody else's.
    for draft in path.parent.glob(f"{DRAFT_PREFIX}*/copy"):
        if abs(time.time() - draft.stat().st_mtime) > LOOK_SECONDS / 2:
            shutil.rmtree(draft.parent, ignore_errors=True)
    if not has_room(config):
        raise HostError(f"the disk of {path.parent} is nearly full")
    with (
        reading_own(config.db) as live,
        checked_copy(live, config.db, path.parent, give_up) as draft,
    ):
        draft.rename(path)


async def keep_backing_up(config: Config) -> None:
    """Run beside the bot until cancelled: it neither returns nor raises, even with backups off."""
    if not config.backups:
        await asyncio.Event().wait()
    schedule, stopping = Schedule(config, time.monotonic()), threading.Event()
    await asyncio.sleep(FIRST_LOOK_SECONDS)
    try:
        while True:
            try:
                now = date.today(), time.monotonic()
                if path := await asyncio.to_thread(schedule.look, *now, stopping.is_set):
                    log.info("backed up to %s", path)
            except HostError as error:
                log.warning("no backup was made (%s); trying again in an hour", error)
            except Exception:
                log.exception("no backup was made; trying again in an hour")
            await asyncio.sleep(LOOK_SECONDS)
    finally:
        stopping.set()
