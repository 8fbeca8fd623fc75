"""The doctor's checks of this computer. They only read."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

from telegram_bot import envfile
from telegram_bot.config import SETTINGS, Config, given_settings
from telegram_bot.errors import BadDatabase, HostError, explained
from telegram_bot.files import free_bytes, nearest
from telegram_bot.hosting import backups
from telegram_bot.hosting.findings import Finding, advice, fault, ok
from telegram_bot.store.database import beside, check_sound, reading
from telegram_bot.store.migrations import FORMAT_VERSION

MB = 10**6
LEAST_BYTES = 20 * MB
STALE_BACKUP = timedelta(days=2)


def check_settings(config: Config) -> Iterator[Finding]:
    path, known = envfile.location(), [*SETTINGS, "DUDO_ENV_FILE"]
    if path.is_file() and sys.platform != "win32" and path.stat().st_mode & 0o077:
        yield advice("settings_exposed", path=path.absolute())
    given = given_settings(SETTINGS)
    for name in sorted(given.keys() - known):
        if close := get_close_matches(name.upper(), known, 1, 0.75):
            yield advice("setting_misspelt", name=name, meant=close[0])
    for name, value in envfile.read(path, SETTINGS).items():
        if name in SETTINGS and given.get(name) != envfile.unquoted(value):
            yield advice("setting_overridden", name=name, path=path.absolute())
    public = config.api_url == Config.api_url
    if config.webhook_url and public and urlsplit(config.webhook_url).scheme != "https":
        yield fault("webhook_not_https")


def check_database(config: Config) -> Iterator[Finding]:
    path = config.db.absolute()
    place = nearest(path.parent)
    needed = [place, *filter(os.path.exists, (path, beside(path, ".lock"), beside(path, "-wal")))]
    if os.path.isdir(path) or not os.path.isdir(place):
        yield fault("database_misplaced", path=path)
    elif closed := next((one for one in needed if not os.access(one, os.R_OK | os.W_OK)), None):
        yield fault("database_closed", path=closed)
    elif not path.exists() or not path.stat().st_size:
        yield _no_database(config, path)
    else:
        try:
            with explained(f"read {path}"), reading(path) as db:
                check_sound(db, path)
                older = db.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION
        except BadDatabase as error:
            yield fault(f"database_{error.fault}", path=path)
        except HostError as error:
            yield fault("database_unreadable", cause=str(error))
        else:
            yield ok("database", path=path, older=older)


def _no_database(config: Config, path: Path) -> Finding:
    with suppress(HostError):
        if backups.daily_backups(config):
            return fault("database_gone", path=path)
    return ok("database_to_come", path=path)


def check_disk(config: Config) -> Iterator[Finding]:
    free, place = free_bytes(config.db), nearest(config.db.parent)
    if free < LEAST_BYTES:
        yield fault("disk_full", path=place, mb=free // MB)
    else:
        yield ok("disk", mb=free // MB)


def check_backups(config: Config) -> Iterator[Finding]:
    folder = backups.folder(config).absolute()
    place = nearest(folder)
    if not config.backups:
        yield advice("backups_off")
    elif not os.path.isdir(place) or not os.access(place, os.R_OK | os.W_OK | os.X_OK):
        yield fault("backups_closed", path=folder)
    elif not backups.has_room(config):
        yield fault("backups_no_room", path=folder)
    elif not (made := backups.daily_backups(config)):
        yield ok("backups_to_come", path=folder)
    elif made[-1].day < (date.today() - STALE_BACKUP).isoformat():
        yield advice("backups_stale", day=made[-1].day, path=folder)
    else:
        yield ok("backups", count=len(made), day=made[-1].day, path=folder)
