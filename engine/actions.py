"""Everything that can be done to a game. A list of actions replays it exactly.

Class and field names here are part of the stored format.
"""

from enum import IntEnum, StrEnum

from msgspec import Struct

ACE = 1
FACES = (1, 2, 3, 4, 5, 6)
UNKNOWN = 0

Cup = tuple[int, ...]


class Value(Struct, frozen=True, tag=True, omit_defaults=True):
    """An immutable value that is stored as JSON under its class name."""


class Bid(Value, frozen=True):
    quantity: int
    face: int

    def __str__(self) -> str:
        return f"{self.quantity}x{self.face}"


class Dudo(Value, frozen=True):
    def __str__(self) -> str:
        return "dudo"


class Calzo(Value, frozen=True):
    def __str__(self) -> str:
        return "calzo"


class Paso(Value, frozen=True):
    def __str__(self) -> str:
        return "paso"


Move = Bid | Dudo | Calzo | Paso


class Form(StrEnum):
    """The two forms of obligar."""

    ABIERTO = "abierto"
    CERRADO = "cerrado"


class Direction(IntEnum):
    """Play goes right (up the seat numbers) or left."""

    RIGHT = 1
    LEFT = -1


class Roll(Value, frozen=True):
    """Chance: the opening roll, one die for each of `Table.contenders`."""

    dice: tuple[int, ...]


class Deal(Value, frozen=True):
    """Chance: a cup for every seat, and the (seat, cup) pairs thrown away as montado."""

    cups: tuple[Cup, ...]
    montados: tuple[tuple[int, Cup], ...] = ()

    def __repr__(self) -> str:
        return "Deal(<secret>)"


class Play(Value, frozen=True):
    seat: int
    move: Move


class Obligar(Value, frozen=True):
    """The choice of a player just left with one die; `form` is None for a normal round."""

    seat: int
    form: Form | None


class Steer(Value, frozen=True):
    """The opener picks the round's direction."""

    seat: int
    direction: Direction


class Leave(Value, frozen=True):
    seat: int


class Confess(Value, frozen=True):
    """With `keeps_obligar`, another player's obligar outlives the void round.

    New games should always set it. It is off by default because logs that were stored without it
    were played the other way, and must replay as they went.
    """

    seat: int
    keeps_obligar: bool = False


class Accuse(Value, frozen=True):
    """`keeps_obligar` is that of `Confess`, for the verdict."""

    seat: int
    accused: int
    keeps_obligar: bool = False


class Vote(Value, frozen=True):
    seat: int
    guilty: bool


class CloseVote(Value, frozen=True):
    """The vote's time ran out."""


Action = Roll | Deal | Play | Obligar | Steer | Leave | Confess | Accuse | Vote | CloseVote
