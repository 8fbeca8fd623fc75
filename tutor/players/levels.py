"""The three levels, and the one way to ask any of them for an action."""

from enum import StrEnum
from random import Random

from engine import Bid, Dudo, Move, Obligar, Phase, Play, Steer, View
from tutor.odds import holds
from tutor.players.plain import safe_move


class Level(StrEnum):
    FACIL = "facil"
    NORMAL = "normal"
    EXPERTO = "experto"


def decide(view: View, level: Level, rng: Random) -> Play | Obligar | Steer:
    """The action of the player on turn. A `Steer` is always followed by a bid."""
    table = view.table
    if table.phase is Phase.OBLIGAR:
        return Obligar(table.turn, None)
    return Play(table.turn, choose_move(view, level, rng))


def choose_move(view: View, level: Level, rng: Random) -> Move:
    """A legal bid or call for the player on turn, whose view this is."""
    move, standing = safe_move(view), view.table.bid
    if standing and isinstance(move, Bid) and 1 - holds(view, standing) > holds(view, move):
        return Dudo()
    return move
