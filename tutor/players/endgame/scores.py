"""What a score is worth in a game of two."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from engine import Form
from tutor.players.endgame.keys import Round

FILE = "scores.json"
MOST_DICE = 40
"""A larger cup is scaled down to this, and the other in proportion."""


class Scores:
    """Winning chances from the values of the small rounds, and from a random walk beyond them.

    In the walk each round costs one player a die, at odds of (their dice / mine) ** `edge`.
    """

    def __init__(self, values: Mapping[str, float], edge: float) -> None:
        self.values, self.edge = values, edge
        self._opening = cache(self._opener_wins)

    def chance(self, mine: int, theirs: int, i_open: bool) -> float:
        if min(mine, theirs) < 0 or mine == theirs == 0:
            raise ValueError(f"{mine} dice against {theirs} is not a score")
        if not mine or not theirs:
            return float(mine > 0)
        if (most := max(mine, theirs)) > MOST_DICE:
            mine, theirs = (max(1, round(dice * MOST_DICE / most)) for dice in (mine, theirs))
        return self._opening(mine, theirs) if i_open else 1 - self._opening(theirs, mine)

    def choices(self, other: int) -> dict[Form | None, float]:
        """What each known choice of obligar is worth to a player left with one die."""
        names = {form: str(Round(1, other, form)) for form in (None, *Form)}
        return {form: self.values[name] for form, name in names.items() if name in self.values}

    def walk(self, opener: int, other: int) -> float:
        """The opener's winning chance, with this round as one step of the walk."""
        loses: float = 1 / (1 + (opener / other) ** self.edge)
        if_lost = self.chance(opener - 1, other, True)
        return loses * if_lost + (1 - loses) * self.chance(opener, other - 1, False)

    def _opener_wins(self, opener: int, other: int) -> float:
        if opener == 1 and (choices := self.choices(other)):
            return max(choices.values())
        known = self.values.get(str(Round(opener, other)))
        return self.walk(opener, other) if known is None else known


class Stored(msgspec.Struct):
    values: dict[str, float]
    """The opener's winning chance, by the name of the round."""
    edge: float


@cache
def stored_scores() -> Scores:
    raw = (files("tutor.players.endgame") / "tables" / FILE).read_bytes()
    stored = msgspec.json.decode(raw, type=Stored)
    return Scores(stored.values, stored.edge)


def winning_chance(mine: int, theirs: int, i_open: bool) -> float:
    """The chance of winning a game of two under `oficial`, from the start of a round.

    An opener with one die is taken to have the choice of obligar.
    """
    return stored_scores().chance(mine, theirs, i_open)
