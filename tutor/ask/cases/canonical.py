"""A canonical question, worded and put to its probe."""

from msgspec.structs import replace

from engine import Form, Rule, is_siciliana
from tutor import rulebook
from tutor.ask.cases import table
from tutor.ask.probes import PROBES, RULES
from tutor.ask.reading import Finding, Lacking, Reading, Setting

_NEW_FACE = "change_face", "higher_face", "lower_face", "from_aces"
_IN_OBLIGAR = {
    **dict.fromkeys(("aces_wild", "aces_stay_wild", "calzo_aces"), "obligar_wild"),
    **dict.fromkeys(_NEW_FACE, "obligar_change_face"),
    "to_aces": "obligar_to_aces",
    **dict.fromkeys(("may_pass", "bluff_paso", "pass_in_a_row"), "obligar_pass"),
    "may_peek": "see_others",
}
"""What a question becomes in an obligar round."""
_MOST_DICE = 60


def canonical(reading: Reading, setting: Setting) -> Finding:
    live = setting.table
    bare = reading.held is None and (not reading.obligar or reading.question == "may_obligar")
    if live and live.passer is not None and reading.of_bid and reading.question == "may_doubt":
        return canonical(Reading("doubt_past_paso"), setting)._replace(at_table=True)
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
    brief = rulebook.brief(setting.lang, rule, reading.under(setting.rules))
    text = setting.say("canonical", q=reading, holds=holds, brief=brief, at=setting)
    return Finding(rule, text, holds, at_table)
