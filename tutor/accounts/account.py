"""What a table has told of one reveal. Field names are part of the stored format."""

from enum import StrEnum

from msgspec import Struct

from engine import Cup


class Call(StrEnum):
    DUDO = "dudo"
    CALZO = "calzo"
    PASO = "paso"
    """A dudo of a paso."""


class Claim(Struct, frozen=True, omit_defaults=True):
    """The outcome as the teller saw it. It is checked, and never decides."""

    seat: int
    lost: bool
    dice: int | None = None


class Account(Struct, frozen=True, omit_defaults=True):
    """None is what has not been told. Nothing here is known to fit the game."""

    call: Call | None = None
    caller: int | None = None
    target: int | None = None
    """Who made the bid, or the paso, that was called."""
    quantity: int | None = None
    face: int | None = None
    opening: bool | None = None
    """Whether that bid opened the round."""
    siciliana: bool = False
    """It was called one."""
    count: int | None = None
    """The dice that count for the bid; with `aces`, only those that show its face."""
    aces: int | None = None
    with_aces: bool | None = None
    """Whether `count` was said to include the aces, or to leave them out."""
    cups: dict[int, Cup] = {}
    """By seat, with 0 for a die that is still to be told."""
    true_paso: bool | None = None
    heir: int | None = None
    """Who came after the player that this round puts out."""
    claim: Claim | None = None
    unread: tuple[str, ...] = ()
    """Words that were not understood."""
