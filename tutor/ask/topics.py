"""Which rule a question is about, by cues.toml and by each language's example phrasings."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise

from engine import Rule
from tutor.ask.patterns import expand, source
from tutor.ask.reading import Reading, read
from tutor.text import LANGUAGES, data

_LIKENESS_WEIGHT = 2.5
"""Enough to settle close cues, and too little to outweigh a cue that is sure."""
_NEAR = 0.4
"""From this likeness on, a rule is in the running without any cue."""
_SAME = 0.97
"""From this likeness on, a question is one of the phrasings, and its rule beats every cue."""
_SAME_WEIGHT = 10

Vector = dict[str, float]


def on_topic(reading: Reading) -> bool:
    """Whether the game's words outweigh those from elsewhere."""
    game = 2 * len(reading.concepts & expand("TELLING")) + len(reading.concepts & expand("HINTING"))
    elsewhere = len(reading.find("[elsewhere]"))
    # An unknown verb says less about the topic than an unknown noun does.
    verbs = tuple(data(reading.lang, "ask")["verb_endings"].split())
    foreign = sum(0.5 if word.endswith(verbs) else 1 for word in set(reading.strange))
    if elsewhere:
        return game > foreign + 2 * elsewhere
    return not foreign or game >= 3 or game + _best_cue(reading) / 8 - 0.6 > foreign


def ranked(reading: Reading) -> list[tuple[float, Rule]]:
    """The rules that anything in the question points at, with their scores, best first."""
    if reading.within("OPEN not NUMBER") and not reading.has(
        "TELLING|HINTING|say|standing|name|PEOPLE|table"
    ):
        return []
    likeness = _likeness(reading)
    scores = []
    for rule in Rule:
        cue, like = _cue(reading, rule), likeness.get(rule, 0.0)
        if like >= _SAME and not reading.strange:
            cue += _SAME_WEIGHT
        if cue or like >= _NEAR:
            scores.append((cue + _LIKENESS_WEIGHT * like, rule))
    return sorted(scores, key=lambda scored: -scored[0])


@cache
def cues() -> dict[Rule, list[tuple[float, str]]]:
    """Each rule's cues, heaviest first."""
    split = {rule: [cue.split(" ", 1) for cue in source("cues")[rule]] for rule in Rule}
    return {
        rule: sorted(((float(weight), text) for weight, text in listed), reverse=True)
        for rule, listed in split.items()
    }


def _cue(reading: Reading, rule: Rule) -> float:
    return next((weight for weight, text in cues()[rule] if reading.has(text)), 0.0)


def _best_cue(reading: Reading) -> float:
    return max(_cue(reading, rule) for rule in Rule)


def _features(reading: Reading) -> set[str]:
    """The concepts, and each pair of neighbours among those that carry meaning."""
    row = [term.concept for term in reading.terms if term.concept not in expand("GLUE")]
    return {*row, *(f"{one} {other}" for one, other in pairwise(row))}


@cache
def _index() -> tuple[Vector, dict[str, list[tuple[int, float]]], list[Rule]]:
    """Each feature's rarity, the phrasings that have it with its weight there, and their rules."""
    examples = [
        (Rule(rule), _features(read(phrasing)))
        for lang in LANGUAGES
        for rule, phrasings in data(lang, "questions").items()
        for phrasing in phrasings.strip().splitlines()
    ]
    seen = Counter(feature for _, features in examples for feature in features)
    rarity = {feature: math.log(len(examples) / count) for feature, count in seen.items()}
    postings: dict[str, list[tuple[int, float]]] = {}
    for number, (_, features) in enumerate(examples):
        for feature, weight in _vector(features, rarity).items():
            postings.setdefault(feature, []).append((number, weight))
    return rarity, postings, [rule for rule, _ in examples]


def _vector(features: set[str], rarity: Vector) -> Vector:
    unseen = max(rarity.values())
    weights = {f: rarity.get(f, unseen) * (0.5 if " " in f else 1.0) for f in sorted(features)}
    size = math.hypot(*weights.values())
    return {feature: weight / size for feature, weight in weights.items()}


def _likeness(reading: Reading) -> dict[Rule, float]:
    """For each rule, the cosine between the question and the nearest of its phrasings."""
    rarity, postings, rules = _index()
    cosines: dict[int, float] = {}
    for feature, weight in _vector(_features(reading), rarity).items():
        for number, other in postings.get(feature, ()):
            cosines[number] = cosines.get(number, 0.0) + weight * other
    best: dict[Rule, float] = {}
    for number, cosine in cosines.items():
        best[rules[number]] = max(cosine, best.get(rules[number], 0.0))
    return best
