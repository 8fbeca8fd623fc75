"""The live table's baseline: aiohttp commits one row a move and tells the table's sockets."""

import json
import os
import sqlite3
from collections import Counter, defaultdict

from aiohttp import web

db = sqlite3.connect(os.environ["DUDO_DB"] + ".relay")
db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (move)")
rooms, steps = defaultdict(list), Counter()


async def tell(code):
    for seat, socket in enumerate(rooms[code]):
        legal = ["1x2"] * (seat == steps[code] % len(rooms[code]))
        await socket.send_str(json.dumps({"step": steps[code], "legal": legal}))


async def attend(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    code = (await socket.receive_json())["table"]
    rooms[code].append(socket)
    await tell(code)
    async for message in socket:
        with db:
            db.execute("INSERT INTO moves VALUES (?)", (message.json()["move"],))
        steps[code] += 1
        await tell(code)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/app/ws", attend)
    port = int(os.environ["DUDO_APP_LISTEN"])
    web.run_app(app, host="127.0.0.1", port=port, access_log=None, print=None)
