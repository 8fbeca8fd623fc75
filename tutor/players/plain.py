"""Play by the odds alone."""

from engine import Dudo, Move, View, lowest_bids
from tutor.odds import holds


def safe_move(view: View) -> Move:
    """The raise likeliest to hold, or a dudo if there is no raise: for a player out of time."""
    bids = lowest_bids(view.table)
    return max(bids, key=lambda bid: holds(view, bid)) if bids else Dudo()
