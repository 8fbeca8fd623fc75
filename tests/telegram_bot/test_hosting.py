"""The webhook, the health check and metrics, backups, and what the log may hold."""

import http.client
import json
import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import certifi
import pytest

from telegram_bot.net.api import trusted_certificates
from telegram_bot.net.web import MAX_BODY, SECRET_HEADER
from telegram_bot.sandbox.standin import Fault
from tests.harness import ROOT, free_port
from tests.table import seat

SECRET = "s3cret-of-the-webhook"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit or /proc")


def fetch(port, path, body=None, secret=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        headers = {} if secret is None else {SECRET_HEADER: secret}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def webhook(port):
    url = f"http://127.0.0.1:{port}/hook"
    return {"DUDO_WEBHOOK_URL": url, "DUDO_WEBHOOK_LISTEN": port, "DUDO_WEBHOOK_SECRET": SECRET}


def seen(tg, update):
    return bool(tg.bot.query("SELECT 1 FROM updates WHERE id = ?", update))


def backup(tg, target):
    command = [sys.executable, "-m", "telegram_bot", "backup", str(target)]
    env = os.environ | tg.bot.env
    return subprocess.run(command, env=env, cwd=tg.bot.folder, capture_output=True, text=True)


def test_a_game_goes_from_polling_to_a_webhook_through_a_kill_and_back(tg):
    table = seat(tg)
    hook = webhook(free_port()) | {"DUDO_WEBHOOK_SECRET": None}
    tg.bot.restart(**hook)
    assert len(tg.calls("setWebhook")[-1].params["secret_token"]) >= 32
    table.move(table.bids[0])
    tg.bot.kill()
    tap = table.turn.send_tap(table.board, "Dudo")
    tg.bot.restart(**hook)
    assert tap.answer.text == "" and len(table.reveals) == 1
    assert tg.bot.stop() == 0
    tap = table.turn.send_tap(table.board, table.bids[0])
    tg.bot.restart()
    assert tap.answer.text == ""
    table.finish()


def test_the_webhook_checks_the_secret_the_size_and_the_shape(idle):
    port = free_port()
    idle.bot.start(DUDO_LOG_LEVEL="debug", **webhook(port))
    update = json.dumps({"update_id": 77})
    for secret in (None, "", "wrong", SECRET + "x", SECRET.upper(), "ñ"):
        assert fetch(port, "/hook", update, secret)[0] == 403
    large = json.dumps({"update_id": 77, "padding": "x" * MAX_BODY}).encode()
    assert fetch(port, "/hook", large, SECRET)[0] == 413
    assert fetch(port, "/hook", iter([large]), SECRET)[0] == 413
    senseless = ("", "{", "[]", "7", "{}", '{"update_id": "77"}', "[" * 100_000, b"\xff\xfe{")
    for body in (*senseless, json.dumps({"update_id": 2**70})):
        assert fetch(port, "/hook", body, SECRET)[0] == 400, body[:20]
    assert not seen(idle, 77)
    assert fetch(port, "/hook", update, SECRET)[0] == 200 and seen(idle, 77)
    assert fetch(port, "/metrics")[0] != 200
    assert SECRET not in idle.bot.output and " ERROR " not in idle.bot.output


@needs_linux
def test_the_webhook_says_200_only_after_the_commit_and_health_follows_the_disk(idle):
    port, monitor = free_port(), free_port()
    idle.bot.start(DUDO_MONITOR_LISTEN=monitor, **webhook(port))
    update = json.dumps({"update_id": 77})
    with idle.bot.disk_full():
        assert fetch(port, "/hook", update, SECRET)[0] == 503 and not seen(idle, 77)
        status, body = fetch(monitor, "/health")
        assert status == 503 and "storage" in body
    assert fetch(port, "/hook", update, SECRET)[0] == 200
    idle.wait_for(lambda: fetch(monitor, "/health")[0] == 200)
    idle.bot.kill()
    assert seen(idle, 77)


def test_a_webhook_that_telegram_cannot_reach_shows_in_the_health_check(idle):
    monitor, ana = free_port(), idle.user("Ana")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hook = webhook(deaf.getsockname()[1]) | {"DUDO_WEBHOOK_LISTEN": free_port()}
        ana.say(ana.private, "/start")
        idle.bot.start(DUDO_MONITOR_LISTEN=monitor, **hook)
        idle.wait_for(lambda: "webhook" in fetch(monitor, "/health")[1])


def test_a_webhook_started_elsewhere_gives_way_to_the_running_bot(tg, tmp_path):
    table = seat(tg)
    (tmp_path / "elsewhere").mkdir()
    remote = tg.bot.twin(
        DUDO_DB=tmp_path / "other.db", TMPDIR=tmp_path / "elsewhere", DUDO_LOG_LEVEL="warning"
    )
    assert "already running with this token" in remote.complaint(**webhook(free_port()))
    assert not table.move(table.bids[0]).text


@needs_linux
def test_nothing_listens_unless_asked(tg):
    process = Path(f"/proc/{tg.bot.process.pid}")
    held = {os.path.realpath(fd).rpartition("/")[2] for fd in (process / "fd").iterdir()}
    rows = [row.split() for t in process.glob("net/tcp*") for row in t.read_text().splitlines()]
    states = [row[3] for row in rows if f"socket:[{row[9]}]" in held]
    assert states and "0A" not in states


def test_health_and_metrics(idle):
    tg, port = idle, free_port()
    tg.bot.start(DUDO_MONITOR_LISTEN=port)
    table = seat(tg)
    tg.redeliver()
    assert fetch(port, "/health") == (200, '{"ok": true}')
    lines = fetch(port, "/metrics")[1].splitlines()
    for expected in (
        "dudo_open_tables 1.0",
        "dudo_outbox_rows 0.0",
        'dudo_updates_total{result="applied"} 3.0',
        'dudo_updates_total{result="repeated"} 1.0',
        'dudo_deliveries_total{job="answer",result="sent"} 2.0',
    ):
        assert expected in lines
    tg.standin.fault = lambda method, _: Fault(502) if method == "getUpdates" else None
    tg.do(tg.world.updates.interrupt)
    tg.wait_for(lambda: fetch(port, "/health")[0] == 503)
    tg.standin.fault = None
    table.move(table.bids[0])
    assert fetch(port, "/health")[0] == 200


def test_a_live_backup_copied_over_a_crashed_database_resumes_the_round(tg, tmp_path):
    table, copy = seat(tg), tmp_path / "copy.db"
    table.move(table.bids[0])
    cups, text = table.cups(), table.board.text
    assert backup(tg, copy).returncode == 0
    assert os.name != "posix" or copy.stat().st_mode & 0o077 == 0
    table.move("Dudo")
    later = table.board
    tg.bot.kill()
    assert Path(f"{tg.bot.db}-wal").stat().st_size
    shutil.copyfile(copy, tg.bot.db)
    tg.bot.start()
    tg.wait_for(lambda: table.boards[-1].id > later.id)
    tg.settle()
    assert table.boards[-1].text == text
    assert table.people[0].tap(later, later.buttons[0]).text
    table.room.delete(later)
    assert table.cups() == cups
    table.finish()
    assert tg.bot.query("PRAGMA integrity_check") == [("ok",)]


def test_backup_refuses_in_one_line_and_harms_nothing(idle, tmp_path):
    def refusal(target):
        done = backup(idle, target)
        assert done.returncode == 1 and len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    assert "no database" in refusal(tmp_path / "copy.db")
    assert not idle.bot.db.exists()
    idle.bot.start()
    (tmp_path / "taken").write_text("mine")
    assert "already exists" in refusal(tmp_path / "taken")
    assert "already exists" in refusal(idle.bot.db)
    assert "No such file" in refusal(tmp_path / "missing" / "copy.db")
    assert (tmp_path / "taken").read_text() == "mine"


def test_the_debug_log_holds_no_token_and_no_die_whatever_fails(tg):
    table = seat(tg, begin=False)
    for person in table.people:
        person.say(person.private, "/start")
    for kind in (400, 429, 502, "drop"):
        tg.fail("sendMessage", kind, chat=table.people[0].private)
    table.people[0].tap(table.room, "Empezar")
    tg.fail("answerCallbackQuery", 502)
    cups = table.cups()
    tg.bot.stop()
    log = tg.bot.output
    assert " DEBUG " in log and "dropped" in log
    assert tg.token.partition(":")[2] not in log and "\u20e3" not in log
    for cup in cups.values():
        assert not any(gap.join(map(str, cup)) in log for gap in (",", ", ", " "))


def test_an_exceptions_message_never_reaches_the_log():
    script = """
import asyncio, logging
from telegram_bot.logs import start_logging
start_logging("DEBUG", "12:top-secret")
dice = str([6] * 5)
async def fail():
    raise ValueError(dice)
async def main():
    asyncio.create_task(fail())
    await asyncio.sleep(0.01)
asyncio.run(main())
logging.getLogger("aiohttp").error("GET /bot%s/getMe", "12:top-secret")
raise KeyError(dice)
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert "ValueError" in log.stderr and "KeyError" in log.stderr and "<token>" in log.stderr
    assert "6, 6" not in log.stderr and "top-secret" not in log.stderr


@pytest.mark.parametrize("newcomer", ["polls", "has a webhook"])
def test_a_newcomer_gives_way_to_a_running_webhook(idle, tmp_path, newcomer):
    dials, port = idle.bot.steer(), free_port()
    idle.bot.start(**webhook(port))
    table = seat(idle)
    dials.hurry(60)
    (tmp_path / "elsewhere").mkdir()
    remote = idle.bot.twin(DUDO_DB=tmp_path / "other.db", TMPDIR=tmp_path / "elsewhere")
    remote.start(**({} if newcomer == "polls" else webhook(free_port())))
    dials.hurry(15)
    assert remote.wait() == 1 and "already running with this token" in remote.output
    assert idle.calls("setWebhook")[-1].params["url"] == webhook(port)["DUDO_WEBHOOK_URL"]
    assert not table.move(table.bids[0]).text


@pytest.mark.parametrize("loss", ["deleted", "replaced"])
def test_health_misses_a_database_that_is_gone(idle, tmp_path, loss):
    port = free_port()
    idle.bot.start(DUDO_MONITOR_LISTEN=port)
    assert fetch(port, "/health")[0] == 200
    idle.bot.db.rename(tmp_path / "moved.db") if loss == "replaced" else idle.bot.db.unlink()
    if loss == "replaced":
        shutil.copyfile(tmp_path / "moved.db", idle.bot.db)
    status, body = fetch(port, "/health")
    assert status == 503 and "deleted or replaced" in json.loads(body)["storage"]


def test_a_running_bot_backs_up_daily_and_its_backup_resumes_the_round(idle):
    dials = idle.bot.steer()
    idle.bot.start()
    table, folder = seat(idle), idle.bot.folder / "dudo-backups"
    dials.hurry(5)
    idle.wait_for(lambda: list(folder.glob("dudo-0001-*.db")))
    table.move(table.bids[0])
    cups, text = table.cups(), table.board.text
    dials.hurry(24 * 3600)
    idle.wait_for(lambda: list(folder.glob("dudo-0002-*.db")))
    table.move("Dudo")
    later = table.board
    assert idle.bot.stop() == 0
    restore = [sys.executable, "-m", "telegram_bot", "restore"]
    subprocess.run(restore, env=os.environ | idle.bot.env, cwd=idle.bot.folder, check=True)
    idle.bot.start()
    idle.wait_for(lambda: table.boards[-1].id > later.id)
    table.room.delete(later)
    idle.settle()
    assert table.board.text == text and table.cups() == cups


def test_start_id_tells_a_person_their_number_and_only_in_private(tg):
    ana = tg.user("Ana")
    group = tg.group(ana)
    for room in (ana.private, group):
        ana.command(room, "/start id")
    assert str(ana.id) in ana.private.last.text and "dudo doctor" in ana.private.last.text
    assert str(ana.id) not in group.last.text


@pytest.mark.parametrize("crash", [False, True])
def test_someone_forgotten_during_a_backup_leaves_the_files_once_it_is_over(tg, crash):
    gone, other = tg.user("Zenobia"), tg.user("Beto")
    seat(tg, people=[gone, other]).overbid()

    def traces():
        # In another process: closing a file here would drop this one's locks on it.
        files = list(map(str, tg.bot.folder.glob("dudo.db*")))
        return subprocess.run(["grep", "-l", "Zenobia", *files], capture_output=True).stdout

    with closing(sqlite3.connect(f"{tg.bot.db.as_uri()}?mode=ro", uri=True)) as backing_up:
        backing_up.execute("BEGIN")
        backing_up.execute("SELECT count(*) FROM tables").fetchall()
        gone.say(gone.private, "/olvidarme")
        gone.tap(gone.private.last, data=f"f:{gone.id}:1")
        other.say(other.private, "/start")
        assert other.private.from_bot and traces()
        if crash:
            tg.bot.kill()
    if crash:
        tg.bot.start()
    tg.wait_for(lambda: not traces(), timeout=15)


def test_both_the_systems_certificates_and_certifis_are_trusted(tmp_path, monkeypatch):
    first, *_ = bundle = re.findall(
        "-----BEGIN.*?END CERTIFICATE-----", Path(certifi.where()).read_text(), re.DOTALL
    )
    (tmp_path / "system.pem").write_text(first)
    (tmp_path / "certifi.pem").write_text(bundle[1])
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "certifi.pem"))
    trusted = trusted_certificates().get_ca_certs(binary_form=True)
    assert set(trusted) == set(map(ssl.PEM_cert_to_DER_cert, bundle[:2]))
