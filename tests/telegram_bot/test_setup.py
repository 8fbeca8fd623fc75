"""`dudo setup`, at a terminal and with piped answers."""

import os
import socket

import pytest

from tests.hosts import dudo, terminal

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and file modes")
WRONG = "123456:" + "A" * 35


def set_up(tg, *answers, ending="\n", **env):
    text = "".join(answer + ending for answer in answers)
    return dudo(tg, "setup", answers=text, **{"TELEGRAM_BOT_TOKEN": None, **env})


@posix
def test_a_newcomer_gets_to_a_running_bot_and_the_token_is_never_shown(idle, tmp_path):
    with terminal(idle, "setup", TELEGRAM_BOT_TOKEN=None) as screen:
        screen.answer("Language", "1\r")
        screen.expect("/newbot")
        for attempt in ("", "hola", WRONG, f"to access the HTTP API: {idle.token} Keep it safe"):
            screen.answer("no se va a ver):", attempt + "\r")
        screen.expect(f"https://t.me/{idle.username}?startgroup=")
        screen.answer("[S/n]", "\r")
        screen.expect("is running")
        ana = idle.user("Ana")
        ana.say(ana.private, "/start")
        idle.wait_for(lambda: ana.private.from_bot)
        screen.answer("", "\x03")
        assert screen.process.wait(30) == 0
    assert idle.token.partition(":")[2] not in screen.text and WRONG not in screen.text
    assert (tmp_path / ".env").read_text() == f"TELEGRAM_BOT_TOKEN={idle.token}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("before", "ending", "heading"),
    [
        ([], "\n", "Where to play"),
        (["\ufeffEspañol"], "\r\n", "Dónde jugar"),
        (["klingon", "inglés", WRONG], "\r", "Where to play"),
    ],
)
def test_piped_answers(idle, before, ending, heading):
    code, output = set_up(idle, *before, f'"{idle.token}"', "y", "y", ending=ending)
    assert code == 0 and heading in output and not idle.calls("getUpdates")
    texts = idle.world.descriptions
    assert len(set(texts.values())) == 4
    assert "Llévame" in texts["description", ""] and "Add me" in texts["description", "en"]
    idle.bot.start(TELEGRAM_BOT_TOKEN=None)


def test_nothing_is_written_without_a_token_that_works(idle, tmp_path):
    code, output = set_up(idle, "", WRONG, LANG="es_CL.UTF-8")
    assert code == 1 and "no reconoce ese token" in output and WRONG not in output
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code, output = set_up(idle, idle.token, DUDO_API_URL=url)
    assert code == 1 and "Check DUDO_API_URL" in output
    assert not (tmp_path / ".env").exists()


@pytest.mark.parametrize("old", [WRONG, "not a token", '"never closed'])
def test_a_saved_token_is_replaced_only_on_a_yes(idle, tmp_path, old):
    dotenv, content = tmp_path / ".env", "# mine\nTELEGRAM_BOT_TOKEN={}\nDUDO_SEND_RATE=9\n"
    dotenv.write_text(content.format(old))
    for refusal in ([], [""], ["no"]):
        assert set_up(idle, "en", idle.token, *refusal)[0] == 1
        assert dotenv.read_text() == content.format(old) and not idle.world.descriptions
    assert set_up(idle, "en", idle.token, "what?", "Sí")[0] == 0
    assert dotenv.read_text() == content.format(idle.token)


def test_a_second_run_asks_for_no_token_and_keeps_the_hosts_own_description(idle):
    set_up(idle, idle.token)
    idle.world.descriptions["description", ""] = "El bot de <la> abuela"
    before = dict(idle.world.descriptions)
    code, output = set_up(idle)
    assert code == 0 and "already set up" in output and "El bot de <la> abuela" in output
    assert idle.world.descriptions == before
    set_up(idle, "en", "n", "y")
    assert "Llévame" in idle.world.descriptions["description", ""]


def test_a_refused_description_and_a_token_in_the_environment_are_told(idle, tmp_path):
    idle.fail("setMyDescription", 400)
    code, output = set_up(idle, idle.token, TELEGRAM_BOT_TOKEN=WRONG)
    assert code == 0 and "could not be set" in output and "wins over the file" in output
    assert idle.token in (tmp_path / ".env").read_text()
