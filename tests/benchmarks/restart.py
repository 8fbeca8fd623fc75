"""From a fresh process's first poll to its first board, after `kill -9`.

    python -m tests.benchmarks.restart

Every table has a tap waiting: a bid, or a dudo, whose reveal goes out before the board. Linux only.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy

from tests.crowd import KINDS, gather
from tests.harness import Harness
from tests.table import keys

TARGET_SECONDS = 0.2
RESTARTS = 5


def first_board(tg, parties, move):
    """Kill the bot, tap at every table, start it, and return the seconds and CPU seconds."""
    tg.bot.kill()
    for party in parties:
        board = party.latest
        options = keys(board, "m:")
        data = next((data for data in options if data.endswith(move)), options[0])
        tg.do(tg.people.tap, tg.world.users[board.mentions[0]], board, data)
    moments = {}

    def note(method, params):
        board = method == "sendMessage" and "'m:" in str(params.get("reply_markup"))
        moments.setdefault("board" if board else method, (time.monotonic(), on_cpu(tg)))

    time.sleep(0.1)  # for any call of the dead process to arrive
    tg.bot.start(wait=False)
    tg.standin.fault = note
    tg.wait_for(lambda: "board" in moments)
    tg.standin.fault = None
    tg.settle()
    return [end - start for start, end in zip(moments["getUpdates"], moments["board"], strict=True)]


def on_cpu(tg):
    """Seconds that the bot's threads have run. A busy machine stretches these far less."""
    threads = Path(f"/proc/{tg.bot.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def main():
    worst = 0
    print(f"Medians of {RESTARTS} restarts, in seconds, with the bot's CPU time in brackets.")
    print("tables  kind        after bids      after dudos")
    for tables, kind in [(1, "board"), *((20, kind) for kind in KINDS)]:
        with tempfile.TemporaryDirectory() as folder, Harness(folder, log=False) as tg:
            tg.bot.start()
            parties = tg.run(gather(tg, tables, kind=kind))
            tg.settle()
            runs = [[first_board(tg, parties, m) for m in ("", "dudo")] for _ in range(RESTARTS)]
        medians = numpy.median(runs, axis=0)
        print(f"{tables:6}  {kind:10}", *(f" {wall:.3f} ({cpu:.3f}) " for wall, cpu in medians))
        worst = max(worst, medians[:, 0].max())
    return int(worst > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
