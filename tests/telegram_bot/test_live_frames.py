"""The live table writes its own WebSocket frames: aiohttp must be able to read them."""

import asyncio
import socket as sockets

import pytest
from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestClient, TestServer

from telegram_bot.app import visit
from telegram_bot.app.visit import Closing, Visit, frame
from telegram_bot.codec import encode
from telegram_bot.store.jobs import Intent, Kind

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_of_any_length_arrives_whole(size):
    async def serve(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        request.transport.write(frame(WSMsgType.TEXT, b"x" * size) + frame(WSMsgType.TEXT, b"end"))
        await socket.receive()
        return socket

    async def read():
        app = web.Application()
        app.router.add_get("/", serve)
        async with TestClient(TestServer(app)) as client, client.ws_connect("/") as socket:
            return [await socket.receive_str(), await socket.receive_str()]

    assert asyncio.run(read()) == ["x" * size, "end"]


def test_a_slow_reader_gets_what_was_waiting_and_then_the_closing(monkeypatch):
    monkeypatch.setattr(visit, "CLOSING_SECONDS", 1)
    message, faults = {"text": "x" * 90_000}, []

    async def serve(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        slow = Visit(socket, request, 1, Intent(Kind.TAP, 1))
        slow.send(message)
        slow.close(Closing.GOING_AWAY)
        slow.send({"too": "late"})
        await socket.receive()
        await slow.sent()
        return socket

    async def read():
        loop, app, heard = asyncio.get_running_loop(), web.Application(), b""
        loop.set_exception_handler(lambda _, fault: faults.append(fault))
        app.router.add_get("/", serve)
        async with TestServer(app) as server:
            with sockets.socket() as raw:
                raw.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
                raw.setblocking(False)
                await loop.sock_connect(raw, (server.host, server.port))
                await loop.sock_sendall(raw, UPGRADE)
                await asyncio.sleep(0.1)
                while more := await loop.sock_recv(raw, 65_536):
                    heard += more
            await asyncio.sleep(visit.CLOSING_SECONDS)
        return heard.partition(b"\r\n\r\n")[2]

    text, closing = encode(message).encode(), Closing.GOING_AWAY.to_bytes(2)
    assert asyncio.run(read()) == frame(WSMsgType.TEXT, text) + frame(WSMsgType.CLOSE, closing)
    assert not faults
