"""One person's socket. Sending never waits, so a slow reader delays nobody."""

import asyncio
import struct
import time
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from socket import SO_SNDBUF, SOL_SOCKET

from aiohttp import WSMsgType, web

from telegram_bot.codec import encode
from telegram_bot.store.jobs import Intent

MOST_UNREAD = 256 * 1024
SEND_BUFFER = 32 * 1024
CLOSING_SECONDS = 2

Message = Mapping[str, object]


class Closing(IntEnum):
    GOING_AWAY = 1001
    TROUBLE = 1013
    UNSIGNED = 4401
    NO_TABLE = 4404
    SILENT = 4408
    TOO_MANY_SOCKETS = 4409
    TOO_FAST = 4429


class Allowance:
    """So many a second, after a burst."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Visit:
    def __init__(
        self, socket: web.WebSocketResponse, request: web.Request, user: int, intent: Intent
    ) -> None:
        self._socket, self._transport = socket, request.transport
        if self._transport and (raw := self._transport.get_extra_info("socket")):
            # Left alone, the system would hold megabytes for a reader who has stopped.
            with suppress(OSError):
                raw.setsockopt(SOL_SOCKET, SO_SNDBUF, SEND_BUFFER)
        self._closer: asyncio.Task[bool] | None = None
        self.user = user
        self.intent = intent
        """Who they are, as a tap in their private chat would say it."""
        self.lang = ""
        self.table: int | None = None
        """None on the home screen."""
        self.looking = True
        self.closing = False
        self.told: tuple[Message, object, object] | None = None
        """The last screen, and the clock and company that went with it."""
        self.taunts = Allowance(0.5, 3)
        self.questions = Allowance(0.5, 15)

    def send(self, message: Message) -> None:
        self._write(WSMsgType.TEXT, encode(message).encode())

    def ping(self) -> None:
        self._write(WSMsgType.PING, b"")

    def close(self, code: Closing) -> None:
        """After what is waiting, if the reader takes that soon."""
        if not self.closing:
            self.closing = True
            self._closer = asyncio.create_task(self._socket.close(code=code))
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._drop)

    async def sent(self) -> None:
        if self._closer:
            await self._closer

    def _drop(self) -> None:
        self.closing = True
        transport = self._transport
        # asyncio fails to abort a transport that has closed by sending the last of its buffer.
        if transport and (transport.get_write_buffer_size() or not transport.is_closing()):
            transport.abort()

    def _write(self, kind: WSMsgType, payload: bytes) -> None:
        """aiohttp sends only from a task, which would wait its turn behind other tables' moves."""
        transport = self._transport
        if self.closing or self._socket.closed or transport is None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_UNREAD:
            self._drop()
        else:
            transport.write(frame(kind, payload))


def frame(kind: WSMsgType, payload: bytes) -> bytes:
    """A whole message from a server, as in section 5.2 of RFC 6455."""
    first, size = 0x80 | kind, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", first, 126, size) + payload
    return struct.pack("!BBQ", first, 127, size) + payload
