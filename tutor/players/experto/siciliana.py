"""The two moves that la siciliana changes: the opening bid, and the answer to it.

The network never met the rule. So the dudo of an opening bid is weighed here, in the winning
chances that it was trained on, and the network keeps the rest: which face, and which raise.
"""

from math import exp

import numpy as np

from engine import Bid, Move, View, lowest_bids, quantities
from engine.rules import SICILIANA_DICE
from tutor.odds import holds, needs
from tutor.players.experto.scene import Array, Scene, binomial
from tutor.players.experto.worth import stakes

Mix = list[tuple[Move, float]]

DOUBTS_ABOVE, HESITATION = 0.6, 0.08
"""The next player is taken to doubt about when it looks this likely to be right."""
TEMPERATURE = 0.04
"""An opening that is worth this much less is made e times less often."""
CARE = 2
"""An opener is taken to make a bid in proportion to this power of its odds from their cup."""
RECKLESS = 0.05
"""And this often whatever the cup."""
EDGE = 0.1
"""What playing the round on is worth beyond an even share of its risk."""


def opening(view: View, scene: Scene, mix: Mix) -> Mix:
    """The faces of `mix`, each at the quantities that stand up best to a siciliana."""
    lost, won, onward = _stakes(scene, rival=1)
    rival, others = int(scene.dice[1, 0]), int(scene.unseen[0])
    theirs = np.arange(rival + 1)
    chances = _bare(theirs, rival)[1]

    def worth(bid: Bid) -> float:
        looks_false = 1 - _bare(bid.quantity - theirs, view.table.total - rival)[0]
        doubted = chances / (1 + np.exp((DOUBTS_ABOVE - looks_false) / HESITATION))
        stands = _bare(needs(view, bid)[0] - theirs, others - rival)[0]
        return float(doubted @ (stands * won + (1 - stands) * lost - onward))

    weights: dict[Move, float] = {}
    for move, share in mix:
        assert isinstance(move, Bid)
        for quantity in quantities(view.table, move.face)[: move.quantity]:
            bid = Bid(quantity, move.face)
            weight = share / move.quantity * exp(worth(bid) / TEMPERATURE)
            weights[bid] = weights.get(bid, 0) + weight
    total = sum(weights.values())
    return [(bid, weight / total) for bid, weight in weights.items()]


def doubts(view: View, scene: Scene) -> bool:
    """Whether a siciliana is worth more than going on with the round."""
    table, bid = view.table, view.table.bid
    assert bid is not None
    lost, won, onward = _stakes(scene, rival=-1)
    opener, others = int(scene.dice[-1, 0]), int(scene.unseen[0])
    theirs = np.arange(opener + 1)
    looked_true = _bare(bid.quantity - theirs, table.total - opener)[0]
    chances = _bare(theirs, opener)[1] * (RECKLESS + looked_true**CARE)
    stands = chances @ _bare(needs(view, bid)[0] - theirs, others - opener)[0] / chances.sum()
    way_out = max((holds(view, higher) for higher in lowest_bids(table)), default=0)
    one_die = stakes(scene.dice, scene.cap)[0][0, 0]
    return bool(stands * lost + (1 - stands) * won > way_out * onward + (1 - way_out) * one_die)


def _stakes(scene: Scene, rival: int) -> tuple[float, float, float]:
    """The worth of losing a siciliana, of winning it against `rival`, and of playing on."""
    double = stakes(scene.dice, scene.cap, SICILIANA_DICE)[0][:, 0]
    single = stakes(scene.dice, scene.cap)[0]
    return double[0], double[rival], single.mean() + EDGE


def _bare(needed: Array, dice: int) -> Array:
    """`binomial` with no wild aces."""
    return binomial(needed, np.array(dice), np.array(False))
