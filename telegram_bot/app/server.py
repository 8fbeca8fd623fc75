"""`/app` over HTTP: the page, and a socket's life from its first message to its limits."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from telegram_bot.app import files, launch
from telegram_bot.app.requests import Requests
from telegram_bot.app.rooms import Rooms
from telegram_bot.app.visit import CLOSING_SECONDS, Allowance, Closing, Visit
from telegram_bot.chat import recovery
from telegram_bot.chat.intents import sent_by
from telegram_bot.chat.runtime import Runtime
from telegram_bot.store.jobs import Intent, Kind
from telegram_bot.tables.repository import Damaged

PATH = "/app{rest:(/.*)?}"
MAX_MESSAGE = 8 * 1024
IDENTIFY_SECONDS = 5
MESSAGES_A_SECOND, BURST = 50, 500
PING_SECONDS = 20
# After so many pings with no answer, a person no longer counts as looking; and their socket goes.
PINGS_TO_LOOK_AWAY, PINGS_TO_CLOSE = 1, 15
OPEN_FILES = 65_536


class _Hello(msgspec.Struct):
    init: str
    table: str | None = None


@dataclass
class Mount:
    """Room for the live table on a server that starts before the bot does."""

    handler: Handler | None = None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        while self.handler is None:
            await asyncio.sleep(0.05)
        return await self.handler(request)


class LiveTable:
    def __init__(self, runtime: Runtime, url: str) -> None:
        self._runtime, self._url = runtime, url
        self.rooms = Rooms(runtime)
        self._requests = Requests(runtime, self.rooms)
        runtime.looks, runtime.tables.on_save = self.rooms.looks, self.rooms.touch
        _allow_many_sockets()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if request.match_info["rest"] != "/ws":
            return files.serve(request, request.match_info["rest"], self._url)
        # Compression would cost each socket more memory than all else that it holds.
        socket = web.WebSocketResponse(
            timeout=CLOSING_SECONDS, autoping=False, compress=False, max_msg_size=MAX_MESSAGE
        )
        await socket.prepare(request)
        with suppress(ConnectionError):
            if closing := await self._attend(socket, request):
                await socket.close(code=closing)
        return socket

    async def stop(self) -> None:
        visits = self.rooms.visits
        for visit in visits:
            visit.close(Closing.GOING_AWAY)
        await asyncio.gather(*(visit.sent() for visit in visits))

    async def _attend(self, socket: web.WebSocketResponse, request: web.Request) -> Closing | None:
        """First who they are, then the table. Which seat is theirs is looked up at every use."""
        runtime = self._runtime
        try:
            async with asyncio.timeout(IDENTIFY_SECONDS):
                while (first := await socket.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
                    pass
            hello = msgspec.json.decode(first.data, type=_Hello)
        except TimeoutError:
            return Closing.SILENT
        except (msgspec.DecodeError, TypeError, ValueError, RecursionError):
            return Closing.UNSIGNED
        now = runtime.health.telegram_time()
        if (sender := launch.sender(hello.init, runtime.config.token, now)) is None:
            return Closing.UNSIGNED
        visit = Visit(socket, request, sender.id, sent_by(Intent(Kind.TAP, sender.id), sender))
        try:
            at = runtime.by_code(hello.table) if hello.table else None
            if hello.table and at is None:
                return Closing.NO_TABLE
            own = runtime.store.chats.get(sender.id)
            usual = runtime.reader(at.place, sender.id).lang if at else own.language()
            visit.lang = own.lang or visit.intent.lang or usual
            self.rooms.enter(visit, at.table if at else None)
            await self._listen(socket, visit)
        except Damaged as damage:
            recovery.set_aside(runtime, damage.table)
            return Closing.NO_TABLE
        finally:
            self.rooms.leave(visit)
        await visit.sent()
        return None

    async def _listen(self, socket: web.WebSocketResponse, visit: Visit) -> None:
        allowance, unanswered, dozing = Allowance(MESSAGES_A_SECOND, BURST), 0, False
        while not visit.closing:
            try:
                message = await socket.receive(PING_SECONDS)
            except TimeoutError:
                if unanswered >= PINGS_TO_CLOSE:
                    visit.close(Closing.SILENT)
                elif unanswered >= PINGS_TO_LOOK_AWAY and visit.looking:
                    dozing = True
                    self.rooms.look(visit, False)
                unanswered += 1
                visit.ping()
                continue
            if message.type not in _HEARD or visit.closing:
                return
            if dozing:
                self.rooms.look(visit, True)
            unanswered, dozing = 0, False
            if not allowance.take():
                visit.close(Closing.TOO_FAST)
            elif message.type is WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                await self._requests.handle(visit, message.data)
                # Messages that came together must not keep everyone else waiting.
                await asyncio.sleep(0)


_HEARD = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be the limit of seats."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
