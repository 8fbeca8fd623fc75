"""Exact odds from one seat's view. They assume fair dice and ignore what anyone has said."""

from functools import lru_cache
from itertools import accumulate
from math import comb, perm
from typing import NamedTuple

from engine import ACE, UNKNOWN, Bid, Hand, Table, View, is_siciliana, risks_siciliana, tally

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
    return _at_least(view, bid, wild_if_doubted(view.table, bid))


def exactly(view: View, bid: Bid) -> float:
    """The chance that the count is the bid's quantity, as a calzo needs."""
    return _exactly(view, bid, view.table.aces_wild)


class Spread(NamedTuple):
    """How the count of a face may fall around a quantity, from one view."""

    bid: Bid
    total: int
    seen: int
    mine: int
    """Those of the dice seen that count."""
    wild: bool
    siciliana: bool
    expected: float
    at_least: float
    more: float
    exactly: float


def spread(view: View, asked: Bid | int, tame: bool = False) -> Spread:
    """Around a bid, or around the count that is to be expected of a face. With `tame`, aces are
    not wild whatever the table says."""
    quantity, face = (asked.quantity, asked.face) if isinstance(asked, Bid) else (None, asked)
    calzo_wild = view.table.aces_wild and not tame
    wild = calzo_wild and wild_if_doubted(view.table, Bid(quantity or 1, face))
    missing, unseen, sides = _gap(view, Bid(0, face), wild)
    expected = unseen * sides / 6 - missing
    bid = Bid(max(round(expected) if quantity is None else quantity, 1), face)
    return Spread(
        bid=bid,
        total=sum(map(len, view.cups)),
        seen=sum(map(len, view.cups)) - unseen,
        mine=-missing,
        wild=wild,
        siciliana=wild != calzo_wild,
        expected=expected,
        at_least=_at_least(view, bid, wild),
        more=_at_least(view, Bid(bid.quantity + 1, face), wild),
        exactly=_exactly(view, bid, calzo_wild),
    )


def true_paso(dice: int) -> float:
    """The chance that a cup of `dice` dice is all equal, all different or a full."""
    rolls: int = 6**dice
    return sum(_ways(dice).values()) / rolls


def hands(dice: int) -> dict[Hand, float]:
    """The chance of each true paso that a cup of `dice` dice can hold."""
    return {hand: ways / 6**dice for hand, ways in _ways(dice).items() if ways}


def _ways(dice: int) -> dict[Hand, int]:
    if dice < 1:
        raise ValueError(f"a cup holds at least one die, not {dice}")
    different = perm(6, dice) if dice > 1 else 0
    return {Hand.EQUAL: 6, Hand.DIFFERENT: different, Hand.FULL: FULLS if dice == 5 else 0}


def _at_least(view: View, bid: Bid, aces_wild: bool) -> float:
    missing, unseen, sides = _gap(view, bid, aces_wild)
    return _binomial(unseen, sides)[1][max(missing, 0)] if missing <= unseen else 0.0


def _exactly(view: View, bid: Bid, aces_wild: bool) -> float:
    missing, unseen, sides = _gap(view, bid, aces_wild)
    return _binomial(unseen, sides)[0][missing] if 0 <= missing <= unseen else 0.0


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
