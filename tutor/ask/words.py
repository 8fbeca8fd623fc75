"""A question as words, with their concepts from `templates/*/ask.toml`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor.parse import Token, fold, tokenize, vocabulary
from tutor.text import LANGUAGES, data

_TYPED = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_LONGEST_PHRASE = 5
_FEWEST_LETTERS = 6
"""In a typo, or in the word that it is mended to."""
_MOST_TYPOS = 12
_CALLS = ("doubt", "calzo", "pass")
CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZÁÉÍÓÚÑ][a-záéíóúñ]+")
NAMELIKE = ("name", "unknown", "")

Known = Mapping[str, frozenset[str]]
"""The words that the examples use, by language."""


class Word(NamedTuple):
    """Besides those of `ask.toml`, a concept is `number`, `face`, `mark`, `unknown` or empty."""

    text: str
    concept: str = ""
    value: int = 0


@cache
def _phrases(lang: str, part: str = "concepts") -> dict[str, str]:
    return {one: key for key, some in data(lang, "ask")[part].items() for one in some.split()}


@cache
def _game_words(lang: str) -> list[str]:
    """What a typo may be mended to."""
    faces = " ".join(data(lang, "words")["faces"]).split()
    return [word for word in (*faces, *_phrases(lang)) if word.isalpha()]


def language(text: str, known: Known) -> str:
    typed = _TYPED.findall(fold(text))
    return max(LANGUAGES, key=lambda lang: sum(word in known[lang] for word in typed))


def read_words(text: str, lang: str, known: Known, names: Sequence[str] = ()) -> list[Word]:
    """`names` are those of the players at the asker's table."""
    people = {word for name in names for word in _TYPED.findall(fold(name))[:1]}
    capitalised = {fold(word) for word in CAPITALISED.findall(text)}
    people = (people - known[lang]) | (capitalised if len(capitalised) < 6 else set())
    people = {word for word in people if word not in _phrases(lang) and word not in vocabulary()}
    strange = [
        word
        for word in dict.fromkeys(_TYPED.findall(fold(text)))
        if word not in people and not _is_known(word, known)
    ]
    mended = {word: _mend(word, lang, known[lang]) for word in strange[:_MOST_TYPOS]}
    mended |= _phrases(lang, "spelling")

    def respell(match: re.Match[str]) -> str:
        return mended.get(match[0].replace("’", "'")) or mended.get(fold(match[0])) or match[0]

    tokens = tokenize(_TYPED.sub(respell, unicodedata.normalize("NFC", text).casefold()))
    words = list(_concepts(tokens, lang, known))
    for at, word in enumerate(words):
        before = words[at - 1] if at else Word("", "mark")
        titled = word.text.isalpha() and word.text.title() in text
        if word.text in people or (word.concept == "unknown" and titled):
            words[at] = Word(word.text, "name")
        elif before.concept == "my" and word.concept in ("", "unknown"):  # "mi yerno"
            words[at - 1 : at + 1] = Word(before.text), Word(word.text, "he")
        if before.text == "don" and word.concept in NAMELIKE and len(word.text) > 3:
            words[at - 1] = Word("")  # "Don Raúl" is no tonto.
    return words


def _is_known(word: str, known: Known) -> bool:
    return word in vocabulary() or any(word in known[x] or word in _phrases(x) for x in LANGUAGES)


def _mend(word: str, lang: str, known: frozenset[str]) -> str:
    """The known word that sounds the same, or the game's word that is one slip away."""
    if word.endswith(("'s", "’s")):
        return f"{word[:-2]} s"
    alike = _by_sound(lang, known).get(sound(word, lang), "")
    near = process.extractOne(word, _game_words(lang), scorer=OSA.distance, score_cutoff=1)
    slip = near[0] if near and max(len(word), len(near[0])) >= _FEWEST_LETTERS else ""
    if slip and len(alike) < len(word) - 1:
        return slip  # "Cuada" sounds like "cua", but is "cuadra".
    return alike if len(alike) > 2 else slip or word


def sound(word: str, lang: str) -> str:
    for letters, sound in data(lang, "ask")["sounds"]:
        word = word.replace(letters, sound)
    return word


@cache
def _by_sound(lang: str, known: frozenset[str]) -> dict[str, str]:
    return {sound(word, lang): word for word in (*sorted(known), *_game_words(lang))}


def _concepts(tokens: list[Token], lang: str, known: Known) -> Iterator[Word]:
    texts, phrases, at = [token.text for token in tokens], _phrases(lang), 0
    while at < len(tokens):
        runs = ("_".join(texts[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        token, text = tokens[at], texts[at]
        stems = (f"{text[:size]}*" for size in range(min(len(text), 12), 3, -1))
        if phrase := next((run for run in chain(runs, stems) if run in phrases), None):
            *implied, concept = phrases[phrase].split(" ")
            yield from (Word("", person) for person in implied)
            yield Word(text if "*" in phrase else phrase, concept)
            at += phrase.count("_") + 1
            continue
        if token.kind == "word":
            yield Word(text, "" if _is_known(text, known) else "unknown")
        elif token.kind == "call":
            yield Word(text, _CALLS[token.value])
        else:
            yield Word(text, token.kind, token.value)
        at += 1
