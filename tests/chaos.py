"""Fifty tables played through kills, 429s, 502s, dropped replies and repeated updates.

    python -m tests.chaos [--kills 100] [--tables 50] [--seed 0]

The seed fixes the players' choices, the faults' draws and the times between kills. The dice are the
bot's own, from the operating system, so no two runs are the same game.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from telegram_bot.sandbox.standin import Fault
from tests import audit
from tests.crowd import Party
from tests.harness import Harness

FAULT_RATE = 0.05
FAULTS = {
    "429": Fault(429),
    "502": Fault(502),
    "502 after taking effect": Fault(502, after=True),
    "dropped call": Fault("drop"),
    "dropped reply": Fault("drop", after=True),
}
LINE_UPS = [(2, ()), (3, ()), (2, ("facil",)), (2, ("experto",)), (2, ())]
LONGEST_LIFE = 1.5
STALL_SECONDS = 120


class Unruly(Party):
    """Players who also tap twice, tap old boards, and look at their dice."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.games, self.looks, self.shown, self._past = 0, [], [], []
        self._last_tapped = (0, 0)
        self.may_move = asyncio.Event()
        self.may_move.set()
        self.world.watch(self._keep, self.chat.id)

    def _keep(self, change):
        if change.kind != "deleted":
            self.shown.append((change.message, self._last_tapped))

    async def move(self, user, board, data):
        await self.may_move.wait()
        luck, (table, step) = self.rng.random(), map(int, data.split(":")[1:3])
        if luck < 0.2:
            looker = self.rng.choice(self.users)
            seen = await self.tap(looker, board, f"t:{table}:dice")
            made = sum(tapped.table == table for tapped in self.moves)
            self.looks.append((table, step, made, looker.id, seen.text))
        taps = [(user, board, data)] * (2 if luck > 0.9 else 1)
        if self._past and 0.8 < luck < 0.9:
            taps.insert(0, self.rng.choice(self._past))
        self._last_tapped = max(self._last_tapped, (table, step))
        await asyncio.gather(*(Party.move(self, *tap) for tap in taps))
        if self.moves and self.moves[-1][:2] == (table, step):
            self._past.append((user, board, data))

    async def play_until(self, calm):
        while not (self.games and calm.is_set()):
            self.begin()
            self.games += 1
            while await self.turn():
                pass


def spoil(tg, rng, count):
    def fault(method, _):
        updates = tg.world.updates
        # A repeat goes first, so one of an update that is still waiting would reorder the chat.
        if rng.random() < 0.02 and (confirmed := len(updates.recent) - updates.pending) > 0:
            count["repeated update"] += 1
            updates.redeliver(updates.recent[rng.randrange(confirmed)])
        if rng.random() < FAULT_RATE:
            name = rng.choice(list(FAULTS))
            count[name] += 1
            return FAULTS[name]
        return None

    tg.standin.fault = fault


def run(folder, *, kills, tables=50, seed=0):
    """Play, check everything, and return the counts of what happened."""
    rng, count = random.Random(seed), Counter()
    with Harness(folder, latency=0.004, log=False, env={"DUDO_LOG_LEVEL": "debug"}) as tg:
        line_ups = [LINE_UPS[n % len(LINE_UPS)] for n in range(tables)]
        parties = [tg.do(Unruly, tg, random.Random(rng.random()), *seats) for seats in line_ups]
        calm = asyncio.Event()

        async def play():
            return asyncio.gather(*(party.play_until(calm) for party in parties))

        tg.bot.start()
        spoil(tg, random.Random(rng.random()), count)
        playing = tg.run(play())
        while count["kills"] < kills:
            time.sleep(rng.random() * LONGEST_LIFE)
            assert tg.bot.running, tg.bot.output[-4000:]
            tg.bot.kill()
            count["kills"] += 1
            # Some kills land while it is still starting.
            tg.bot.start(wait=rng.random() < 0.9)
        tg.do(calm.set)
        while not playing.done():
            taps = _taps(parties)
            tg.wait_for(
                lambda taps=taps: playing.done() or _taps(parties) > taps,
                STALL_SECONDS,
                "any table to move",
            )
            time.sleep(0.1)
        playing.result()
        tg.standin.fault = None
        tg.settle(STALL_SECONDS)
        assert tg.bot.stop() == 0
        assert " ERROR " not in tg.bot.output, tg.bot.output[tg.bot.output.find(" ERROR ") :][:4000]
        return count + audit.check(tg, parties)


def _taps(parties):
    return sum(len(party.latencies) for party in parties)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("kills", 100), ("tables", 50), ("seed", 0)):
        parser.add_argument(f"--{option}", type=int, default=default)
    options, started = vars(parser.parse_args()), time.monotonic()
    with tempfile.TemporaryDirectory() as temporary:
        for name, number in run(Path(temporary), **options).items():
            print(f"{number:8,} {name}")
    print(f"Every check passed, in {time.monotonic() - started:.0f} s.")
