"""Daily backups under any clock, and `dudo restore`."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from telegram_bot.config import Config
from telegram_bot.errors import HostError
from telegram_bot.hosting import backups, copies
from telegram_bot.hosting.backups import DAY, Schedule, daily_backups, keep_backing_up
from telegram_bot.store.database import open_database
from tests.databases import cut_short, foreign, newer, ours, overwritten, text_file
from tests.hosts import dudo
from tests.table import seat

TODAY = date(2030, 6, 15)
HOUR = 3600


@pytest.fixture
def config(tmp_path):
    return Config(db=tmp_path / "dudo.db")


@pytest.fixture
def db(config):
    with open_database(config.db) as opened:
        yield opened


def look(schedule, days=0, hours=0):
    return schedule.look(TODAY + timedelta(days), hours * HOUR, lambda: False)


def numbers(config):
    return [backup.number for backup in daily_backups(config)]


def marks(path):
    with closing(sqlite3.connect(path)) as copy:
        return dict(copy.execute("SELECT name, at FROM marks"))


def test_one_a_day_is_made_and_the_last_seven_are_kept(config, db):
    backups.folder(config).mkdir()
    mine = [backups.folder(config) / name for name in ("monday.db", "other-0001-2020-01-01.db")]
    for path in mine:
        path.touch()
    schedule = Schedule(config, 0)
    for hour in range(10 * 24):
        db["marks"].upsert({"name": "hour", "at": hour}, pk="name")
        look(schedule, hour // 24, hour)
    assert [marks(one.path)["hour"] for one in daily_backups(config)] == [*range(72, 240, 24)]
    assert all(path.exists() for path in mine)
    assert os.name != "posix" or daily_backups(config)[0].path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("leap", [-20_000, -3, 400])
def test_a_clock_that_is_set_and_set_again_costs_one_backup_at_most(config, db, leap):
    for day in range(-6, 1):
        look(Schedule(config, 0), day)
    for _ in range(20):
        look(Schedule(config, 0), leap)
        look(Schedule(config, 0), 0)
    assert numbers(config) == ([*range(1, 8)] if leap == -3 else [*range(2, 9)])


def test_backups_go_on_daily_whether_the_clock_races_or_stands_still(config, db):
    schedule = Schedule(config, 0)
    assert sum(bool(look(schedule, days=hour, hours=hour)) for hour in range(48)) == 4
    assert sum(bool(look(schedule, days=0, hours=hour)) for hour in range(48, 120)) == 3


def test_a_backup_that_fails_rotates_nothing_away(config, db, monkeypatch):
    config = replace(config, backups=1)
    good = look(Schedule(config, 0))
    with pytest.raises(HostError, match="stopping"):
        Schedule(config, 0).look(TODAY, DAY, lambda: True)
    with monkeypatch.context() as patch, pytest.raises(HostError, match="nearly full"):
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
        look(Schedule(config, 0), 1)
    db.conn.executescript(
        "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2); CREATE INDEX i ON t (a);"
        "PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'"
    )
    with pytest.raises(HostError, match="damaged"):
        look(Schedule(config, 0), 1)
    assert list(good.parent.iterdir()) == [good]


def test_what_a_killed_backup_left_is_cleared(config, db):
    draft = backups.folder(config) / ".dudo-x" / "copy"
    draft.parent.mkdir(parents=True)
    draft.touch()
    os.utime(draft, (0, 0))
    assert [look(Schedule(config, 0))] == list(backups.folder(config).iterdir())


def test_writes_during_a_backup_neither_wait_nor_restart_it(config, db, monkeypatch):
    monkeypatch.setattr(copies, "PAGES_A_STEP", 1)
    written = []

    def write():
        written.append(len(written))
        assert len(written) < 1000
        db["marks"].insert({"name": f"during {written[-1]}", "at": 0})

    copy = Schedule(config, 0).look(TODAY, 0, write)
    assert len(written) > 5 and marks(copy) == {"alive": 1}


def test_a_backup_leaves_the_bots_hold_on_its_database(config, db):
    """Without it, the next program to close the file would delete the log under the bot."""
    look(Schedule(config, 0))
    peek = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA user_version')"
    subprocess.run([sys.executable, "-c", peek + "; c.close()", config.db], check=True)
    assert Path(f"{config.db}-wal").exists()


def beside_the_loop(config, until):
    async def run():
        task = asyncio.create_task(keep_backing_up(config))
        async with asyncio.timeout(30):
            while not until():
                await asyncio.sleep(0.01)
        assert not task.done()
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(run())


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(backups, "FIRST_LOOK_SECONDS", 0)
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)


def test_the_task_outlives_a_failure_and_tries_again(config, db, hurried, caplog):
    obstacle = backups.folder(config)
    obstacle.touch()

    def made():
        if "no backup was made" in caplog.text and obstacle.is_file():
            obstacle.unlink()
        return numbers(config)

    beside_the_loop(config, made)
    assert numbers(config) == [1]


def test_the_task_makes_none_when_they_are_off(config, db, hurried):
    end = time.monotonic() + 0.3
    beside_the_loop(replace(config, backups=0), lambda: time.monotonic() > end)
    assert not backups.folder(config).exists()


def test_a_slow_backup_holds_up_neither_the_loop_nor_the_stop(config, db, hurried, monkeypatch):
    begun = threading.Event()

    def endless(_copy, _source, give_up):
        begun.set()
        while not give_up():
            time.sleep(0.01)

    monkeypatch.setattr(copies, "check_sound", endless)
    beside_the_loop(config, begun.is_set)
    assert not list(backups.folder(config).iterdir())


def test_one_command_restores_a_round_and_another_undoes_it(idle, config):
    tg = idle
    tg.bot.start(DUDO_BACKUPS="off")
    table = seat(tg)
    table.move(table.bids[0])
    cups, log = table.cups(), tg.bot.query("SELECT * FROM actions")
    look(Schedule(config, 0), 5)
    newest = look(Schedule(config, 0), 0)
    table.move("Dudo")
    later, later_log = table.board, tg.bot.query("SELECT * FROM actions")
    code, output = dudo(tg, "restore")
    assert code == 1 and "already running" in output
    tg.bot.kill()
    assert dudo(tg, "restore", "--list")[1].splitlines()[0] == str(newest)

    code, output = dudo(tg, "restore")
    [kept] = tg.bot.folder.glob("dudo-replaced-*.db")
    assert code == 0 and str(newest) in output and str(kept) in output
    assert tg.bot.query("SELECT * FROM actions") == log != later_log
    assert dudo(tg, "restore", kept)[0] == 0
    assert tg.bot.query("SELECT * FROM actions") == later_log
    assert dudo(tg, "restore", newest.name)[0] == 0
    assert len(list(tg.bot.folder.glob("dudo-replaced-*.db"))) == 3

    tg.bot.start()
    tg.wait_for(lambda: table.boards[-1].id > later.id)
    tg.settle()
    table.room.delete(later)
    assert table.cups() == cups
    table.finish()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (text_file, "not a Dudo backup"),
        (Path.touch, "not a Dudo backup"),
        (foreign, "not a Dudo backup"),
        (newer, "newer version"),
        (cut_short, "damaged"),
        (overwritten, "damaged"),
        (Path.mkdir, "no backup at"),
    ],
)
def test_a_bad_backup_changes_nothing(config, tmp_path, make, cause):
    content = ours(config.db)
    make(tmp_path / "bad.db")
    before = set(tmp_path.iterdir())
    with pytest.raises(HostError, match=cause):
        copies.restore(tmp_path / "bad.db", config.db)
    assert config.db.read_bytes() == content and set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("spoil", [text_file, overwritten])
def test_a_ruined_database_is_kept_byte_for_byte(config, tmp_path, spoil):
    ours(saved := tmp_path / "a #1 ¿copy?.db")
    spoil(config.db)
    ruined = config.db.read_bytes()
    assert copies.restore(saved, config.db).read_bytes() == ruined
    assert len(marks(config.db)) == 501


def test_restoring_on_a_new_computer_and_with_nothing_to_restore(idle, tmp_path):
    code, output = dudo(idle, "restore")
    assert code == 1 and "no daily backups" in output
    ours(saved := tmp_path / "saved.db")
    assert dudo(idle, "restore", saved, DUDO_DB=saved)[0] == 1
    assert dudo(idle, "restore", saved, DUDO_DB=tmp_path / "new" / "dudo.db")[0] == 0
    assert len(marks(tmp_path / "new" / "dudo.db")) == 501


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give files away")
def test_a_restore_under_sudo_leaves_every_file_to_the_service(tmp_path):
    ours(saved := tmp_path / "saved.db")
    (state := tmp_path / "state").mkdir()
    os.chown(state, 61000, 61000)
    for _ in range(2):
        copies.restore(saved, state / "dudo.db")
    assert [path.stat().st_uid for path in state.iterdir()] == [61000] * 3
