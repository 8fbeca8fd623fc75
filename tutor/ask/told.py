"""The round that a question tells: the moves before the call, and the dice that settle it."""

from engine import ACE, Bid, Calzo, Cup, Move, Paso
from tutor.ask.hands import dice_of, listed_cup
from tutor.ask.parties import BYSTANDER, CALLER, TARGET, seat_of
from tutor.ask.reading import Reading

Told = tuple[list[Move], Cup]

_COUNTED = (
    "(there|have|show|count|roll|(sep|and)_(table|only))_(only|exact|table|from|me|he|cup)*_[{0}]"
)
_COUNTED_AFTER = "[BID]_(?=((and|more)_BID)*_(there|show)_(sep|and|me|he|who|$))"
_LOOSE_FACE = (
    "(?<!count)(?<!not)(?<!none)(?<!not_there)[ace|face]_(?!wild|count|there|and_ace_there)"
)
_ANY_BID = Bid(2, 6)
_TRUE_PASO, _FALSE_PASO = (2, 2, 2, 2, 2), (2, 2, 3, 4, 5)


def told_paso(reading: Reading) -> Told | None:
    if not reading.has("DOUBT|passer"):
        return None
    cup = listed_cup(reading)
    if not cup:
        holds = _target_was_right(reading)
        if holds is None:
            return None
        cup = _TRUE_PASO if holds else _FALSE_PASO
    return [Bid(1, 2), Paso()], cup


def told_count(reading: Reading) -> Told | None:
    """The bid, and the dice that turned up, when the question gives both in numbers."""
    terms, mentions = reading.terms, reading.find("[BID]")
    counted = set(reading.find(_COUNTED.format("BID")))
    # In "2 sixes and an ace came up" the verb comes last.
    counted.update(set(reading.find(_COUNTED_AFTER)) - set(mentions[:1]))
    # After the call, a bare "3 twos and 1 ace" can only be what turned up.
    counted.update(reading.find("BID>(doubt|doubted|calzo)_sep_[facebid]_and_acebid"))
    for index in mentions:
        if index - 1 in counted or (
            index - 2 in counted and terms[index - 1].concept in ("and", "sep", "more")
        ):
            counted.add(index)
    made = [index for index in mentions if index not in counted]
    if not made or (bid := terms[made[-1]].bid) is None or bid.quantity < 1:
        return None
    if counted and made[0] < min(counted) < made[-1]:
        return None
    totals = reading.find(_COUNTED.format("NUMBER") + "_(?!die|PEOPLE)")
    loose = reading.find("[NUMBER]_(?!die|PEOPLE)") + reading.find(_LOOSE_FACE)
    if set(loose) - set(totals):
        return None
    shown = [found for index in sorted(counted) if (found := terms[index].bid)]
    if reading.has("me_have_only?_(BID|hand) !he_have|others|there"):
        return None
    if reading.dice and not shown:
        return [bid], reading.dice
    if len(totals) == 1 and all(found.face == ACE != bid.face for found in shown):
        total = Bid(terms[totals[0]].quantity or 0, bid.face)
        shown = [total] if reading.has("count_acebid") else [total, *shown]
    elif totals or reading.dice:
        return None
    if not shown:
        return None
    return [bid], dice_of(shown)


def told_outcome(reading: Reading, call: Move) -> Told | None:
    """A made-up count that comes out as the question says in words: right, wrong, exact, short."""
    if reading.has("(?<!have)NUMBER|hand|BID>BID|BID>(ace|face)"):
        return None
    over = {
        1: "there_die?_more",
        -1: "there_die?_less|less_$|less_(sep|me|who)",
        0: "exact|there_same",
    }
    gaps = [gap for gap, said in over.items() if reading.has(said)]
    if not gaps and not reading.has("more|less"):
        if isinstance(call, Calzo):
            gaps = [gap for gap, said in ((0, "right"), (-1, "wrong")) if reading.has(said)]
        elif (holds := _target_was_right(reading)) is not None:
            gaps = [0 if holds else -1]
    if len(gaps) != 1:
        return None
    return [_ANY_BID], (_ANY_BID.face,) * (_ANY_BID.quantity + gaps[0])


def _target_was_right(reading: Reading) -> bool | None:
    """Whether the doubted bid or paso was good, by the one word of the question that tells."""
    marks = reading.find("[right|wrong|true|lie|none|enough]")
    if len(marks) != 1:
        return None
    word = reading.terms[marks[0]].concept
    owner = reading.terms[marks[0] - 1].concept if marks[0] else ""
    if later := reading.find("(right|wrong)_[PARTY]_(sep|$)"):
        owner = reading.terms[later[0]].concept
    if word in ("true", "lie", "none"):
        return word == "true"
    if word == "enough":
        return True
    if owner in ("bid", "pass", "standing", "say"):
        seat: int | None = TARGET
    elif not later and reading.has("(DOUBT|DOUBT_(and|sep))_(right|wrong)|(right|wrong)_doubt"):
        seat = CALLER
    else:
        seat = seat_of(reading, owner)
    return None if seat in (None, BYSTANDER) else (word == "right") == (seat == TARGET)
