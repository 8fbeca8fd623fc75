"""`experto`: the solved strategy in two-player endings, and a small trained network elsewhere."""

from random import Random
from typing import TypeVar

from engine import Direction, Form, Move, Table, View
from tutor.players import normal

T = TypeVar("T")


def move(view: View, rng: Random) -> Move:
    # NumPy and the tables load with the first move, not when the bot starts.
    from tutor.players.experto.policy import policy

    mix = policy(view)
    return _draw(mix, rng) if mix else normal.move(view, rng)


def obligar(view: View, rng: Random) -> Form | None:
    return Form.ABIERTO


def direction(table: Table) -> Direction:
    return table.direction


def _draw(mix: list[tuple[T, float]], rng: Random) -> T:
    options, chances = zip(*mix, strict=True)
    chosen: T = rng.choices(options, chances)[0]
    return chosen
