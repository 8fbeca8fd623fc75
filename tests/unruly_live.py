"""The chaos run's player at the live table, who reconnects after every kill and repeats moves."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp

from telegram_bot.sandbox.standin.launch import init_data
from tests.live import address


@dataclass
class LiveRecord:
    """Moves are (table, step, move), and frames (table, frame)."""

    user: int
    sent: list = field(default_factory=list)
    acknowledged: list = field(default_factory=list)
    frames: list = field(default_factory=list)


async def play_live(party, table, code):
    tg, record = party.tg, party.record.live
    hello = {"init": init_data(tg.token, tg.world.users[record.user], code), "table": code}
    async with aiohttp.ClientSession() as session:
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with session.ws_connect(f"{address(tg)}/app/ws") as socket:
                    await socket.send_json(hello)
                    if await _play(party, table, socket):
                        return
                party.habits["live reconnections"] += 1
            await asyncio.sleep(0.05)


async def _play(party, table, socket):
    """Whether the game came to its end. A move counts as taken if a pong comes before a refusal."""
    record, rng, waiting = party.record.live, party.rng, []
    async for raw in socket:
        if raw.type is not aiohttp.WSMsgType.TEXT:
            break
        message = raw.json()
        if "refused" in message:
            waiting[0] = None
        elif "pong" in message:
            record.acknowledged.extend(filter(None, [waiting.pop(0)]))
        elif "step" in message:
            record.frames.append((table, message))
            step, legal = message["step"], message["legal"]
            if message["over"]:
                return True
            if legal:
                party.saw(table, step)
                party.played(table, step)
                move = "dudo" if "dudo" in legal and rng.random() < 0.4 else rng.choice(legal)
                for _ in range(1 + (rng.random() < 0.2)):
                    waiting.append((table, step, move))
                    record.sent.append(waiting[-1])
                    await socket.send_json({"step": step, "move": move})
                    await socket.send_json({"do": "ping"})
    return False
