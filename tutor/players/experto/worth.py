"""What a die is worth at a score, in winning chance."""

import numpy as np

from tutor.players.experto.scene import Array

POWER = 2.2
RIVALS = 0.35
"""A player's chance is taken as their share of dice ** POWER, with the others' weighed by this."""


def stakes(dice: Array, cap: Array, lost: int = 1) -> tuple[Array, Array]:
    """By seat: what the first seat gains if that seat loses `lost` dice, and if it wins one.

    The unit is the gap between losing a die oneself and an average rival's losing one.
    """
    weight = np.full((len(dice), 1), RIVALS)
    weight[0] = 1
    now = weight * dice**POWER
    everyone = now.sum(0)

    def change(after: Array) -> Array:
        moved = weight * after**POWER - now
        own = np.repeat(now[:1], len(dice), axis=0)
        own[0] += moved[0]
        return np.asarray(own / (everyone + moved) - now[0] / everyone)

    loses, wins = change(dice - 1), change(dice + (dice < cap))
    unit = loses[1:].mean(0) - loses[0]
    if lost > 1:
        loses = change(np.maximum(dice - lost, 0))
    return loses / unit, wins / unit
