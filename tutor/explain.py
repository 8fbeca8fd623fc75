"""Rulings and refusals in words, with their own dice, names and numbers.

Each kind of event, and each cause of a refusal, is a macro of that name in `templates/*/explain/`.
Only `paso_tip` reads a die that the group has not seen.
"""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from engine import (
    ACE,
    FACES,
    OFICIAL,
    UNKNOWN,
    Bid,
    Cup,
    Dudo,
    Event,
    HouseRules,
    Move,
    Obliged,
    Paso,
    Passed,
    Phase,
    Play,
    Refusal,
    Rule,
    Settled,
    Table,
    View,
    check,
    legal_calls,
    lowest_bids,
    paso_hand,
    quantities,
    tally,
)
from tutor import rule_text
from tutor.parse import MAX_MOVE_LENGTH, Unreadable
from tutor.text import length, plain, say

Ruling = Event | Refusal

NAME_LIMIT = 24
_LOWEST_BID = Bid(1, 2)


def brief(lang: str, ruling: Ruling, names: Sequence[str]) -> str:
    """The pop-up form, in plain text. A refused move ends with the nearest legal ones."""
    reason = sentence(lang, ruling, [_shorten(name) for name in names])
    return plain(f"{reason} {_advice(lang, ruling)}").rstrip()


def sentence(lang: str, ruling: Ruling, names: Sequence[str]) -> Markup:
    """What was ruled and why, with no advice."""
    return say(lang, _macro(ruling), e=ruling, n=names)


def full(lang: str, ruling: Ruling, names: Sequence[str], table: Table | None = None) -> Markup:
    """The ruling worked through, and where its rule comes from.

    A reveal and a refusal carry their table. For any other event, `table` is the one just after
    it: it adds the house rules that bear on the ruling, and narrows the replies to a paso.
    """
    rules = _rules(ruling, table)
    keys = rules.changed(ruling.rule)
    if isinstance(ruling, Settled) and not ruling.siciliana:
        keys = tuple(key for key in keys if key != "siciliana")
    if _tames_aces(ruling):
        keys += rules.changed(Rule.OBLIGAR_CALLS)
    if isinstance(ruling, Refusal):
        body = say(
            lang,
            "explain/page.refused",
            e=ruling,
            n=names,
            reason=sentence(lang, ruling, names),
            rule=rule_text.brief(lang, ruling.rule, rules),
            details=rule_text.details(lang, ruling.rule, rules),
        )
    else:
        body = say(lang, f"{_macro(ruling)}_full", e=ruling, n=names, **_facts(ruling, table))
    return say(
        lang,
        "explain/page.full",
        title=rule_text.title(lang, ruling.rule),
        body=body,
        origin=rule_text.origin(lang, ruling.rule, rules, keys),
        advice=_advice(lang, ruling),
    )


def tip(
    lang: str, event: Event, names: Sequence[str], first: bool, table: Table | None = None
) -> Markup | None:
    """Tutor mode's word on an event, if it needs one: in full when its rule is met `first`.

    `table` is as for `full`.
    """
    facts = _facts(event, table) if isinstance(event, Passed) else {}
    return say(lang, f"explain/tips.{_kind(event)}", e=event, n=names, first=first, **facts) or None


def paso_tip(lang: str, view: View) -> str | None:
    """Whether this seat's paso would be true, and why. It is secret: send it to that seat alone."""
    table, seat = view.table, view.seat
    if seat is None or UNKNOWN in view.cups[seat]:
        return None
    on_turn = replace(table, turn=seat, plays=table.plays or (Play(table.opener, _LOWEST_BID),))
    if check(on_turn, seat, Paso()):
        return None
    cup = view.cups[seat]
    return plain(say(lang, "explain/hands.mine", cup=cup, hand=paso_hand(cup)))


def nearest(refusal: Refusal) -> list[Move]:
    """The one or two legal moves most like the refused one; none unless that player is on turn."""
    table, move = refusal.table, refusal.move
    if move is None or table.phase is not Phase.BIDDING or refusal.seat != table.turn:
        return []
    bids = _bids_near(table, move if isinstance(move, Bid) else table.bid or _LOWEST_BID)
    if not bids:
        return legal_calls(table)[:2]
    return [*bids[:2]] if isinstance(move, Bid) or not table.plays else [bids[0], Dudo()]


def unreadable(lang: str, why: Unreadable) -> str:
    """Why a typed text is not a move, and how to type one."""
    return plain(say(lang, "explain/page.unreadable", why=why, limit=MAX_MOVE_LENGTH))


def groups(cup: Cup) -> list[Bid]:
    """How many dice of each face `cup` shows."""
    return [Bid(cup.count(face), face) for face in FACES if face in cup]


def _bids_near(table: Table, wanted: Bid) -> list[Bid]:
    """The closest legal bid of each face: the wanted face first, and a change to aces last."""
    bids = []
    for face in FACES:
        if span := quantities(table, face):
            quantity = 0 if face == ACE != wanted.face else wanted.quantity
            bids.append(Bid(min(max(quantity, span[0]), span[-1]), face))
    return sorted(
        bids,
        key=lambda bid: (
            bid.face != wanted.face,
            bid.face == ACE,
            abs(bid.quantity - wanted.quantity),
            abs(bid.face - wanted.face),
        ),
    )


def _advice(lang: str, ruling: Ruling) -> Markup:
    if isinstance(ruling, Refusal) and (moves := nearest(ruling)):
        return say(lang, "explain/page.advice", moves=moves, passed=ruling.table.passer is not None)
    return Markup()


def _kind(event: Event) -> str:
    return type(event).__name__.lower()


def _macro(ruling: Ruling) -> str:
    if isinstance(ruling, Refusal):
        return f"explain/refusals.{ruling.cause}"
    return f"explain/{'reveal' if isinstance(ruling, Settled) else 'events'}.{_kind(ruling)}"


def _rules(ruling: Ruling, table: Table | None) -> HouseRules:
    if isinstance(ruling, Settled | Refusal):
        return ruling.table.rules
    if table is None and isinstance(ruling, Obliged):
        return HouseRules(obligar_wild_aces=ruling.aces_wild)
    return table.rules if table else OFICIAL


def _tames_aces(ruling: Ruling) -> bool:
    """Whether the ruling turns on the house rule that aces are not wild in obligar."""
    if isinstance(ruling, Settled):
        return not ruling.table.aces_wild
    return isinstance(ruling, Obliged) and not ruling.aces_wild


def _facts(event: Event, table: Table | None) -> dict[str, object]:
    """What an event's longer forms need from the engine, beyond the event itself."""
    if isinstance(event, Settled):
        wild = event.aces_wild
        return {
            "shares": [tally([cup], event.bid.face, wild) for cup in event.cups],
            "groups": groups(event.cups[event.target]),
        }
    if isinstance(event, Passed):
        if table is None or table.passer != event.seat or table.turn != event.next:
            return {"replies": None}
        raises = ["raise"] if lowest_bids(table) else []
        return {"replies": [*raises, *map(str, legal_calls(table))]}
    return {}


def _shorten(name: str) -> str:
    if length(name) <= NAME_LIMIT:
        return name
    return name.encode("utf-16-le")[: 2 * (NAME_LIMIT - 1)].decode("utf-16-le", "ignore") + "…"
