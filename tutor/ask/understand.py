"""From a sentence to its likeliest labels, and from a label to a reading."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.ask.features import Sentence, features, mention_features
from tutor.ask.labels import FOLLOW_UP, OFF_TOPIC, RULE_IDS, TOPICS
from tutor.ask.model import Model, model
from tutor.ask.reading import Lacking, Reading
from tutor.ask.slots import ASIDE, ROLES, fill

_TOPIC_SHARE = 0.5
_ROLE_MARGIN = 0.5
_MOST_CASTINGS = 4
_OPEN_HANDICAP = 0.3
"""What a yes/no question takes off the labels of open questions."""
_MOST_MENTIONS = 16


class Guess(NamedTuple):
    label: str
    opposite: bool
    """Whether the question asks the opposite of its label: "must I wait for my turn?"."""
    score: float

    @property
    def signed(self) -> str:
        return f"-{self.label}" if self.opposite else self.label


class Guesses(NamedTuple):
    ranked: list[Guess]
    topics: dict[str, float]
    yes_or_no: float
    """Above 0 when a yes or a no would answer."""


def guess(said: Sentence, model: Model) -> Guesses:
    seen = features(said)
    topics = model.topic.scores(seen)
    yes_or_no = model.form.scores(seen)["yes_or_no"]
    strange = sum(word.concept == "unknown" for word in said.words) / (len(said.words) + 1)
    guesses = []
    for signed, score in model.question.scores(seen).items():
        label = signed.removeprefix("-")
        both = (score + _TOPIC_SHARE * topics[TOPICS[label]]) / (1 + _TOPIC_SHARE)
        both -= _OPEN_HANDICAP * (yes_or_no > 0 and label in RULE_IDS)
        both += strange * (label == OFF_TOPIC)
        guesses.append(Guess(label, label != signed, both))
    guesses.sort(key=lambda one: -one.score)
    return Guesses(guesses, topics, yes_or_no)


def castings(said: Sentence, label: str) -> list[list[str]]:
    """The likely ways to give each mention a role, best first, from those that `label` has."""
    possible = [role for role in ROLES if role in model().seen[f"roles {label}"]]
    if not possible:
        return [[ASIDE] * len(said.mentions)]
    if len(said.mentions) > _MOST_MENTIONS:
        raise Lacking("numbers")
    found: list[tuple[float, list[str]]] = [(0.0, [])]
    for mention in said.mentions:
        scores = model().role.scores(mention_features(said, mention, label))
        best = max(scores[role] for role in (*possible, ASIDE))
        longer = (
            (behind + best - scores[role], [*roles, role])
            for behind, roles in found
            for role in (*possible, ASIDE)
        )
        found = sorted(one for one in longer if one[0] < _ROLE_MARGIN)[:_MOST_CASTINGS]
    return [roles for _, roles in found]


def read(said: Sentence, label: str, parts: Sequence[str], previous: Reading | None) -> Reading:
    if label != FOLLOW_UP:
        return fill(label, said, parts, None)
    if previous is None:
        raise Lacking("previous")
    return fill(previous.question, said, parts, previous)
