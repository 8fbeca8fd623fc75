"""A sentence as a row of words, each with the one letter that says what it is there for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tutor.parse import Token, fold, tokenize, vocabulary
from tutor.text import LANGUAGES, data

PLAYER, NUMBER, FACE, UNKNOWN, COMMA = "P", "N", "F", "?", ","
# By the roles of `templates/*/referee.toml`.
LETTERS = {
    "me": PLAYER, "said": "S", "opened": "O", "dudo": "D", "calzo": "C", "paso": "Q",
    "there": "H", "held": "T", "true": "V", "false": "X", "just": "J", "right": "g", "wrong": "w",
    "loses": "L", "wins": "W", "die": "d", "with_aces": "i", "without_aces": "e",
    "siciliana": "I", "first": "1", "not_first": "2", "obligar": "o", "abierto": "A",
    "cerrado": "Z", "declines": "z", "cheats": "K", "leaves": "R", "undo": "U", "yes": "y",
    "no": "n", "to": "t", "of": "f", "by": "b", "times": "x", "plus": "p", "comma": COMMA,
    "filler": "",
}  # fmt: skip
_LONGEST_PHRASE = 4
_LETTER = r"[^\W\d_]"


class Word(NamedTuple):
    """`value` is a seat, a number or a face."""

    letter: str
    text: str
    value: int = 0


def words(text: str, names: Sequence[str], speaker: int | None = None) -> list[Word]:
    """`speaker` is the seat that "yo" means."""
    text, aliases = _unaccented(text), _aliases(names)
    pattern = "|".join(f"({alias})" for alias, _ in aliases) or "(?!)"
    found: list[Word] = []
    at = 0
    for name in re.finditer(rf"(?<!{_LETTER})(?:{pattern})(?:'[sS])?(?!{_LETTER})", text):
        found += _words(text[at : name.start()], speaker)
        found.append(Word(PLAYER, name[0], aliases[(name.lastindex or 1) - 1][1]))
        at = name.end()
    found += _words(text[at:], speaker)
    # "Yo dudé" names the speaker twice, and commas come in runs.
    return [
        word
        for before, word in zip([None, *found], found, strict=False)
        if word != before or word.letter not in (PLAYER, COMMA)
    ]


def _words(text: str, speaker: int | None) -> Iterator[Word]:
    tokens = tokenize(text.replace("+", " plus ").replace("=", ",").replace("*", "x"))
    for spelling, token in _phrases(list(_rewritten(tokens)), _roles()):
        letter = _roles().get(spelling)
        if letter == PLAYER:
            yield Word(UNKNOWN, spelling) if speaker is None else Word(PLAYER, "", speaker)
        elif letter == COMMA or (token.kind == "mark" and spelling not in ":?¿"):
            yield Word(COMMA, "")
        elif letter:
            yield Word(letter, spelling)
        elif letter is None and spelling != ":":
            letter = {"number": NUMBER, "face": FACE}.get(token.kind, UNKNOWN)
            yield Word(letter, spelling, token.value)


def _rewritten(tokens: list[Token]) -> Iterator[Token]:
    for spelling, token in _phrases(tokens, _rewrites()):
        yield from tokenize(_rewrites()[spelling]) if spelling in _rewrites() else [token]


def _phrases(tokens: list[Token], known: dict[str, str]) -> Iterator[tuple[str, Token]]:
    """Each longest known phrase, or else single word, with its first token."""
    at = 0
    while at < len(tokens):
        texts = [token.text for token in tokens[at : at + _LONGEST_PHRASE]]
        size = next((n for n in range(len(texts), 1, -1) if " ".join(texts[:n]) in known), 1)
        yield " ".join(texts[:size]), tokens[at]
        at += size


def _spellings(section: str) -> dict[str, str]:
    return {
        spelling.replace("_", " "): key
        for lang in LANGUAGES
        for key, spellings in data(lang, "referee")[section].items()
        for spelling in spellings.split()
    }


@cache
def _roles() -> dict[str, str]:
    return {spelling: LETTERS[role] for spelling, role in _spellings("roles").items()}


@cache
def _rewrites() -> dict[str, str]:
    return _spellings("rewrites")


def _aliases(names: Sequence[str]) -> list[tuple[str, int]]:
    """A pattern for each name, and for each word that only one name has; the longest first."""
    bare = [_unaccented(name) for name in names]
    parts = [set(re.findall(f"{_LETTER}+", name)) for name in bare]
    uses = Counter(fold(part) for own in parts for part in own)
    aliases = [(name, seat) for seat, name in enumerate(bare) if name and not name.isdigit()]
    aliases += [
        (part, seat)
        for seat, own in enumerate(parts)
        for part in sorted(own)
        if uses[fold(part)] == 1 and (part[0].isupper() or not _common(part))
    ]
    return [(_pattern(a), seat) for a, seat in sorted(aliases, key=lambda pair: -len(pair[0]))]


def _pattern(alias: str) -> str:
    """A name that is also a common word, such as "A", is one only as its owner spelled it."""
    pattern = r"\s+".join(map(re.escape, alias.split())) + (r"(?!\d)" * alias[-1].isdigit())
    return pattern if _common(alias) else f"(?i:{pattern})"


def _common(word: str) -> bool:
    """The faces' nicknames are not: "pato" is far more often a person."""
    token = vocabulary().get(fold(word))
    return fold(word) in _roles() or (token is not None and token.kind != "face")


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("×", "x"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
