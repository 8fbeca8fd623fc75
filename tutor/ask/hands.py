"""Cases about listed dice: are they a true paso, and how many of a face do they make."""

from collections.abc import Iterable

from engine import START_DICE, Bid, Cup, Hand, Rule, paso_hand, tally
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_ABOUT_A_HAND = (
    "hand BID NUMBER pass full true right lie count only left enough ace wild same different all"
)
_MAKES = "(hand|BID_(and|more)_BID)_(table|sep|me|have|count|equal|valid|there)*_BID_$"
_ANOTHER_MATTER = "DOUBT|CALZO|OBLIGAR|nobody_bid|BEGIN|again|offturn|pass>if_me_pass|^me_pass>pass"


def dice_of(counts: Iterable[Bid]) -> Cup:
    """The dice that "3 quinas y 2 trenes" stands for."""
    return tuple(count.face for count in counts for _ in range(count.quantity))


def listed_cup(reading: Reading) -> Cup:
    """The one cup that a question lists, as `2 2 3 3 5` or as `3 quinas y 2 trenes`."""
    cups = [term.dice for term in reading.terms if term.dice]
    if cups:
        return cups[0] if len(cups) == 1 else ()
    if reading.has("standing|he_say|after|over|raise|bid|say_BID|MAY_me?_say"):
        return ()
    cup = dice_of(reading.bids)
    # "I have 3 quinas" leaves the other dice unsaid.
    held = [reading.terms[index].quantity for index in reading.find("[NUMBER]_die")]
    whole = held == [len(cup)] if held else len(cup) >= START_DICE or len(reading.bids) > 1
    return cup if whole and not reading.has("NUMBER_(?!die)|face|ace_(?!wild)") else ()


def decide_hand(reading: Reading, setting: Setting) -> Finding | None:
    cup = listed_cup(reading)
    if not cup or not reading.has("pass|full") or reading.has(_ANOTHER_MATTER):
        return None
    hand = paso_hand(cup)
    true = hand is not Hand.NOTHING
    barred = setting.rules.paso_needs_five and len(cup) != START_DICE
    working = setting.say("hand", cup=cup, hand=hand, barred=barred)
    rule, value = Rule.PASO_HAND, None
    if reading.has("full !pass"):
        value = hand is Hand.FULL
    elif reading.has("lie may") or reading.has("may still !true"):
        rule, value = Rule.PASO_HAND if barred else Rule.PASO_BLUFF, not barred
    elif reading.has("lie"):
        value = None if barred else not true
    elif barred or true or reading.has("true|right|count|valid|enough") or not reading.has("MAY"):
        # "May I pass with this?" of a false hand is both yes (as a bluff) and no: no verdict.
        value = true and not barred
    if reading.has("count_all_(same|different)"):
        value = hand is (Hand.EQUAL if reading.has("all_same") else Hand.DIFFERENT) and not barred
    elif reading.has("same|different|all") and not reading.has("MAY|true|lie"):
        value = None
    if value is None or reading.has("must") or reading.has("hand (?<!standing)BID"):
        return Finding(rule, None, working)
    # In "is it ... to pass with this", an unknown word may be the very thing asked.
    strange = 3 if reading.has("MAY|true|count|hand_sep?_pass_$") else 0
    return Finding(rule, verdict(reading, value, _ABOUT_A_HAND, strange), working)


def decide_sum(reading: Reading, setting: Setting) -> Finding | None:
    """Whether `2 ases y una quina`, or `1 1 5 2 3`, make three quinas."""
    if not reading.has(_MAKES) or reading.has("PASS|DOUBT|CALZO|say|bid|must|may|SWITCH|standing"):
        return None
    *shown, claimed = reading.bids
    count, working = _count(reading, setting, reading.dice + dice_of(shown), claimed.face)
    said = verdict(reading, count == claimed.quantity, "hand BID count equal valid wild")
    # Five quinas are "three quinas" to a bidder, and not to someone who is counting.
    return Finding(Rule.ACES_WILD, None if count > claimed.quantity else said, working)


def decide_count(reading: Reading, setting: Setting) -> Finding | None:
    """How many quinas there are in `5 5 1 2 3`, or in `2 quinas y 1 as`."""
    asked = reading.find("howmany_(die|there)*_[ace|face]")
    dice = reading.dice or dice_of(reading.bids)
    if not dice or reading.has("PASS|DOUBT|CALZO|say|bid|must|SWITCH|standing|after|equal|least"):
        return None
    if not reading.has("hand|BID>BID") or not reading.has("howmany"):
        return None
    face = reading.terms[asked[0]].face if asked else max(dice) if reading.bids else None
    if face is None:
        return None
    _, working = _count(reading, setting, dice, face)
    return Finding(Rule.ACES_WILD, None, working)


def _count(reading: Reading, setting: Setting, dice: Cup, face: int) -> tuple[int, str]:
    """How many of `dice` count as `face`, and that sum in words."""
    wild = setting.rules.obligar_wild_aces or not reading.has("OBLIGAR")
    matching, aces = tally([dice], face, wild)
    return matching + aces, setting.say("count", face=face, matching=matching, aces=aces)
