"""With pacing on and Telegram's limits enforced: writes to each group, and 429s."""

from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.load.rig import LINE_UPS, rig
from tests.crowd import during, gather, moves_made

# Longer than the minute of a group's limit. Few tables press on that limit; many, on the overall.
SECONDS = 75
TABLES = (5, 120)


def _measure(tables, name):
    with rig(limits=True, latency=0.05, log=True) as tg:
        tg.bot.start(DUDO_PACING="on")
        parties = tg.run(gather(tg, tables, **LINE_UPS[name]))
        before = len(tg.calls("sendMessage", "editMessageText"))
        tg.run(during(SECONDS, [party.play() for party in parties]))
        rate = (len(tg.calls("sendMessage", "editMessageText")) - before) / SECONDS
        tg.settle(120)
        floods = sum(call.status == 429 for call in tg.calls())
    # A tap that was still unanswered at the end has been applied by now, so taps are what count.
    allowed = [p.count["taps"] + p.count["rounds"] + p.count["lobby"] for p in parties]
    written = [party.count["writes"] for party in parties]
    over = sum(writes > limit for writes, limit in zip(written, allowed, strict=True))
    shares = [len(party.moves) for party in parties]
    return (
        f"{tables} tables of {name}: {sum(written)} group writes for {sum(allowed)} moves, rounds"
        f" and lobby actions; {over} groups over; {floods} 429s; {rate:.1f} writes/s in all chats,"
        f" {moves_made(parties) / SECONDS:.1f} moves/s, {min(shares)} to {max(shares)} a table",
        not over and not floods,
    )


def writes():
    """Each case has a bot and a stand-in of its own. They mostly wait, so they run together."""
    cases = [(tables, name) for name in LINE_UPS for tables in TABLES]
    with ThreadPoolExecutor(len(cases)) as pool:
        yield from pool.map(lambda case: _measure(*case), cases)
