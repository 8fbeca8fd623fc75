"""What the networks see of a question."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tutor.ask.mentions import Mention, gather
from tutor.ask.words import Known, Word, language, read_words

MOST_WORDS = 70
SCENES = ("calzo", "obligar", "open", "closed", "siciliana", "traditional")
"""The concepts that change how a case is played."""
SENSES = ("meant", "aside", "normal")
"""Of such a word: as in "Ana obligó", "me obligó a subir" and "se acabó el obligado"."""
_BARE = ("", "tag", "true", "right", "not", "unknown", "may", "valid", "he", "i", "me", "and")
_DENIALS = [f"not {verb}" for verb in ("may", "valid", "must", "lose", "win", "count", "wild")]


class Sentence(NamedTuple):
    lang: str
    words: list[Word]
    mentions: list[Mention]
    asking: int
    """Where the clause that asks begins."""
    typed: frozenset[str]
    """The words before mentions were gathered."""
    cut: bool
    """Whether it had over `MOST_WORDS` words, so that only its end was read."""

    @property
    def scenic(self) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.concept in SCENES]

    @property
    def preset(self) -> str:
        named = self.has("official") > self.has("not")
        return "tradicional" if self.has("traditional") else "oficial" * named

    @property
    def clear(self) -> bool:
        """False where a bare yes or no would be ambiguous: "¿no puedo pasar?"."""
        asked = self._replace(words=self.words[self.asking :])
        denials = [word.concept == "not" for word in asked.words]
        denied = asked.runs(*_DENIALS) or (any(denials[-2:]) and sum(denials) > 1)
        return not denied or self.has("true_that", "false_that", "claims", "agree", "disagree")

    def taken(self, senses: Sequence[str]) -> "Sentence":
        """With its scenic words in these senses."""
        words = list(self.words)
        for at, sense in zip(self.scenic, senses, strict=True):
            words[at] = words[at] if sense == "meant" else Word("", sense)
        return self._replace(words=words)

    def around(self, mention: Mention, reach: int) -> tuple[list[str], list[str]]:
        """The concepts before and after a mention."""
        concepts, at = [word.concept for word in self.words], mention.at
        return concepts[:at][-reach:], concepts[at + 1 :][:reach]

    def runs(self, *pairs: str) -> bool:
        """Whether any of these pairs of concepts, such as "not wild", come together."""
        concepts = (word.concept for word in self.words if word.concept)
        return any(f"{one} {other}" in pairs for one, other in pairwise(concepts))

    def has(self, *concepts: str) -> bool:
        return any(word.concept in concepts for word in self.words)


def sentence(text: str, known: Known, names: Sequence[str] = (), lang: str = "") -> Sentence:
    lang = lang or language(text, known)
    typed = read_words(text, lang, known, names) or [Word("")]
    words, mentions = gather(typed)
    if cut := len(words) > MOST_WORDS:
        words, mentions = gather(typed[-MOST_WORDS:])
    return Sentence(lang, words, mentions, _asking(words), frozenset(w.text for w in typed), cut)


def _asking(words: list[Word]) -> int:
    """The last clause that ends in "?", or else the last. "¿Está bien?" joins the one before."""
    starts, start = [(False, 0)], 0
    for at, word in enumerate([*words, Word(".", "mark")]):
        if word.concept == "mark":
            bare = all(other.concept in _BARE for other in words[start:at])
            starts.append((word.text == "?", starts[-1][1] if bare else start))
            start = at + 1
    return max(starts)[1]


def tagged(said: Sentence) -> list[tuple[str, ...]]:
    """Each word's text, concept and marks. A name is only "the first named", and so is a word
    with no concept that comes twice, which may be one."""
    vague = [w.text for w in said.words if w.concept in ("", "unknown") and len(w.text) > 3]
    named = (w.text for w in said.words if w.concept in ("name", "he") or vague.count(w.text) > 1)
    people = list(dict.fromkeys(named))
    aces = {mention.at for mention in said.mentions if mention.face == 1}
    rows = []
    for at, (text, concept, _) in enumerate(said.words):
        marks = {"asks": at >= said.asking, "ace": at in aces}
        who = [f"person {people.index(text)}"] if text in people else []
        rows.append((text * (concept != "name"), concept, *who, *filter(marks.get, marks)))
    return [*rows, ("$", "")]
