"""Getting to the live table: its page, its buttons, who is let in, and its limits."""

import json
import re
import socket
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from telegram_bot.app import files, server
from telegram_bot.app.rooms import SOCKETS_A_PERSON
from telegram_bot.sandbox.standin.launch import init_data
from tests import live
from tests.harness import ROOT, Harness
from tests.live import Live, Socket, code_in, code_on, on_turn
from tests.table import follow, friends, seat
from tutor.text import LANGUAGES, data


@pytest.fixture(scope="module")
def tg(tmp_path_factory):
    with live.serving(tmp_path_factory.mktemp("door")) as harness:
        yield harness


def get(tg, path, **headers):
    try:
        return build_opener(ProxyHandler({})).open(Request(live.address(tg) + path, None, headers))
    except HTTPError as error:
        return error


def test_the_page_is_small_strict_and_its_own(tg):
    with get(tg, "/app") as page:
        policy, tag = page.headers["Content-Security-Policy"], page.headers["ETag"]
        assert b"<html" in page.read() and "Set-Cookie" not in page.headers
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert "https://web.telegram.org" in policy and "wss://cacho.example" in policy
    for path, status, headers in (
        ("/app", 304, {"If-None-Match": tag}),
        ("/app/../pyproject.toml", 404, {}),
        ("/app/protocol.d.ts", 404, {}),
        ("/app/ws", 400, {}),
    ):
        with get(tg, path, **headers) as response:
            assert response.status == status, path
    with get(tg, "/app/words/fr") as words:
        assert json.load(words)["lang"] == "es"
    assert sum(len(file.body) for file in files.everything().values()) < 150_000


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_word_of_the_page_is_in_every_language(lang):
    def shape(words):
        return {
            key: len(value) if isinstance(value, list) else sorted(re.findall(r"{\w+}", value))
            for key, value in words.items()
        }

    source = "".join(p.read_text("utf-8") for p in (ROOT / "telegram_bot/app/static").iterdir())
    used = re.findall(r'(?:word\(|list\(|data-word=|data-label=)"(\w+)"', source)
    assert shape(data(lang, "live")) == shape(data("es", "live"))
    assert len(used) > 50 and set(used) <= data(lang, "live").keys()


HELLOS = {
    "none": lambda tg, user: {"table": None},
    "empty": lambda tg, user: {"init": ""},
    "a list": lambda tg, user: [1],
    "no JSON": lambda tg, user: "hola",
    "another bot's": lambda tg, user: {"init": init_data("1:other", user)},
    "a day old": lambda tg, user: {"init": init_data(tg.token, user, at=time.time() - 86_500)},
    "altered": lambda tg, user: {"init": init_data(tg.token, user).replace("Zoe", "Eva")},
    "a second user": lambda tg, user: {"init": init_data(tg.token, user) + '&user={"id":5}'},
    "an odd hash": lambda tg, user: {"init": init_data(tg.token, user)[:-1] + "ñ"},
}


@pytest.mark.parametrize("hello", HELLOS)
def test_launch_data_that_is_not_good_closes_the_socket(tg, hello):
    visitor = Socket(tg, HELLOS[hello](tg, tg.user("Zoe").user))
    assert (visitor.closing(), visitor.messages) == (4401, [])


def test_launch_data_is_read_as_telegram_writes_it(tg):
    person = tg.user("Zoë & Co + 100% /=", "en-GB")
    visitor = Socket(tg, {"init": init_data(tg.token, person.user, at=time.time() - 80_000)})
    tg.wait_for(lambda: visitor.messages)
    assert visitor.messages == [{"home": [], "lang": "en"}]


def test_a_code_that_leads_nowhere_and_silence_close_the_socket(tg):
    silent, init = Socket(tg), init_data(tg.token, tg.user("Zoe").user)
    for code in ("1", "j" + "0" * 30, "' OR 1=1 --"):
        assert Socket(tg, {"init": init, "table": code}).closing() == 4404
    assert silent.closing() == 4408


def test_nonsense_is_refused_and_the_socket_stays(tg):
    table = seat(tg)
    player = Live(table.turn, code_in(table.room))
    step = player.table["step"]
    nonsense = [
        *("", "{", "[]", "[" * 4000, '{"x":' + "[" * 4000, '{"do":"ask","value":"\\ud800"}'),
        *({"step": "1", "move": "1x2"}, {"step": step, "move": 3}, {"step": 10**30, "move": "1x2"}),
        *({"step": step, "move": move} for move in ("", "3x7", "0x2", "99x2", "hola", "no")),
        *({"do": name} for name in ("", "fly", "ask", "check", "taunt", "play", "invite")),
        *({"do": "why", "value": value} for value in (-1, 10**9, True, ["x"], "hola")),
    ]
    for message in nonsense:
        (answer,) = player.exchange(message)
        assert answer["refused"], message
    assert not player.move("1x2")


def test_past_a_limit_the_socket_is_closed(tg):
    person = tg.user("Zoe")
    large, fast = Live(person), Live(person)
    large.send({"do": "ask", "value": "x" * server.MAX_MESSAGE})
    assert large.closing() == 1009
    with pytest.raises((ConnectionError, AssertionError)):
        for _ in range(50 * server.BURST):
            fast.send({"do": "ping"})
            assert not fast.closed
    assert fast.closing() == 4429
    many = [Live(person) for _ in range(SOCKETS_A_PERSON + 1)]
    assert many[0].closing() == 4409
    assert not any(one.exchange() for one in many[1:])


def test_a_reader_who_never_reads_is_dropped_and_delays_nobody(tg):
    table = seat(tg, people=friends(tg, 12))
    code, idler = code_in(table.room), table.people[0]
    hello = json.dumps({"init": init_data(tg.token, idler.user), "table": code}).encode()
    others = [Live(person, code) for person in table.people[1:]]
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        raw.connect(("127.0.0.1", tg.bot.env["DUDO_APP_LISTEN"]))
        raw.sendall(
            b"GET /app/ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert b" 101 " in raw.recv(1024)
        raw.sendall(b"\x81\xfe" + len(hello).to_bytes(2) + bytes(4) + hello)
        tg.wait_for(lambda: 0 in others[0].latest("here"))
        seats = [*others, Live(idler, code)]
        seats[-1].ask("look", False)
        for _ in range(3000):
            now = others[0].table
            if 0 not in others[0].latest("here"):
                break
            mine = seats[now["turn"] - 1].table
            bids = sorted(
                (m for m in mine["legal"] if m[-1] in "23456"),
                key=lambda move: tuple(map(int, move.split("x"))),
            )
            assert not seats[now["turn"] - 1].move((bids or mine["legal"])[0], mine["step"])
        else:
            pytest.fail("the reader was never dropped")


def test_each_kind_of_chat_gets_the_button_that_works_there(idle):
    tg = idle
    tg.bot.env |= live.settings()
    tg.bot.start()
    table = seat(tg, people=friends(tg, 2))
    person = table.turn
    assert code_on(table.board) is None
    follow(person, next(key["url"] for key in table.board.keyboard[-1] if "url" in key))
    assert person.private.last.keyboard[0][0]["web_app"]["url"].startswith(live.APP_URL)
    assert not on_turn([Live(person, code_in(person.private))]).move("1x2")
    tg.wait_for(lambda: tg.world.menu_button)
    tg.settle()
    tg.bot.restart(DUDO_APP_URL=None)
    tg.wait_for(lambda: not tg.world.menu_button)
    table.move("Dudo")
    assert not any("url" in key for row in table.board.keyboard for key in row)


def test_it_may_share_the_webhooks_address(tmp_path):
    env = live.settings()
    port = env["DUDO_APP_LISTEN"]
    env |= {"DUDO_WEBHOOK_LISTEN": port, "DUDO_WEBHOOK_URL": f"http://127.0.0.1:{port}/hook"}
    with Harness(tmp_path, env=env) as tg:
        tg.world.main_app = True
        tg.bot.start()
        table = seat(tg)
        player = Live(table.turn, code_in(table.room))
        assert not player.move("1x2")
        assert tg.bot.stop() == 0
        assert player.closing() == 1001
