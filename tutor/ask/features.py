"""What the networks see of a question."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.ask.mentions import Mention, gather
from tutor.ask.stance import Stance, stance
from tutor.ask.words import Known, Word, language, read_words

MOST_WORDS = 70
SCENES = ("calzo", "obligar", "open", "closed", "siciliana", "traditional")
"""The concepts that change how a case is played."""
SENSES = ("meant", "aside", "normal")
"""Of such a word: as in "Ana obligó", "me obligó a subir" and "se acabó el obligado"."""


class Sentence(NamedTuple):
    lang: str
    words: list[Word]
    mentions: list[Mention]
    stance: Stance
    typed: frozenset[str]
    """The words before mentions were gathered."""
    cut: bool
    """Whether it had over `MOST_WORDS` words, so that only its end was read."""

    @property
    def scenic(self) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.concept in SCENES]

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

    def has(self, *concepts: str) -> bool:
        return any(word.concept in concepts for word in self.words)


def sentence(text: str, known: Known, names: Sequence[str] = (), lang: str = "") -> Sentence:
    lang = lang or language(text, known)
    typed = read_words(text, lang, known, names) or [Word("")]
    words, mentions = gather(typed)
    if cut := len(words) > MOST_WORDS:
        words, mentions = gather(typed[-MOST_WORDS:])
    return Sentence(lang, words, mentions, stance(words), frozenset(w.text for w in typed), cut)


def tagged(said: Sentence) -> list[tuple[str, ...]]:
    """Each word's text, concept and marks. A name is only "the first named", and so is a word
    with no concept that comes twice, which may be one."""
    plain, flipped, clear, asking = said.stance
    vague = [w.text for w in said.words if w.concept in ("", "unknown") and len(w.text) > 3]
    named = (w.text for w in said.words if w.concept in ("name", "he") or vague.count(w.text) > 1)
    people = list(dict.fromkeys(named))
    aces = {mention.at for mention in said.mentions if mention.face == 1}
    rows = []
    for at, (text, concept, _) in enumerate(said.words):
        marks = {"turns": plain[at].text != text, "asks": at >= asking, "ace": at in aces}
        who = [f"person {people.index(text)}"] if text in people else []
        rows.append((text * (concept != "name"), concept, *who, *filter(marks.get, marks)))
    return [*rows, ("$", f"flipped {flipped}", f"clear {clear}")]
