"""CFR with full memory on a tree of histories, which grows where a best response does harm.

Outside the tree both players follow the coarse strategy, so a move that leaves it has a known
value. A small share of each player's opponents is naive: among strategies that are about equally
safe, that picks the one that takes most from them.
"""

import numpy as np

from scripts.endgames.coarse import move_values
from scripts.endgames.game import Floats, Game
from scripts.endgames.habits import naive, normalise, sensible
from scripts.endgames.regret import REAL, Learner
from scripts.endgames.response import best_response
from scripts.endgames.tree import OUTSIDE, Strategy, Tree
from tutor.players.endgame.keys import LONGEST_HISTORY

LEVELS = 200
"""Stored chances are multiples of about 1 / LEVELS."""
COARSE_FLOOR, FINE_FLOOR = 0.08, 0.008
"""A move that is this rare beside the commonest one is dropped."""
NAIVE_SHARE = 0.004
NAIVE_HARM = 0.01
"""What leaving the tree is taken to cost against a naive opponent."""
LEAST_HARM = 2e-6
INERTIA = 0.2


def quantise(chances: Floats, floor: float) -> Floats:
    """Whole weights for the chances along the first axis."""
    kept = np.where(chances >= floor * chances.max(axis=0), chances, 0).astype(float)
    return np.round(normalise(kept) * LEVELS)


class FineSolver:
    def __init__(self, game: Game, payoffs: list[Floats], coarse: list[Floats]) -> None:
        self.game, self.payoffs, self.steps = game, payoffs, 0
        self.coarse = [quantise(chances, COARSE_FLOOR) for chances in coarse]
        defaults = [normalise(weights) for weights in self.coarse]
        self.leaves = move_values(game, payoffs, defaults)
        self.naive = [habit[:, None].astype(REAL) for habit in naive(game)]
        self.learners = [Learner(*pair) for pair in zip(sensible(game), defaults, strict=True)]
        self.tree = Tree(game)
        self._fit_tree()

    def run(self, steps: int) -> None:
        reach = [self._reach([one.current for one in self.learners], player) for player in (0, 1)]
        for _ in range(steps):
            self.steps += 1
            for player in (0, 1):
                self._update(player, reach[player], reach[1 - player])
                reach[player] = self._reach([one.current for one in self.learners], player)

    def weights(self) -> list[Floats]:
        """The average strategy as it is stored: [move, row, hand], with the coarse one in row 0."""
        weights = [quantise(learner.average(), FINE_FLOOR) for learner in self.learners]
        for stage_weights, coarse in zip(weights, self.coarse, strict=True):
            stage_weights[:, OUTSIDE] = coarse
        return weights

    def grow(self, most: int) -> float:
        """Add up to `most` of the histories where harm is done; return the exploitability."""
        strategy = [normalise(weights) for weights in self.weights()]
        harm: list[Floats] = [np.zeros(children.shape) for children in self.tree.children]
        gap = sum(self._add_harm(harm, strategy, player) for player in (0, 1)) - 1
        depth = np.array([len(history) for history in self.tree.histories])
        found = []
        for index, stage in enumerate(self.game.stages):
            open_ = (self.tree.children[index] == OUTSIDE) & (harm[index] > LEAST_HARM)
            open_ &= depth[self.tree.nodes[index]] < LONGEST_HISTORY
            for move, row in np.argwhere(open_).tolist():
                if move >= stage.calls:
                    found.append((-harm[index][move, row], index, move, row))
        self.tree.grow(edge[1:] for edge in sorted(found)[:most])
        self._fit_tree()
        return gap

    def _reach(self, strategy: Strategy, player: int) -> Floats:
        return self.tree.reach(strategy, player, self.edges)

    def _fit_tree(self) -> None:
        self.edges = self.tree.inner_edges()
        sizes = [len(nodes) for nodes in self.tree.nodes]
        known = [learner.average() for learner in self.learners]
        padded, habits = [], []
        for old, habit, size in zip(known, self.naive, sizes, strict=True):
            padded.append(np.pad(old, ((0, 0), (0, size - old.shape[1]), (0, 0))))
            habits.append(np.broadcast_to(habit, padded[-1].shape))
        self.naive_reach = [self._reach(habits, player) for player in (0, 1)]
        mass = [self._reach(padded, player) @ self.game.priors[player] for player in (0, 1)]
        for index, stage in enumerate(self.game.stages):
            fresh = self.tree.nodes[index][known[index].shape[1] :]
            self.learners[index].extend(INERTIA * mass[1 - stage.player][fresh])

    def _leaf_worth(self, index: int, player: int, others: Floats) -> Floats:
        """What moves are worth to `player` if they leave the tree, given the other's hands."""
        leaves = self.leaves[index]
        mine = self.game.stages[index].player == player
        return others @ (leaves.transpose(0, 2, 1) if mine else 1 - leaves)

    def _update(self, player: int, own: Floats, other: Floats) -> None:
        prior = self.game.priors[1 - player].astype(REAL)
        sharp, simple = other * prior, NAIVE_SHARE * self.naive_reach[1 - player] * prior
        values = np.zeros_like(own)
        for index in reversed(range(len(self.game.stages))):
            nodes, learner = self.tree.nodes[index], self.learners[index]
            if len(nodes) == 1:
                continue
            mine = self.game.stages[index].player == player
            if mine:
                others = sharp[nodes] + simple[nodes]
            else:
                others = sharp[nodes] * learner.current + simple[nodes] * self.naive[index]
            worth = self._leaf_worth(index, player, others)
            moves, rows, children = self.edges[index]
            worth[moves, rows] = values[children]
            values[nodes] = value = (worth * learner.current if mine else worth).sum(axis=0)
            if mine:
                learner.learn(worth - value, own[nodes], self.steps)

    def _add_harm(self, harm: list[Floats], strategy: Strategy, player: int) -> float:
        """Add what a best response by `player` gains, over the leaf's value, after each move.

        What it gives up to get there is taken off. Returns the best response's winning chance.
        """
        total, worth = best_response(self.tree, self.payoffs, strategy, player)
        prior = self.game.priors[player]
        other = self._reach(strategy, 1 - player) * self.game.priors[1 - player]
        given_up = np.zeros((len(other), len(prior)))
        for index, stage in enumerate(self.game.stages):
            nodes = self.tree.nodes[index]
            others, simple = other[nodes], self.naive_reach[player][nodes]
            cost = given_up[nodes] + np.zeros_like(worth[index])
            if stage.player == player:
                cost += worth[index].max(axis=0) - worth[index]
                simple = simple * self.naive[index]
            else:
                others = others * strategy[index]
            moves, rows, children = self.edges[index]
            given_up[children] = cost[moves, rows]
            gain = worth[index] - self._leaf_worth(index, player, others) - cost
            harm[index] += np.maximum(gain, 0) @ prior
            harm[index] += NAIVE_HARM * others.sum(axis=-1) * (simple @ prior)
        return total
