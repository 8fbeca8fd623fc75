"""Discounted regret matching (Brown and Sandholm, 2019) for the decisions of one stage."""

import numpy as np

from scripts.endgames.game import Floats
from scripts.endgames.habits import normalise

REAL = np.float32
TINY = 1e-20


class Learner:
    """Arrays are [move, history, hand]. With no regret to go by, it plays `default`."""

    def __init__(self, allowed: Floats, default: Floats) -> None:
        self.allowed = allowed[:, None].astype(REAL)
        self.default = default[:, None].astype(REAL)
        self.current: Floats = self.default.copy()
        self.regrets: Floats = np.zeros_like(self.default)
        self.sums: Floats = np.zeros_like(self.default)

    def extend(self, inertia: Floats) -> None:
        """Add a history for each of `inertia`: the regret that holds it to the default at first."""
        fresh = self.default * inertia[:, None].astype(REAL)
        self.regrets = np.concatenate([self.regrets, fresh], axis=1)
        self.sums = np.concatenate([self.sums, 0 * fresh], axis=1)
        self.current = np.concatenate([self.current, self.default + 0 * fresh], axis=1)

    def learn(self, gains: Floats, reach: Floats, step: int) -> None:
        """Take in what each move gains over the current mix, and the player's own `reach`."""
        self.sums *= (step / (step + 1)) ** 4
        self.sums += self.current * reach + TINY * self.current
        self.regrets += gains * self.allowed
        positive = np.maximum(self.regrets, 0)
        # Positive regrets fade slowly and negative ones by half. TINY keeps out denormals.
        self.regrets *= 0.5
        self.regrets += (0.5 - 1 / (step**1.5 + 1)) * positive - TINY
        self.current = normalise(positive + TINY * self.default)

    def average(self) -> Floats:
        return normalise(self.sums + TINY * self.current)
