"""Seats at the live table, as a program would take them: through the socket alone."""

import asyncio
import json
import random
import re
import socket
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

import aiohttp

from telegram_bot.sandbox.standin.launch import init_data
from tests.harness import Harness

APP_URL = "https://cacho.example/app"


def steady_port():
    """A free one that the system will not lend to an outgoing connection while the bot is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def settings():
    return {"DUDO_APP_URL": APP_URL, "DUDO_APP_LISTEN": steady_port()}


@contextmanager
def serving(folder, **options):
    """A running bot with its live table, which must get through the test without a fault."""
    env = settings() | {"DUDO_LOG_LEVEL": "debug"} | options.pop("env", {})
    with Harness(folder, env=env, **options) as tg:
        tg.world.main_app = True
        tg.bot.start()
        yield tg
        assert " ERROR " not in tg.bot.output, tg.bot.output
        assert "hash=" not in tg.bot.output and "auth_date" not in tg.bot.output


def address(tg):
    return f"http://127.0.0.1:{tg.bot.env['DUDO_APP_LISTEN']}"


def fragment(tg, person, code=None, **theme):
    """What follows `/app` when Telegram opens the page."""
    launch = {"tgWebAppData": init_data(tg.token, person.user, code), "tgWebAppVersion": "9.0"}
    return "#" + urlencode(launch | {"tgWebAppThemeParams": json.dumps(theme)})


def code_on(message):
    """The table's code, from its button; or None."""
    for key in (key for row in message.keyboard for key in row):
        link = key.get("url") or key.get("web_app", {}).get("url", "")
        if found := re.search(r"startapp=(\w+)", link):
            return found[1]
    return None


def code_in(room):
    return next(filter(None, map(code_on, reversed(room.from_bot))))


class Socket:
    """It reads on the stand-in's loop, and keeps every message."""

    def __init__(self, tg, hello=None):
        self.tg, self.messages, self.closed = tg, [], None
        tg.run(self._open())
        if hello is not None:
            self.send(hello)

    async def _open(self):
        session = aiohttp.ClientSession()
        self._socket = await session.ws_connect(f"{address(self.tg)}/app/ws")
        self._reader = asyncio.create_task(self._read(session))

    async def _read(self, session):
        async with session:
            async for message in self._socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self.messages.append(message.json())
        self.closed = self._socket.close_code

    def send(self, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self.tg.run(self._socket.send_str(text))

    def close(self):
        self.tg.run(self._socket.close())

    def closing(self):
        return self.tg.wait_for(lambda: self.closed, what="the socket to close")

    def exchange(self, *messages):
        """Send, and return all that comes before the answer to a ping sent after."""
        start = len(self.messages)
        for message in (*messages, {"do": "ping"}):
            self.send(message)
        self.tg.wait_for(lambda: {"pong": True} in self.messages[start:], what="a pong")
        return [message for message in self.messages[start:] if "pong" not in message]


class Live(Socket):
    """A person at a table, or on their home screen."""

    def __init__(self, person, code=None):
        tg, self.person = person.harness, person
        super().__init__(tg, {"init": init_data(tg.token, person.user, code), "table": code})
        tg.wait_for(lambda: self.messages, what="the first message")

    @property
    def frames(self):
        return [message for message in self.messages if "step" in message]

    @property
    def table(self):
        """As it stands now."""
        self.exchange()
        return self.frames[-1]

    def latest(self, key):
        self.exchange()
        return next(message[key] for message in reversed(self.messages) if key in message)

    def ask(self, name, value=None, **more):
        """The answer to a request, or None if it only changed the table."""
        return _answer(self.exchange({"do": name, "value": value, **more}))

    def move(self, move, step=None):
        """The refusal, or None."""
        step = self.table["step"] if step is None else step
        return _answer(self.exchange({"step": step, "move": move}))


def _answer(messages):
    return next((m for m in messages if not m.keys() & {"step", "here", "home"}), None)


def on_turn(seats):
    return next(seat for seat in seats if seat.table["legal"])


def open_and_doubt(seats):
    """The opener bids every die as aces."""
    if "no" in on_turn(seats).table["legal"]:
        assert not on_turn(seats).move("no")
    opener = on_turn(seats)
    assert not opener.move(f"{sum(map(len, opener.table['cups']))}x1")
    assert not on_turn(seats).move("dudo")
