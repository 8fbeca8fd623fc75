"""May this be bid, and what is the least that may."""

from msgspec.structs import replace

from engine import (
    FACES,
    Bid,
    Form,
    Phase,
    Play,
    Rule,
    Table,
    check,
    legal_calls,
    lowest_bids,
    minimum,
    quantities,
)
from tutor import rulebook
from tutor.ask.cases.table import fact
from tutor.ask.reading import Finding, Lacking, Reading, Setting

_PERSONAL = (Rule.ACES_OPEN, Rule.OBLIGAR_WHEN)
_ENDLESS = 10_000
"""The dice on a table whose size nobody gave: enough for any bid."""


def may_bid(reading: Reading, setting: Setting) -> Finding:
    table, live = _table(reading, setting)
    bid = reading.bid
    if bid is None and reading.face is not None and table.bid:
        return least(reading, setting)._replace(holds=bool(quantities(table, reading.face)))
    if bid is None:
        raise Lacking("bid")
    seat = setting.seat if table is setting.table and not reading.theirs else None
    refusal = check(table, table.turn if seat is None else seat, bid)
    opens = reading.question == "opening" and bid.quantity <= (reading.players or _ENDLESS)
    blind = not (table.bid or live or reading.total or opens)
    if blind and bid.quantity > 0:
        raise Lacking("total" if reading.players or reading.held else "standing")
    needs, rule = minimum(table.bid, bid.face)
    if table.obligar:
        rule = Rule.OBLIGAR_FACE
    elif reading.paso and table.bid:
        rule = Rule.PASO_REPLY
    elif reading.total and not table.bid:
        rule = Rule.BID_LIMIT
    refused: str = setting.why(refusal) if refusal else ""
    if refusal and refusal.rule in _PERSONAL and (reading.theirs or not (live or reading.held)):
        refused = rulebook.brief(setting.lang, refusal.rule, setting.rules)  # Not of "your" dice.
    text = setting.say(
        "bid",
        t=table,
        bid=bid,
        least=needs,
        total=table.total if table.total < _ENDLESS else None,
        refused=refused,
    )
    return Finding(refusal.rule if refusal else rule, text, refusal is None, live)


def least(reading: Reading, setting: Setting) -> Finding:
    table, live = _table(reading, setting)
    face = reading.bid.face if reading.bid else reading.face
    if face is None and table is setting.table and table.phase is Phase.BIDDING:
        mine = setting.seat == table.turn
        bids, calls = lowest_bids(table), [str(call) for call in legal_calls(table)]
        text = setting.say("options", t=table, n=setting.names, mine=mine, bids=bids, calls=calls)
        return Finding(_rule(table, None), text, at_table=True)
    if table.phase is not Phase.BIDDING:
        return fact(Reading("now_turn"), setting)._replace(holds=None)
    if table.bid is None:
        raise Lacking("standing")
    if face is None:
        bids = sorted(lowest_bids(table), key=_height)
        text = setting.say("lowest", t=table, bids=bids, total=reading.total)
        return Finding(_rule(table, None), text, at_table=live)
    bid = Bid(minimum(table.bid, face)[0], face)
    if refusal := check(table, table.turn, bid):
        why = setting.why(refusal)
        return Finding(refusal.rule, setting.say("closed", t=table, face=face, why=why), None, live)
    return Finding(_rule(table, face), setting.say("least", t=table, bid=bid), None, live)


def needed(reading: Reading, setting: Setting) -> Finding:
    """Whether the bid asked about is the least of its face."""
    if reading.bid is None:
        raise Lacking("bid")
    span = quantities(_table(reading, setting)[0], reading.bid.face)
    return least(reading, setting)._replace(holds=span[0] == reading.bid.quantity if span else None)


def _height(bid: Bid) -> tuple[int, int]:
    return (2 * bid.quantity, 7) if bid.face == 1 else (bid.quantity, bid.face)


def _rule(table: Table, face: int | None) -> Rule:
    return Rule.OBLIGAR_FACE if table.obligar else minimum(table.bid, face or FACES[-1])[1]


def _table(reading: Reading, setting: Setting) -> tuple[Table, bool]:
    """The question's table, and whether the asker's own filled any gaps."""
    live = setting.table if setting.table and setting.table.phase is Phase.BIDDING else None
    standing, opening = reading.standing, reading.question == "opening"
    if setting.table and not live and not (standing or opening or reading.total):
        return setting.table, True
    if live and reading.total is None and reading.obligar <= bool(live.obligar):
        if standing is None and not (opening and live.bid):
            return live, True
        if standing is None or 0 < standing.quantity <= live.total:
            turn = setting.seat if setting.seat in live.alive else live.turn
            plays = (Play(live.after(turn or 0), standing),) if standing else ()
            return replace(live, turn=turn, plays=plays), True
    if live and reading.obligar and not (standing or opening):
        standing = live.bid
    total = _ENDLESS if reading.total is None else reading.total
    if total < 2 or (standing and not 0 < standing.quantity <= total):
        raise Lacking("no_such_bid", Rule.BID_LIMIT)
    held = min(reading.held or (1 if reading.obligar else setting.rules.start_dice), total - 1)
    table = Table(
        (held, total - held),
        setting.rules,
        obligar=(reading.form or Form.ABIERTO) if reading.obligar else None,
        plays=(Play(1, standing),) if standing else (),
    )
    return table, standing != reading.standing
