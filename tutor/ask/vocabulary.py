"""Each language's words, from `templates/LANG/ask.toml`, and the nearest one to a misspelling."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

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
    """The words that a typo may be taken for: the game's own first, filler last."""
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
    ranked = [word for word in known if phrases.get((word,)) not in (("elsewhere",), ("vague",))]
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
    slips = 1 if len(word) < 8 else 2
    near = process.extract(word, own.ranked, scorer=OSA.distance, score_cutoff=slips, limit=8)
    typos = [other for other, _, _ in near if _is_slip(word, other)]
    if swapped := [other for other in typos if sorted(other) == sorted(word)]:
        return swapped[0]
    inflected = own.stems.get(_stem(lang, word)) if len(word) > 4 else None
    return inflected or (typos[0] if typos else word)


def _is_slip(word: str, meant: str) -> bool:
    """Short words have too many neighbours: only a swapped or dropped letter is a typo."""
    if sorted(word) == sorted(meant):
        return True
    if len(word) == 3 and word[-1] != meant[-1]:
        return False
    return word[0] == meant[0] and (len(word) > 4 or len(meant) > len(word))
