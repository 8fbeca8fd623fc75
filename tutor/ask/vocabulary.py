"""Each language's words, from `templates/LANG/ask.toml`, and the nearest one to a misspelling."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor.parse import fold
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

Words = tuple[str, ...]

_REPEATS = re.compile(r"(.)\1+")
_SOUNDS = re.compile(r"qu|c(?=[ei])|(?<!c)h|[kzv]")
_SAME_SOUND = {"qu": "c", "k": "c", "c": "s", "z": "s", "v": "b", "h": ""}


class Vocabulary(NamedTuple):
    phrases: dict[Words, Words]
    """The concepts that each phrase stands for; none for filler."""
    short: dict[str, str]
    known: frozenset[str]
    """Every word of the phrases, and the words of typed moves."""
    ranked: list[str]
    """The words that a typo may be taken for: the commonest in questions.toml first."""
    sounds: dict[str, str]
    stems: dict[str, str]


def _lines(block: str) -> Iterator[tuple[str, str]]:
    for line in block.strip().splitlines():
        meaning, _, spellings = line.partition(":")
        yield meaning, spellings


def _phrases(spellings: str) -> Iterator[Words]:
    for spelling in spellings.split():
        yield from product(*(word.split("|") for word in spelling.split("_")))


def _sound(word: str) -> str:
    return _REPEATS.sub(r"\1", _SOUNDS.sub(lambda match: _SAME_SOUND[match[0]], word))


def _stem(lang: str, word: str) -> str:
    return str(snowballstemmer.stemmer(data(lang, "ask")["stemmer"]).stemWord(word))


@cache
def vocabulary(lang: str) -> Vocabulary:
    source, moves = data(lang, "ask"), data(lang, "words")
    phrases = {
        phrase: tuple(concepts.split())
        for concepts, spellings in _lines(source["words"])
        for phrase in _phrases(spellings)
    }
    single = [phrase[0] for phrase in phrases if len(phrase) == 1]
    for phrase in _phrases(source["filler"]):
        phrases.setdefault(phrase, ())
    short = {form: word for word, forms in _lines(source["short"]) for form in forms.split()}
    typed = " ".join([*moves["faces"], *moves["calls"].values(), *moves["numbers"], *moves["tens"]])
    known = dict.fromkeys([*typed.split(), *single, *(word for words in phrases for word in words)])
    common = Counter(re.findall(r"\w+", fold(" ".join(data(lang, "questions").values()))))
    ranked = [word for word in known if phrases.get((word,)) != ("elsewhere",)]
    ranked.sort(key=lambda word: -common[word])
    return Vocabulary(
        phrases,
        short,
        frozenset(known),
        ranked,
        {_sound(word): word for word in reversed(ranked)},
        {_stem(lang, word): word for word in reversed(single)},
    )


def language(words: list[str]) -> str:
    """The language that knows most of `words`; the default one when that is not clear."""

    def knows(lang: str) -> tuple[int, bool]:
        own = vocabulary(lang)
        return sum(w in own.known or w in own.short for w in words), lang == DEFAULT_LANGUAGE

    return max(LANGUAGES, key=knows)


@lru_cache(maxsize=4096)
def respell(lang: str, word: str, guess: bool = True) -> str:
    """`word` as the vocabulary spells it, or unchanged when nothing is near."""
    own = vocabulary(lang)
    if word in own.short:
        return own.short[word]
    if not guess or not 3 <= len(word) <= 20:
        return word
    if any(word in vocabulary(other).known for other in LANGUAGES):
        return word
    if alike := own.sounds.get(_sound(word)):
        return alike
    inflected = own.stems.get(_stem(lang, word)) if len(word) > 4 else None
    # The game's Spanish words turn up in every language's questions.
    borrowed = (_slip(vocabulary(other), word) for other in LANGUAGES if len(word) > 3)
    return _slip(own, word) or inflected or next(filter(None, borrowed), _near(own, word) or word)


def _slip(own: Vocabulary, word: str) -> str | None:
    """The word that is this one but for two letters swapped, or one left out or doubled."""
    near = process.extract(word, own.ranked, scorer=OSA.distance, score_cutoff=1, limit=None)
    swapped = (other for other, _, _ in near if sorted(other) == sorted(word))
    longer = (other for other, _, _ in near if len(other) > len(word) and other[0] == word[0])
    # Three letters are too few to tell a cut word from a different one.
    dropped = (other for other in longer if len(word) > 3 or other[-1] == word[-1])
    doubled = (
        other for other, _, _ in near if _REPEATS.sub(r"\1", word) == _REPEATS.sub(r"\1", other)
    )
    return next(chain(swapped, dropped, doubled), None)


def _near(own: Vocabulary, word: str) -> str | None:
    """The word that is a letter away, or two if it is long. Short ones have too many neighbours."""
    slips = 0 if len(word) < 5 else 1 if len(word) < 9 else 2
    near = process.extract(word, own.ranked, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return next((other for other, _, _ in near if other[0] == word[0]), None)
