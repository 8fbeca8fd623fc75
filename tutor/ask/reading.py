"""From a question as it was typed to a row of concepts that no longer depends on its language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from engine import Bid, Cup
from tutor.ask import numbers
from tutor.ask.numbers import FILLER, UNKNOWN, Term
from tutor.ask.patterns import Pattern, expand, pattern, source, spell
from tutor.ask.vocabulary import Words, language, respell, vocabulary
from tutor.parse import Token, fold, tokenize
from tutor.text import LANGUAGES, data

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+|(?<=[a-z]['’])[a-z]+")
_NAME = re.compile(r"(?<=[\w,] )[A-ZÁÉÍÓÚÑ][a-záéíóúñ]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_CLAUSE = re.compile(r"[,;:?¿!¡()\n]|\.(?!\d)")
_ARROW = re.compile(r"[-=]+>|→")
_ROLES = {
    "say": "bidder",
    "bid": "bidder",
    "doubt": "doubter",
    "doubted": "doubter",
    "calzo": "calzer",
    "pass": "passer",
    "obligar": "he",
}
_VAGUE = "vague"
_START, _END = "^", "$"
_MAX_GUESSES = 24
"""Misspellings mended in one question, which bounds the time that a long one takes."""


@dataclass(frozen=True)
class Reading:
    lang: str
    terms: tuple[Term, ...]
    strange: tuple[str, ...]
    """The words that no vocabulary has."""
    unread: int
    """How many words were not understood: the strange ones, and everyday ones such as "put"."""
    worded_as_question: bool
    """Whether it has a question mark, or one of its language's `asking` words."""
    ends_strangely: bool
    """Whether its last word is unknown. That is often the very thing asked."""

    @cached_property
    def spelled(self) -> str:
        return spell(term.concept for term in self.terms)

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset(term.concept for term in self.terms)

    @property
    def bids(self) -> list[Bid]:
        return [term.bid for term in self.terms if term.bid]

    @property
    def dice(self) -> Cup:
        """Every die that is listed one by one, as in `2 2 3 3 5`."""
        return tuple(die for term in self.terms for die in term.dice)

    @property
    def faces(self) -> list[int]:
        """The faces that are named without a quantity."""
        return [term.face for term in self.terms if term.face and term.quantity is None]

    def bid(self, index: int) -> Bid:
        return Bid(self.quantity(index), self.terms[index].face or 0)

    def quantity(self, index: int) -> int:
        return self.terms[index].quantity or 0

    @property
    def yes_or_no(self) -> bool:
        """A bare topic, such as "apuesta máxima", asks for the rule and not for a yes or a no."""
        return not self.has("OPEN") and (self.worded_as_question or self.has("PREDICATE"))

    def has(self, text: str) -> bool:
        return pattern(text).holds(self.spelled)

    def find(self, text: str) -> list[int]:
        """Where in `terms` each match of one condition has its [marked] concept."""
        return [match.start("it") for match in pattern(text).needed[0].finditer(self.spelled)]

    def within(self, names: str, strange: int = 0) -> bool:
        """Whether `names` accounts for all that is said, but for a few unknown words."""
        rest = self.concepts - expand(f"LIGHT {names}")
        return self.unread + len(rest) <= strange and len(rest) < 2 and rest <= expand("SOFT")


def read(question: str, players: Sequence[str] = ()) -> Reading:
    """The names of `players`, and capitalised words, are never taken for typos."""
    text = fold(question)
    words = _WORD.findall(text)
    lang = language(words)
    names = {fold(name) for name in _NAME.findall(question)} if not question.istitle() else set()
    names.update(_LETTERS.findall(fold(" ".join(players))))
    spelling = _spelling(lang, words, names)
    if (mended := language(list(map(spelling.__getitem__, words)))) != lang:
        lang, spelling = mended, _spelling(mended, words, names)
    mended_text = _WORD.sub(lambda word: spelling[word[0]], text)
    clauses = [_clause(lang, clause) for clause in _CLAUSE.split(mended_text)]
    clauses = [clause for clause in clauses if not _small_talk(clause)] or clauses
    terms = [term for clause in clauses for term in (Term("sep"), *clause)][1:]
    terms = numbers.join_numbers(terms, _listed(lang, "articles"))
    terms = _people(terms, names | _after_articles(lang, words))
    strange = tuple(term.word for term in terms if term.concept == UNKNOWN)
    vague = sum(term.concept == _VAGUE for term in terms)
    said = [term for term in terms if term.concept not in (FILLER, "sep")]
    ends_strangely = any(term.concept == UNKNOWN and term.word not in names for term in said[-1:])
    terms = [term for term in terms if term.concept not in (FILLER, UNKNOWN, _VAGUE)]
    asks = "?" in text or "¿" in text or bool(_asking().intersection(spelling.values()))
    return Reading(
        lang, tuple(_rewrite(_tidy(terms))), strange, len(strange) + vague, asks, ends_strangely
    )


@cache
def _listed(lang: str, key: str) -> frozenset[str]:
    return frozenset(data(lang, "ask")[key].split())


@cache
def _asking() -> frozenset[str]:
    return frozenset().union(*(_listed(lang, "asking") for lang in LANGUAGES))


def _after_articles(lang: str, words: list[str]) -> set[str]:
    """The words that stand where a name may: first of all, or as in "el Pancho"."""
    marks = _listed(lang, "before_names")
    return {*words[:1], *(word for before, word in pairwise(words) if before in marks)}


def _clause(lang: str, clause: str) -> list[Term]:
    sides = _ARROW.split(clause)
    return [term for side in sides for term in (Term("to"), *_terms(lang, side))][1:]


def _small_talk(clause: list[Term]) -> bool:
    """A greeting or an apology, or nothing at all: it says nothing of the game."""
    return {term.concept for term in clause} - {FILLER, UNKNOWN} <= expand("CHATTER")


def _spelling(lang: str, words: list[str], names: set[str]) -> dict[str, str]:
    new = [word for word in dict.fromkeys(words) if word not in vocabulary(lang).known]
    guessed = set(new[:_MAX_GUESSES]) - names
    return {word: respell(lang, word, word in guessed) for word in dict.fromkeys(words)}


@cache
def _call_words() -> frozenset[str]:
    calls = (data(lang, "words")["calls"].values() for lang in LANGUAGES)
    return frozenset(word for names in calls for spellings in names for word in spellings.split())


@cache
def _longest(lang: str) -> dict[str, int]:
    """For each word, the length of the longest phrase that starts with it."""
    return {phrase[0]: len(phrase) for phrase in sorted(vocabulary(lang).phrases, key=len)}


def _terms(lang: str, clause: str) -> Iterator[Term]:
    clause = re.sub(r"(?<=[a-z])'(?=[a-z])", " ", clause)
    tokens = [token for token in tokenize(clause) if token.kind != "mark"]
    # The parser gives a call its own name; here it matters which word was used for it.
    typed = (word for word in _LETTERS.findall(clause) if word in _call_words())
    words = tuple(next(typed, t.text) if t.kind == "call" else t.text for t in tokens)
    words, phrases, index = (_START, *words, _END), vocabulary(lang).phrases, 0
    while index < len(words):
        sizes = range(_longest(lang).get(words[index], 0), 0, -1)
        phrase = next((p for size in sizes if (p := words[index : index + size]) in phrases), None)
        if phrase:
            yield from _meaning(phrases[phrase], words[index])
        elif 0 < index <= len(tokens):
            yield from _foreign(tokens[index - 1], words[index])
        index += len(phrase) if phrase else 1


def _meaning(concepts: Words, word: str) -> list[Term]:
    return [Term(concept, word) for concept in concepts or (FILLER,)]


def _foreign(token: Token, word: str) -> list[Term]:
    """A word outside the question's own vocabulary: a number, a face, or another language's."""
    if token.kind == "number":
        return [numbers.number(word, token.value)]
    if token.kind == "face":
        return [numbers.face(word, token.value)]
    if word[-1].isdigit():
        return [Term("notwhole", word)]
    for lang in LANGUAGES:
        # Nobody borrows a pronoun: "Mia" in English is a name.
        concepts = vocabulary(lang).phrases.get((word,))
        if concepts is not None and concepts != ("me",):
            return _meaning(concepts, word)
    return [Term(FILLER if len(word) == 1 else UNKNOWN, word)]


def _people(terms: list[Term], names: set[str]) -> list[Term]:
    """In "Ana bid, Luis doubted: does Luis lose?", an unknown word is whoever made that move."""
    roles: dict[str, str] = {}
    named = list(terms)
    for index, term in enumerate(terms):
        if term.concept != UNKNOWN:
            continue
        ahead = (t.concept for t in terms[index + 1 : index + 4] if t.concept not in (FILLER, "he"))
        if term.word in roles:
            named[index] = Term(roles[term.word])
        elif role := _ROLES.get(next(ahead, "")):
            roles[term.word] = role
            if term.word in names:
                named[index] = Term("he", term.word)
    return named


def _tidy(terms: list[Term]) -> list[Term]:
    """Drop clause breaks that part nothing, and a concept that is said twice running."""
    kept: list[Term] = []
    for term in terms:
        last = kept[-1].concept if kept else "sep"
        if term.concept != last or term.concept not in expand("LIGHT CALZO OBLIGAR talk lie cheat"):
            kept.append(term)
    return kept[:-1] if kept and kept[-1].concept == "sep" else kept


@cache
def _rewrites() -> list[tuple[Pattern, list[Term]]]:
    return [
        (pattern(text), [Term(concept) for concept in concepts.split()])
        for text, concepts in source("grammar")["rewrites"]
    ]


def _rewrite(terms: list[Term]) -> list[Term]:
    spelled = spell(term.concept for term in terms)
    for rule, replacement in _rewrites():
        if rule.holds(spelled):
            for match in reversed(list(rule.needed[0].finditer(spelled))):
                terms[match.start("it") : match.end("it")] = replacement
            spelled = spell(term.concept for term in terms)
    return _tidy(terms)
