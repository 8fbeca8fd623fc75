"""CFR for players who remember only the stage, not how the round came to it.

Many histories share a stage, so reach and value are matrices over both players' hands.
"""

import numpy as np

from scripts.endgames.game import Floats, Game
from scripts.endgames.habits import normalise, sensible
from scripts.endgames.regret import REAL, TINY, Learner

TREMBLE = 1e-3
"""Every sensible move counts as made this often, so that every stage is learnt."""


def move_values(game: Game, payoffs: list[Floats], strategy: list[Floats]) -> list[Floats]:
    """For each stage, the mover's winning chance after each move: [move, hand, other's hand].

    `strategy`, as [move, hand], is played from there on.
    """
    moves: dict[int, Floats] = {}
    for_previous: dict[int, Floats] = {}
    for index, stage in reversed(list(enumerate(game.stages))):
        onward = [for_previous[target] for target in stage.targets]
        moves[index] = np.array([*payoffs[index], *onward], REAL)
        for_previous[index] = 1 - np.einsum("ah,aho->oh", strategy[index], moves[index])
    return [moves[index] for index in range(len(game.stages))]


class CoarseSolver:
    def __init__(self, game: Game) -> None:
        self.game, self.steps = game, 0
        self.learners = [Learner(mask, normalise(mask)) for mask in sensible(game)]

    def run(self, payoffs: list[Floats], steps: int) -> None:
        for _ in range(steps):
            self.steps += 1
            for player in (0, 1):
                self._update(payoffs, player)

    def strategy(self) -> list[Floats]:
        return [learner.average()[:, 0] for learner in self.learners]

    def value(self, payoffs: list[Floats]) -> float:
        """The opener's winning chance when both play the strategy."""
        strategy, priors = self.strategy(), self.game.priors
        opening = move_values(self.game, payoffs, strategy)[0]
        return float(np.einsum("ah,aho,h,o->", strategy[0], opening, *priors))

    def _update(self, payoffs: list[Floats], player: int) -> None:
        game = self.game
        values = move_values(game, payoffs, [learner.current[:, 0] for learner in self.learners])
        joint = np.zeros((len(game.stages), *values[0].shape[1:]), REAL)
        own = np.zeros((len(game.stages), len(game.priors[player])), REAL)
        if player:
            joint = joint.transpose(0, 2, 1).copy()
        joint[0], own[0] = game.priors[1 - player], 1
        for index, (stage, learner) in enumerate(zip(game.stages, self.learners, strict=True)):
            onward = (learner.current + TREMBLE * learner.allowed)[stage.calls :]
            if stage.player != player:
                joint[stage.targets] += joint[index] * onward
                own[stage.targets] += own[index]
                continue
            joint[stage.targets] += joint[index] * onward.transpose(0, 2, 1)
            own[stage.targets] += own[index] * onward[:, 0]
            worth = np.einsum("ho,aho->ah", joint[index], values[index]) / (own[index] + TINY)
            gains = worth[:, None] - (worth[:, None] * learner.current).sum(axis=0)
            learner.learn(gains, own[index], self.steps)
