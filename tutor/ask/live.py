"""Questions about the game in play. They read the public table and nothing else."""

from engine import (
    Bid,
    Calzo,
    Dudo,
    Move,
    Obligar,
    Paso,
    Phase,
    Play,
    Refusal,
    Rule,
    State,
    Table,
    apply,
    check,
    legal_calls,
    lowest_bids,
    minimum,
    quantities,
)
from tutor import explain
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_CALLS: dict[str, tuple[Move, Rule]] = {
    "doubt": (Dudo(), Rule.DUDO),
    "calzo": (Calzo(), Rule.CALZO),
    "pass": (Paso(), Rule.PASO_BLUFF),
}


def decide_live(reading: Reading, setting: Setting) -> Finding | None:
    table = setting.table
    if table is None or reading.has("if|when") or reading.strange[1:]:
        return None
    seat = table.turn if setting.seat is None else setting.seat
    return _may(reading, setting, table, seat) or _state(reading, setting, table, seat)


def _may(reading: Reading, setting: Setting, table: Table, seat: int) -> Finding | None:
    """Whether one named move may be made now."""
    if not reading.yes_or_no or not reading.has("MAY|enough !must|he"):
        return None
    for concept, (call, rule) in _CALLS.items():
        if reading.has(concept) and reading.within(f"{concept} again turn"):
            if reading.has("DIE|bid|again") and not (
                concept == "pass" and Play(seat, call) in table.plays
            ):
                return None
            passed = table.passer is not None and concept == "doubt"
            return _check(reading, setting, table, seat, call, Rule.PASO_DUDO if passed else rule)
    if (
        len(reading.bids) == 1
        and reading.within("BID SWITCH BEGIN enough")
        and not reading.has("standing|from_BID|DIE")
    ):
        bid = reading.bids[0]
        if reading.has("BEGIN") and table.bid:
            return None
        rule = Rule.OBLIGAR_FACE if table.obligar else minimum(table.bid, bid.face)[1]
        return _check(reading, setting, table, seat, bid, rule)
    if reading.has("obligar !DIE") and reading.within("obligar"):
        outcome = apply(State(table), Obligar(seat, None))
        refused = isinstance(outcome, Refusal)
        working = (
            explain.brief(setting.lang, outcome, setting.names)
            if isinstance(outcome, Refusal)
            else ""
        )
        return Finding(Rule.OBLIGAR_WHEN, verdict(reading, not refused, "obligar"), working)
    faces = [term.face for term in reading.terms if term.face]
    if (
        len(faces) == 1
        and table.bid
        and reading.within("ace face SWITCH")
        and reading.has("SWITCH|say|bid|to !from|exit")
    ):
        return _check(reading, setting, table, seat, *_least(table, faces[0]))
    return None


def _least(table: Table, face: int) -> tuple[Bid, Rule]:
    quantity, rule = minimum(table.bid, face)
    return Bid(quantity, face), Rule.OBLIGAR_FACE if table.obligar else rule


def _check(
    reading: Reading, setting: Setting, table: Table, seat: int, move: Move, rule: Rule
) -> Finding:
    refusal = check(table, seat, move)
    said = (refusal is None) != reading.has("forbidden")
    if refusal:
        return Finding(refusal.rule, said, explain.brief(setting.lang, refusal, setting.names))
    if isinstance(move, Bid):
        least = quantities(table, move.face)[0]
        working = setting.say("allowed", standing=table.bid, bid=move, least=least, total=None)
    else:
        working = setting.say("may_call", call=str(move), t=table, n=setting.names)
    return Finding(rule, said, working)


def _state(reading: Reading, setting: Setting, table: Table, seat: int) -> Finding | None:
    """What stands on the table: the options, the turn, the dice, the bid, the direction."""

    def tell(rule: Rule, macro: str, said: bool | None = None, **values: object) -> Finding:
        return Finding(rule, said, setting.say(macro, t=table, n=setting.names, **values))

    def asks(text: str, names: str) -> bool:
        return reading.has(text) and reading.within(names)

    faces = [term.face for term in reading.terms if term.face]
    if asks("who turn|game|keep|next|now|^who_$", "who turn keep next"):
        return tell(Rule.TURN, "turn")
    if asks("me turn|game_me !MAY|must", "turn") and setting.seat is not None:
        return tell(Rule.TURN, "turn", table.turn == seat and table.phase is not Phase.OVER)
    if asks("howmany die left|there|table|have|now !MAY|must|bid|say", "howmany left all others"):
        return tell(Rule.BID_LIMIT, "dice", seat=setting.seat if reading.has("me") else None)
    if asks("what|howmany direction|direction_$ !MAY", "what direction"):
        return tell(Rule.NEXT_START, "direction")
    if table.phase is Phase.BIDDING and asks("ace|wild wild|count now|round", "ace wild count"):
        return Finding(Rule.OBLIGAR_CALLS if table.obligar else Rule.ACES_WILD, table.aces_wild)
    if asks("obligar now|round !MAY|must", "obligar"):
        return tell(Rule.OBLIGAR_WHEN, "obligar", table.obligar is not None)
    if asks(
        "what|howmany|how standing|bid_now|now_bid|last_bid|^what_bid_$|he_say !MAY|must|least",
        "what howmany how last",
    ):
        return tell(Rule.BID_RAISE, "standing")
    wants = "what|howmany MAY|must|least|choose|happen|say|bid !rule|limit|name"
    if len(faces) < 2 and asks(wants, "what howmany least choose happen SWITCH ace face turn"):
        if reading.has("DIE|player") or (reading.has("from_FACEISH") and not table.bid):
            return None
        if table.phase is not Phase.BIDDING:
            return tell(Rule.TURN, "turn")
        if faces and table.bid and not reading.has("from|exit"):
            bid, rule = _least(table, faces[0])
            refusal = check(table, table.turn, bid)
            if refusal:
                return Finding(
                    refusal.rule, None, explain.brief(setting.lang, refusal, setting.names)
                )
            return Finding(rule, None, setting.say("least", standing=table.bid, bid=bid))
        return tell(
            _governing(table),
            "options",
            mine=table.turn == setting.seat,
            bids=lowest_bids(table),
            calls=[str(call) for call in legal_calls(table)],
        )
    return None


def _governing(table: Table) -> Rule:
    """The rule that most shapes the next move."""
    if table.bid is None:
        return Rule.BID_FIRST
    if table.passer is not None:
        return Rule.PASO_REPLY
    return Rule.OBLIGAR_FACE if table.obligar else minimum(table.bid, 2)[1]
