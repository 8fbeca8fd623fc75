"""Who loses or wins a die: with the dice given, or told in general ("if I doubt and am wrong")."""

from msgspec.structs import replace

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
    Rule,
    Settled,
    State,
    Table,
    is_siciliana,
)
from tutor.ask.cases.dice import whole_cup
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.trial import settle

_BID = Bid(2, 5)
OUTCOMES: dict[str, tuple[Rule, Move, Cup]] = {
    "dudo_wrong": (Rule.DUDO, Dudo(), (5, 5)),
    "dudo_right": (Rule.DUDO, Dudo(), (5, 2)),
    "calzo_right": (Rule.CALZO, Calzo(), (5, 5)),
    "calzo_wrong": (Rule.CALZO, Calzo(), (5, 2)),
    "paso_true": (Rule.PASO_DUDO, Paso(), (2, 3, 4, 5, 6)),
    "paso_false": (Rule.PASO_DUDO, Paso(), (2, 2, 4, 5, 6)),
}
"""Dice that bring each outcome about, over a bid of 2 quinas."""
_TARGET, _CALLER = 0, 1
_PARTIES = "target", "caller"


def reveal(reading: Reading, setting: Setting) -> Finding:
    live = setting.table
    told = reading.standing or reading.bid
    standing = live.bid if live else None
    bid = told or (standing if standing and standing.face in (reading.shown or FACES) else None)
    rule = Rule.CALZO if reading.calzo else Rule.DUDO
    if bid is None or not bid.quantity:
        raise Lacking("standing", rule)
    if reading.count is None and not reading.shown:
        raise Lacking("dice", rule)
    if live and live.passer is not None and not reading.calzo and bid == standing:
        raise Lacking(None, Rule.PASO_DUDO)
    if reading.tame and ACE in reading.shown and bid.face != ACE:
        raise Lacking("house", Rule.ACES_WILD)
    dice = reading.shown or (bid.face,) * (reading.count or 0)
    obligar = reading.obligar or bool(live and live.obligar)
    first = bool(live and is_siciliana(live) and bid == live.bid)
    at_table = first or not told or obligar > reading.obligar
    call = Calzo() if reading.calzo else Dudo()
    ruling, as_first = (
        _settle(replace(reading, first=opening), setting, bid, call, dice, obligar)
        for opening in (first or reading.first, True)
    )
    if ruling.right != as_first.right:
        raise Lacking("first", rule)
    if reading.obligar and ACE in reading.shown and bid.face != ACE:
        rule = Rule.OBLIGAR_CALLS
    found = _finding(reading, setting, ruling)
    return found._replace(rule=rule, at_table=at_table or found.at_table)


def outcome(reading: Reading, setting: Setting) -> Finding:
    _, call, dice = OUTCOMES.get(reading.question) or (None, Paso(), whole_cup(reading, setting))
    live = setting.table
    now = bool(live and is_siciliana(live) and reading.story.asker == "caller")
    ruling = _settle(replace(reading, first=reading.first or now), setting, _BID, call, dice, False)
    return _finding(reading, setting, ruling)


def _settle(
    reading: Reading, setting: Setting, bid: Bid, call: Move, dice: Cup, obligar: bool
) -> Settled:
    """Play the call, or for a paso the doubt of it. `dice` are all that count."""
    blank = 2 if bid.face != 2 else 3
    live, asker = setting.table, reading.story.asker
    mine = live.dice[setting.seat] if live and setting.seat is not None and asker == "caller" else 0
    held = (asker != "target" and reading.held) or mine or 2
    cups = ((*dice, blank, blank) if call != Paso() else dice, (blank,) * held, (blank,) * 40)
    plays = (Play(_TARGET, bid),) if call != Paso() else (Play(2, bid), Play(_TARGET, call))
    form = Form.ABIERTO if obligar else None
    duel = (len(live.alive) if live else reading.players) == 2
    first = (reading.first or reading.siciliana) and not duel
    rules = reading.under(setting.rules) if first else replace(setting.rules, siciliana=False)
    table = Table(tuple(map(len, cups)), rules, turn=_CALLER, obligar=form, plays=plays)
    return settle(State(table, cups), Dudo() if call == Paso() else call)


def _holds(reading: Reading, ruling: Settled) -> bool | None:
    if reading.question in ("bid_held", "call_right"):
        return ruling.right == (reading.calzo or reading.question == "call_right")
    _, subject, fate = reading.story
    if fate is None:
        return None
    if fate == "win":
        staked = subject == "caller" or (subject == "target" and ruling.rule is not Rule.CALZO)
        return ruling.right == (subject == "caller") if staked else None
    change = ruling.change if subject == _PARTIES[ruling.seat] else 0
    return change < 0 if fate == "lose" else change > 0


def _finding(reading: Reading, setting: Setting, ruling: Settled) -> Finding:
    text = setting.say("settled", e=ruling, q=reading, part=_PARTIES[ruling.seat], at=setting)
    unusual = bool(setting.table) and abs(ruling.change) != 1
    return Finding(ruling.rule, text, _holds(reading, ruling), unusual)
