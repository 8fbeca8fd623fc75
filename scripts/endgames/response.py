"""The exact best response to a strategy, by a player who remembers the whole round.

It walks every history that the strategy can reach, trying every legal move. Two histories are
merged only when the strategy plays on alike from both and holds its hands in the same proportions
in both, so nothing is lost.
"""

from dataclasses import dataclass, field

import numpy as np

from scripts.endgames.game import Floats, Indexes
from scripts.endgames.tree import OUTSIDE, ROOT, Strategy, Tree


@dataclass
class _Arrivals:
    """The histories that enter a stage: each one's node, and the weight of the strategy's hands."""

    nodes: list[Indexes] = field(default_factory=list)
    weights: list[Floats] = field(default_factory=list)
    count: int = 0

    def add(self, nodes: Indexes, weights: Floats) -> slice:
        self.nodes.append(nodes)
        self.weights.append(weights)
        self.count += len(nodes)
        return slice(self.count - len(nodes), self.count)

    def merge(self) -> tuple[Indexes, Floats, Indexes, Floats]:
        """The distinct nodes and weights; and for each arrival, which one it is and its scale."""
        nodes, weights = np.concatenate(self.nodes), np.concatenate(self.weights)
        self.nodes, self.weights = [], []
        scale = np.where(nodes[:, None] == OUTSIDE, weights.max(axis=1, keepdims=True), 1)
        weights /= scale
        rows = np.column_stack([nodes, weights])
        raw = rows.view(np.dtype((np.void, rows.strides[0]))).ravel()
        _, first, which = np.unique(raw, return_index=True, return_inverse=True)
        return nodes[first], weights[first], which, scale


def best_response(
    tree: Tree, payoffs: list[Floats], strategy: Strategy, player: int
) -> tuple[float, list[Floats]]:
    """The highest winning chance that `player` can reach against `strategy`.

    With it, for each stage, what each move adds to that chance: [move, row, hand of `player`].
    """
    game = tree.game
    prior = game.priors[player]
    arrivals = [_Arrivals() for _ in game.stages]
    arrivals[0].add(np.array([ROOT]), game.priors[1 - player][None])
    worth: list[Floats] = [np.zeros((*kids.shape, len(prior))) for kids in tree.children]
    visited = []
    for index, stage in enumerate(game.stages):
        if not arrivals[index].count:
            continue
        nodes, weights, which, scale = arrivals[index].merge()
        rows, mine = tree.rows[nodes], stage.player == player
        ends, onward = [], []
        for move in range(len(stage.codes)):
            reach = weights if mine else weights * strategy[index][move, rows]
            if move < stage.calls:
                ends.append(reach @ (payoffs[index][move].T if mine else 1 - payoffs[index][move]))
            elif len(live := np.flatnonzero(reach.any(axis=1))):
                target = stage.targets[move - stage.calls]
                span = arrivals[target].add(tree.children[index][move, rows[live]], reach[live])
                onward.append((move, live, target, span))
        visited.append((index, rows, ends, onward, which, scale))

    values: dict[int, Floats] = {}
    while visited:
        index, rows, ends, onward, which, scale = visited.pop()
        moves = np.zeros((len(game.stages[index].codes), len(rows), len(prior)))
        for move, end in enumerate(ends):
            moves[move] = end
        for move, live, target, span in onward:
            moves[move, live] = values[target][span]
        worth[index][:, rows[rows > 0]] = moves[:, rows > 0]
        best = moves.max(axis=0) if game.stages[index].player == player else moves.sum(axis=0)
        values[index] = best[which] * scale
    return float(values[0][0] @ prior), worth
