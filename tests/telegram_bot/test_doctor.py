"""`dudo doctor`: what it finds, and that it disturbs nothing."""

import asyncio
import os
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from jinja2 import Environment, nodes

from telegram_bot.config import SETTINGS, Config
from telegram_bot.hosting import check_machine, check_telegram
from telegram_bot.hosting.doctor import Doctor
from telegram_bot.sandbox.standin import Fault
from telegram_bot.store.migrations import FORMAT_VERSION
from tests.databases import cut_short, foreign, newer, ours, overwritten, text_file
from tests.harness import ROOT, free_port
from tests.hosts import dudo, terminal
from tests.table import seat
from tutor.text import LANGUAGES, say


@pytest.fixture
def examine(idle, monkeypatch, capsys):
    """The doctor in this process: whether all is well, and what it said."""
    monkeypatch.chdir(idle.bot.folder)

    def run(to=None, lang="en", **env):
        for name in SETTINGS:
            monkeypatch.delenv(name, raising=False)
        for name, value in (idle.bot.env | env).items():
            monkeypatch.setenv(name, str(value))
        well = asyncio.run(Doctor(lang).examine(bool(to), to))
        output = capsys.readouterr().out
        assert idle.token.partition(":")[2] not in output
        return well, output

    return run


@pytest.fixture
def ana(idle):
    person = idle.user("Ana")
    person.say(person.private, "/start")
    return person


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_running_game_is_not_disturbed(tg):
    table = seat(tg)
    calls, connections = len(tg.calls()), tg.standin.delivery.connections
    code, output = dudo(tg, "doctor")
    assert code == 0 and f"@{tg.username}" in output and "database is sound" in output
    assert {call.method for call in tg.calls()[calls:]} <= {"getMe", "getWebhookInfo", "getUpdates"}
    assert tg.standin.delivery.connections <= connections + 1
    assert all(call.status == 200 for call in tg.calls("getUpdates"))
    table.finish()


def test_no_file_is_made_or_migrated(idle, examine, tmp_path):
    assert examine(DUDO_DB=tmp_path / "new" / "dudo.db")[0] and not list(tmp_path.iterdir())
    ours(idle.bot.db)
    with closing(sqlite3.connect(idle.bot.db)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION - 1}")
    before = files(tmp_path)
    well, output = examine()
    assert well and "will update its format" in output and files(tmp_path) == before
    assert {call.method for call in idle.calls()} == {"getMe", "getWebhookInfo"}


def test_advice_is_no_failure(idle, examine, tmp_path):
    idle.world.inline = idle.world.privacy = False
    (tmp_path / ".env").write_text("DUDO_PACNG=off\nDUDO_TURN_SECONDS=5\n")
    (tmp_path / ".env").chmod(0o644)
    well, output = examine(DUDO_BACKUPS="off")
    assert well
    for words in ("/setinline", "/setprivacy", "mean DUDO_PACING", "SECONDS in", "backups are off"):
        assert words in output
    assert os.name != "posix" or "chmod 600" in output


@pytest.mark.parametrize(
    ("env", "remedy"),
    [
        ({"TELEGRAM_BOT_TOKEN": ""}, "dudo setup"),
        ({"TELEGRAM_BOT_TOKEN": "123:wrong"}, "/token"),
        ({"TELEGRAM_BOT_TOKEN": "wrong"}, "dudo setup"),
        ({"DUDO_PACING": "maybe"}, "DUDO_PACING"),
        ({"DUDO_DB": "."}, "DUDO_DB"),
        ({"DUDO_BACKUP_DIR": __file__}, "DUDO_BACKUP_DIR"),
        ({"DUDO_APP_URL": "http://127.0.0.1/app"}, "/app"),
        ({"DUDO_APP_URL": "https://127.0.0.1/"}, "/app"),
        ({"DUDO_APP_LISTEN": "http"}, "DUDO_APP_LISTEN"),
    ],
)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_bad_setting_comes_with_its_remedy(examine, env, remedy, lang):
    well, output = examine(lang=lang, **env)
    mark = say(lang, "hosting_doctor.label", level="fault")
    assert not well and output.count(mark) == 1 and remedy in output.partition(mark)[2]


def test_a_server_that_is_not_there_does_not_hide_the_other_faults(idle):
    text_file(idle.bot.db)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, output = dudo(
            idle, "doctor", DUDO_API_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert code == 1 and "Check DUDO_API_URL" in output and "2 things to mend" in output


def test_the_mini_apps_address_is_not_contacted(examine):
    with socket.create_server(("127.0.0.1", 0)) as app:
        well, output = examine(DUDO_APP_URL=f"https://127.0.0.1:{app.getsockname()[1]}/app")
        app.setblocking(False)
        with pytest.raises(BlockingIOError):
            app.accept()
    assert well and "not contacted" in output and "Configure Mini App" in output


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (text_file, "not a Dudo database"),
        (foreign, "not a Dudo database"),
        (newer, "newer version"),
        (cut_short, "is damaged"),
        (overwritten, "is damaged"),
    ],
)
def test_a_database_that_cannot_be_used(idle, examine, tmp_path, make, cause):
    make(idle.bot.db)
    before = files(tmp_path)
    well, output = examine()
    assert not well and cause in output and files(tmp_path) == before


def test_a_database_that_is_gone_and_backups_that_are_old(examine, tmp_path):
    (tmp_path / "dudo-backups").mkdir()
    (tmp_path / "dudo-backups" / "dudo-0001-2001-02-03.db").touch()
    well, output = examine()
    assert not well and "dudo restore" in output and "is from 2001-02-03" in output


def test_a_full_disk(examine, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    well, output = examine()
    assert not well and "only 3 MB free" in output and "no room for a backup" in output


@pytest.mark.parametrize(
    ("ahead", "words"), [(30, "agrees"), (600, "10 min fast"), (-3 * 86400 - 99, "3 days slow")]
)
def test_the_clock(examine, monkeypatch, ahead, words):
    monkeypatch.setattr(check_telegram, "time", SimpleNamespace(time=lambda: time.time() + ahead))
    well, output = examine()
    assert well == (words == "agrees") and words in output


def test_webhooks(idle, examine):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/{idle.token}"
        assert examine(DUDO_WEBHOOK_URL=url)[0]
        idle.run(idle.standin.delivery.set_webhook({"url": url}))
        well, output = examine()
        assert not well and "webhook that is not in these settings" in output
        well, output = examine(DUDO_WEBHOOK_URL=url)
        assert well and "webhook is set" in output
        ana = idle.user("Ana")
        ana.say(ana.private, "/start")
        idle.wait_for(lambda: "cannot deliver" in examine(DUDO_WEBHOOK_URL=url)[1])
    assert not idle.calls("deleteWebhook", "setWebhook")


def test_only_a_server_of_ones_own_takes_a_plain_http_webhook(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    config = Config(webhook_url=f"http://127.0.0.1:{free_port()}/")
    own = replace(config, api_url="http://127.0.0.1")
    for settings, found in ((config, True), (own, False)):
        keys = [finding.key for finding in check_machine.check_settings(settings)]
        assert ("webhook_not_https" in keys) == found


@pytest.mark.parametrize("lang", LANGUAGES)
def test_one_of_each_kind_of_message_is_sent(idle, examine, ana, lang):
    idle.fail("sendPhoto", 429)
    assert examine(ana.id, lang, DUDO_APP_URL="https://127.0.0.1/app")[0]
    messages = ana.private.from_bot
    sent = [idle.do(idle.world.as_json, message) for message in messages]
    entities = {entity.type for message in sent for entity in message.get("entities", [])}
    assert entities >= {"bold", "italic", "code", "expandable_blockquote", "date_time"}
    assert "text_mention" in entities
    buttons = [message.button(label) for message in messages for label in message.buttons]
    assert {key for button in buttons for key in button} == {
        *("text", "callback_data", "url", "switch_inline_query", "style", "web_app")
    }
    assert any(message.silent for message in messages)
    assert any("reply_to_message" in message for message in sent)
    assert any({"photo", "caption", "reply_markup"} <= message.keys() for message in sent)
    for method in ("editMessageText", "editMessageReplyMarkup", "deleteMessage"):
        assert [call.status for call in idle.calls(method)] == [200]


def test_what_telegram_refuses_is_named_and_the_rest_goes_on(idle, examine, ana):
    idle.standin.fault = lambda _, params: Fault(400) if "tg-time" in str(params) else None
    idle.fail("deleteMessage", 502)
    well, output = examine(ana.id)
    assert not well and output.count("Accepted") == 11
    assert "Refused: a time in" in output and "Not confirmed: a deletion" in output


def test_a_host_who_never_started_the_bot_is_told_once(idle, examine):
    for user in (idle.user("Beto").id, 42):
        well, output = examine(user)
        assert not well and output.count("tap Start") == 1 and "1 thing to mend" in output


def test_the_host_is_asked_for_their_number_while_the_bot_runs(tg, ana):
    code, output = dudo(tg, "doctor", "--send")
    assert code == 1 and f"t.me/{tg.username}?start=id" in output and not tg.calls("sendPhoto")
    code, output = dudo(tg, "doctor", "--send", answers=f"+56 9 1234\n{ana.id}\n")
    assert code == 0 and "only the digits" in output
    assert ana.tap(ana.private, "Red").text


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_ctrl_c_ends_a_question_at_once(idle):
    with terminal(idle, "doctor", "--send") as screen:
        screen.expect("Your number:")
        time.sleep(0.2)
        screen.answer("", "\x03")
        assert screen.process.wait(10) == 1


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("page", ["hosting", "hosting_doctor", "hosting_setup"])
def test_every_sentence_can_be_said(lang, page):
    source = (ROOT / "templates" / lang / f"{page}.j2").read_text("utf-8")
    for macro in Environment().parse(source).find_all(nodes.Macro):
        for number in (0, 1, 5000) if not macro.name.startswith("_") else ():
            named = {"kind": "edit", "level": "ok"}
            values = {argument.name: named.get(argument.name, number) for argument in macro.args}
            assert say(lang, f"{page}.{macro.name}", **values)


def test_spanish_and_an_accented_path_under_an_ascii_locale(idle, tmp_path):
    ours(tmp_path / "año.db")
    (tmp_path / ".env").write_text("DUDO_DB=año.db", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    code, output = dudo(idle, "doctor", "--lang", "es", DUDO_DB=None, **ascii_only)
    assert code == 0 and "está sana" in output
