"""`experto`: the solved strategy in two-player endings, and a small trained network elsewhere."""

from random import Random
from typing import TypeVar

from msgspec.structs import replace

from engine import Direction, Form, Move, Table, View
from tutor.players import normal

T = TypeVar("T")


def move(view: View, rng: Random) -> Move:
    # NumPy and the tables load with the first move, not when the bot starts.
    from tutor.players import endgame
    from tutor.players.experto.policy import policy

    mix = endgame.policy(view) or policy(view)
    return _draw(mix, rng) if mix else normal.move(view, rng)


def obligar(view: View, rng: Random) -> Form | None:
    """Abierto shows it every die but one, and hides from the others the cups that they knew.

    That edge is gone where most cups hold one die, and there cerrado does better.
    """
    from tutor.players import endgame

    if solved := endgame.obligar_policy(view):
        return _draw(solved, rng)
    players = len(view.table.alive)
    return Form.CERRADO if players > 3 and view.table.total < 1.5 * players else Form.ABIERTO


def direction(table: Table) -> Direction:
    """Toward the neighbour with fewer dice, who is the worse placed to judge a bid."""
    back = replace(table, direction=Direction(-table.direction))
    return min(table, back, key=lambda way: way.dice[way.after(way.turn)]).direction


def _draw(mix: list[tuple[T, float]], rng: Random) -> T:
    options, chances = zip(*mix, strict=True)
    chosen: T = rng.choices(options, chances)[0]
    return chosen
