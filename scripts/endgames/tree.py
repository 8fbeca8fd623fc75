"""The histories that a strategy tells apart. In all others it goes by the stage alone."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from scripts.endgames.game import Floats, Game, Indexes

OUTSIDE, ROOT = 0, 1

Strategy = list[Floats]
"""For each stage, the chance of each move: [move, row, hand]."""
Edge = tuple[int, int, int]
"""A stage, one of its moves that do not end the round, and one of its rows."""


class Tree:
    """Numbered histories. Row 0 of every stage is `OUTSIDE`: any history not in the tree."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.histories: list[tuple[int, ...]] = [(), ()]
        self.rows: Indexes = np.array([0, 1])
        """Each node's row in its stage."""
        self.nodes: list[Indexes] = [np.array([OUTSIDE]) for _ in game.stages]
        self.nodes[0] = np.array([OUTSIDE, ROOT])
        self.children: list[Indexes] = [
            np.zeros((len(stage.codes), len(nodes)), np.intp)
            for stage, nodes in zip(game.stages, self.nodes, strict=True)
        ]
        """For each stage, the node after each move: [move, row]."""

    def grow(self, edges: Iterable[Edge]) -> None:
        """Add the history that each edge leads to."""
        added: dict[int, list[int]] = defaultdict(list)
        rows = []
        for index, move, row in edges:
            stage = self.game.stages[index]
            target = stage.targets[move - stage.calls]
            rows.append(len(self.nodes[target]) + len(added[target]))
            added[target].append(len(self.histories))
            self.children[index][move, row] = len(self.histories)
            self.histories.append((*self.histories[self.nodes[index][row]], stage.codes[move]))
        self.rows = np.append(self.rows, np.array(rows, np.intp))
        for target, nodes in added.items():
            self.nodes[target] = np.append(self.nodes[target], nodes)
            self.children[target] = np.pad(self.children[target], ((0, 0), (0, len(nodes))))

    def inner_edges(self) -> list[tuple[Indexes, Indexes, Indexes]]:
        """For each stage, the moves and rows that stay in the tree, and the nodes they reach."""
        places = [np.nonzero(children) for children in self.children]
        return [(m, r, c[m, r]) for (m, r), c in zip(places, self.children, strict=True)]

    def reach(
        self, strategy: Strategy, player: int, edges: list[tuple[Indexes, Indexes, Indexes]]
    ) -> Floats:
        """The chance that `player` makes their moves of each history: [node, hand]."""
        reach = np.zeros((len(self.histories), len(self.game.priors[player])), np.float32)
        reach[ROOT] = 1
        for index, (moves, rows, children) in enumerate(edges):
            if len(children):
                before = reach[self.nodes[index][rows]]
                if self.game.stages[index].player == player:
                    before *= strategy[index][moves, rows]
                reach[children] = before
        return reach
