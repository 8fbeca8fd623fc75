"""Between the solver's arrays and the tables that are stored."""

import numpy as np

from scripts.endgames.game import Floats, Game
from scripts.endgames.habits import normalise
from scripts.endgames.response import best_response
from scripts.endgames.tree import OUTSIDE, ROOT, Strategy, Tree
from tutor.players.endgame.book import Book
from tutor.players.endgame.keys import MOVE_BITS, history_key, stage_key
from tutor.players.endgame.scores import Scores


def to_book(tree: Tree, weights: list[Floats]) -> Book:
    """Keep a history's play only for hands that can get there and that depart from the stage's."""
    strategy, edges = [normalise(stage) for stage in weights], tree.inner_edges()
    reach = [tree.reach(strategy, player, edges) for player in (0, 1)]
    pages = {}
    for stage, nodes, moves in zip(tree.game.stages, tree.nodes, weights, strict=True):
        kept = (reach[stage.player][nodes] > 0) & (moves != moves[:, :1]).any(axis=0)
        kept[OUTSIDE] = True
        for row in np.flatnonzero(kept.any(axis=1)):
            hand, move = np.nonzero((moves[:, row] * kept[row]).T)
            key = history_key(tree.histories[nodes[row]]) if row else stage_key(stage.history)
            pages[key] = [hand, np.array(stage.codes)[move], moves[move, row, hand]]
    keys = sorted(pages)
    starts = np.cumsum([0, *(len(pages[key][0]) for key in keys)])
    entries = np.concatenate([pages[key] for key in keys], axis=1).astype(np.uint8)
    return Book(np.array(keys), starts, entries)


def from_book(game: Game, book: Book) -> tuple[Tree, Strategy]:
    """The strategy that a player who looks moves up in `book` follows."""
    tree = _tree_of(game, [key for key in book.keys.tolist() if key > 0])
    places = {key: place for place, key in enumerate(book.keys.tolist())}
    strategy = []
    for stage, nodes in zip(game.stages, tree.nodes, strict=True):
        moves = np.zeros((len(stage.codes), len(nodes), len(game.priors[stage.player])))
        move_of = np.zeros(1 << MOVE_BITS, np.intp)
        move_of[stage.codes] = range(len(stage.codes))
        keys = [stage_key(stage.history), *(history_key(tree.histories[n]) for n in nodes[1:])]
        for row, key in enumerate(keys):
            if (place := places.get(key)) is not None:
                hand, code, weight = book.entries[:, book.starts[place] : book.starts[place + 1]]
                moves[move_of[code], row, hand] = weight
        strategy.append(normalise(np.where(moves.any(axis=0), moves, moves[:, :1])))
    return tree, strategy


def bounds(game: Game, book: Book, scores: Scores) -> tuple[float, float]:
    """The opener's winning chance when the other answers `book` best, and when the opener does.

    The round's value lies between them, so neither seat gains more than their difference.
    """
    tree, strategy = from_book(game, book)
    payoffs = game.payoffs(scores.chance)
    opener, other = (best_response(tree, payoffs, strategy, player)[0] for player in (0, 1))
    return 1 - other, opener


def _tree_of(game: Game, keys: list[int]) -> Tree:
    """The tree of those histories and their beginnings."""
    wanted = {key >> shift for key in keys for shift in range(0, key.bit_length(), MOVE_BITS)}
    tree, frontier = Tree(game), [(0, ROOT)]
    while frontier:
        edges, targets = [], []
        for index, node in frontier:
            stage, start = game.stages[index], history_key(tree.histories[node]) << MOVE_BITS
            for move, target in enumerate(stage.targets, stage.calls):
                if start | stage.codes[move] in wanted:
                    edges.append((index, move, int(tree.rows[node])))
                    targets.append(target)
        frontier = [(target, node) for node, target in enumerate(targets, len(tree.histories))]
        tree.grow(edges)
    return tree
