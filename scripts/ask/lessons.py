"""Examples as the networks are taught them: read, varied, and checked against the engine."""

import random
from functools import cache
from typing import NamedTuple

from engine import OFICIAL
from scripts.ask.corpus import Example
from scripts.ask.variety import varied
from tutor.ask.cases import CASES
from tutor.ask.cases.calls import OUTCOMES
from tutor.ask.features import Sentence, sentence, tagged
from tutor.ask.labels import PARTIES, PLAYED
from tutor.ask.reading import Lacking, Reading, Setting, Story
from tutor.ask.ruling import play
from tutor.ask.slots import ASIDE
from tutor.ask.words import NAMELIKE, Known

_DRAWS = 2
_NUMBERED = CASES.keys() - OUTCOMES


class Lesson(NamedTuple):
    """A network's input, and what it should make of it."""

    words: list[tuple[str, ...]]
    kind: tuple[str, str]
    """One of `KINDS`."""
    stories: tuple[Story, ...]
    tags: list[str | None]
    """For each word, one of `TAGS`, or None where any will do."""


def versions(example: Example) -> list[Example]:
    """The example, and then its variations."""
    rng = random.Random(example.marked)
    more = (one for _ in range(_DRAWS) for one in varied(example, rng))
    return list(dict.fromkeys([example, *more]))


def lessons(known: Known, example: Example) -> list[Lesson]:
    first = sentence(example.text, known, lang=example.lang)
    marked, stories = example.roles(first, known), tuple(example.stories)
    # "Nadie obligó, ¿puedo cambiar de pinta?" is answered rightly only if that sets no scene.
    unset = marked[: len(first.mentions)] + [ASIDE] * len(first.scenic)
    fitting = next((one for one in (marked, unset) if _answerable(example, first, one)), None)
    answerable, roles = fitting is not None, fitting or marked
    found = []
    for one in versions(example):
        said = first if one is example else sentence(one.text, known, lang=one.lang)
        if _shape(said) == _shape(first):
            kind = one.label, one.sense if answerable else "?"
            words = list(map(_shared, tagged(said)))
            found.append(Lesson(words, kind, stories, _tags(example, said, roles)))
    return found


@cache
def _shared(word: tuple[str, ...]) -> tuple[str, ...]:
    """One object for equal words, of which there are millions."""
    return word


def _tags(example: Example, said: Sentence, roles: list[str]) -> list[str | None]:
    tags: list[str | None] = [None] * (len(said.words) + 1)
    # A case with no marks at all was left unmarked, and does not say that its numbers are aside.
    unmarked = example.label in _NUMBERED and "{" not in example.marked
    if example.label in PLAYED and not unmarked:
        places = [*(mention.at for mention in said.mentions), *said.scenic]
        for at, role in zip(places, roles, strict=True):
            tags[at] = role
    parties = dict(zip(example.cast, PARTIES, strict=False))
    for at, word in enumerate(said.words):
        if parties and word.concept in NAMELIKE:
            tags[at] = parties.get(word.text, ASIDE)
    return tags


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
