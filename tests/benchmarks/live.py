"""How soon a move reaches every seat of its live table, against a bare relay in the same run.

    python -m tests.benchmarks.live [--seats 2000] [--rate 100] [--seconds 40]

Tables of four play by invitation, so each move also owes four private chats a message, at
Telegram's pace. Moves come at random moments, and a quarter of them are dudos. Linux only.
"""

import argparse
import asyncio
import gc
import random
import resource
import statistics
import sys
import time

import aiohttp
import msgspec

from telegram_bot.sandbox.standin.launch import init_data
from tests import crowd, live
from tests.benchmarks.load.rig import cpu_seconds, peak_megabytes, rig

SEATS_A_TABLE = 4


class Frame(msgspec.Struct):
    step: int = -1
    legal: list[str] = []


class Room:
    def __init__(self, code, users, waits):
        self.code, self.users, self.waits = code, users, waits
        self.sockets, self.frames, self.moved = {}, {}, None

    async def sit(self, tg, session, user):
        socket = self.sockets[user.id] = await session.ws_connect(f"{live.address(tg)}/app/ws")
        await socket.send_json({"init": init_data(tg.token, user), "table": self.code})
        return asyncio.create_task(self._read(user.id, socket))

    async def _read(self, user, socket):
        async for message in socket:
            if (frame := msgspec.json.decode(message.data, type=Frame)).step >= 0:
                self.frames[user] = frame
                if self.moved and all(f.step > self.moved[0] for f in self.frames.values()):
                    self.waits.append(time.perf_counter() - self.moved[1])
                    self.moved = None

    async def move(self, rng):
        user, frame = next(pair for pair in self.frames.items() if pair[1].legal)
        doubts = "dudo" in frame.legal and rng.random() < 0.25
        self.moved = frame.step, time.perf_counter()
        move = "dudo" if doubts else frame.legal[0]
        await self.sockets[user].send_json({"step": frame.step, "move": move})


async def measure(tg, tables, rate, seconds):
    rng, waits, readers = random.Random(0), [], []
    rooms = [Room(code, users, waits) for code, users in tables]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        for room in rooms:
            readers += [await room.sit(tg, session, user) for user in room.users]
        await asyncio.sleep(3)
        gc.collect()
        gc.freeze()
        due, cpu = time.perf_counter(), cpu_seconds(tg)
        for _ in range(rate * seconds):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            while (room := rng.choice(rooms)).moved:
                await asyncio.sleep(0)
            await room.move(rng)
        busy = (cpu_seconds(tg) - cpu) / seconds
        await asyncio.sleep(3)
        assert len(waits) == rate * seconds, "a move never reached every seat"
        memory = peak_megabytes(tg)
        tg.bot.process.kill()
        await asyncio.gather(*readers)
    cuts = statistics.quantiles(waits, n=100)
    return 1000 * cuts[49], 1000 * cuts[94], 1000 * cuts[98], memory, busy


def main(seats, rate, seconds):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with rig(env=live.settings()) as tg:
        tg.bot.start()
        kind = {"people": SEATS_A_TABLE, "kind": "invitation"}
        parties = tg.run(crowd.gather(tg, seats // SEATS_A_TABLE, **kind))
        tg.settle()
        codes = dict(
            tg.bot.query("SELECT seats.user, code FROM seats JOIN invitations USING (table_id)")
        )
        tables = [(codes[party.users[0].id], party.users) for party in parties]
        tg.bot.restart(DUDO_PACING="on")
        ours = tg.run(measure(tg, tables, rate, seconds))
        tg.bot.kill()
        tg.bot.command = [sys.executable, "-m", "tests.benchmarks.live_relay"]
        tg.bot.start(wait=False)
        time.sleep(2)
        bare = tg.run(measure(tg, tables, rate, seconds))
    print(f"{seats:,} seats, {rate} moves a second for {seconds} s")
    for name, figures in (("live table", ours), ("bare relay", bare)):
        line = "median {:.1f} ms, 95% {:.1f} ms, 99% {:.1f} ms; {:.0f} MB; {:.0%} of a core"
        print(f"{name}: {line.format(*figures)}")
    print(f"95th percentile: {ours[1] / bare[1]:.1f} times the relay's")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("seats", 2000), ("rate", 100), ("seconds", 40)):
        parser.add_argument(f"--{option}", type=int, default=default)
    main(**vars(parser.parse_args()))
