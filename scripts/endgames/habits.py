"""Play that is fixed before solving: the moves worth making, and a naive opponent.

Each function gives one array for each stage: [move, hand].
"""

import numpy as np

from engine import Bid, lowest_bids
from scripts.endgames.game import Floats, Game
from tutor.players.endgame.keys import CALZO, DUDO, PASO, decode

NAIVE_BLUFFS = 0.15
NAIVE_PASSES = 0.1
NAIVE_SLACK = 0.04
"""A move that is this much less likely to be right is made e times less often."""


def normalise(weights: Floats) -> Floats:
    """Weights along the first axis as chances."""
    shares: Floats = weights / weights.sum(axis=0)
    return shares


def sensible(game: Game) -> list[Floats]:
    """1 for a move worth making: no call that must fail, and nothing but a dudo that cannot."""
    masks: list[Floats] = []
    for stage, success in zip(game.stages, game.success, strict=True):
        mask = np.ones(success.shape[:2])
        if stage.calls:
            mask[: stage.calls] = success[: stage.calls].any(axis=2)
            mask[DUDO + 1 :, (success[DUDO] > 1 - 1e-9).all(axis=1)] = 0
            mask[CALZO, ~mask.any(axis=0)] = 1
        masks.append(mask)
    return masks


def naive(game: Game) -> list[Floats]:
    """Mostly the move likeliest to be right on its own dice; now and then a bluff or a paso."""
    habits = []
    for stage, success in zip(game.stages, game.success, strict=True):
        odds = success @ game.priors[1 - stage.player]
        lowest = lowest_bids(stage.table)
        moves = [decode(code) for code in stage.codes]
        cheap = np.array([[move in lowest] for move in moves], float)
        paso = np.array([[code == PASO] for code in stage.codes], float)
        jumps = np.array([[isinstance(move, Bid)] for move in moves]) - cheap
        honest = normalise(np.exp(odds / NAIVE_SLACK) * (1 - paso) * (1 - 0.9 * jumps))
        bluffs = NAIVE_BLUFFS * cheap / max(len(lowest), 1)
        habits.append(normalise(honest + bluffs + NAIVE_PASSES * paso))
    return habits
