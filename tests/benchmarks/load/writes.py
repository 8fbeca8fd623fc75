"""Writes and sounds for each move at each kind of table; and, under Telegram's limits, 429s."""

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
                group, private, rings = (
                    sum(party.count[key] for party in parties)
                    for key in ("writes", "private writes", "rings")
                )
                each = (group + private) / moves_made(parties)
                yield (
                    f"{kind}, {people} people: {each:.1f} writes a move"
                    f" ({group / moves_made(parties):.2f} in the group, which is rung"
                    f" {rings / GAMES:.0f} times a game): {SEND_RATE * MOVE_SECONDS / each:.0f}"
                    f" tables at a move every {MOVE_SECONDS} s",
                    rings <= 3 * GAMES,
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
