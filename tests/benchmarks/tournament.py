"""A whole knock-out through the stand-in, under Telegram's limits and through kills.

    python -m tests.benchmarks.tournament [--players 100] [--kills 10] [--thinking 2]

It is played with three dice. A move takes up to `thinking` seconds, and a quarter are dudos.
"""

import argparse
import random
import statistics
import time

from tests.benchmarks.load.rig import rig
from tests.field import Field, check_results

KILL_GAP_SECONDS = (10, 45)


def main(players, kills, thinking):
    rng = random.Random(0)
    with rig(limits=True, log=True, env={"DUDO_PACING": "on", "DUDO_TURN_SECONDS": 90}) as tg:
        tg.bot.start()
        field = Field(tg, players, thinking, doubts=0.25).sign_up()
        tg.settle(120)
        began = time.monotonic()
        field.begin()
        for _ in range(kills):
            time.sleep(rng.uniform(*KILL_GAP_SECONDS))
            assert not field.crownings, "it ended before the last kill"
            tg.bot.restart(settle=False)
        tournament = field.finish(3600)
        minutes = (time.monotonic() - began) / 60
        check_results(field)
        floods = sum(call.status == 429 for call in tg.calls())
        sent = [call.params["chat_id"] for call in tg.calls("sendMessage", "sendPhoto")]
        missed = tg.bot.query("SELECT count(*) FROM actions WHERE auto")[0][0]
    waits, cuts = field.waits, statistics.quantiles(field.waits, n=20)
    tables = " + ".join(str(len(heats)) for heats in tournament.rounds)
    print(f"{players} players, {tables} tables, {kills} kills: {minutes:.1f} min, no result lost")
    print(
        f"429s: {floods}; moves by the clock: {missed}; group messages: {sent.count(field.room.id)}"
    )
    print(f"wait after each of {len(waits):,} moves: median {cuts[9]:.1f} s, 95% {cuts[18]:.1f} s")
    print(
        f"waiting on the bot: {sum(waits) / (sum(waits) + field.thought):.0%} of the tables' time"
    )
    raise SystemExit(bool(floods))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("players", 100), ("kills", 10), ("thinking", 2)):
        parser.add_argument(f"--{option}", type=int, default=default)
    main(**vars(parser.parse_args()))
