"""Exact odds from one seat's view. They assume fair dice and ignore what anyone has said."""

from functools import lru_cache
from itertools import accumulate
from math import comb, perm

from engine import ACE, UNKNOWN, Bid, Table, View, is_siciliana, risks_siciliana, tally

FULLS = 6 * 5 * comb(5, 2)


def faces_siciliana(table: Table, bid: Bid) -> bool:
    """Whether `bid`, standing or about to be made, is one that only a siciliana can doubt."""
    return risks_siciliana(table) or (is_siciliana(table) and bid == table.bid)


def wild_if_doubted(table: Table, bid: Bid) -> bool:
    return table.aces_wild and not faces_siciliana(table, bid)


def needs(view: View, bid: Bid) -> tuple[int, int]:
    """How many more matching dice `bid` needs (0 if those in sight do), among how many unseen."""
    missing, unseen, _ = _gap(view, bid, wild_if_doubted(view.table, bid))
    return max(missing, 0), unseen


def holds(view: View, bid: Bid) -> float:
    """The chance that the count is at least the bid's quantity, as a dudo would count."""
    missing, unseen, sides = _gap(view, bid, wild_if_doubted(view.table, bid))
    return _binomial(unseen, sides)[1][max(missing, 0)] if missing <= unseen else 0.0


def exactly(view: View, bid: Bid) -> float:
    """The chance that the count is the bid's quantity, as a calzo needs."""
    missing, unseen, sides = _gap(view, bid, view.table.aces_wild)
    return _binomial(unseen, sides)[0][missing] if 0 <= missing <= unseen else 0.0


def true_paso(dice: int) -> float:
    """The chance that a cup of `dice` dice is all equal, all different or a full."""
    if dice < 1:
        raise ValueError(f"a cup holds at least one die, not {dice}")
    if dice == 1:
        return 1.0
    rolls: int = 6**dice
    return (6 + perm(6, dice) + (FULLS if dice == 5 else 0)) / rolls


def _gap(view: View, bid: Bid, aces_wild: bool) -> tuple[int, int, int]:
    """The quantity less the matching dice in sight, the unseen dice, and the sides that match."""
    wild = aces_wild and bid.face != ACE
    unseen = sum(cup.count(UNKNOWN) for cup in view.cups)
    return bid.quantity - sum(tally(view.cups, bid.face, wild)), unseen, 1 + wild


@lru_cache(maxsize=256)
def _binomial(dice: int, sides: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The chances that exactly k, and that at least k, of `dice` dice show one of `sides` sides."""
    ways = [(6 - sides) ** dice]
    for k in range(dice):
        ways.append(ways[-1] * (dice - k) * sides // ((k + 1) * (6 - sides)))
    tails = list(accumulate(reversed(ways)))[::-1]
    return tuple(n / tails[0] for n in ways), tuple(n / tails[0] for n in tails)
