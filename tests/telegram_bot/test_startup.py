"""A host's mistakes: each gets one line that names the cause, and no file is harmed."""

import http.server
import os
import shutil
import socket
import threading

import pytest

from telegram_bot.config import SETTINGS, load_config
from telegram_bot.errors import HostError
from tests.databases import cut_short, foreign, newer, ours, overwritten, text_file
from tests.harness import free_port

BAD = {
    "TELEGRAM_BOT_TOKEN": ["no-colon", "12:with space", "12:a/b", "abc:def"],
    "DUDO_DB": ["~no-such-user-here/dudo.db", "two\nlines"],
    "DUDO_BACKUPS": ["weekly", "-1", "1001"],
    "DUDO_BACKUP_DIR": ["~no-such-user-here/backups"],
    "DUDO_API_URL": ["127.0.0.1", "ftp://127.0.0.1", "http://", "http://[::1", "http://a..b"],
    "DUDO_PACING": ["maybe", "1"],
    "DUDO_SEND_RATE": ["fast", "-3", "0", "2.5", "10001"],
    "DUDO_TURN_SECONDS": ["soon", "0", "-5", "nan", "inf", "1e99"],
    "DUDO_LOG_LEVEL": ["loud"],
    "DUDO_WEBHOOK_URL": ["hook", "https://127.0.0.1:99999/", "https://127.0.0.1/a b"],
    "DUDO_WEBHOOK_SECRET": ["with space", "x" * 257],
    "DUDO_WEBHOOK_LISTEN": ["http", "0", "127.0.0.1:"],
    "DUDO_MONITOR_LISTEN": ["70000", "a..b:80"],
    "DUDO_APP_URL": ["http://127.0.0.1/app", "https://127.0.0.1/", "https://127.0.0.1/app?a=b"],
    "DUDO_APP_LISTEN": ["70000", "127.0.0.1:"],
}


@pytest.fixture
def unset(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_bad_setting_is_named_and_not_quoted(idle, unset, monkeypatch, name):
    for value in BAD[name]:
        monkeypatch.setenv(name, value)
        with pytest.raises(HostError, match=f"^{name} must be "):
            load_config()
    line = idle.bot.complaint(**{name: BAD[name][0]})
    assert name in line and BAD[name][0] not in line
    assert not idle.bot.db.exists() and not idle.calls()


def test_a_missing_or_wrong_token(idle):
    assert "@BotFather" in idle.bot.complaint(TELEGRAM_BOT_TOKEN=None)
    line = idle.bot.complaint(TELEGRAM_BOT_TOKEN="123:not-this-one")
    assert "rejected TELEGRAM_BOT_TOKEN" in line and "not-this-one" not in line


def test_an_unreachable_server(idle):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = idle.bot.complaint(DUDO_API_URL=f"http://{address}")
    assert "cannot reach" in line and address in line


def test_a_few_server_errors_at_the_start_are_waited_out(idle):
    idle.fail("getMe", 502, times=4)
    idle.bot.start()
    assert idle.calls("getMe")[-1].status == 200


@pytest.mark.parametrize(
    ("status", "body"),
    [(200, b"<h1>It works</h1>"), (404, b"Not Found"), (200, b'{"ok": true, "result": [1]}')],
)
def test_a_server_that_is_not_a_bot_api(idle, status, body):
    class Site(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with http.server.HTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        line = idle.bot.complaint(DUDO_API_URL=f"http://127.0.0.1:{site.server_port}")
        site.shutdown()
    assert "not a Bot API server" in line


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (text_file, "not a Dudo database"),
        (foreign, "not a Dudo database"),
        (newer, "newer version"),
        (cut_short, "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_as_it_is(idle, make, cause):
    make(idle.bot.db)
    content = idle.bot.db.read_bytes()
    line = idle.bot.complaint()
    assert cause in line and str(idle.bot.db) in line
    assert idle.bot.db.read_bytes() == content


def test_a_database_path_that_cannot_be_a_file(idle, tmp_path):
    assert "a directory" in idle.bot.complaint(DUDO_DB=tmp_path)
    (tmp_path / "file").touch()
    assert "cannot use the database" in idle.bot.complaint(DUDO_DB=tmp_path / "file" / "dudo.db")


def test_an_unwritable_database(idle, tmp_path):
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root may write anywhere, and there is no setpriv to give that up")
        idle.bot.command[:0] = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    content = ours(idle.bot.db)
    idle.bot.db.chmod(0o400)
    assert "Permission denied" in idle.bot.complaint()
    assert idle.bot.db.read_bytes() == content
    (tmp_path / "closed").mkdir(0o500)
    assert "Permission denied" in idle.bot.complaint(DUDO_DB=tmp_path / "closed" / "dudo.db")


@pytest.mark.parametrize("name", ["DUDO_MONITOR_LISTEN", "DUDO_WEBHOOK_LISTEN"])
def test_a_busy_port(idle, name):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        url = f"http://127.0.0.1:{port}/"
        line = idle.bot.complaint(DUDO_WEBHOOK_URL=url, **{"DUDO_WEBHOOK_LISTEN": port, name: port})
    assert f"port {port}" in line and "in use" in line
    assert not idle.calls("setWebhook")


def test_a_webhook_that_the_server_refuses(idle):
    idle.fail("setWebhook", 400)
    port = free_port()
    hook = {"DUDO_WEBHOOK_URL": f"http://127.0.0.1:{port}/", "DUDO_WEBHOOK_LISTEN": port}
    assert "refused DUDO_WEBHOOK_URL" in idle.bot.complaint(**hook)


def test_a_dotenv_from_windows_starts_the_bot(idle, tmp_path):
    lines = f"\ufeffTELEGRAM_BOT_TOKEN={idle.token}\r\n\r\n# note\r\nDUDO_LOG_LEVEL=Debug\r\n"
    (tmp_path / ".env").write_bytes(lines.encode())
    idle.bot.start(TELEGRAM_BOT_TOKEN=None)
    ana = idle.user("Ana")
    ana.say(ana.private, "/start")
    assert ana.private.from_bot and " DEBUG " in idle.bot.output


def test_dotenv_encodings_and_precedence(unset, monkeypatch, tmp_path):
    dotenv = tmp_path / ".env"
    dotenv.write_bytes("DUDO_PACING=OFF\r\nDUDO_TURN_SECONDS='5'\r\n".encode("utf-16"))
    monkeypatch.setenv("DUDO_TURN_SECONDS", "7")
    assert (load_config().pacing, load_config().turn_seconds) == (False, 7)
    dotenv.write_bytes("DUDO_DB=añejo.db".encode("latin-1"))
    with pytest.raises(HostError, match="UTF-8"):
        load_config()
    dotenv.write_bytes(b"DUDO_DB=a\0b")
    with pytest.raises(HostError, match="DUDO_DB"):
        load_config()
