"""From a sentence to its likeliest labels and roles, by two models that err in different ways."""

from collections import defaultdict
from math import tanh
from typing import NamedTuple

import numpy as np

from tutor.ask import network
from tutor.ask.features import Sentence, features, tagged
from tutor.ask.labels import FOLLOW_UP, KINDS, PLAYED, STORIES, TOPICS
from tutor.ask.model import model
from tutor.ask.slots import ASIDE, ROLES

_SHARPNESS = 6
"""What turns the linear model's scores into chances."""
_GUESSES, _CASTINGS, _LEAST = 12, 3, 0.02
_LABELS = np.array([[*TOPICS].index(label) for label, _ in KINDS])


class Guess(NamedTuple):
    label: str
    sense: str
    chance: float


class Guesses(NamedTuple):
    ranked: list[Guess]
    roles: list[dict[str, float]]
    """For each mention, the chance of each role."""
    sides: dict[str, float]

    def castings(self, label: str, barred: set[str]) -> list[tuple[float, list[str]]]:
        """The likely ways to give each mention one of the label's roles, best first."""
        given = (*model().roles.get(label, ()), ASIDE)
        possible = [role for role in given if role not in barred] or [ASIDE]
        found: list[tuple[float, list[str]]] = [(1.0, [])]
        for chances in self.roles:
            whole = sum(chances[role] for role in possible) or 1
            longer = ((p * chances[r] / whole, [*roles, r]) for p, roles in found for r in possible)
            found = sorted(longer, reverse=True)[:_CASTINGS]
        return found[:1] + [one for one in found[1:] if one[0] > _LEAST]


def guess(said: Sentence) -> Guesses:
    kinds, stories, roles = network.run(model().network, tagged(said))
    scores = model().linear.scores(features(said))
    linear = network.softmax(_SHARPNESS * np.array([scores[label] for label in TOPICS]))[_LABELS]
    guesses = []
    for at in np.argsort(-kinds - linear, kind="stable")[: 3 * _GUESSES]:
        (label, sense), other = KINDS[at], float(linear[at])
        if label == FOLLOW_UP:
            other *= sense == "?"  # It is asked in the sense of the question before.
        elif label in PLAYED:
            other *= _chance(scores["?"], sense == "?")
        if sense != "?":
            opposite = (sense == "-") != said.stance.flipped
            other *= _chance(scores["-"] + scores.get(f"-{label}", 0), opposite)
        guesses.append(Guess(label, sense, (float(kinds[at]) + other) / 2))
    guesses.sort(key=lambda one: -one.chance)
    cast = [dict(zip((*ROLES, ASIDE), roles[m.at].tolist(), strict=True)) for m in said.mentions]
    sides: dict[str, float] = defaultdict(float)
    for (side, _, _), chance in zip(STORIES, stories.tolist(), strict=True):
        sides[side] += chance
    return Guesses(guesses[:_GUESSES], cast, sides)


def _chance(score: float, side: bool) -> float:
    return (1 + tanh(_SHARPNESS / 2 * (score if side else -score))) / 2
