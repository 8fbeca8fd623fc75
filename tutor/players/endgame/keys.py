"""How rounds, moves, hands and histories are named in the tables. The solver shares it.

Player 0 opens the round and player 1 is the other.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine import FACES, Bid, Calzo, Cup, Dudo, Form, Move, Paso

CALLS: tuple[Move, ...] = (Dudo(), Calzo(), Paso())
DUDO, CALZO, PASO = range(len(CALLS))

MOVE_BITS = 6
LONGEST_HISTORY = 10
"""The most moves that fit in a key."""


class Round(NamedTuple):
    """A two-player round: the opener's dice, the other's, and the form of obligar."""

    opener: int
    other: int
    form: Form | None = None

    def __str__(self) -> str:
        return f"{self.opener}v{self.other}" + (f"-{self.form}" if self.form else "")

    def dice_seen(self, player: int) -> int:
        """How many dice `player` may look at."""
        if self.form is Form.CERRADO and player == 1:
            return 0
        return (self.opener, self.other)[player ^ (self.form is Form.ABIERTO)]


SOLVED = (
    *(Round(opener, other) for opener in (1, 2) for other in (1, 2)),
    *(Round(1, other, form) for other in range(1, 6) for form in Form),
)


def encode(move: Move) -> int:
    """A move as a small number: the three calls, then the bids."""
    if isinstance(move, Bid):
        return len(CALLS) + (move.quantity - 1) * len(FACES) + move.face - 1
    return CALLS.index(move)


def decode(code: int) -> Move:
    if code < len(CALLS):
        return CALLS[code]
    quantity, face = divmod(code - len(CALLS), len(FACES))
    return Bid(quantity + 1, face + 1)


def history_key(codes: Sequence[int]) -> int:
    """A round's bids and pasos as one number, zero or more."""
    key = 0
    for code in codes:
        key = key << MOVE_BITS | code
    return key


def stage_key(codes: Sequence[int]) -> int:
    """What decides the legal moves, as one negative number.

    That is the standing bid, who has passed, whether the last move was a paso, and the turn.
    """
    standing = next((code for code in reversed(codes) if code != PASO), 0)
    passed = sum(1 << turn % 2 for turn, code in enumerate(codes) if code == PASO)
    after_paso = bool(codes) and codes[-1] == PASO
    return ~(standing << 4 | passed << 2 | after_paso << 1 | len(codes) % 2)


@cache
def hands(dice: int) -> tuple[Cup, ...]:
    """Every sorted cup of so many dice. A hand is stored as its index here."""
    return tuple(combinations_with_replacement(FACES, dice))
