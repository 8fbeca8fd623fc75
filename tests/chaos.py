"""Tables of every kind, played through kills and every fault that the stand-in knows.

    python -m tests.chaos [--kills 100] [--tables 18] [--seed 0] [--keep FOLDER]

The seed fixes the draws of the players, the faults and the times between kills. The dice are the
bot's own, from the operating system, so no two runs are the same game.
"""

import argparse
import asyncio
import itertools
import pickle
import random
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from telegram_bot.sandbox.standin import Fault
from tests import audit, live
from tests.crowd import KINDS
from tests.forking import Forks
from tests.harness import Harness
from tests.unruly import TURN_SECONDS, Unruly

# In place of the bot's own 10 and 30 s, which no process here would live to see.
TIMEOUT_SECONDS = 2.5
FAULTS = {
    "429s": (0.01, Fault(429)),
    "502s": (0.01, Fault(502)),
    "502s after taking effect": (0.01, Fault(502, after=True)),
    "dropped calls": (0.01, Fault("drop")),
    "dropped replies": (0.01, Fault("drop", after=True)),
    "slow replies": (0.005, Fault("slow", seconds=TIMEOUT_SECONDS / 3)),
    "replies later than the timeout": (0.003, Fault("slow", seconds=2 * TIMEOUT_SECONDS)),
    "hung calls": (0.003, Fault("hang")),
}
REPEAT_RATE = 0.02
LINE_UPS = [(2, ()), (3, ()), (2, ("facil",)), (2, ("experto",))]
SHORT_LIFE = (0, 0.8)
# A short life then goes on for up to this many calls, so that it ends amid work on any machine.
LAST_CALLS = 80
# A restart gives everyone a whole turn, so only in a long life can a clock run out.
LONG_LIFE, LONG_LIFE_EVERY = (2 * TURN_SECONDS, 3 * TURN_SECONDS), 10
COLD_START_EVERY = 20
CLOCK_ERRORS = (-6 * 3600, -900, -40, 0, 40, 900, 6 * 3600)
MUTE_SECONDS = 3
STALL_SECONDS = 60


class Weather:
    """What goes wrong besides the kills. It lives on the stand-in's loop."""

    def __init__(self, tg, rng, parties, count):
        self._tg, self._rng, self._count = tg, rng, count
        self._groups = [party for party in parties if party.kind != "invitation"]
        self._dials = tg.bot.steer()
        self._dials.shorten_timeouts(TIMEOUT_SECONDS)
        self.calls = 0
        self._clock_error, self._silent_until, self._just_hung = 0, 0, set()
        self._announce = itertools.cycle([(True, True), (False, False), (True, False)])

    def spoil(self, method, params):
        updates, rng = self._tg.world.updates, self._rng
        self.calls += 1
        # A repeat goes first, so one of an update that is still waiting would reorder the chat.
        if rng.random() < REPEAT_RATE and (confirmed := len(updates.recent) - updates.pending) > 0:
            self._count["repeated updates"] += 1
            updates.redeliver(updates.recent[rng.randrange(confirmed)])
        chances = [chance for chance, _ in FAULTS.values()]
        [name] = rng.choices([*FAULTS, None], [*chances, 1 - sum(chances)])
        if time.monotonic() < self._silent_until:
            name = "hung calls"
        chat = params.get("chat_id") if method.startswith(("send", "edit")) else None
        if name is None:
            self._just_hung.discard(chat)
            return None
        fault = FAULTS[name][1]
        # Two stated limits: a bot that gets no greeting exits, and a message has two tries.
        if fault.kind in ("hang", "slow") and (method == "getMe" or chat in self._just_hung):
            return None
        if fault.kind == "hang" and chat:
            self._just_hung.add(chat)
        self._count[name] += 1
        return fault

    def fall_silent(self):
        """Every call hangs, for longer than a turn."""
        self._count["silences"] += 1
        self._silent_until = time.monotonic() + 1.2 * TURN_SECONDS
        self._tg.world.updates.interrupt()

    def step_clock(self):
        error = self._rng.choice([other for other in CLOCK_ERRORS if other != self._clock_error])
        self._count["clock steps " + ("back" if error < self._clock_error else "forward")] += 1
        self._dials.step(error - self._clock_error)
        self._clock_error = error

    def mute(self):
        party = self._rng.choice(self._groups)
        if party.chat.bot_status == "member":
            muting, restoring = next(self._announce)
            self._count["mutes, " + ("announced" if muting else "unannounced")] += 1
            party.set_bot_status("restricted", muting)
            seconds = self._rng.random() * MUTE_SECONDS
            asyncio.get_running_loop().call_later(
                seconds, party.set_bot_status, "member", restoring
            )

    def upgrade(self):
        if basic := [party for party in self._groups if party.chat.type == "group"]:
            self._count["upgrades"] += 1
            self._rng.choice(basic).upgrade()


def play(folder, *, kills, tables=18, seed=0):
    """Play, and return the `audit.Evidence` and the counts of what happened."""
    rng, count = random.Random(seed), Counter()
    env = {"DUDO_LOG_LEVEL": "debug", "DUDO_TURN_SECONDS": TURN_SECONDS} | live.settings()
    with Harness(folder, latency=0.004, log=False, env=env) as tg, closing(Forks()) as forks:
        seats = zip(range(tables), itertools.cycle(LINE_UPS), itertools.cycle(KINDS))
        tg.world.main_app = True
        parties = [
            tg.do(Unruly, tg, random.Random(rng.random()), *line_up, kind, live=number % 2)
            for number, line_up, kind in seats
        ]
        weather = Weather(tg, random.Random(rng.random()), parties, count)

        async def begin():
            return asyncio.gather(*(party.play_until_calm() for party in parties))

        tg.bot.launch = forks
        tg.bot.start()
        tg.standin.fault = weather.spoil
        playing = tg.run(begin())
        for life in range(kills):
            _live(tg, rng, weather, life, upgrade_chance=tables / kills)
            assert tg.bot.running, tg.bot.output[-4000:]
            tg.bot.kill()
            count["kills"] += 1
            if rng.random() < 0.05:
                weather.step_clock()
            tg.bot.launch = subprocess.Popen if life % COLD_START_EVERY == 3 else forks
            # Some kills land while it is still starting.
            tg.bot.start(wait=rng.random() < 0.9)
        _finish(tg, parties, playing)
        for party in parties:
            count.update(party.habits)
        return audit.gather(tg, [party.record for party in parties]), count


def _live(tg, rng, weather, life, upgrade_chance):
    """Let one process live, with a few mishaps at random moments."""
    long = life % LONG_LIFE_EVERY == 1
    seconds = rng.uniform(*(LONG_LIFE if long else SHORT_LIFE))
    chances = {weather.mute: 0.7, weather.upgrade: upgrade_chance, weather.step_clock: 0.2}
    mishaps = [(rng.random() * seconds, it) for it, odds in chances.items() if rng.random() < odds]
    if life % (2 * LONG_LIFE_EVERY) == 1:
        mishaps.append((TURN_SECONDS / 2, weather.fall_silent))
    born = time.monotonic()
    for moment, mishap in sorted(mishaps, key=lambda timed: timed[0]):
        time.sleep(max(0, born + moment - time.monotonic()))
        tg.do(mishap)
    time.sleep(max(0, born + seconds - time.monotonic()))
    last, until = weather.calls + rng.randrange(LAST_CALLS), time.monotonic() + TURN_SECONDS / 2
    tg.wait_for(lambda: weather.calls >= last or time.monotonic() > until)


def _finish(tg, parties, playing):
    """With no more kills and no more faults, every game must come to its end unaided."""

    def turns():
        return sum(len(party.record.shown) for party in parties)

    tg.standin.fault = None
    for party in parties:
        party.calm = True
    while not playing.done():
        before = turns()
        try:
            tg.wait_for(lambda n=before: playing.done() or turns() > n, STALL_SECONDS, "any table")
        except AssertionError as stall:
            for party in parties:
                stall.add_note(f"{party.kind}: {[s.message.text for s in party.record.seen[-3:]]}")
            raise
        time.sleep(0.1)
    playing.result()
    tg.settle(STALL_SECONDS)
    assert tg.bot.stop() == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("kills", 100), ("tables", 18), ("seed", 0)):
        parser.add_argument(f"--{option}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="a new folder for the database, log and evidence")
    options, started = vars(parser.parse_args()), time.monotonic()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.pop("keep") or Path(temporary) / "run").absolute()
        folder.mkdir()
        evidence, happened = play(folder, **options)
        (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    for name, number in sorted((happened + audit.check(evidence)).items()):
        print(f"{number:8,} {name}")
    print(f"Every check passed, in {time.monotonic() - started:.0f} s.")
