"""The value of every small round. Each pays in the others' values, so they are found together."""

from collections.abc import Iterator

import numpy as np

from engine import Form
from scripts.endgames.coarse import CoarseSolver
from scripts.endgames.game import Game
from tutor.players.endgame.keys import Round
from tutor.players.endgame.scores import Scores

MOST_DICE = 6
SWEEPS, STEPS = 5, 25
EDGES = np.linspace(0, 2, 201).tolist()


def coarse_solvers() -> list[CoarseSolver]:
    """One for each round with up to `MOST_DICE` dice on the table, the smallest first."""
    return [
        CoarseSolver(Game(Round(opener, total - opener, form)))
        for total in range(2, MOST_DICE + 1)
        for opener in range(1, total)
        for form in ((None, *Form) if opener == 1 else (None,))
    ]


def sweeps(solvers: list[CoarseSolver]) -> Iterator[Scores]:
    """Improve every solver in turn against the latest values; yield those after each pass."""
    scores = Scores({}, edge=0)
    for _ in range(SWEEPS):
        for solver in solvers:
            payoffs = solver.game.payoffs(scores.chance)
            solver.run(payoffs, STEPS)
            scores = revalued(scores, solver.game.round, solver.value(payoffs))
        scores = _fit_walk(scores)
        yield scores


def revalued(scores: Scores, round: Round, value: float) -> Scores:
    return Scores({**scores.values, str(round): float(np.round(value, 4))}, scores.edge)


def _fit_walk(scores: Scores) -> Scores:
    """The walk whose one step best gives the values of the largest rounds (least squares)."""

    def error(fitted: Scores) -> float:
        pairs = [(opener, MOST_DICE - opener) for opener in range(1, MOST_DICE)]
        return sum((fitted.walk(*pair) - fitted.chance(*pair, True)) ** 2 for pair in pairs)

    return min((Scores(scores.values, round(edge, 2)) for edge in EDGES), key=error)
