"""Cases about a dudo or a calzo: the engine plays the round that the question tells."""

from engine import (
    ACE,
    FACES,
    START_DICE,
    Bid,
    Calzo,
    Cup,
    Dudo,
    Form,
    Move,
    Play,
    Rule,
    Settled,
    State,
    Table,
    apply,
)
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.parties import BYSTANDER, CALLER, TARGET, seat_of, subject
from tutor.ask.reading import Reading
from tutor.ask.told import told_count, told_outcome, told_paso

_TELLING = """
DOUBT CALZO PASS PARTY BID NUMBER OBLIGAR hand ace face lose win right wrong true lie exact more
less only count wild none enough amount number show same penalty safe
"""
_HELD = 2
"""The caller's dice: not the last one, and under any cap."""


def decide_call(reading: Reading, setting: Setting) -> Finding | None:
    if reading.has("DOUBT CALZO") or reading.has("cheat|BEGIN|offturn|direction"):
        return None
    call: Move = Calzo() if reading.has("CALZO") else Dudo()
    about_paso = reading.has("PASS !CALZO")
    told = told_paso(reading) if about_paso else told_count(reading)
    concrete = told is not None and reading.has("hand|BID")
    if told is None and not about_paso:
        told = told_outcome(reading, call)
    if told is None or not (concrete or reading.has("DOUBT|CALZO|bidder|passer|there>bid")):
        return None
    # "I hold five" matters under a cap, and the round played here does not model it.
    if setting.rules.max_dice is not None and reading.has("CALZO have_NUMBER"):
        return None
    ruling = _play(reading, setting, *told, call)
    if ruling is None:
        return None
    known = f"{_TELLING} not" if reading.has("not_there?_ace !not>not") else _TELLING
    value = _asked(reading, ruling, concrete)
    said = None if value is None else verdict(reading, value, known, strange=3)
    if said is None and not (concrete or reading.within(f"{known} OPEN")):
        return None
    return Finding(ruling.rule, said, setting.say("settled", e=ruling, concrete=concrete))


def _play(
    reading: Reading, setting: Setting, moves: list[Move], shown: Cup, call: Move
) -> Settled | None:
    bid = moves[0]
    assert isinstance(bid, Bid)
    blank = next(face for face in FACES if face not in (ACE, bid.face))
    cups = (shown or (blank,), (blank,) * _HELD, (blank,) * (START_DICE + bid.quantity))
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
    if reading.has("must|EFFECT>EFFECT|EFFECT_me?_(SEVERAL|game|turn|all|last)"):
        return None
    if not reading.has("EFFECT"):
        counted = concrete or reading.has("exact|more|less")
        return _asked_rightness(reading, ruling) if counted else None
    seat = subject(reading)
    if seat is None:
        return None
    if reading.has("lose|penalty"):
        return ruling.seat == seat and ruling.change < 0
    if reading.has("safe"):
        return ruling.seat != seat or ruling.change >= 0
    if reading.has("win_DIE|CALZO"):
        return ruling.seat == seat and ruling.change > 0
    return seat != BYSTANDER and ruling.seat != seat


def _asked_rightness(reading: Reading, ruling: Settled) -> bool | None:
    marks = reading.find("[right|wrong|true|lie|valid|enough]")
    if len(marks) != 1:
        landed = not marks and reading.has("calzo calzo_$|count_calzo|count_$ !MAY")
        return ruling.right if landed else None
    word = reading.terms[marks[0]].concept
    good = word not in ("wrong", "lie")
    near = {term.concept for term in reading.terms[max(marks[0] - 1, 0) : marks[0] + 2]}
    if ruling.rule is Rule.CALZO:
        return ruling.right == good if "bid" not in near else None
    if near & {"bid", "pass"} or word in ("true", "lie", "enough") or not reading.has("DOUBT"):
        return ruling.right != good
    owner = reading.terms[marks[0] - 1].concept if marks[0] else ""
    if near & {"doubt", "doubter"}:
        return ruling.right == good
    seat = seat_of(reading, owner)
    return None if seat is None else (ruling.right == (seat == CALLER)) == good
