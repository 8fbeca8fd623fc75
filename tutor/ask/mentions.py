"""Numbers and faces gathered into bids, cups, and lone numbers or faces."""

from typing import NamedTuple

from engine import ACE, Bid, Cup
from tutor.ask.words import Word

_ARTICLES = ("un", "una")
_AMOUNTS = {"pair": 2, "trio": 3, "poker": 4, "none": 0}
JOINS = ("de", "del", "of", "x")
_ANDS = ("y", "and")
_NO_FACES = ("no", "sin")


class Mention(NamedTuple):
    """What some words may be taken as. "3 5" is both a bid and two dice; a role settles which."""

    kind: str
    """`BID`, `CUP`, `TWO` (either of those), `NUMBER`, `ACE` or `FACE`."""
    number: int | None = None
    face: int | None = None
    dice: Cup = ()
    at: int = 0
    """Its place in the words that `gather` returns."""
    article: bool = False
    spelled: bool = False
    """As in "dos seis": two dice, or two sextas?"""

    @property
    def bid(self) -> Bid | None:
        return None if self.number is None or self.face is None else Bid(self.number, self.face)


def gather(words: list[Word]) -> tuple[list[Word], list[Mention]]:
    """The words with one word standing for each mention, and the mentions."""
    kept: list[Word] = []
    mentions: list[Mention] = []
    at = 0
    while at < len(words):
        if words[at].text == "unos" and any(w.value for w in words[at + 1 : at + 2]):
            at += 1  # "Unos tontos" names no aces.
        mention, size = _bid(words, at) or _cup(words, at) or (_single(words[at]), 1)
        if mention is None:
            spent = words[at].concept in ("number", "article")
            kept.append(Word(words[at].text) if spent else words[at])
        else:
            mentions.append(mention._replace(at=len(kept)))
            small = mention.number == 0 or (mention.kind == "NUMBER" and words[at].value <= 6)
            kept.append(Word(str(mention.number) if small else mention.kind, mention.kind))
        at += size
    return kept, mentions


def _bid(words: list[Word], at: int) -> tuple[Mention, int] | None:
    """A quantity and a face: "3 quinas", "3x5", "un par de trenes", "a six", "ningún as"."""
    head, *rest = words[at : at + 4]
    joined = bool(rest) and rest[0].text in JOINS
    skipped = int(joined or (bool(rest) and rest[0].concept == "only"))
    if len(rest) <= skipped:
        return None
    face, beyond = rest[skipped], [word.concept for word in rest[skipped + 1 :][:1]]
    if face.concept == "wild" and head.concept in ("number", "article"):
        face = Word(face.text, "face", ACE)
    digit = face.concept == "number" and beyond not in (["die"], ["face"], ["player"])
    article = head.text in _ARTICLES or head.concept == "article"
    if article:
        plural = face.text.endswith("s") and face.text not in ("as", "dos", "tres", "seis")
        fits = (face.concept == "face" or (digit and 0 < face.value <= 6)) and not plural
        quantity = 1
    elif head.concept == "number":
        paired = rest[0].text in ("x", "del") or _is_mixed(words, at)
        fits = face.concept == "face" or (digit and paired)
        quantity = head.value
    else:
        fits = face.concept == "face" and (head.concept in _AMOUNTS or head.text in _NO_FACES)
        quantity = _AMOUNTS.get(head.concept, 0)
    if not fits or (article and joined):
        return None
    return Mention("BID", quantity, face.value, (face.value,) * min(quantity, 100)), skipped + 2


def _is_mixed(words: list[Word], at: int) -> bool:
    """Whether two numbers are a bid and no list: "1 six", "one six"."""
    quantity, face, after, *_ = *words[at : at + 3], Word(""), Word("")
    spelled = face.concept == "number" and face.text.isalpha() and face.text not in _ARTICLES
    alone = all(word.concept != "number" for word in (*words[at - 1 : at], after))
    return spelled and (quantity.text.isdigit() or (quantity.text == "one" and alone))


def _cup(words: list[Word], at: int) -> tuple[Mention, int] | None:
    """Dice one after another: "2 2 3 3 5", "2, 4 y 6", "as, quina, quina", "3 5"."""
    kind, dice, end, loose = words[at].concept, [words[at].value], at + 1, False
    if kind not in ("number", "face") or not _is_die(words, at, kind):
        return None
    while end < len(words):
        gap = words[end].text == "," or (words[end].text in _ANDS and len(dice) > 1)
        if not _is_die(words, end + gap, kind):
            break
        if gap and _is_die(words, end + 2, kind):
            break  # Another cup begins.
        dice.append(words[end + gap].value)
        end, loose = end + gap + 1, loose or gap
    if len(dice) < 2 + loose:
        return None
    if len(dice) == 2 and kind == "number":
        spelled = words[end - 1].text.isalpha()
        return Mention("TWO", dice[0], dice[1], tuple(dice), spelled=spelled), end - at
    return Mention("CUP", dice=tuple(dice)), end - at


def _is_die(words: list[Word], at: int, kind: str) -> bool:
    if at >= len(words) or words[at].concept != kind or words[at].text in _ARTICLES:
        return False
    if kind == "face":
        return words[at].text == "as" or not words[at].text.endswith("s")
    following = [*words[at + 1 : at + 2], Word("")][0]
    counts = following.concept in ("face", "die", "player") or following.text == "x"
    return words[at].value < 10 and not counts and not _is_mixed(words, at)


def _single(word: Word) -> Mention | None:
    if word.concept == "face":
        return Mention("ACE" if word.value == ACE else "FACE", None, word.value, (word.value,))
    if word.concept != "number" or word.text == "una":
        return None
    dice = tuple(map(int, word.text)) if word.text.isdigit() else (word.value,)
    if len(dice) > 2 and word.value % 100:
        return Mention("CUP", dice=dice)
    return Mention("NUMBER", word.value, dice=dice, article=word.text in _ARTICLES)
