"""Cases about dice alone: a hand, a count, a face's name, and the odds."""

from engine import (
    FACES,
    UNKNOWN,
    Bid,
    Cup,
    Form,
    Hand,
    Paso,
    Phase,
    Play,
    Rule,
    Settled,
    Table,
    View,
    check,
    is_siciliana,
    paso_hand,
    risks_siciliana,
    tally,
)
from tutor import odds
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.trial import Trial

_MOST_ODDS_DICE = 200


def whole_cup(reading: Reading, setting: Setting) -> Cup:
    """The hand in question, if no die is missing that could change what it is worth."""
    cup = reading.shown
    size = reading.held or (len(cup) if reading.listed else max(len(cup), setting.rules.start_dice))
    hopeless = len(cup) == size - 1 and paso_hand(cup) is Hand.NOTHING
    if not cup or (len(cup) != size and not hopeless):
        raise Lacking("hand", Rule.PASO_HAND)
    return cup


def hand(reading: Reading, setting: Setting) -> Finding:
    cup = whole_cup(reading, setting)
    worth = paso_hand(cup)
    live = bool(reading.question == "pass_with" and setting.table and setting.table.obligar)
    form = Form.ABIERTO if reading.obligar or live else None
    table = Table((len(cup), 5), setting.rules, obligar=form, plays=(Play(1, Bid(1, 2)),))
    refusal = check(table, 0, Paso())
    holds: bool | None = refusal is None and worth is not Hand.NOTHING
    if reading.question == "is_full":
        holds = worth is Hand.FULL
    elif reading.question == "pass_with" and not holds and not refusal:
        holds = None  # It may be passed, but only as a bluff.
    text = setting.why(refusal) if refusal else setting.say("hand", cup=cup, hand=worth)
    return Finding(refusal.rule if refusal else Rule.PASO_HAND, text, holds, live)


def count(reading: Reading, setting: Setting) -> Finding:
    asked = reading.bid or reading.standing
    face = asked.face if asked else reading.face
    if face is None or not reading.shown:
        raise Lacking("dice" if face else "face")
    table, at_table = _round(reading, setting)
    wild = odds.wild_if_doubted(table, table.bid or Bid(1, face)) and not reading.tame
    matching, aces = tally([reading.shown], face, wild)
    text = setting.say("count", face=face, matching=matching, aces=aces, wild=wild)
    # With more than was asked, "are there five?" is both yes and no.
    found = matching + aces
    holds = found == asked.quantity if asked and found <= asked.quantity else None
    return Finding(Rule.OBLIGAR_CALLS if table.obligar else Rule.ACES_WILD, text, holds, at_table)


def face_name(reading: Reading, setting: Setting) -> Finding:
    """The faces that the question equates are in `shown`."""
    faces = reading.shown or (reading.count or 0,)
    if len(faces) > 2 or not set(faces) <= set(FACES):
        raise Lacking(None, Rule.FACES)
    text = setting.say("faces", faces=dict.fromkeys(faces))
    return Finding(Rule.FACES, text, faces[0] == faces[1] if len(faces) == 2 else None)


def roll(reading: Reading, setting: Setting) -> Finding:
    """Whether the asker starts. The others' dice are in `shown`."""
    dice = (reading.own or 0, *(reading.shown or (reading.count or 0,)))
    if len(dice) > 12 or not set(dice) <= set(FACES):
        raise Lacking(None, Rule.START_ROLL)
    table = Trial.opening(setting.rules, *dice).table
    tied = table.phase is Phase.ROLL
    text = setting.say("roll", dice=dice, tied=tied, you=table.turn == 0)
    return Finding(Rule.START_ROLL, text, None if tied else table.turn == 0)


def chances(reading: Reading, setting: Setting) -> Finding:
    told = reading.bid or reading.standing or reading.face
    if isinstance(setting.ruling, Settled) and not told:
        setting = setting._replace(table=setting.ruling.table)
    live = setting.table
    if live and live.passer is not None and not (told or reading.of_bid or reading.calzo):
        return paso_chances(reading, setting)
    bid = reading.bid or (None if reading.face else reading.standing or (live and live.bid))
    total = reading.total or (live.total if live else None)
    face = bid.face if bid else reading.face
    if face is None or total is None:
        raise Lacking("total" if face else "bid")
    cup = reading.shown or (face,) * (reading.count or 0)
    if not reading.listed and (cup or reading.count == 0):
        # "I have 2 quinas": the rest of the cup is known not to count.
        mine = live.dice[setting.seat] if live and setting.seat is not None else None
        blank = 2 if face != 2 else 3
        cup += (blank,) * ((reading.held or mine or setting.rules.start_dice) - len(cup))
    if not len(cup) <= total <= _MOST_ODDS_DICE:
        raise Lacking("numbers")
    table, at_table = _round(reading, setting)
    seen = View(table, 0, (cup, (UNKNOWN,) * (total - len(cup))))
    text = setting.say("odds", o=odds.spread(seen, bid or face, reading.tame), q=reading)
    at_table |= not (reading.total and told)
    return Finding(Rule.CALZO if reading.calzo else Rule.ACES_WILD, text, None, at_table)


def paso_chances(reading: Reading, setting: Setting) -> Finding:
    live = setting.table
    passed = live.dice[live.passer] if live and live.passer is not None else None
    held = reading.held or passed or setting.rules.start_dice
    text = setting.say("paso_odds", held=held, hands=odds.hands(held))
    return Finding(Rule.PASO_HAND, text, None, bool(passed and not reading.held))


def _round(reading: Reading, setting: Setting) -> tuple[Table, bool]:
    """A table that knows if aces are wild, and whether it is the asker's."""
    live, ahead = setting.table, reading.question == "odds"
    if live and (not live.aces_wild or is_siciliana(live) or (ahead and risks_siciliana(live))):
        return live, True
    form = Form.ABIERTO if reading.obligar else None
    return Table((1,) * 3 * reading.siciliana, reading.under(setting.rules), obligar=form), False
