"""Filling a `Reading`: every number and face gets a role, or it fails."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from engine import ACE, FACES, Bid, Form, Rule
from tutor.ask.cases.table import MOVES
from tutor.ask.features import Sentence
from tutor.ask.mentions import Mention
from tutor.ask.parties import in_doubt
from tutor.ask.probes import PROBES
from tutor.ask.reading import Lacking, Reading
from tutor.ask.shown import MAX_DICE, dice_counted, dice_shown

ROLES = ("standing", "bid", "shown", "own", "held", "total", "players", "each")
"""The bid on the table, the bid or face asked about, the dice seen, the asker's roll, one player's
dice, the table's, the players, and the dice that each has. Any other mention is `ASIDE`."""
ASIDE = "aside"

MAX_NUMBER = 1000
_COUNTED = ("reveal", "bid_held", "call_right", "count")
_NOUNS = ("penalty", "suit", "amount", "way")
_DENIALS = (["not"], ["nobody"], ["without"])


def fill(question: str, said: Sentence, roles: Sequence[str], previous: Reading | None) -> Reading:
    """With `previous`, the question only changes what it mentions: "¿y si fueran 7?"."""
    if said.cut:
        raise Lacking("plain")
    if any(word.text[-1:].isdigit() and word.concept == "unknown" for word in said.words):
        raise Lacking("not_whole", Rule.BID_LIMIT)
    roles = _listed(said, roles)
    by_role = {
        role: [mention for mention, its in zip(said.mentions, roles, strict=True) if its == role]
        for role in ROLES
    }
    for mention, role in zip(said.mentions, roles, strict=True):
        _check(said, mention, role)
    base = previous or Reading(question)
    standing = _bid(by_role["standing"], base.standing, last_wins=True)
    asked = by_role["bid"]
    face = _one([mention.face for mention in asked if mention.number is None])
    bid = _bid(asked, base.bid or standing) if any(m.number is not None for m in asked) else None
    # "Van 5 trenes, ¿puedo decir 6?" keeps the face; "¿puedo subir 1?" is something else.
    bare = not previous and all(mention.face is None for mention in asked)
    if bid and standing and bare and (question != "bid" or bid.quantity < standing.quantity):
        raise Lacking("face")
    if question in _COUNTED:
        shown, count = dice_counted(said, by_role["shown"], standing, base)
    else:
        shown, count = dice_shown(said, by_role["shown"], cups=False)
    held, total, players, each = (
        _one([mention.number for mention in by_role[role]]) for role in ROLES[4:]
    )
    if each is not None and total is None:
        if players is None:
            raise Lacking("total")
        held, total = each, each * players
    if previous and base.bid and face and not bid:
        bid = Bid(base.bid.quantity, face)
    elif previous and bid and not base.bid and base.question == "least":
        base = replace(base, question="bid", face=None)
    form = [form for form, word in zip(Form, ("open", "closed"), strict=True) if said.has(word)]
    listed = said.has("complete") or any(not m.face or m.kind == "TWO" for m in by_role["shown"])
    listed |= len(shown) == len(by_role["shown"]) > 2
    last = by_role["standing"] if len(by_role["standing"]) == 1 else []
    who, obliged = said.parties, _obliged(said)
    apart = said.has("normal", "later") or said.has("obligar") > obliged
    return replace(
        base,
        standing=standing or base.standing,
        bid=bid or base.bid,
        face=face or base.face,
        shown=shown or (base.shown if count is None else ()),
        listed=listed if shown else base.listed,
        count=base.count if count is None and not shown else count,
        own=_one([die for mention in by_role["own"] for die in mention.dice]),
        held=base.held if held is None else held,
        total=base.total if total is None else total,
        players=base.players if players is None else players,
        obligar=(base.obligar and not apart) or obliged,
        apart=apart or (base.apart and not obliged),
        form=form[0] if len(form) == 1 else base.form,
        calzo=said.has("calzo") or (base.calzo and not said.has("doubt")),
        paso=any(w.concept == "pass" for w in said.words[: said.stance.asking or -6]),
        traditional=base.traditional or said.has("traditional"),
        siciliana=base.siciliana or said.has("siciliana") > said.has("official"),
        first=base.first
        or any(
            w.concept in ("start", "first")
            for m in last
            for w in said.words[max(m.at - 4, 0) : m.at]
        ),
        turned=base.turned or _beyond(question, said, roles) or bool(previous and who.fate),
        asker=base.asker or who.asker,
        subject=base.subject or who.subject or (_mover(said) if question in MOVES else None),
        fate=base.fate or who.fate,
    )


def _listed(said: Sentence, roles: Sequence[str]) -> list[str]:
    """The roles, where what only continues a list of dice is part of it."""
    mended = list(roles)
    for at, (last, mention) in enumerate(pairwise(said.mentions), 1):
        gap = {
            word.text if word.concept == "mark" else word.concept
            for word in said.words[last.at + 1 : mention.at]
        }
        spare = roles[at] == ASIDE or (roles[at] == "standing" and "standing" in roles[:at])
        dice = mention.kind != "NUMBER" or "unknown" in gap
        if mended[at - 1] == "shown" and spare and dice and gap <= {",", "and", "unknown"}:
            mended[at] = "shown"
    return mended


def _beyond(question: str, said: Sentence, roles: Sequence[str]) -> bool:
    """Whether it is asked in a way that a bare yes or no to the reading could belie."""
    before = [said.words[mention.at - 1].concept for mention in said.mentions]
    if any(word == "beyond" and role != ASIDE for word, role in zip(before, roles, strict=True)):
        return True  # "¿Pueden jugar más de 12?"
    if any(a.text == "que" and b.concept in _NOUNS for a, b in pairwise(said.words[-6:])):
        return True  # "Lo pillamos qué castigo le toca"
    if in_doubt(said.words):
        return True
    about = [w.concept for w in said.stance.words[-4:] if w.concept in ("i", "he", "name")]
    pairs = zip(before, said.mentions, strict=True)
    amounts = {word for word, m in pairs if m.kind == "NUMBER" and m.number != 1}
    return question not in PROBES and (
        ("own" in roles and about[-1:] != ["i"])  # "¿Parte ella?"
        or bool(amounts & {"lose", "win", "gain"})  # "¿Pierdo 3?"
        or (said.has("normal") and _obliged(said))  # "Se acabó el obligado"
    )


def _mover(said: Sentence) -> Literal["others"] | None:
    """Whether somebody else would make the move: "¿puede dudar Caro?"."""
    asking = said.words[said.stance.asking :]
    mine = any(word.concept == "i" or word.text == "puedo" for word in asking)
    return "others" if not mine and any(w.concept in ("name", "he") for w in asking) else None


def _obliged(said: Sentence) -> bool:
    """Whether obligar is named, other than as in "nadie obligó"."""
    return any(
        word.concept in ("obligar", "open", "closed")
        and [w.concept for w in said.words[max(at - 3, 0) : at] if w.concept][-1:] not in _DENIALS
        for at, word in enumerate(said.words)
    )


def _check(said: Sentence, mention: Mention, role: str) -> None:
    """Refuse what no table could have, and a quantity of something that is no face."""
    dice = mention.dice if role == "shown" and mention.kind != "NUMBER" else ()
    if not {ACE if mention.face is None else mention.face, *dice} <= set(FACES) and role != ASIDE:
        raise Lacking("bad_face", Rule.PASO_HAND if said.has("pass") else Rule.FACES)
    if (mention.number or 0) > (MAX_DICE if role == "shown" else MAX_NUMBER):
        raise Lacking("absurd", Rule.BID_LIMIT)
    following = said.words[mention.at + 1 : mention.at + 2]
    counts = mention.kind == "NUMBER" and not (mention.article and role == ASIDE)
    if counts and [word.concept for word in following] == ["unknown"]:
        raise Lacking("face")


def _one(values: list[int | None]) -> int | None:
    if len(set(values)) > 1:
        raise Lacking("numbers")
    return values[0] if values else None


def _bid(mentions: list[Mention], like: Bid | None, last_wins: bool = False) -> Bid | None:
    """The bid that `mentions` make up. A missing quantity or face is that of `like`."""
    whole = [mention.bid for mention in mentions if mention.bid]
    if not mentions or (last_wins and len(whole) == len(mentions)):
        return whole[-1] if whole else None
    quantity = _one([mention.number for mention in mentions if mention.number is not None])
    face = _one([mention.face for mention in mentions if mention.face is not None])
    if like is None and (quantity is None or face is None):
        raise Lacking("face" if face is None else "standing")
    like = like or Bid(0, 0)
    return Bid(like.quantity if quantity is None else quantity, face or like.face)
