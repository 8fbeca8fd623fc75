"""Computer players. Each takes only a seat's view and remembers nothing between calls."""

from tutor.players.levels import Level, choose_move, decide
from tutor.players.plain import safe_move

__all__ = ["Level", "choose_move", "decide", "safe_move"]
