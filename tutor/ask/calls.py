"""Cases about a dudo or a calzo: the engine plays the round that the question tells."""

from engine import (
    ACE,
    FACES,
    Bid,
    Calzo,
    Cup,
    Dudo,
    Form,
    Move,
    Paso,
    Play,
    Settled,
    State,
    Table,
    apply,
)
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.hands import listed_cup
from tutor.ask.reading import Reading

TARGET, CALLER, BYSTANDER = range(3)

_TELLING = """
DOUBT CALZO PASS PARTY BID NUMBER OBLIGAR hand ace face lose win right wrong true lie exact more less
only count wild plusone after previous none enough amount number show same penalty happen
"""
_COUNTED = "(there|have|show|count|roll)_(only|exact|table|from|me|he|cup)*_[{0}]"
_ANY_BID = Bid(2, 6)
_TRUE_PASO, _FALSE_PASO = (2, 2, 2, 2, 2), (2, 2, 3, 4, 5)
_SPARE = 3
"""Dice for a seat whose cup the question does not give: more than one, and under any usual cap."""


def decide_call(reading: Reading, setting: Setting) -> Finding | None:
    if reading.has("DOUBT CALZO") or reading.has("cheat|BEGIN|next|offturn|direction"):
        return None
    call: Move = Calzo() if reading.has("CALZO") else Dudo()
    told = _told_paso(reading) if reading.has("PASS !CALZO") else _told_count(reading)
    if told is None:
        told = None if reading.has("PASS !CALZO") else _told_outcome(reading, call)
        concrete = False
    else:
        concrete = reading.has("hand|BID")
    if told is None or (isinstance(call, Dudo) and not reading.has("DOUBT") and not concrete):
        return None
    ruling = _play(reading, setting, *told, call)
    if ruling is None:
        return None
    value = _asked(reading, ruling, concrete)
    known = _TELLING + (" not" if _no_aces(reading) else "")
    said = None if value is None or reading.has("must") else verdict(reading, value, known, 3)
    if said is None and not (concrete or reading.within(f"{known} OPEN")):
        return None
    return Finding(ruling.rule, said, setting.say("settled", e=ruling, concrete=concrete))


def _no_aces(reading: Reading) -> bool:
    return reading.has("not_there?_ace") and len(reading.find("[not]")) == 1


def _told_paso(reading: Reading) -> tuple[list[Move], Cup] | None:
    if not reading.has("DOUBT"):
        return None
    cup = listed_cup(reading)
    if not cup:
        holds = _target_was_right(reading)
        if holds is None:
            return None
        cup = _TRUE_PASO if holds else _FALSE_PASO
    return [Bid(1, 2), Paso()], cup


def _told_count(reading: Reading) -> tuple[list[Move], Cup] | None:
    """The bid, and the dice that turned up, when the question gives both in numbers."""
    terms, mentions = reading.terms, reading.find("[BID]")
    counted = set(reading.find(_COUNTED.format("BID")))
    for index in mentions:
        if index - 1 in counted or (
            index - 2 in counted and terms[index - 1].concept in ("and", "sep", "more")
        ):
            counted.add(index)
    made = [index for index in mentions if index not in counted]
    if not made or (bid := terms[made[-1]].bid) is None or bid.quantity < 1:
        return None
    totals = reading.find(_COUNTED.format("NUMBER") + "_(?!die|PEOPLE)")
    lists = [term.dice for term in terms if term.dice]
    shown = [found for index in sorted(counted) if (found := terms[index].bid)]
    if reading.has("me_have_only?_(BID|hand) !he_have|others|there"):
        return None
    if lists and not shown:
        return [bid], tuple(die for dice in lists for die in dice)
    if len(totals) == 1 and all(found.face == ACE != bid.face for found in shown):
        total = Bid(terms[totals[0]].quantity or 0, bid.face)
        shown = [total] if reading.has("count_acebid") else [total, *shown]
    elif totals or lists:
        return None
    if not shown:
        return None
    return [bid], tuple(found.face for found in shown for _ in range(found.quantity))


def _told_outcome(reading: Reading, call: Move) -> tuple[list[Move], Cup] | None:
    """A made-up count that comes out as the question says in words: right, wrong, exact, short."""
    if reading.has("NUMBER|hand|BID>BID"):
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
    marks = reading.find("[right|wrong|true|lie|none]")
    if len(marks) != 1:
        return None
    word = reading.terms[marks[0]].concept
    owner = reading.terms[marks[0] - 1].concept if marks[0] else ""
    if word in ("true", "lie", "none"):
        return word == "true"
    seat = TARGET if owner in ("bid", "pass") else _seat(reading, owner)
    return (word == "right") == (seat == TARGET)


def _my_seat(reading: Reading) -> int:
    if reading.has("me_(say_)?(doubt|calzo)_(?!me)") and not reading.has(
        "doubted|he_(doubt|calzo)"
    ):
        return CALLER
    mine = (
        "doubted|he_(say_)?(doubt|calzo)|me_(bid|pass|say_BID|lie)|^if?_pass !he_(say_BID|bid|pass)"
    )
    return TARGET if reading.has(mine) else CALLER


def _seat(reading: Reading, party: str) -> int | None:
    """The seat that a word for a person points at."""
    if party == "he" and not reading.has("me|doubted"):
        parts = {CALLER: "he_(say_)?(doubt|calzo)", TARGET: "he_(say_BID|bid|pass|lie)"}
        seats = [seat for seat, said in parts.items() if reading.has(said)]
        return seats[0] if len(seats) == 1 else None
    mine = _my_seat(reading)
    return {
        "me": mine,
        "he": TARGET + CALLER - mine,
        "bidder": TARGET,
        "passer": TARGET,
        "doubter": CALLER,
        "calzer": CALLER,
        "others": BYSTANDER,
        "all": BYSTANDER,
    }.get(party)


def _play(
    reading: Reading, setting: Setting, moves: list[Move], shown: Cup, call: Move
) -> Settled | None:
    bid = moves[0]
    assert isinstance(bid, Bid)
    blank = next(face for face in FACES if face not in (ACE, bid.face))
    cups = (shown or (blank,), (blank,) * _SPARE, (blank,) * max(_SPARE, bid.quantity, 8))
    plays = tuple(Play(TARGET, move) for move in moves)
    form = Form.ABIERTO if reading.has("OBLIGAR") else None
    if form and len(moves) > 1:
        return None
    table = Table(tuple(map(len, cups)), setting.rules, turn=CALLER, obligar=form, plays=plays)
    outcome = apply(State(table, cups), Play(CALLER, call))
    ruling = outcome[1][0] if isinstance(outcome, tuple) else None
    return ruling if isinstance(ruling, Settled) else None


def _asked(reading: Reading, ruling: Settled, concrete: bool) -> bool | None:
    """The truth of what a yes/no question asks about `ruling`."""
    effects = reading.find("[lose|win|penalty]")
    if not effects:
        return (
            _asked_rightness(reading, ruling)
            if concrete or reading.has("exact|more|less")
            else None
        )
    if len(effects) > 1 or reading.has("(lose|win)_SEVERAL"):
        return None
    seat = _subject(reading, effects[0])
    if seat is None:
        return None
    if reading.has("lose|penalty"):
        return ruling.seat == seat and ruling.change < 0
    if reading.has("win_DIE|CALZO"):
        return ruling.seat == seat and ruling.change > 0
    return seat != BYSTANDER and ruling.seat != seat


def _subject(reading: Reading, index: int) -> int | None:
    """Who is said to lose or win, at `index`."""
    before = reading.find("[PARTY]_(MAY|also|still|player|previous)*_(lose|win|penalty)")
    after = reading.find(
        "(lose|win|penalty)_(DIE|also)*_[PARTY]_(?!right|wrong|doubt|calzo|say|bid|pass|lie|have)"
    )
    if named := before or after:
        return _seat(reading, reading.terms[named[0]].concept)
    parties = {reading.terms[at].concept for at in reading.find("[PARTY]")}
    if len(parties) == 1 and parties != {"me"}:
        return _seat(reading, parties.pop())
    return CALLER if not parties and not reading.has("doubted|PASS|bid") else None


def _asked_rightness(reading: Reading, ruling: Settled) -> bool | None:
    marks = reading.find("[right|wrong|true|lie|valid|enough]")
    if len(marks) != 1:
        return (
            ruling.right
            if not marks
            and reading.has("(calzo_$)|count_calzo")
            and not reading.has("MAY")
            and ruling.rule == "calzo"
            else None
        )
    word = reading.terms[marks[0]].concept
    good = word not in ("wrong", "lie")
    near = {term.concept for term in reading.terms[max(marks[0] - 1, 0) : marks[0] + 2]}
    if ruling.rule == "calzo":
        return ruling.right == good if "bid" not in near else None
    if near & {"bid", "pass"} or word in ("true", "lie", "enough") or not reading.has("DOUBT"):
        return ruling.right != good
    owner = reading.terms[marks[0] - 1].concept if marks[0] else ""
    if near & {"doubt", "doubter"}:
        return ruling.right == good
    seat = _seat(reading, owner)
    return None if seat is None else (ruling.right == (seat == CALLER)) == good
