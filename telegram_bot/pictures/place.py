"""A player's result, as the podium shows it."""

from typing import Literal, NamedTuple


class Place(NamedTuple):
    name: str
    dice: int
    """How many they held at the end."""
    note: Literal["", "left", "away", "ended"] = ""
    """They left, were away, or ended the game."""
    seat: int | None = None
    """Keeps the cup's colour and the number ("Jugador 3") of the reveals. None goes by place."""
