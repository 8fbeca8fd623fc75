"""The asker's game, right now. Only what everybody at the table knows."""

from engine import (
    Calzo,
    Dudo,
    Form,
    Move,
    Obligar,
    Paso,
    Refusal,
    Rule,
    State,
    apply,
    check,
    is_siciliana,
)
from tutor.ask.probes import RULES
from tutor.ask.reading import Finding, Lacking, Reading, Setting

FACTS = {
    "now_turn": Rule.TURN,
    "now_dice": Rule.BID_LIMIT,
    "now_standing": Rule.BID_RAISE,
    "now_direction": Rule.NEXT_START,
    "now_obligar": Rule.OBLIGAR_WHEN,
    "now_rules": Rule.START_DICE,
}
MOVES: dict[str, Move | None] = {
    "may_doubt": Dudo(),
    "may_calzo": Calzo(),
    "may_pass": Paso(),
    "may_obligar": None,
}
"""The canonical questions that, at a table, are about right now."""


def fact(reading: Reading, setting: Setting) -> Finding:
    table, rule = setting.table, FACTS[reading.question]
    if table is None:
        raise Lacking(None, rule)
    text = setting.say(reading.question, t=table, n=setting.names)
    mine = (
        reading.question == "now_turn"
        and setting.seat is not None
        and table.phase not in ("roll", "over")
    )
    return Finding(rule, text, table.turn == setting.seat if mine else None, at_table=True)


def may_move(reading: Reading, setting: Setting) -> Finding:
    table, seat = setting.table, setting.seat
    assert table is not None and seat is not None
    if reading.theirs:
        return fact(Reading("now_turn"), setting)._replace(holds=None)
    move, rule = MOVES[reading.question], RULES[reading.question]
    outcome = check(table, seat, move) if move else apply(State(table), Obligar(seat, Form.ABIERTO))
    if isinstance(outcome, Refusal):
        return Finding(outcome.rule, setting.why(outcome), False, at_table=True)
    if move == Dudo() and table.passer is not None:
        rule = Rule.PASO_DUDO
    text = setting.say(
        "may_move",
        move=str(move or "obligar"),
        t=table,
        n=setting.names,
        siciliana=is_siciliana(table),
    )
    return Finding(rule, text, True, at_table=True)
