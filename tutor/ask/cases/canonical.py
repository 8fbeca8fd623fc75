"""A canonical question, worded and put to its probe."""

import re

from msgspec.structs import replace

from engine import Form, Rule, is_siciliana
from tutor import rulebook
from tutor.ask.cases import table
from tutor.ask.probes import PROBES, RULES
from tutor.ask.reading import Finding, Lacking, Reading, Setting

_IN_OBLIGAR = {
    "aces_wild": "obligar_wild",
    "calzo_aces": "obligar_wild",
    **dict.fromkeys(
        ("change_face", "higher_face", "lower_face", "from_aces"), "obligar_change_face"
    ),
    "to_aces": "obligar_to_aces",
    "may_pass": "obligar_pass",
    "bluff_paso": "obligar_pass",
    "may_peek": "see_others",
}
"""What a question becomes in an obligar round."""
_MOST_DICE = 60


def canonical(reading: Reading, setting: Setting) -> Finding:
    live = setting.table
    bare = reading.held is None and (not reading.obligar or reading.question == "may_obligar")
    if live and setting.seat is not None and bare and reading.question in table.MOVES:
        return table.may_move(reading, setting)
    form = live.obligar if live else None
    at_table = form is not None and not reading.obligar and reading.question in _IN_OBLIGAR
    if at_table or reading.obligar:
        reading = replace(reading, question=_IN_OBLIGAR.get(reading.question, reading.question))
    if live and is_siciliana(live) and reading.question == "aces_wild":
        raise Lacking("first", Rule.DUDO)
    rule = RULES[reading.question]
    if rule is Rule.OBLIGAR_ABIERTO:
        if live and form and not reading.form:
            reading, at_table = replace(reading, form=form), True
            if reading.question == "see_own" and setting.seat is not None:
                mine = "obliger_sees_own" if setting.seat == live.opener else "rest_see_own"
                reading = replace(reading, question=mine)
        rule = Rule.OBLIGAR_CERRADO if reading.form is Form.CERRADO else rule
    elif reading.question == "others_wild" and reading.obligar:
        rule = Rule.OBLIGAR_CALLS
    possible = reading.held is None or 0 < reading.held <= _MOST_DICE
    holds = PROBES[reading.question](setting.rules, reading) if possible else None
    if holds is None:
        raise Lacking(None, rule)
    wording = setting.line("questions", reading.question)
    slots = {
        slot: f" {setting.say('slot', name=slot, q=reading)}".rstrip()
        for slot in re.findall(r"\{(\w+)\}", wording)
    }
    text = setting.say(
        "canonical",
        question=wording.format(**slots),
        holds=holds,
        brief=rulebook.brief(setting.lang, rule, setting.rules),
    )
    return Finding(rule, text, holds, at_table, worded=True)
