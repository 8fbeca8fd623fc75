"""Cases about a bid: may it be made, and what is the least that may."""

from msgspec.structs import replace

from engine import (
    ACE,
    FACES,
    MAX_PLAYERS,
    START_DICE,
    Bid,
    Form,
    Play,
    Rule,
    Table,
    check,
    lowest_bids,
    minimum,
    quantities,
)
from tutor import explain
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_BIDDING = """
BID FACEISH NUMBER OBLIGAR SWITCH BEGIN after over beat enough previous last next keep turn suit
high low more less same players left only
"""
_STANDING = (
    "(standing|after|over|from|previous|there|(he|previous)_(say|bid|BEGIN|raise_to?))"
    "_(he|me|say|bid|from|to)*_[BID]"
)
_PROPOSED = "(MAY|enough)_(me|say|bid|SWITCH|to|BEGIN|keep)*_[BID]"


def decide_bid(reading: Reading, setting: Setting) -> Finding | None:
    if reading.has("DOUBT|CALZO|hand|wild|lose|cheat|talk") or reading.has("count !MAY"):
        return None
    mentions = reading.find("[BID]")
    # "I hold 2 quinas" is not a bid, and never bears on what may be bid.
    held = reading.find("me_have_(only|BID|and)*_[BID]") + reading.find("me_have_[BID]")
    mentions = [index for index in mentions if index not in held]
    if len(mentions) > 1:
        return _pair(reading, setting, mentions[-2:], sure=len(mentions) == 2)
    return _single(reading, setting, mentions[0]) if mentions else _bare_quantity(reading, setting)


def _bid_at(reading: Reading, index: int) -> Bid:
    bid = reading.terms[index].bid
    assert bid is not None
    return bid


def _pair(reading: Reading, setting: Setting, pair: list[int], sure: bool) -> Finding:
    first, second = pair
    standing, proposed = reading.find(_STANDING), reading.find(_PROPOSED)
    compared = reading.has(
        "BID_(MAY|bid|still)*_(beat|high|more|raise_(over|from)|enough_beat)_(bid|to|over|from)*_BID"
    )
    if reading.has("BID_MAY?_raise_to_BID") or (first in standing and second in proposed):
        compared = False
    backwards = (second in standing and first not in standing) or (
        first in proposed and second not in proposed and not reading.has("BID_to_BID")
    )
    if compared or backwards:
        first, second = second, first
    before, bid = _bid_at(reading, first), _bid_at(reading, second)
    if reading.has("BID_bid?_(low|less)_(bid|from)*_BID !MAY") and not backwards:
        compared = True
    if not compared and not reading.has("MAY|enough|beat|raise"):
        if reading.has("equal|same|least") or bid.face != before.face:
            return _equivalent(reading, setting, before, bid)
    if reading.has("must|least|equal") or reading.has("what|howmany !high|more|beat"):
        return _equivalent(reading, setting, before, bid)
    finding = _judge(reading, setting, before, bid)
    return finding if sure else finding._replace(verdict=None)


def _equivalent(reading: Reading, setting: Setting, standing: Bid, bid: Bid) -> Finding:
    """A question on whether `bid` is the least after `standing`, or a pair with no clear ask."""
    if not reading.has("equal|least"):
        finding = _judge(reading, setting, standing, bid)
        return finding._replace(verdict=None) if reading.has("must|same") else finding
    least = _least(reading, setting, standing, [bid.face])
    is_least = minimum(standing, bid.face)[0] == bid.quantity
    said = verdict(reading, is_least, f"{_BIDDING} equal least")
    return least._replace(verdict=None if reading.has("OBLIGAR") else said)


def _single(reading: Reading, setting: Setting, index: int) -> Finding | None:
    bid = _bid_at(reading, index)
    faces = [term.face for term in reading.terms if term.face and term.quantity is None]
    loose = [
        i
        for i in reading.find("[NUMBER]_(?!die|PEOPLE|times)")
        if i not in reading.find("PEOPLE_[NUMBER]")
    ]
    if reading.has("BEGIN|nobody_bid !he_BEGIN|standing") and not faces:
        return _judge(reading, setting, None, bid) if reading.has("MAY") else None
    if _total(reading) is not None and not faces and reading.has("MAY|say|bid"):
        if index in reading.find(_PROPOSED) or not reading.has("what|howmany"):
            return _judge(reading, setting, None, bid)
    if len(loose) == 1 and loose[0] > index and len(faces) < 2 and reading.has("MAY|enough"):
        quantity = reading.terms[loose[0]].quantity or 0
        return _judge(reading, setting, bid, Bid(quantity, faces[0] if faces else bid.face))
    if index in reading.find(_PROPOSED) and not faces and not reading.has("OPEN|after|over"):
        if not bid.quantity:
            return _judge(reading, setting, None, bid)
        return None
    if reading.has("name|there_BID_(?!may|me|sep|howmany|what)") and not faces:
        return None
    if faces and reading.yes_or_no and reading.has("MAY"):
        least = _least(reading, setting, bid, faces[-1:])
        possible = bool(quantities(_table(reading, setting, bid), faces[-1]))
        said = verdict(reading, possible, _BIDDING) if not reading.has("must|same|NUMBER") else None
        return least._replace(verdict=said)
    if faces or reading.has(
        "least|raise|after|over|standing|exit|next|change|beat|MAY_me?_(say|bid)|he_say"
    ):
        return _least(reading, setting, bid, faces[-1:])
    return None


def _bare_quantity(reading: Reading, setting: Setting) -> Finding | None:
    """ "With 10 dice on the table, can I bid 12?": any face but aces gives the same answer."""
    found = reading.find("MAY_me?_(say|bid)_[NUMBER]")
    if len(found) != 1 or _total(reading, but=found[0]) is None or reading.has("FACEISH"):
        return None
    quantity = reading.terms[found[0]].quantity or 0
    return _judge(reading, setting, None, Bid(quantity, FACES[-1]), but=found[0])


def _total(reading: Reading, but: int = -1) -> int | None:
    """The dice on the table, if the question gives them."""
    held = reading.find("have_(left|only)*_[NUMBER]") + reading.find("me_left_only?_[NUMBER]")
    if reading.has("NUMBER_die_(left_)?table"):
        held = []
    counts = [
        i for i in reading.find("[NUMBER]_(die|table|left_table)") if i != but and i not in held
    ]
    people = reading.find("[NUMBER]_PEOPLE") + reading.find("players_[NUMBER]_(?!die)")
    if len(counts) != 1:
        return None
    count = reading.terms[counts[0]].quantity or 0
    if people and not reading.has("NUMBER_die_(left_)?table|table_NUMBER_die"):
        return count * (reading.terms[people[0]].quantity or 0)
    return count


def _table(reading: Reading, setting: Setting, standing: Bid | None, but: int = -1) -> Table:
    """A table that fits the question, with dice to spare unless it says how many there are."""
    named = max((bid.quantity for bid in reading.bids), default=0)
    total = _total(reading, but) or max(MAX_PLAYERS * START_DICE, 2 * named + 1)
    mine = 1 if reading.has("onedie|OBLIGAR") else min(START_DICE, total - 1)
    table = Table((max(mine, 1), total - max(mine, 1)), setting.rules)
    if reading.has("OBLIGAR"):
        table = replace(table, obligar=Form.ABIERTO)
    return replace(table, plays=(Play(1, standing),)) if standing else table


def _judge(
    reading: Reading, setting: Setting, standing: Bid | None, bid: Bid, but: int = -1
) -> Finding:
    table, total = _table(reading, setting, standing, but), _total(reading, but)
    least, rule = minimum(standing, bid.face)
    if refusal := check(table, table.turn, bid):
        rule = refusal.rule
        guessed = total is None and standing is None
        working = (
            "" if guessed and rule is Rule.ACES_OPEN else explain.brief(setting.lang, refusal, ())
        )
    else:
        if table.obligar:
            rule = Rule.OBLIGAR_FACE
        elif standing is None and total is not None and not reading.has("BEGIN"):
            rule = Rule.BID_LIMIT
        working = setting.say("allowed", standing=standing, bid=bid, least=least, total=total)
    names = f"{_BIDDING} all nobody count" + (
        " PASS" if standing and not reading.has("MAY_me?_pass") else ""
    )
    said = verdict(reading, refusal is None, names, strange=3)
    # Without the table's size, a bid that needs a big table may or may not fit.
    unsure = (
        total is None
        and not refusal
        and bid.quantity > (MAX_PLAYERS * START_DICE if standing else 2 * START_DICE)
    )
    if (
        unsure
        or reading.has("must")
        or (
            total is None
            and reading.has("NUMBER_die|PEOPLE_NUMBER|NUMBER_PEOPLE")
            and not refusal
            and standing is None
        )
    ):
        said = None
    if reading.has("PASS") and standing:
        rule = Rule.PASO_REPLY if refusal is None else rule
    return Finding(rule, said, working)


def _least(reading: Reading, setting: Setting, standing: Bid, faces: list[int]) -> Finding:
    table = _table(reading, setting, standing)
    if not faces:
        bids = lowest_bids(table)
        rule = Rule.ACES_DOUBLE if standing.face == ACE else Rule.BID_RAISE
        if standing.face == ACE and reading.has("exit|change|suit"):
            bids = [bid for bid in bids if bid.face != ACE]
        working = setting.say("lowest", standing=standing, bids=bids)
        return Finding(Rule.OBLIGAR_FACE if table.obligar else rule, None, working)
    least, rule = minimum(standing, faces[0])
    bid = Bid(least, faces[0])
    if refusal := check(table, table.turn, bid):
        return Finding(refusal.rule, None, explain.brief(setting.lang, refusal, ()))
    working = setting.say("least", standing=standing, bid=bid)
    return Finding(Rule.OBLIGAR_FACE if table.obligar else rule, None, working)
