"""What the two models see of a question."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from tutor.ask.mentions import Mention, gather
from tutor.ask.parties import Parties, parties
from tutor.ask.stance import Stance, stance
from tutor.ask.words import Known, Word, language, read_words

MOST_WORDS = 70
_MOST_PAIRED = 24


class Sentence(NamedTuple):
    lang: str
    words: list[Word]
    mentions: list[Mention]
    stance: Stance
    parties: Parties
    typed: frozenset[str]
    """The words before mentions were gathered."""
    cut: bool
    """Whether it had over `MOST_WORDS` words, so that only its end was read."""

    def has(self, *concepts: str) -> bool:
        return any(word.concept in concepts for word in self.words)


def sentence(text: str, known: Known, names: Sequence[str] = (), lang: str = "") -> Sentence:
    lang = lang or language(text, known)
    typed = read_words(text, lang, known, names) or [Word("")]
    words, mentions = gather(typed)
    if cut := len(words) > MOST_WORDS:
        words, mentions = gather(typed[-MOST_WORDS:])
    asked, texts = stance(words), frozenset(word.text for word in typed)
    return Sentence(lang, words, mentions, asked, parties(asked.words), texts, cut)


def hashed(features: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([crc32(name.encode("utf-8", "replace")) for name in features], np.uint32)


def letters(text: str) -> list[str]:
    padded = f"<{text[:16]}>"
    return [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]


def features(said: Sentence) -> list[str]:
    """For the linear model: runs of letters, words and concepts, with any turn taken out."""
    plain = said.stance.words
    found = [f"mentions {' '.join(mention.kind for mention in said.mentions[:4])}"]
    for text in {word.text for word in plain if word.concept not in ("name", "mark")}:
        found += letters(text)
    for prefix, words in (("", plain), ("? ", plain[said.stance.asking :])):
        texts = ["^", *(word.text for word in words if word.text and word.concept != "mark"), "$"]
        concepts = ["^", *_concepts(words), "$"]
        found += [f"{prefix}'{text}'" for text in texts]
        found += [f"{prefix}'{one} {two}'" for one, two in pairwise(texts)]
        for n in (1, 2, 3):
            runs = (" ".join(concepts[at : at + n]) for at in range(len(concepts) - n + 1))
            found += [f"{prefix}[{run}]" for run in runs]
    latest = list(dict.fromkeys(reversed(_concepts(plain))))[:_MOST_PAIRED]
    return found + [f"[{one} & {two}]" for one, two in combinations(sorted(latest), 2)]


def tagged(said: Sentence) -> list[tuple[str, ...]]:
    """For the network: each word's text, concept and marks. A name is only "the first named"."""
    plain, flipped, clear, asking = said.stance
    people = list(dict.fromkeys(w.text for w in said.words if w.concept in ("name", "he")))
    aces = {mention.at for mention in said.mentions if mention.face == 1}
    rows = []
    for at, (text, concept, _) in enumerate(said.words):
        marks = {"turns": plain[at].text != text, "asks": at >= asking, "ace": at in aces}
        who = [f"person {people.index(text)}"] if text in people else []
        rows.append((text * (concept != "name"), concept, *who, *filter(marks.get, marks)))
    return [*rows, ("$", f"flipped {flipped}", f"clear {clear}")]


def _concepts(words: list[Word]) -> list[str]:
    concepts = ("he" if word.concept == "name" else word.concept for word in words)
    return [concept for concept in concepts if concept not in ("", "mark", "unknown")]
