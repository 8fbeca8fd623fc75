"""Writes for each move at each kind of table; and, under Telegram's limits, 429s."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.load.rig import LINE_UPS, rig
from tests.crowd import KINDS, Party, during, gather, moves_made

WRITES = ("sendMessage", "editMessageText", "sendPhoto")
SEND_RATE, MOVE_SECONDS = 30, 10
GAMES = 6
# Longer than the minute of a group's limit. Few tables press on that limit; many, on the overall.
SECONDS = 75
TABLES = (5, 120)


def costs():
    """Whole games in which every message arrives before the next move, so that none is saved."""
    with rig() as tg:
        tg.bot.start()
        for kind in KINDS:
            for people in (2, 4, 6):
                parties = [
                    tg.do(Party, tg, random.Random(n), people, (), kind) for n in range(GAMES)
                ]
                for party in parties:
                    tg.do(party.begin)
                playing = parties
                while playing:
                    tg.settle()
                    going = tg.run(_turns(playing))
                    playing = [party for party, on in zip(playing, going, strict=True) if on]
                tg.settle()
                group, private = (
                    sum(party.count[key] for party in parties) / moves_made(parties)
                    for key in ("writes", "private writes")
                )
                yield (
                    f"{kind}, {people} people: {group + private:.1f} writes a move, {group:.2f} of"
                    f" them in the group: {SEND_RATE * MOVE_SECONDS / (group + private):.0f} tables"
                    f" at a move every {MOVE_SECONDS} s",
                    None,
                )


async def _turns(parties):
    return await asyncio.gather(*(party.turn() for party in parties))


def _measure(tables, name, kind):
    with rig(limits=True, latency=0.05, log=True) as tg:
        tg.bot.start(DUDO_PACING="on")
        parties = tg.run(gather(tg, tables, **LINE_UPS[name], kind=kind))
        before = len(tg.calls(*WRITES))
        tg.run(during(SECONDS, [party.play() for party in parties]))
        rate = (len(tg.calls(*WRITES)) - before) / SECONDS
        tg.settle(120)
        floods = sum(call.status == 429 for call in tg.calls())
    # A tap that was still unanswered at the end has been applied by now, so taps are what count.
    allowed = [p.count["taps"] + p.count["rounds"] + p.count["lobby"] for p in parties]
    written = [party.count["writes"] for party in parties]
    over = sum(writes > limit for writes, limit in zip(written, allowed, strict=True))
    shares = [len(party.moves) for party in parties]
    return (
        f"{tables} {kind} tables of {name}: {sum(written)} group writes for {sum(allowed)} moves,"
        f" rounds and lobby actions; {over} groups over; {floods} 429s; {rate:.1f} writes/s in all"
        f" chats, {moves_made(parties) / SECONDS:.1f} moves/s, {min(shares)} to {max(shares)} each",
        not over and not floods,
    )


def limits():
    """Each case has a bot and a stand-in of its own. They mostly wait, so they run together."""
    cases = [(tables, name, "board") for name in LINE_UPS for tables in TABLES]
    cases.append((TABLES[-1], "3 people", "private"))
    with ThreadPoolExecutor(len(cases)) as pool:
        yield from pool.map(lambda case: _measure(*case), cases)
