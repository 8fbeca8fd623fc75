"""Memory and restart time with 10,000 open tables; a move's cost as tables and history grow."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import ExitStack, closing

from tests.benchmarks.load.rig import LINE_UPS, cpu_seconds, peak_megabytes, rig
from tests.crowd import KINDS, gather, moves_made
from tests.table import keys

TABLES, GAMES, UPDATES = 1000, 2000, 100_000
CASES = {"base": (1, 1), "10 times the tables": (10, 1), "10 times the history": (1, 10)}
ACTIVE, SLICES, TURNS_A_SLICE = 50, 8, 5
RESTARTS = 3
SAME = 1.15


async def _finish(party):
    while await party.turn():
        pass


async def _turns(parties):
    async def some(party):
        for _ in range(TURNS_A_SLICE):
            if not await party.turn():
                party.begin()

    await asyncio.gather(*map(some, parties))


def _copy_history(path, games, updates):
    """Copy the one finished game, with its log and results, across the chats; add update ids."""
    numbers = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
    with closing(sqlite3.connect(path)) as db, db:
        for insert in (
            "tables SELECT i, open, due, json_set(record, '$.id', i), damaged"
            " FROM n, tables WHERE id = 1",
            "places SELECT i, chat - 4 * (i % 500), topic, open, json_set(record, '$.table', i,"
            " '$.chat', chat - 4 * (i % 500)) FROM n, places WHERE table_id = 1",
            "actions SELECT i, seq, action, auto, salt FROM n, actions WHERE table_id = 1",
            "seats SELECT user + 3 * (i % 500), i FROM n, seats WHERE table_id = 1",
            "results SELECT user + 3 * (i % 500), i, won, dudos, dudos_won, calzos, calzos_won,"
            " bluffs, bluffs_won, rank FROM n, results WHERE table_id = 1",
        ):
            db.execute(f"{numbers} INSERT INTO {insert}", (games,))
        db.execute(f"{numbers} INSERT INTO updates SELECT -i, ? FROM n", (updates, time.time()))


def _prepare(tg, tables, history):
    """Every open table is opened through the bot: two in five in private, half with computers."""
    tg.bot.start()
    (first,) = tg.run(gather(tg, 1))
    tg.run(_finish(first))
    tg.settle()
    tg.bot.stop()
    _copy_history(tg.bot.db, GAMES * history, UPDATES * history)
    tg.bot.start()
    active = []
    mix = [
        seats | {"kind": kind} for kind in (*KINDS, "board", "board") for seats in LINE_UPS.values()
    ]
    for seats in mix:
        parties = tg.run(gather(tg, TABLES * tables // len(mix), **seats))
        active += parties[: ACTIVE // len(mix)]
    tg.settle()
    assert tg.bot.query("SELECT count(*) FROM tables WHERE open") == [(TABLES * tables,)]
    return active


def _restart(tg, party):
    """Seconds from the launch, after kill -9, until a waiting tap has its answer and next board."""
    tg.settle()
    tg.bot.kill()
    started = time.monotonic()
    tg.bot.start(wait=False)
    if not tg.run(party.turn()):
        tg.do(party.begin)
    tg.run(party.showing("m:", "r:"))
    return time.monotonic() - started


def scale():
    with ExitStack() as stack:
        bots = {name: stack.enter_context(rig()) for name in CASES}
        active = {name: _prepare(bots[name], *sizes) for name, sizes in CASES.items()}
        cpu, wall = dict.fromkeys(CASES, 0), dict.fromkeys(CASES, 0)
        # In turns, so that whatever else the machine does falls on all three alike.
        for _ in range(SLICES):
            for name, tg in bots.items():
                used, started = cpu_seconds(tg), time.monotonic()
                tg.run(_turns(active[name]))
                tg.settle()
                cpu[name] += cpu_seconds(tg) - used
                wall[name] += time.monotonic() - started
        costs = {n: [1000 * t[n] / moves_made(active[n]) for t in (cpu, wall)] for n in CASES}
        for name, (used, waited) in costs.items():
            ratio, size = used / costs["base"][0], bots[name].bot.db.stat().st_size / 1e6
            yield (
                f"{name} ({size:.0f} MB on disk): {used:.2f} ms of CPU a move, {ratio:.2f} times"
                f" the base; {waited:.2f} ms by the clock",
                None if name == "base" else ratio <= SAME,
            )
        tg, parties = bots["10 times the tables"], active["10 times the tables"]
        peak = peak_megabytes(tg)
        yield f"{10 * TABLES:,} open tables: peak memory {peak:.0f} MB (target 150)", peak <= 150
        waiting = [party for party in parties if keys(party.latest, "m:")]
        times = [_restart(tg, party) for party in waiting[:RESTARTS]]
        yield (
            f"{10 * TABLES:,} open tables: serving {statistics.median(times):.2f} s after a"
            f" restart, {max(times):.2f} s at worst of {RESTARTS} (target 3)",
            max(times) <= 3,
        )
