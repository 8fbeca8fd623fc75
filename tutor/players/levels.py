"""The three levels, and the one way to ask any of them for an action."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from engine import Direction, Form, Move, Obligar, Phase, Play, Steer, Table, View
from tutor.players import experto, facil, normal


class Level(StrEnum):
    FACIL = "facil"
    NORMAL = "normal"
    EXPERTO = "experto"


class Player(NamedTuple):
    """A way of playing. `direction` uses no chance, so an opener never turns back."""

    move: Callable[[View, Random], Move]
    obligar: Callable[[View, Random], Form | None]
    direction: Callable[[Table], Direction] = lambda table: table.direction

    def act(self, view: View, rng: Random) -> Play | Obligar | Steer:
        table = view.table
        if table.phase is Phase.OBLIGAR:
            return Obligar(table.turn, self.obligar(view, rng))
        if not table.plays and (direction := self.direction(table)) != table.direction:
            return Steer(table.turn, direction)
        return Play(table.turn, self.move(view, rng))


PLAYERS = {
    Level.FACIL: Player(facil.move, facil.obligar),
    Level.NORMAL: Player(normal.move, normal.obligar),
    Level.EXPERTO: Player(experto.move, experto.obligar, experto.direction),
}


def decide(view: View, level: Level, rng: Random) -> Play | Obligar | Steer:
    """The action of the player on turn, whose view this is. After a `Steer` comes a bid."""
    _require_turn(view, Phase.BIDDING, Phase.OBLIGAR)
    return PLAYERS[level].act(view, rng)


def choose_move(view: View, level: Level, rng: Random) -> Move:
    """A legal bid or call for the player on turn, whose view this is."""
    _require_turn(view, Phase.BIDDING)
    return PLAYERS[level].move(view, rng)


def _require_turn(view: View, *phases: Phase) -> None:
    if view.table.phase not in phases:
        raise ValueError(f"there is no move to make in phase {view.table.phase}")
    if view.seat != view.table.turn:
        raise ValueError(f"the view is of seat {view.seat}, but seat {view.table.turn} is on turn")
