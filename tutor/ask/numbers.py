"""Terms, and how a question's numbers and faces join into bids and lists of dice."""

from typing import NamedTuple

from engine import ACE, FACES, Bid, Cup

FILLER, UNKNOWN = "", "?"
_SHORTEST_LIST = 3
_BIDDING = {"say", "bid", "standing", "after", "over", "raise", "pass", "beat", "from"}
_NAMING = {"name", "count", "wild", "roll"}


class Term(NamedTuple):
    """One concept of a question. Numbers and bids have a `quantity`; faces and bids, a `face`."""

    concept: str
    word: str = ""
    quantity: int | None = None
    face: int | None = None
    dice: Cup = ()

    @property
    def bid(self) -> Bid | None:
        if self.quantity is None or self.face is None:
            return None
        return Bid(self.quantity, self.face)

    @property
    def number(self) -> int | None:
        return self.quantity if self.face is None else None


def number(word: str, value: int) -> Term:
    concept = f"n{value}" if value <= 6 else "nmid" if value <= 12 else "nbig"
    return Term(concept, word, value)


def face(word: str, value: int) -> Term:
    return Term("ace" if value == ACE else "face", word, face=value)


def _bid(quantity: int | None, value: int | None, word: str = "") -> Term:
    return Term("acebid" if value == ACE else "facebid", word, quantity, value)


def join_numbers(terms: list[Term], articles: frozenset[str]) -> list[Term]:
    """Read `7 sextas`, `7x6` and `tres 5` as bids, and `2 2 3 3 5` or `22335` as dice."""
    about_paso = any(term.concept in ("pass", "full") for term in terms)
    joined = _lists(_bids(terms, articles), about_paso)
    joined = _just_a_face(joined)
    return [_lone_one(joined, index) for index in range(len(joined))]


def _bids(terms: list[Term], articles: frozenset[str]) -> list[Term]:
    joined: list[Term] = []
    for index, term in enumerate(terms):
        last = joined[-1] if joined else Term(FILLER)
        ahead = terms[index + 1] if index + 1 < len(terms) else Term(FILLER)
        value = term.number if term.face is None else term.face
        if term.face is not None and not (_keycap(term) and _keycap(ahead)):
            if last.number is not None:
                joined[-1] = _bid(last.number, value, last.word)
                continue
            if last.word in articles and not term.word.endswith("s"):
                joined[-1] = _bid(1, value, last.word)
                continue
        if (
            value is not None
            and last.word == "x"
            and joined[-2:-1]
            and joined[-2].number is not None
        ):
            joined[-2:] = [_bid(joined[-2].number, value, last.word)]
        elif term.word.isdigit() and value in FACES and last.number and last.word.isalpha():
            joined[-1] = _bid(last.number, value, last.word)
        else:
            joined.append(term)
    return joined


def _keycap(term: Term) -> bool:
    return term.word.endswith("\u20e3")


def _shown(term: Term) -> Cup:
    """The dice that `term` could be, in a list of dice."""
    if term.number is None:
        single = term.bid is None and (not term.word.endswith("s") or term.face == ACE)
        return (term.face,) if term.face is not None and single else ()
    if term.word.isdigit() and len(term.word) >= _SHORTEST_LIST and "0" not in term.word:
        return tuple(map(int, term.word))
    return (term.number,) if term.number < 10 else ()


def _lists(terms: list[Term], about_paso: bool) -> list[Term]:
    about_bids = any(term.concept in _BIDDING or term.concept == "may" for term in terms)
    joined: list[Term] = []
    start = 0
    while start < len(terms):
        dice, end = _shown(terms[start]), start + 1
        while dice:
            gap = end < len(terms) and terms[end].concept in ("sep", "and")
            following = terms[end + gap : end + gap + 2]
            counted = len(following) > 1 and following[1].concept in ("die", "player", "times")
            if not following or counted or not _shown(following[0]):
                break
            dice, end = dice + _shown(following[0]), end + gap + 1
        first = terms[start]
        packed = end == start + 1 and len(dice) == _SHORTEST_LIST and not about_paso
        if len(dice) >= (2 if about_paso else _SHORTEST_LIST) and not packed:
            joined.append(Term("hand", dice=dice))
        elif about_bids and end == start + 2 and first.number and terms[start + 1].number in FACES:
            joined.append(_bid(first.number, terms[start + 1].number))
        else:
            joined.append(first)
            end = start + 1
        start = end
    return joined


def _just_a_face(terms: list[Term]) -> list[Term]:
    """In "what is una cuadra" or "is an ace worth a six" nobody bids one of anything."""
    bids = [term for term in terms if term.bid]
    if any(term.quantity != 1 or not term.word.isalpha() or term.word == "x" for term in bids):
        return terms
    concepts = {term.concept for term in terms}
    if concepts & _BIDDING and not concepts & _NAMING:
        return terms
    return [face(term.word, term.face) if term.bid and term.face else term for term in terms]


def _lone_one(terms: list[Term], index: int) -> Term:
    """A spelled "one" that counts nothing is an article or a pronoun, unless it is a last die."""
    term = terms[index]
    if term.number != 1 or not term.word.isalpha():
        return term
    ahead = [other.concept for other in terms[index + 1 : index + 2]]
    behind = [other.concept for other in terms[:index] if other.concept != FILLER][-1:]
    ends = ahead in ([], ["sep"], ["may"], ["must"], ["me"], ["and"])
    if ahead == ["left"] or (ends and behind in (["left"], ["have"], ["lose"], ["win"])):
        return Term("onedie", term.word)
    return Term(FILLER, term.word)
