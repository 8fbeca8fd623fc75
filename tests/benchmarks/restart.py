"""From a fresh process's first poll to its first board, after `kill -9`.

    python -m tests.benchmarks.restart

Every table has a dudo waiting, the costliest move: its reveal goes out before its board.
"""

import statistics
import sys
import tempfile

from tests.crowd import KINDS, gather
from tests.harness import Harness
from tests.table import keys

TARGET_SECONDS = 0.2
RESTARTS = 9


def first_board(tg, parties, move):
    """Kill the bot, tap at every table, start it, and return the seconds."""
    tg.bot.kill()
    for party in parties:
        board = party.latest
        options = keys(board, "m:")
        data = next((data for data in options if data.endswith(move)), options[0])
        tg.do(tg.people.tap, tg.world.users[board.mentions[0]], board, data)
    tg.bot.start(wait=False)
    tg.standin.calls.clear()
    tg.wait_for(lambda: tg.calls("getUpdates"))
    tg.settle()
    boards = (c for c in tg.calls("sendMessage") if "'m:" in str(c.params.get("reply_markup")))
    greeted = tg.calls("getMe")[0].time
    polled = min(call.time for call in tg.calls("getUpdates") if call.time > greeted)
    return min(call.time for call in boards) - polled


def main():
    worst = 0
    print("tables  kind        after bids      after dudos (median, slowest)")
    for tables, kind in [(1, "board"), *((20, kind) for kind in KINDS)]:
        with tempfile.TemporaryDirectory() as folder, Harness(folder) as tg:
            tg.bot.start()
            parties = tg.run(gather(tg, tables, kind=kind))
            tg.settle()
            runs = [[first_board(tg, parties, m) for m in ("", "dudo")] for _ in range(RESTARTS)]
        columns = [(statistics.median(times), max(times)) for times in zip(*runs, strict=True)]
        print(f"{tables:6}  {kind:10}", *(f"  {a:.3f} {b:.3f} s" for a, b in columns), flush=True)
        worst = max(worst, *(median for median, _ in columns))
    return worst > TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
