"""Solve the two-player endings and write their tables: `python -m scripts.solve_endgames`."""

from pathlib import Path

import click
import msgspec

from scripts.endgames.books import bounds, to_book
from scripts.endgames.fine import FineSolver
from scripts.endgames.game import Floats, Game
from scripts.endgames.values import coarse_solvers, revalued, sweeps
from tutor.players import endgame
from tutor.players.endgame.book import Book
from tutor.players.endgame.keys import SOLVED, Round
from tutor.players.endgame.scores import FILE, Scores, Stored

TABLES = Path(endgame.__file__).parent / "tables"
LARGEST = Round(2, 2)
GROWTHS, STEPS, HISTORIES = 40, 20, 1500
LAST_STEPS = 100


def solve(game: Game, coarse: list[Floats], scores: Scores, growths: int = GROWTHS) -> Book:
    solver = FineSolver(game, game.payoffs(scores.chance), coarse)
    for _ in range(growths):
        solver.run(STEPS)
        solver.grow(HISTORIES)
    solver.run(LAST_STEPS)
    return to_book(solver.tree, solver.weights())


def write_tables(
    rounds: list[tuple[Game, list[Floats]]], scores: Scores, folder: Path = TABLES
) -> None:
    """Correct the coarse values of the quicker rounds, then solve every round against them."""
    for game, coarse in rounds:
        if game.round != LARGEST:
            low, high = bounds(game, solve(game, coarse, scores, GROWTHS // 3), scores)
            scores = revalued(scores, game.round, (low + high) / 2)
    folder.mkdir(parents=True, exist_ok=True)
    stored = msgspec.json.encode(Stored(dict(scores.values), scores.edge))
    (folder / FILE).write_bytes(msgspec.json.format(stored) + b"\n")
    for game, coarse in rounds:
        book = solve(game, coarse, scores)
        book.save(folder, game.round)
        low, high = bounds(game, book, scores)
        click.echo(f"{game.round}: the opener wins {low:.2%} to {high:.2%}")


@click.command(help=__doc__)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=TABLES)
def main(out: Path) -> None:
    solvers = coarse_solvers()
    for scores in sweeps(solvers):
        click.echo(f"coarse values: 1v1 {scores.chance(1, 1, True):.2%}, edge {scores.edge}")
    rounds = [(one.game, one.strategy()) for one in solvers if one.game.round in SOLVED]
    write_tables(rounds, scores, out)


if __name__ == "__main__":
    main()
