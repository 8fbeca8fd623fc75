"""Examples as the networks are taught them: read, varied, and checked against the engine."""

import random
from typing import NamedTuple

from engine import OFICIAL
from scripts.ask.corpus import Example
from scripts.ask.variety import varied
from tutor.ask.features import Sentence, sentence
from tutor.ask.labels import PLAYED
from tutor.ask.reading import Lacking, Reading, Setting, Story
from tutor.ask.ruling import play
from tutor.ask.words import Known

_DRAWS = 2


class Lesson(NamedTuple):
    said: Sentence
    label: str
    sense: str
    roles: list[str]
    stories: list[Story]
    parties: tuple[str, ...]
    """The caller and the target, if the example says who they are."""


def versions(example: Example) -> list[Example]:
    """The example, and then its variations."""
    rng = random.Random(example.marked)
    more = (one for _ in range(_DRAWS) for one in varied(example, rng))
    return list(dict.fromkeys([example, *more]))


def lessons(known: Known, example: Example) -> list[Lesson]:
    first = sentence(example.text, known, lang=example.lang)
    roles = example.roles(first, known)
    answerable, stories = _answerable(example, first, roles), example.stories
    found = []
    for one in versions(example):
        said = first if one is example else sentence(one.text, known, lang=one.lang)
        if _shape(said) == _shape(first):
            sense = one.sense if answerable else "?"
            found.append(Lesson(said, one.label, sense, roles, stories, example.cast[:2]))
    return found


def _shape(said: Sentence) -> tuple[list[str], int]:
    """What a version must keep for the example's roles to fit it."""
    return [mention.kind for mention in said.mentions], len(said.scenic)


def _answerable(example: Example, said: Sentence, roles: list[str]) -> bool:
    """One that would be answered wrongly even when read rightly is taught as one to leave open."""
    if example.label not in PLAYED or example.sense not in "+-":
        return False
    if example.holds is None:
        return True
    base = Reading(example.label, story=example.stories[0] if example.cast[2:] else Story())
    try:
        _, finding = play(said, base, roles, Setting(example.lang, OFICIAL))
    except Lacking:
        return True
    return finding.holds in (None, example.holds)
