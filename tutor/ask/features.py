"""What the models see of a question."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple

from tutor.ask.mentions import Mention, gather
from tutor.ask.stance import stance
from tutor.ask.words import Known, Word, language, read_words

_HARMLESS = """and if i me my he round may valid die say have table there sorry palifico
    traditional player what who standing each complete cup"""
_NEGATIONS = ("without", "cease", "or")
_QUALIFIERS = ("must", "instead", "beyond", "have", "same")
VERBS = ("may", "valid", "true", "right", "must", "lose", "win", "gain", "wild", "see")
_PARTS = ("STANDING", "BID")
_MOST_PAIRED = 24


class Sentence(NamedTuple):
    """A question, ready for the models. `Stance` explains `flipped`, `clear` and `asking`."""

    lang: str
    words: list[Word]
    mentions: list[Mention]
    flipped: bool
    clear: bool
    asking: int
    typed: frozenset[str]
    """The words before mentions were gathered."""

    def has(self, *concepts: str) -> bool:
        return any(word.concept in concepts for word in self.words)


def sentence(text: str, known: Known, names: Sequence[str] = (), lang: str = "") -> Sentence:
    lang = lang or language(text, known)
    typed = read_words(text, lang, known, names)
    words, mentions = gather(typed)
    plain, flipped, clear, asking = stance(words)
    return Sentence(lang, plain, mentions, flipped, clear, asking, frozenset(w.text for w in typed))


def features(said: Sentence) -> list[str]:
    """Runs of letters, of words and of concepts; those of the clause that asks count twice."""
    found = [f"mentions {' '.join(mention.kind for mention in said.mentions[:4])}"]
    for text in {word.text for word in said.words if word.concept not in ("name", "mark")}:
        padded = f"<{text}>"
        found += [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]
    for prefix, words in (("", said.words), ("? ", said.words[said.asking :])):
        texts = ["^", *(word.text for word in words if word.text and word.concept != "mark"), "$"]
        concepts = ["^", *_concepts(words), "$"]
        found += [f"{prefix}'{text}'" for text in texts]
        found += [f"{prefix}'{one} {two}'" for one, two in pairwise(texts)]
        for n in (1, 2, 3):
            runs = (" ".join(concepts[at : at + n]) for at in range(len(concepts) - n + 1))
            found += [f"{prefix}[{run}]" for run in runs]
    latest = list(dict.fromkeys(reversed(_concepts(said.words))))[:_MOST_PAIRED]
    return found + [f"[{one} & {two}]" for one, two in combinations(sorted(latest), 2)]


def mention_features(said: Sentence, mention: Mention, question: str) -> list[str]:
    """The words around a mention and around its fellows, alone and with the kind of question."""
    alike = [other for other in said.mentions if other.kind == mention.kind]
    place = alike.index(mention)
    found = ["any", f"{place} of {len(alike)}", f"{len(alike) - place} from the end"]
    found += [f"asking {mention.at >= said.asking}", *_around(said.words, mention.at)]
    for side, fellows in (("earlier", alike[:place][-1:]), ("later", alike[place + 1 :][:1])):
        found += [f"{side} {near}" for one in fellows for near in _around(said.words, one.at, 2)]
    return [f"{prefix} {name}" for prefix in ("", mention.kind, question) for name in found] + [
        f"{question} {mention.kind} {place} of {len(alike)}"
    ]


def cues(said: Sentence, roles: Sequence[str]) -> set[str]:
    """What could change the meaning: concepts, mentions, negations, and each "?word" that asks."""
    words, found = list(said.words), set()
    for mention, role in zip(said.mentions, roles, strict=True):
        kind = {"ACE": "FACE", "TWO": "CUP" if role == "shown" else "TWO"}.get(
            mention.kind, mention.kind
        )
        unit = [word.concept for word in words[mention.at + 1 : mention.at + 2]]
        if role != "aside":
            found.add(f"{role} {kind}")
        elif mention.number != 1 or mention.face or (unit != ["die"] and "1" in said.typed):
            found.add(f"aside {words[mention.at].text}")
        words[mention.at] = Word("", role.upper())
    for at in (at for at, word in enumerate(words) if word.concept == "not"):
        near = takewhile(lambda word: word.concept not in ("mark", "and"), words[at + 1 : at + 5])
        denied = [one for one in _concepts(list(near)) if one not in ("i", "me", "he")]
        found.add(" ".join(["not", *denied[:1]]))
    concepts = [*_concepts(words), "$", "$"]
    found |= {concept for concept in concepts if concept.islower()} - {"not", *_HARMLESS.split()}
    for at, concept in enumerate(concepts[:-2]):
        following = concepts[at + 1]
        if concept in _NEGATIONS or (concept, following) == ("after", "obligar"):
            found.add(f"{concept} {following}")
        elif concept in _QUALIFIERS:
            falls_on = concepts[at + 1 : at + 2 + (following == "say")]
            found |= {" ".join([concept, *falls_on])} if falls_on[-1] in _PARTS else set()
    return found | _asked(words[said.asking :])


def frame(said: Sentence) -> set[str]:
    """The cues that could turn a question around: those by its last known verb, or else all."""
    words = said.words[said.asking :]
    verbs = [at for at, word in enumerate(words) if word.concept in VERBS]
    near = words[verbs[-1] :][:4] if verbs else words
    plain = verbs and "BID" in [word.concept for word in near[:3]]  # "¿Puedo poner 4 ases?"
    return set() if plain else _asked(near)


def _asked(words: list[Word]) -> set[str]:
    names = (word.text if word.concept in ("", "unknown") else word.concept for word in words)
    return {f"?{name}" for name in names if name.islower() and name not in ("name", "mark")}


def _concepts(words: list[Word]) -> list[str]:
    concepts = ("he" if word.concept == "name" else word.concept for word in words)
    return [concept for concept in concepts if concept not in ("", "mark", "unknown")]


def _around(words: list[Word], at: int, reach: int = 4) -> Iterator[str]:
    for side, near in (("<", words[max(at - 8, 0) : at][::-1]), (">", words[at + 1 : at + 9])):
        texts = [word.text for word in near if word.text] + ["|"] * reach
        concepts = [word.concept for word in near if word.concept] + ["|"] * reach
        for items in (texts, [f"[{concept}]" for concept in concepts]):
            yield f"{side} {items[0]} {items[1]}"
            yield from (f"{side}{step} {item}" for step, item in enumerate(items[:2]))
            yield from (f"{side} {item}" for item in items[:reach])
