"""A person's skill in a club, and what a game does to it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START_POINTS = 1000
POINTS_PER_UNIT = 20

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    user: int
    name: str = ""
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """The skill that a player very likely has, so that one lucky night does not top a list."""
        return round(START_POINTS + POINTS_PER_UNIT * _MODEL.rating(self.mu, self.sigma).ordinal())


Ranking = list[tuple[int, Standing]]
"""With their places, best first."""


def after_game(before: Sequence[Standing], ranks: Sequence[int]) -> list[Standing]:
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        old._replace(mu=new.mu, sigma=new.sigma) for old, (new,) in zip(before, rated, strict=True)
    ]


def ranked(standings: Iterable[Standing]) -> Ranking:
    """By points, and then by wins. People who are level on both share a place."""
    places: dict[tuple[int, int], int] = {}
    order = sorted(standings, key=lambda standing: (-standing.points, -standing.wins))
    return [(places.setdefault((s.points, s.wins), n), s) for n, s in enumerate(order, 1)]
