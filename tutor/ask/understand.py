"""From a sentence to its likeliest labels and roles."""

from typing import NamedTuple

import numpy as np

from tutor.ask import network
from tutor.ask.features import SENSES, Sentence, tagged
from tutor.ask.labels import ASKERS, FATED, KINDS, PARTIES, STORIES
from tutor.ask.model import model
from tutor.ask.reading import Story
from tutor.ask.slots import ASIDE, ROLES
from tutor.ask.words import NAMELIKE

_GUESSES, _CASTINGS, _LEAST = 12, 3, 0.02
_SURE_OF_PARTY, _WARINESS = 0.9, 5
TAGS = (*ROLES, *SENSES, *PARTIES)
"""What the network says of a mention, a scenic word, or a word that is `NAMELIKE`."""


class Guess(NamedTuple):
    label: str
    sense: str
    chance: float


class Guesses(NamedTuple):
    ranked: list[Guess]
    roles: list[dict[str, float]]
    """For each mention, the chance of each role."""
    senses: list[dict[str, float]]
    told: list[tuple[float, Story]]
    names: list[str | None]
    """Of the caller and of the target."""

    def stories(self, guess: Guess) -> list[tuple[float, Story]]:
        """Each likely fate. Doubt of them weighs more, as a wrong one turns the verdict round."""
        asked = guess.label in FATED and guess.sense != "?"
        likely = [(p**_WARINESS, story) for p, story in self.told if asked and p > _LEAST]
        return [*likely, (1 - sum(p for p, _ in likely), Story(self.told[0][1].asker))]

    def castings(self, label: str, barred: set[str]) -> list[tuple[float, list[str]]]:
        """The likely ways to give each mention a role, and each scenic word a sense."""
        given = (*model().roles.get(label, ()), ASIDE)
        allowed = [role for role in given if role not in barred] or [ASIDE]
        found: list[tuple[float, list[str]]] = [(1.0, [])]
        for at, chances in enumerate(self.roles + self.senses):
            possible = allowed if at < len(self.roles) else SENSES
            whole = sum(chances[role] for role in possible) or 1
            longer = ((p * chances[r] / whole, [*roles, r]) for p, roles in found for r in possible)
            found = sorted(longer, reverse=True)[:_CASTINGS]
        return found[:1] + [one for one in found[1:] if one[0] > _LEAST]


def guess(said: Sentence) -> Guesses:
    kinds, stories, roles = network.run(model().network, tagged(said))
    likeliest = np.argsort(-kinds, kind="stable")[:_GUESSES]
    guesses = [Guess(*KINDS[int(at)], float(kinds[at])) for at in likeliest]
    tags = [dict(zip(TAGS, row, strict=True)) for row in roles.tolist()]
    cast, senses = [tags[m.at] for m in said.mentions], [tags[at] for at in said.scenic]
    names = [_named(said, [tag[party] for tag in tags]) for party in PARTIES]
    return Guesses(guesses, cast, senses, _told(stories), names)


def _told(chances: network.Array) -> list[tuple[float, Story]]:
    """Each fate that may be asked about, with the asker's part if that is sure."""
    parts = chances.reshape(len(ASKERS), -1)
    asker = ASKERS[parts.sum(1).argmax()] if parts.sum(1).max() > _SURE_OF_PARTY else None
    return list(zip(parts.sum(0), (one for one in STORIES if one.asker == asker), strict=True))


def _named(said: Sentence, chances: list[float]) -> str | None:
    """The one name that surely has a part, given each word's chance of having it."""
    pairs = zip(said.words, chances, strict=False)
    sure = {word.text for word, p in pairs if word.concept in NAMELIKE and p > _SURE_OF_PARTY}
    return sure.pop() if len(sure) == 1 else None
