"""Patterns over a question's concepts, as the TOML files of this package write them.

A pattern is a list of conditions, separated by spaces, which must all hold. A condition is a
regular expression whose letters are concepts: `a|b` is either, `a_b` is a right before b, `a~b`
allows two concepts between them, `a>b` any number, `!a` is the absence of a, and `[a]` marks the
concept that a rewrite replaces. `^` is the start of the question and `$` its end, but for a closing
tag such as "right?". A name in capitals is a group from grammar.toml.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from tutor.ask.vocabulary import vocabulary
from tutor.text import LANGUAGES

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_SYNTAX = str.maketrans({"_": "", "~": ".{0,2}?", ">": ".*?", "[": "(?P<it>", "]": ")"})
_FIRST_LETTER = 0x4E00


@cache
def source(name: str) -> dict[str, Any]:
    return tomllib.loads((files("tutor.ask") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _letters() -> dict[str, str]:
    """One character for each concept, so that a question is a string and `re` does the matching."""
    concepts = set(source("grammar")["derived"].split())
    for lang in LANGUAGES:
        concepts.update(*vocabulary(lang).phrases.values())
    return {name: chr(_FIRST_LETTER + index) for index, name in enumerate(sorted(concepts))}


def spell(concepts: Iterable[str]) -> str:
    letters = _letters()
    return "".join(letters[concept] for concept in concepts)


@cache
def expand(names: str) -> frozenset[str]:
    """The concepts that a text names, by themselves or through groups."""
    groups, found = source("grammar")["groups"], set[str]()
    for name in _NAME.findall(names):
        if name not in groups and name not in _letters():
            raise ValueError(f"{name!r} in {names!r} is neither a concept nor a group")
        found |= expand(groups[name]) if name in groups else {name}
    return frozenset(found)


class Pattern(NamedTuple):
    needed: tuple[re.Pattern[str], ...]
    barred: tuple[re.Pattern[str], ...]
    concepts: frozenset[str]
    """The concepts that the needed conditions name."""

    def holds(self, spelled: str) -> bool:
        return all(part.search(spelled) for part in self.needed) and not any(
            part.search(spelled) for part in self.barred
        )


@cache
def _compile(condition: str) -> re.Pattern[str]:
    ended = condition.replace("$", "(sep|tag|rule)*$")
    marked = _NAME.sub(lambda name: f"\1{spell(sorted(expand(name[0])))}\2", ended)
    return re.compile(marked.translate(_SYNTAX).replace("\1", "[").replace("\2", "]"))


@cache
def pattern(text: str) -> Pattern:
    needed = [part for part in text.split() if not part.startswith("!")]
    barred = [part[1:] for part in text.split() if part.startswith("!")]
    return Pattern(
        tuple(map(_compile, needed)), tuple(map(_compile, barred)), expand(" ".join(needed))
    )
