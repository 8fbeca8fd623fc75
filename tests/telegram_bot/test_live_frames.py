"""The live table writes its own WebSocket frames: aiohttp must be able to read them."""

import asyncio

import pytest
from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestClient, TestServer

from telegram_bot.app.visit import frame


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
