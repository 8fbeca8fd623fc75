"""Cases about a bid: may it be made, and what is the least that may."""

from engine import (
    ACE,
    FACES,
    MIN_PLAYERS,
    START_DICE,
    Bid,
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
from tutor.ask.scene import FULL_TABLE, described_table, stated_total

_BIDDING = """
BID FACEISH NUMBER OBLIGAR SWITCH BEGIN over beat enough last next suit high low more less same only
skip double half plusone again
"""
_STANDING = (
    "(standing|after|over|from|previous|there|^_(game|and|if)*_me_bid|^to|(he|previous)_(say|bid|BEGIN|raise_to?))"
    "_(he|me|say|bid|from|to)*_[BID]"
)
_PROPOSED = "(MAY|enough)_(me|say|bid|SWITCH|to|BEGIN|keep)*_[BID]"
_ONWARDS = (
    "(?<!say)(?<!bid)BID_(sep|and|MAY|me|he|SWITCH)*_to_BID"
    "|BID_(sep|and|MAY|must|me|he)+_(say|bid|SWITCH|me)_(exact|least)?_to?_BID|BID_(change|lower)_BID"
)
_LISTED = "BID_(sep|and|and_me_also)_BID !MAY>BID|BID>BID_(standing|previous|table|he)"
_STANDS_LATER = (
    "BID_MAY?_(after|over)_from?_BID|BID>(if|when|because)_(standing|previous|there|he_say|bid)+_BID"
    "|(?<!standing)BID>previous_(standing|he_say|say|bid)*_BID"
)
_ABOVE = (
    "BID_(MAY|bid|still|enough)*_(beat|high|more|raise_(over|from))_(bid|to|over|from)*_BID"
    "|^(high|more)_BID_BID|^beat_BID_to_BID"
)
_BELOW = "BID_bid?_(low|less)_(bid|from)*_BID !MAY"
_EQUATED = "equal|least|^(if_standing_)?facebid_acebid_tag?$"
_ASKS_LEAVE = (
    "MAY|must|enough|beat|SWITCH|tag|right|over|BID_(after_from?|to)_BID !high|low|less|few"
)
_SMALLEST_TABLE = MIN_PLAYERS * START_DICE


def decide_bid(reading: Reading, setting: Setting) -> Finding | None:
    if reading.has("DOUBT|CALZO|hand|wild|lose|cheat|talk|draw") or reading.has("count !MAY"):
        return None
    # "I hold 2 quinas" is not a bid, and never bears on what may be bid.
    held = reading.find("me_have_(only|BID|and)*_[BID]") + reading.find("me_have_[BID]")
    mentions = [index for index in reading.find("[BID]") if index not in held]
    if len(mentions) > 1:
        finding = _pair(reading, setting, *mentions[-2:])
        in_order = reading.has("BID>BID>MAY_me?_(say|bid|SWITCH)_to?_BID_$")
        return finding if len(mentions) == 2 or in_order else finding._replace(verdict=None)
    return _single(reading, setting, mentions[0]) if mentions else _bare_quantity(reading, setting)


def _pair(reading: Reading, setting: Setting, first: int, second: int) -> Finding:
    """Two bids, in either order of mention. No verdict unless the words fix which one stands."""
    standing = reading.find(_STANDING) + reading.find("[BID]_(table|he_say|standing)_(sep|MAY|$)")
    proposed = reading.find(_PROPOSED)
    onwards = first in standing or (second in proposed and not reading.has("BID_MAY_BID"))
    # Mere order of mention is too weak to stand beside a word that was not understood.
    onwards = onwards or reading.has(_ONWARDS) or (reading.has(_LISTED) and not reading.unread)
    above = reading.has(f"{_ABOVE} !^to") and not (first in standing and second in proposed)
    backwards = (
        above
        or (reading.has(_STANDS_LATER) and second not in proposed)
        or (second in standing and first not in standing)
        or (first in proposed and second not in proposed and reading.has("BID_sep?_(if|when)"))
    )
    before, bid = (
        reading.bid(second if backwards else first),
        reading.bid(first if backwards else second),
    )
    if reading.has(f"{_EQUATED} !must"):
        is_least = minimum(before, bid.face)[0] == bid.quantity
        said = verdict(reading, is_least, f"{_BIDDING} equal least")
        least = _least(reading, setting, before, bid.face)
        # So many aces "are" no one quantity of a face: they lie between two bids.
        vague = reading.has("OBLIGAR") or (bid.face != ACE and not reading.has("least"))
        return least._replace(verdict=None if vague else said)
    finding = _judge(reading, setting, before, bid)
    sure = above or reading.has(_BELOW) or ((backwards or onwards) and reading.has(_ASKS_LEAVE))
    return finding if sure else finding._replace(verdict=None)


def _single(reading: Reading, setting: Setting, index: int) -> Finding | None:
    """One bid: an opening, a bid against the table's size, or the one that stands."""
    bid, face = reading.bid(index), next(reversed(reading.faces), None)
    proposed = index in reading.find(_PROPOSED)
    if face is None and reading.has("BEGIN|nobody_bid !he_BEGIN|standing"):
        return _judge(reading, setting, None, bid) if reading.has("MAY") else None
    sized = stated_total(reading) is not None and reading.has("MAY|say|bid")
    if face is None and sized and (proposed or reading.yes_or_no):
        return _judge(reading, setting, None, bid)
    loose = reading.find("(?<!PEOPLE)(?<!raise)(?<!lower)(?<!have)[NUMBER]_(?!die|PEOPLE|times)")
    if len(loose) == 1 and not reading.faces[1:] and (loose[0] > index or reading.has("after_BID")):
        quantity = reading.quantity(loose[0])
        # Out of aces, every other face takes the same quantity.
        leaves = bid.face == ACE and reading.has("exit_from?_acebid|acebid>change_suit")
        if reading.has("MAY|enough") or (reading.has("must") and (face or leaves)):
            named = face or (FACES[-1] if leaves else bid.face)
            return _judge(reading, setting, bid, Bid(quantity, named))
    if face is None and proposed and not reading.has("OPEN|after|over"):
        if not bid.quantity:
            return _judge(reading, setting, None, bid)
        return Finding(Rule.BID_LIMIT) if bid.quantity > 2 * _SMALLEST_TABLE else None
    if face == ACE and reading.has("(not|without)_change?_to?_ace"):
        face = None
    if face is None:
        wants = "least|SWITCH|after|over|standing|next|beat|MAY_me?_(say|bid)|he_say !name"
        return _lowest(reading, setting, bid) if reading.has(wants) else None
    least = _least(reading, setting, bid, face)
    if not reading.has("MAY !must|same|NUMBER") or proposed:
        return least
    possible = bool(quantities(described_table(reading, setting.rules, bid), face))
    return least._replace(verdict=verdict(reading, possible, _BIDDING))


def _bare_quantity(reading: Reading, setting: Setting) -> Finding | None:
    """With 10 dice on the table, "can I bid 12?" has one answer for every face."""
    found = reading.find("MAY_me?_(say|bid)_[NUMBER]")
    if len(found) != 1 or stated_total(reading) is None or reading.faces:
        return None
    return _judge(reading, setting, None, Bid(reading.quantity(found[0]), FACES[-1]))


def _judge(reading: Reading, setting: Setting, standing: Bid | None, bid: Bid) -> Finding:
    if impossible := _impossible(reading, setting, standing):
        return impossible
    table, total = described_table(reading, setting.rules, standing), stated_total(reading)
    least, rule = minimum(standing, bid.face)
    passed = standing is not None and reading.has("PASS !MAY_me?_pass")
    if refusal := check(table, table.turn, bid):
        rule = refusal.rule
        # That refusal counts the asker's dice, which the question does not give.
        working = "" if rule is Rule.ACES_OPEN else explain.brief(setting.lang, refusal, ())
    else:
        if table.obligar or passed:
            rule = Rule.PASO_REPLY if passed else Rule.OBLIGAR_FACE
        elif standing is None and total and (bid.quantity == total or not reading.has("BEGIN")):
            rule = Rule.BID_LIMIT
        working = setting.say("allowed", standing=standing, bid=bid, least=least, total=total)
    # Without the table's size, a large bid may or may not fit.
    unclear = reading.has("(?<!have)NUMBER")
    room = FULL_TABLE if standing else 0 if unclear else _SMALLEST_TABLE
    if reading.has("must"):
        return Finding(rule, _demanded(reading, table, bid), working)
    if total is None and not refusal and bid.quantity > room:
        return Finding(rule, None, working)
    names = f"{_BIDDING} all nobody {'PASS' if passed else ''}"
    return Finding(rule, verdict(reading, refusal is None, names, strange=3), working)


def _demanded(reading: Reading, table: Table, bid: Bid) -> bool | None:
    """Whether one must say "at least" or "exactly" `bid`. A bare "must" could mean either."""
    span = quantities(table, bid.face)
    if table.bid is None or not span or not reading.has("least|exact !least>exact|exact>least"):
        return None
    right = span[0] == bid.quantity and (reading.has("least") or len(span) == 1)
    return verdict(reading, right, f"{_BIDDING} least exact")


def _least(reading: Reading, setting: Setting, standing: Bid, face: int) -> Finding:
    if impossible := _impossible(reading, setting, standing):
        return impossible
    table = described_table(reading, setting.rules, standing)
    least, rule = minimum(standing, face)
    if refusal := check(table, table.turn, Bid(least, face)):
        return Finding(refusal.rule, None, explain.brief(setting.lang, refusal, ()))
    working = setting.say("least", standing=standing, bid=Bid(least, face))
    return Finding(Rule.OBLIGAR_FACE if table.obligar else rule, None, working)


def _lowest(reading: Reading, setting: Setting, standing: Bid) -> Finding:
    if impossible := _impossible(reading, setting, standing):
        return impossible
    table = described_table(reading, setting.rules, standing)
    bids = lowest_bids(table)
    if standing.face == ACE and reading.has("exit|change|suit !OBLIGAR"):
        bids = [bid for bid in bids if bid.face != ACE]
    rule = Rule.OBLIGAR_FACE if table.obligar else minimum(standing, FACES[-1])[1]
    return Finding(rule, None, setting.say("lowest", standing=standing, bids=bids))


def _impossible(reading: Reading, setting: Setting, standing: Bid | None) -> Finding | None:
    """A table too small to play on, or a standing bid that nobody could have made."""
    total = stated_total(reading)
    if total is not None and total < MIN_PLAYERS:
        return Finding(Rule.BID_LIMIT, None, setting.say("tiny_table", fewest=MIN_PLAYERS))
    if standing and not 1 <= standing.quantity <= (total or standing.quantity):
        return Finding(Rule.BID_LIMIT, None, setting.say("no_such_bid", bid=standing))
    return None
