"""Reading an account of a reveal. A word that no pattern takes is kept, to be asked about.

The patterns are over the letters of `words.LETTERS`; "!" marks where the call stood.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import ACE, Cup, Form
from tutor.accounts.account import Account, Call, Claim
from tutor.accounts.sentence import Found, Sentence
from tutor.accounts.words import COMMA, FACE, NUMBER, Word

MAX_LENGTH = 600
MOST_UNREAD, LONGEST_UNREAD = 6, 20

_FORMS = {"A": Form.ABIERTO, "Z": Form.CERRADO, "z": None}
_CALLS = (
    r"(?P<target>P)?H?(?P<call>[DC])b(?P<caller>P)",  # Ann was doubted by Ben
    r"(?<![tfb])(?P<caller>P)S?(?P<call>[DC])",  # Beto dudó
    r"(?P<call>[DC])(?P<paso>Q)?f?(?P<caller>P)",  # dudó Beto
    r"(?P<call>[DC]),?S(?P<caller>P)(?![tN])",  # dudo, dijo Beto
    r"(?P<caller>P)S?(?P<call>[DC])",
    r"(?P<call>[DC])",
)
_NUMBERS = r"(?P<quantity>N)d?(?:[xf]?(?P<face>F)|[xf](?P<digit>N))"
_VERB = r"(?P<verb>[SO])+H?[tf]?"
_BID = (
    rf"(?:(?P<by>P){_VERB}|(?P<verb2>[SO])f?(?P<by2>P)H?|(?P<by3>P)|(?P<verb3>[SO])H?[tf]?"
    rf"|(?<![HTNF])){_NUMBERS}"
)
_PLAIN_BID = rf"(?P<by>P)?{_VERB}(?P<quantity>N)(?:(?P<digit>N)(?![NF])|(?![NFdxf]))"
_TERM = r"N(?:f?F|d)?"
_COUNT = rf"(?P<terms>{_TERM}(?:p{_TERM}|,?H?(?<!N)NF)*)(?![NF])"
_SUM = r"J?(?:,?H*(?P<sum>N)(?![NF]))?"


class Told(NamedTuple):
    account: Account
    obliges: bool = False
    """The sentence says whether `obliger`, if it names one, obliged: in which `form`, or not."""
    obliger: int | None = None
    form: Form | None = None


def read(words: list[Word], seats: Sequence[int], draft: Account, asked: int | None = None) -> Told:
    """What `words` add to `draft`, or their own account if they tell a round from its start.

    Cups with no name are those of `seats`, in order; a single one is that of `asked`.
    """
    sentence = Sentence(words)
    obligar = sentence.take(r"(?P<by>P)?S?o?,?(?P<form>[AZz])o?,?", leaving=";")
    if obligar:
        # "Ana obligó y dijo…" has one subject for both.
        sentence.put(";(?=[SO])", obligar["by"])
        sentence.take(";")
    reader = _Reader(sentence)
    reader.read(seats, draft, asked)
    account = reader.account(draft)
    if obligar is None:
        return Told(account)
    return Told(account, True, obligar.value("by"), _FORMS[obligar["form"][0].letter])


class _Reader:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._told: dict[str, Any] = {}
        self._unread: list[Word] = []
        self._opened = self._bidder_named = False

    def read(self, seats: Sequence[int], draft: Account, asked: int | None) -> None:
        take, told = self._sentence.take, self._told
        self._opening()
        if aces := take("(?P<how>[ie])", leaving=""):
            told["with_aces"] = aces["how"][0].letter == "i"
        verdict = take("H?(?P<verb>[gw])", leaving="")
        outcome = take(
            r"(?P<by>P)(?P<verb>[LW])(?:(?P<dice>N)(?![FN])d?|d)?",
            r"(?P<verb>[LW])(?:(?P<dice>N)(?![FN])d?|d)?(?P<by>P(?![STDCNF]))?",
        )
        self._call()
        self._moves(draft)
        known = self.account(draft)
        if known.call is Call.PASO:
            if truth := take("(?P<by>P(?=[HTQVX]))?[QHT]*t?(?P<truth>[VX])[VQ]?"):
                told["true_paso"] = truth["truth"][0].letter == "V"
                self._target(truth["by"], known.target)
            if count := take("H(?P<count>N)F?(?![NF]|,[NF])"):
                self._unread += count["count"]
            self._cups((), known.target if asked is None else asked)
        else:
            self._count(known)
            self._cups(seats, asked)
            if "count" not in told and "cups" not in told and known.quantity is not None:
                self._bare_count(known)
        self._claim(known, outcome, verdict)

    def account(self, draft: Account) -> Account:
        told = dict(self._told)
        if "call" in told and (draft.call or "quantity" in told):
            draft = Account()
        if told.keys() & {"count", "cups", "true_paso"}:
            if "cups" in told:
                told["cups"] = draft.cups | told["cups"]
            draft = replace(draft, cups={}, count=None, aces=None, with_aces=None, true_paso=None)
        left = [word.text[:LONGEST_UNREAD] for word in (*self._unread, *self._sentence.left)]
        unread = tuple(filter(None, (*left, *draft.unread)))[:MOST_UNREAD]
        return replace(draft, **told, unread=unread)

    def _opening(self) -> None:
        take = self._sentence.take
        if take("2", leaving=""):
            self._told |= {"opening": False, "siciliana": False}
        elif "I" in self._sentence.letters:
            take("I", leaving="" if re.search("[DC]", self._sentence.letters) else "D")
            self._told |= {"opening": True, "siciliana": True}
        if take("1", leaving=""):
            self._told["opening"] = True

    def _call(self) -> None:
        if call := self._sentence.take(*_CALLS, leaving="!"):
            kind = Call.DUDO if call["call"][0].letter == "D" else Call.CALZO
            self._told["call"] = Call.PASO if call["paso"] and kind is Call.DUDO else kind
            self._told["caller"] = call.value("caller")
            self._target(call["target"])

    def _moves(self, draft: Account) -> None:
        """The bids and pasos up to the call, of which the last counts; else those just after it."""
        sentence, told = self._sentence, self._told
        called = "!" in sentence.letters
        ahead = "(?=.*!)" if called else ""
        moves = rf"(?:{_BID}|(?P<passer>P)S?(?P<paso>Q)|(?P<paso2>Q)f?(?P<passer2>P)(?![SON]))"
        last, bids = None, 0
        while move := sentence.take(moves + ahead, leaving=";"):
            last = move
            if move["quantity"]:
                bids += 1
                self._bid(move)
        if not bids and (move := sentence.take(_PLAIN_BID + ahead, leaving=";")):
            bids, last = 1, last or move
            self._bid(move)
        if bids > 1 or (bids and last and not last["quantity"]):
            told.setdefault("opening", False)
        if last and not last["quantity"]:
            self._passed(last, draft)
        elif last and (by := sentence.take(";,?[fbS](?P<by>P)(?![SN])")):
            self._target(by["by"])
        list(sentence.take_all(";"))
        if called:
            self._called(bool(bids))
        if self._opened:
            told.setdefault("opening", True)

    def _passed(self, paso: Found, draft: Account) -> None:
        """A dudo after a paso doubts it. With no call yet, the paso is asked about."""
        if self._told.get("call", draft.call) in (Call.DUDO, Call.PASO):
            self._told |= {"call": Call.PASO} if "call" in self._told else {}
            self._told["target"] = paso.value("passer", "passer2")
        elif "call" not in self._told:
            self._unread += paso["paso"] + paso["paso2"]

    def _called(self, has_bid: bool) -> None:
        """What follows the call and says what, or whom, it was about."""
        take, told = self._sentence.take, self._told
        if told["call"] is not Call.CALZO and (
            paso := take(r"![tf]?(?P<by>P)?[tf]?Q(?:[tfb](?P<of>P))?", "Q(?=.*!)", leaving="!")
        ):
            told["call"] = Call.PASO
            self._target(paso["by"] or paso["of"])
        if bid := take(rf"![tf]?(?P<by>P)?S?[tf]?{_NUMBERS}(?:[tfbS](?P<of>P))?", leaving="!"):
            if not has_bid:
                self._bid(bid)
            elif self._numbers(bid) != (told["quantity"], told["face"]):
                self._unread += bid["quantity"] + bid["face"] + bid["digit"]
            self._target(bid["by"] or bid["of"])
        elif not has_bid and told["call"] is not Call.PASO:
            whom = take(r"!S?[tf]?(?P<by>P)(?![SONF])", leaving="!")
            if bid := take(_BID + r"(?:[fb](?P<of>P))?", _PLAIN_BID):
                self._bid(bid)
                self._target(bid["of"])
            self._target(whom["by"] if whom else [])
        if whom := take(r"!S?[tf]?(?P<by>P)(?![TNF])", r"[tf](?P<by>P)!", leaving="!"):
            self._target(whom["by"])

    def _bid(self, bid: Found) -> None:
        self._told["quantity"], self._told["face"] = self._numbers(bid)
        by = bid.value("by", "by2", "by3")
        if by is not None or self._bidder_named:
            self._told["target"] = by
        self._bidder_named = by is not None
        self._opened = "O" in [verb.letter for verb in bid["verb"] + bid["verb2"] + bid["verb3"]]

    @staticmethod
    def _numbers(bid: Found) -> tuple[int | None, int | None]:
        return bid.value("quantity"), bid.value("face", "digit")

    def _target(self, named: list[Word], known: int | None = None) -> None:
        """A second, different name for the same part is not understood."""
        known = self._told.get("target") if known is None else known
        if named and known is None:
            self._told["target"] = named[0].value
        elif named and named[0].value != known:
            self._unread += named

    def _count(self, known: Account) -> None:
        take = self._sentence.take
        if count := take(r"H(?P<sum>N),?(?P<terms>NF[,p]?NF)(?![NF])", rf"H[Hf]?J?{_COUNT}{_SUM}"):
            self._terms(count, known)
        elif known.quantity is not None and take("H?J"):
            self._told["count"] = known.quantity

    def _bare_count(self, known: Account) -> None:
        if count := self._sentence.take(rf"(?<![PNF]){_COUNT}{_SUM}"):
            self._terms(count, known)

    def _terms(self, count: Found, known: Account) -> None:
        """As in "3", "3 quinas y 2 ases" or "3 + 2". Only the bid's face and aces count."""
        terms = [word for word in count["terms"] if word.letter in (NUMBER, FACE)]
        matching: list[int] = []
        aces: list[int] = []
        for word, following in zip(terms, [*terms[1:], None], strict=True):
            face = following.value if following and following.letter == FACE else known.face
            if word.letter != NUMBER:
                continue
            if face == known.face or (known.face is None and face != ACE):
                matching.append(word.value)
            elif face == ACE and not aces:
                aces.append(word.value)
            elif following:
                self._unread += [word, following]
        if matching:
            self._told |= {"count": sum(matching), "aces": aces[0] if aces else None}
        else:
            self._unread += [word for word in terms if word not in self._unread]
        # In "había 5, 3 quinas" the first may be the total.
        if len(matching) > 1 and any(word.letter == FACE for word in terms):
            self._unread += terms
        if count.value("sum") not in (None, sum(matching + aces), sum(matching)):
            self._unread += count["sum"]

    def _cups(self, seats: Sequence[int], single: int | None) -> None:
        sentence = self._sentence
        cups: dict[int, Cup] = {}
        for cup in sentence.take_all(r"(?P<by>P)[TH]?,?(?P<dice>[NF][NF,]*)"):
            if cup["by"][0].value in cups:
                self._unread += cup["by"]
            cups[cup["by"][0].value] = _dice(cup["dice"])
        if not cups and (run := re.search("[NF][NF,]*", sentence.letters)):
            rest = sentence.words[run.start() : run.end()]
            groups = _groups(rest)
            if single is not None and len(groups) != len(seats):
                cups = {single: _dice(rest)}
            elif len(groups) == len(seats):
                cups = dict(zip(seats, map(_dice, groups), strict=True))
            if cups:
                sentence.take("[NF][NF,]*")
        if cups:
            self._told["cups"] = cups

    def _claim(self, known: Account, outcome: Found | None, verdict: Found | None) -> None:
        if outcome and verdict and outcome["by"]:
            verdict = None
        if (said := verdict or outcome) is None:
            return
        seat, lost = said.value("by"), said["verb"][0].letter in "Lw"
        if seat is None and (seat := known.caller) is None:
            self._unread += said["verb"]
            return
        self._told["claim"] = Claim(seat, lost, outcome.value("dice") if outcome else None)
        counted = self._told.keys() & {"count", "cups"} or known.count is not None
        if known.call is Call.CALZO and seat == known.caller and not lost and not counted:
            self._told["count"] = known.quantity


def _groups(words: list[Word]) -> list[list[Word]]:
    """Cups with no names: "13345 22456", or "1 3 3 4 5 / 2 2 4 5 6"."""
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.letter == COMMA:
            groups.append([])
        else:
            groups[-1].append(word)
    groups = [group for group in groups if group]
    if len(groups) == 1 and any(len(word.text) > 1 and word.text.isdigit() for word in groups[0]):
        return [[word] for word in groups[0]]
    return groups


def _dice(words: list[Word]) -> Cup:
    """As in "1 3 3", "133", "as, tren, tren" or "un as y dos trenes"."""
    dice: list[int] = []
    for before, word in zip([None, *words], words, strict=False):
        if word.letter == FACE and before and before.letter == NUMBER and word.text.isalpha():
            dice[-1:] = [word.value] * min(dice[-1], MAX_LENGTH)
        elif word.letter != COMMA:
            dice += map(int, word.text) if word.text.isdigit() else [word.value]
    return tuple(dice) or (0,)


def adds_to(draft: Account, account: Account) -> bool:
    """Whether anything new was understood."""
    return replace(account, unread=draft.unread) != draft
