"""Moves a second beside the ceiling, and how soon taps are answered."""

import asyncio
import random
import statistics
import sys
import time

from tests.benchmarks.load.rig import LINE_UPS, cpu_seconds, rig
from tests.crowd import Party, during, gather, moves_made

TABLES = 200
CALL_SECONDS = 0.05
LEAST_SHARE = 0.2
WARM_UP, MEASURED = 3, 15
STEADY_RATE, STEADY_SECONDS = 30, 20


class BareParty(Party):
    """Taps the one button of a message that was put in its chat, each time it changes."""

    def begin(self):
        key = {"text": "Tap", "callback_data": "m:0:0:tap"}
        self.world.post(self.chat, self.world.bot, text="0", keyboard=[[key]])

    async def turn(self):
        self._dealt_with = board = await self.showing("m:")
        await self.move(self.users[0], board, self.choose(board))
        return True


async def _flat_out(tg, parties):
    """Each table taps as soon as it has its next board. Moves a second, and CPU ms a move."""
    tg.standin.latency = CALL_SECONDS
    playing = asyncio.create_task(during(WARM_UP + MEASURED, [party.play() for party in parties]))
    await asyncio.sleep(WARM_UP)
    moves, cpu, started = moves_made(parties), cpu_seconds(tg), time.monotonic()
    await playing
    moves = moves_made(parties) - moves
    return moves / (time.monotonic() - started), 1000 * (cpu_seconds(tg) - cpu) / moves


def throughput():
    with rig() as tg:
        tg.bot.command = [sys.executable, "-m", "tests.benchmarks.load.bare"]
        tg.bot.start()
        bare, cpu = tg.run(_flat_out(tg, tg.run(gather(tg, TABLES, party=BareParty))))
    yield f"the ceiling, plain aiohttp: {bare:.0f} moves/s; {cpu:.1f} ms of CPU each", None
    private = {"3 people in private": {"people": 3, "kind": "private"}}
    for name, seats in (LINE_UPS | private).items():
        with rig() as tg:
            tg.bot.start()
            rate, cpu = tg.run(_flat_out(tg, tg.run(gather(tg, TABLES, **seats))))
        yield (
            f"{name}: {rate:.0f} people's moves/s, {rate / bare:.2f} of the ceiling;"
            f" {cpu:.1f} ms of CPU each",
            None if name in private else rate >= LEAST_SHARE * bare,
        )


async def steadily(parties, rate, seconds):
    """Moves at random moments, `rate` a second on average, however slow the bot is to answer."""
    cues, rng = asyncio.Semaphore(0), random.Random(0)

    async def conduct():
        due = time.monotonic()
        while True:
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.monotonic())
            cues.release()

    await during(seconds, [conduct(), *(party.play(cues.acquire) for party in parties)])


def latency():
    for name, seats in LINE_UPS.items():
        for call in (0, CALL_SECONDS):
            with rig() as tg:
                tg.bot.start()
                parties = tg.run(gather(tg, TABLES, **seats))
                tg.settle()
                tg.standin.latency = call
                tg.run(steadily(parties, STEADY_RATE, STEADY_SECONDS))
            waits = [1000 * wait for party in parties for wait in party.latencies]
            cuts = statistics.quantiles(waits, n=100)
            yield (
                f"{name}, {1000 * call:.0f} ms a call, {len(waits) / STEADY_SECONDS:.0f} moves/s:"
                f" median {cuts[49]:.0f} ms, 95% within {cuts[94]:.0f} ms"
                + ("" if call else " (target 100)"),
                None if call else cuts[94] <= 100,
            )
