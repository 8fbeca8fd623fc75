"""A row of words from which patterns take their parts, until what is left was not understood."""

import re
from collections.abc import Iterator

from tutor.accounts.words import COMMA, Word

# These mean nothing once the words around them have been taken.
_IDLE = ",!SHTtfbd"


class Found:
    """The words of a match, by the names of its groups."""

    def __init__(self, match: re.Match[str], words: list[Word]) -> None:
        self._groups = {name: words[slice(*match.span(name))] for name in match.groupdict()}

    def __getitem__(self, group: str) -> list[Word]:
        return self._groups.get(group, [])

    def value(self, *groups: str) -> int | None:
        """That of the first of these groups that has a word."""
        return next((self[group][0].value for group in groups if self[group]), None)


class Sentence:
    def __init__(self, words: list[Word]) -> None:
        self.words = list(words)

    @property
    def letters(self) -> str:
        return "".join(word.letter for word in self.words)

    @property
    def left(self) -> list[Word]:
        return [word for word in self.words if word.letter not in _IDLE]

    def take(self, *patterns: str, leaving: str = COMMA) -> Found | None:
        """The first match of the first pattern that has one. `leaving` is put in its place."""
        for pattern in patterns:
            if match := re.search(pattern, self.letters):
                found = Found(match, self.words)
                self.words[match.start() : match.end()] = [Word(letter, "") for letter in leaving]
                return found
        return None

    def put(self, pattern: str, words: list[Word]) -> None:
        if match := re.search(pattern, self.letters):
            self.words[match.start() : match.end()] = words

    def take_all(self, *patterns: str, leaving: str = COMMA) -> Iterator[Found]:
        while found := self.take(*patterns, leaving=leaving):
            yield found
