"""Filling a `Reading`: every number and face gets a role, or it fails."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine import ACE, FACES, Bid, Form, Rule, minimum
from tutor.ask.cases.calls import OUTCOMES
from tutor.ask.features import Sentence
from tutor.ask.mentions import JOINS, Mention
from tutor.ask.probes import PROBES
from tutor.ask.reading import Lacking, Reading
from tutor.ask.shown import MAX_DICE, check_none_left_out, dice_counted, dice_shown

ROLES = ("standing", "bid", "shown", "own", "held", "total", "players", "each", "rest")
"""The bid on the table, the bid or face asked about, the dice seen, the asker's roll, one player's
dice, the table's, the players, the dice that each has, and the others'. Any other is `ASIDE`."""
ASIDE = "aside"

MAX_NUMBER = 1000
_COUNTED = ("reveal", "bid_held", "call_right", "count")
_TAME = ("without wild", "not wild", "without count", "not count")
_FATES = ("lose", "win", "gain")
Cast = dict[str, list[Mention]]


def fill(base: Reading, said: Sentence, roles: Sequence[str], follows: bool) -> Reading:
    """A question that `follows` changes only what it mentions: "¿y si fueran 7?"."""
    if said.cut:
        raise Lacking("plain")
    if any(word.text[-1:].isdigit() and word.concept == "unknown" for word in said.words):
        raise Lacking("not_whole", Rule.BID_LIMIT)
    cast: Cast = {role: [] for role in (*ROLES, ASIDE)}
    turned = base.turned or (follows and said.has(*_FATES))
    for mention, role in zip(said.mentions, roles, strict=True):
        _check(said, mention, role)
        cast[role].append(mention)
        turned |= _beyond(base.question, said, mention, role)
    q = _sizes(_dice(_bids(base, said, cast, follows), said, cast, base), said, cast)
    q = _scene(q, said, cast)
    turned |= said.runs("cease normal")
    turned |= said.runs("all different") and len(set(q.shown)) == 1 < len(q.shown)
    turned |= q.question == "reveal" and said.runs("nobody lose", "lose nobody")
    turned |= q.question in OUTCOMES and said.has("raise") > said.has("calzo")  # Whose bid was it?
    turned |= q.paso and bool(q.bid) and (q.obligar or q.question == "opening")  # It was no move.
    return replace(q, turned=turned or (q.tame and q.question == "count"))


def _bids(q: Reading, said: Sentence, cast: Cast, follows: bool) -> Reading:
    told, asked = cast["standing"], cast["bid"]
    if told and _moved_on(said, cast):
        raise Lacking("standing")
    if q.question == "least":
        told, asked = _raised(said, q, told, asked)
    standing = _bid(told, q.standing, last_wins=True)
    face = _one([mention.face for mention in asked if mention.number is None])
    bid = _bid(asked, q.bid or standing) if any(m.number is not None for m in asked) else None
    # "Van 5 trenes, ¿puedo decir 6?" keeps the face; "¿puedo subir 1?" is something else.
    if bid and standing and not follows and all(mention.face is None for mention in asked):
        described = any(0 < one.at - asked[-1].at < 5 for one in cast[ASIDE])  # "8 del seis"
        described |= any(word.text in JOINS for word in said.words[asked[-1].at :][:2])
        if q.question != "bid" or bid.quantity < standing.quantity or described:
            raise Lacking("face")
    if follows and q.bid and face and not bid:
        bid = Bid(q.bid.quantity, face)
    elif follows and bid and not q.bid and q.question == "least":
        q = replace(q, question="bid", face=None)
    first = len(told) == 1 and bool({"start", "first"} & {*said.around(told[0], 4)[0]})
    return _told(q, standing=standing, bid=bid, face=face, first=first or None)


def _dice(q: Reading, said: Sentence, cast: Cast, base: Reading) -> Reading:
    seen = cast["shown"]
    if q.question not in PROBES:
        check_none_left_out(said, seen, cast[ASIDE], q.standing or q.bid)
    if q.question in _COUNTED:
        shown, count = dice_counted(said, seen, q.standing, base)
    else:
        shown, count = dice_shown(said, seen, cups=False)
    if q.question == "odds" and not seen and said.runs("not have"):
        count = 0
    listed = said.has("complete") or any(not m.face or m.kind == "TWO" for m in seen)
    listed = bool(shown) and (listed or len(shown) == len(seen) > 2)
    return replace(q, shown=shown, count=count, listed=listed) if shown or count is not None else q


def _sizes(q: Reading, said: Sentence, cast: Cast) -> Reading:
    held, total, players, each = (
        _one([mention.number for mention in cast[role]])
        for role in ("held", "total", "players", "each")
    )
    if each is not None and total is None:
        if players is None:
            raise Lacking("total")
        held, total = each, each * players
    if (rest := cast["rest"]) and total is None:
        mine = held or len(q.shown) * q.listed
        if not mine or len(rest) > 1 or players or said.has("each"):
            raise Lacking("total")
        total = mine + (rest[0].number or 0)
    own = _one([die for mention in cast["own"] for die in mention.dice])
    return _told(q, held=held, total=total, players=players, own=own)


def _scene(q: Reading, said: Sentence, cast: Cast) -> Reading:
    form = [form for form, word in zip(Form, ("open", "closed"), strict=True) if said.has(word)]
    scene = [word.concept for word in said.words if word.concept in ("open", "closed", "sorry")]
    if form and "sorry" in scene[1:]:
        raise Lacking("plain")  # "Closed, no wait, open"
    obliged, apart = said.has("obligar", "open", "closed"), said.has("normal", "later")
    if obliged and said.has("normal") and (cast["standing"] or cast["bid"] or cast["shown"]):
        raise Lacking(None)
    called = q.calzo or (
        q.question in ("reveal", "call_right") and _said_exact(said, cast["shown"])
    )
    return replace(
        q,
        obligar=(q.obligar and not apart) or obliged,
        apart=apart or (q.apart and not obliged),
        form=form[0] if len(form) == 1 else q.form,
        calzo=said.has("calzo") or (called and not said.has("doubt")),
        paso=any(word.concept == "pass" for word in said.words[: said.asking or -6]),
        preset=said.preset or q.preset,
        tame=said.runs(*_TAME) > said.has("claims") or (q.tame and not said.has("wild")),
        of_bid=said.has("say", "BID") > said.has("pass"),
        siciliana=q.siciliana or said.has("siciliana") > said.has("official"),
        theirs=q.theirs or _theirs(said),
    )


def _told(q: Reading, **values: object) -> Reading:
    return replace(q, **{name: value for name, value in values.items() if value is not None})


def _raised(
    said: Sentence, base: Reading, told: list[Mention], asked: list[Mention]
) -> tuple[list[Mention], list[Mention]]:
    """The standing bid, and the face whose least is asked: not one that is ruled out."""
    if base.face and asked and asked[0].number and asked[0].face != base.face:
        return asked, []  # "¿Y con 7 sextas?"
    if not asked and said.has("wild") > said.has("not", "without", "ACE"):
        return told, [Mention("ACE", face=ACE)] * all(one.face != ACE for one in told)
    return told, [one for one in asked if not {"not", "without"} & {*said.around(one, 3)[0]}]


def _moved_on(said: Sentence, cast: Cast) -> bool:
    """Whether the standing bid may have been raised since: "2 trenes, Ana subió a 5, y…"."""
    told, asked = cast["standing"], cast["bid"]
    first, last, then = told[0], told[-1], (asked or cast["shown"] or told)[0]
    if not asked:
        return any(word.concept == "raise" for word in said.words[last.at : then.at])
    bare = (m for m in cast[ASIDE] if said.around(m, 1)[1] in (["mark"], ["and"], ["more"]))
    raised = any(one.kind == "NUMBER" and last.at < one.at < then.at for one in bare)
    return raised or (first.at < then.at < last.at and first.bid != last.bid)


def _beyond(question: str, said: Sentence, mention: Mention, role: str) -> bool:
    """Whether a bare yes or no could mislead: "¿pueden jugar más de 12?", "¿pierdo 3?"."""
    before = "".join(said.around(mention, 1)[0])
    amount = before in _FATES and mention.kind == "NUMBER" and mention.number != 1
    return (before == "beyond" and role != ASIDE) or (amount and question not in PROBES)


def _said_exact(said: Sentence, seen: list[Mention]) -> bool:
    """A calzo is "dije justo"; "había justo 4" is a count; "dije justo 4 quinas" may be a bid."""
    places = [at for at, word in enumerate(said.words) if word.concept == "exact"]
    places = [at for at in places if all(abs(at - one.at) > 1 for one in seen)]
    if not places or said.has("doubt", "calzo"):
        return False
    if said.words[places[0] - 1].concept != "say" or places[0] + 1 in (m.at for m in said.mentions):
        raise Lacking("call")
    return True


def _theirs(said: Sentence) -> bool:
    """Whether somebody else would make the move: "¿puede dudar Caro?"."""
    asking = said.words[said.asking :]
    mine = any(word.concept == "i" or word.text == "puedo" for word in asking)
    return any(word.concept in ("name", "he") or word.text == "puede" for word in asking) > mine


def _check(said: Sentence, mention: Mention, role: str) -> None:
    """Refuse what no table could have, and a quantity of something that is no face."""
    dice = mention.dice if role == "shown" and mention.kind != "NUMBER" else ()
    if not {ACE if mention.face is None else mention.face, *dice} <= set(FACES) and role != ASIDE:
        raise Lacking("bad_face", Rule.PASO_HAND if said.has("pass") else Rule.FACES)
    if (mention.number or 0) > (MAX_DICE if role == "shown" else MAX_NUMBER):
        raise Lacking("absurd", Rule.BID_LIMIT)
    before, after = said.around(mention, 2)
    plural = after[:1] == [""] and said.words[mention.at + 1].text[3:].endswith("s")
    odd = after[:1] == ["unknown"] or (plural and role in ("standing", "bid"))  # "6 chanchos"
    if mention.kind == "NUMBER" and odd and not (mention.article and role == ASIDE):
        raise Lacking("face")
    if role == "bid" and "more" in before[-1:] + after[:1] and "beyond" not in after:
        raise Lacking("bid")  # "Una quina más"
    if mention.number == 0 and "standing" in before:
        raise Lacking("no_such_bid", Rule.BID_LIMIT)
    if mention.face and said.words[mention.at - 1].text in ("obligado_a", "obligada_a"):
        raise Lacking(None, Rule.OBLIGAR_FACE)  # A duty, or an obligar round?


def _one(values: list[int | None]) -> int | None:
    if len(set(values)) > 1:
        raise Lacking("numbers")
    return values[0] if values else None


def _bid(mentions: list[Mention], like: Bid | None, last_wins: bool = False) -> Bid | None:
    """The bid that `mentions` make up. A missing quantity or face is that of `like`."""
    whole = [mention.bid for mention in mentions if mention.bid]
    if last_wins and any(b != a and b.quantity < minimum(a, b.face)[0] for a, b in pairwise(whole)):
        raise Lacking("standing")  # They were not told in order.
    if not mentions or (last_wins and len(whole) == len(mentions)):
        return whole[-1] if whole else None
    quantity = _one([mention.number for mention in mentions if mention.number is not None])
    face = _one([mention.face for mention in mentions if mention.face is not None])
    if like is None and (quantity is None or face is None):
        raise Lacking("face" if face is None else "standing")
    like = like or Bid(0, 0)
    return Bid(like.quantity if quantity is None else quantity, face or like.face)
