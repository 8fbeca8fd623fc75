"""Examples as the models are taught them: read, varied, and checked against the engine."""

import random
from typing import NamedTuple

from engine import OFICIAL
from scripts.ask.corpus import Example
from scripts.ask.stories import Story
from scripts.ask.variety import varied
from tutor.ask.features import Sentence, sentence
from tutor.ask.labels import PLAYED
from tutor.ask.reading import Lacking, Setting
from tutor.ask.ruling import play
from tutor.ask.words import Known

_DRAWS = 2


class Lesson(NamedTuple):
    said: Sentence
    label: str
    sense: str
    roles: list[str]
    story: Story


def versions(example: Example) -> list[Example]:
    """The example, and then its variations."""
    rng = random.Random(example.marked)
    more = (one for _ in range(_DRAWS) for one in varied(example, rng))
    return list(dict.fromkeys([example, *more]))


def lessons(known: Known, example: Example) -> list[Lesson]:
    first = sentence(example.text, known, lang=example.lang)
    roles = example.roles(first, known)
    answerable, story = _checked(example, first, roles)
    found = []
    for one in versions(example):
        said = first if one is example else sentence(one.text, known, lang=one.lang)
        if [m.kind for m in said.mentions] == [m.kind for m in first.mentions]:
            sense = one.sense if answerable else "?"
            its = story if one.sense == example.sense else ()
            found.append(Lesson(said, one.label, sense, roles, its))
    return found


def _checked(example: Example, said: Sentence, roles: list[str]) -> tuple[bool, Story]:
    """Whether to learn a verdict from it, and what is known of its story.

    One that would be answered wrongly even when read rightly is taught as one to leave undecided.
    """
    if example.label not in PLAYED or example.sense not in "+-":
        return False, ()
    if example.story:
        return True, example.story
    try:
        _, finding = play(said, example.label, roles, Setting(example.lang, OFICIAL), None)
    except Lacking:
        return True, ()
    holds = finding.holds if example.holds is None else example.holds
    if finding.winner in (None, "neither"):
        agrees = finding.holds in (None, holds)
        return agrees, (finding.winner,) if agrees and finding.winner else ()
    if holds is None:
        return True, ()
    yes = holds == (example.sense == "+")
    return True, ("caller" if yes == (finding.winner == "caller") else "target",)
