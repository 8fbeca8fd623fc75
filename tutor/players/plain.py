"""Judging moves by the odds alone, as if nobody's bids told anything."""

from bisect import bisect_left

from engine import UNKNOWN, Bid, Calzo, Dudo, Hand, Move, View, lowest_bids, paso_hand, quantities
from tutor.odds import exactly, holds, true_paso


def safe_move(view: View) -> Move:
    """The raise likeliest to hold, or a dudo if there is no raise: for a player out of time."""
    bids = lowest_bids(view.table)
    return max(bids, key=lambda bid: holds(view, bid)) if bids else Dudo()


def likelihood(view: View, move: Move) -> float:
    """The chance that `move` is right: a bid holds, a call lands, a paso is true."""
    table, standing = view.table, view.table.bid
    if isinstance(move, Bid):
        return holds(view, move)
    if standing is None:
        raise ValueError("there is no bid to call")
    if isinstance(move, Calzo):
        return exactly(view, standing)
    if isinstance(move, Dudo):
        if table.passer is None:
            return 1 - holds(view, standing)
        return 1 - true_paso(table.dice[table.passer])
    cup = view.cups[table.turn]
    return true_paso(len(cup)) if UNKNOWN in cup else float(paso_hand(cup) is not Hand.NOTHING)


def highest(view: View, face: int, chance: float) -> Bid:
    """The highest legal bid on an open `face` that holds with `chance`, or else the lowest."""
    span = quantities(view.table, face)
    likely = bisect_left(span, True, key=lambda quantity: holds(view, Bid(quantity, face)) < chance)
    return Bid(span[max(likely - 1, 0)], face)
