"""`normal`: exact odds on its own view, with some bluffing. It reads nothing into others' bids."""

from random import Random

from engine import Bid, Dudo, Form, Move, Paso, View, is_siciliana, legal_calls, lowest_bids
from engine.calls import siciliana_cost
from tutor.players.plain import highest, likelihood

BLUFFS = 0.2
BLUFF_COSTS = 0.3
"""The most chance of holding that a bluff gives up."""
BLUFFED_PASOS = 0.25
CORNERED = 0.45
COMFORTABLE = 0.75
NERVE = 0.1
"""A raise may go unchallenged, so it is worth this much more than its odds."""
BRISK = 0.9
"""It raises by more than it must while the bid is still this likely."""


def move(view: View, rng: Random) -> Move:
    table = view.table
    bids = lowest_bids(table)
    rng.shuffle(bids)
    calls = legal_calls(table)
    odds = {option: likelihood(view, option) for option in (*bids, *calls)}
    if is_siciliana(table):
        # Being wrong weighs as many times as the dice that it costs.
        odds[Dudo()] = 1 - (1 - odds[Dudo()]) * siciliana_cost(table, table.turn)
    true_paso = odds.pop(Paso(), None)
    best = max(odds, key=lambda option: odds[option] + NERVE * isinstance(option, Bid))
    if true_paso == 1 and odds[best] < COMFORTABLE:
        return Paso()
    if true_paso is not None and odds[best] < CORNERED and rng.random() < BLUFFED_PASOS:
        return Paso()
    if not isinstance(best, Bid):
        return best
    if rng.random() < BLUFFS:
        best = next(bid for bid in bids if odds[bid] >= odds[best] - BLUFF_COSTS)
    return highest(view, best.face, BRISK)


def obligar(view: View, rng: Random) -> Form | None:
    """With one die it is the worst informed at the table, which either form turns around."""
    return rng.choice(list(Form)) if view.table.total > len(view.table.alive) else None
