"""Cases about who sees whose dice in obligar: the engine's own view decides."""

from engine import Form, Rule, new_round, view
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.reading import Reading

_OBLIGER, _RIVAL, _THIRD = range(3)
_OBLIGED = "{}_say?_OBLIGAR"
_LOOKS = "(?<!see){0}_(MAY|also|still)*_see|MAY_{0}_see"
_OWN = "see_to?_(he_)?own"
_RULES = {Form.ABIERTO: Rule.OBLIGAR_ABIERTO, Form.CERRADO: Rule.OBLIGAR_CERRADO}


def decide_sight(reading: Reading, setting: Setting) -> Finding | None:
    """One person looks at one cup, and the question says who each is."""
    if not reading.has("see open|closed !open>closed|closed>open|see>see"):
        return None
    form = Form.ABIERTO if reading.has("open") else Form.CERRADO
    by_title = reading.has(_LOOKS.format("thatone_say?_OBLIGAR+"))
    mine = reading.has(_OBLIGED.format("me"))
    if not (by_title or mine or reading.has(_OBLIGED.format("he"))):
        return None
    me, he = (_OBLIGER, _RIVAL) if mine else (_RIVAL, _OBLIGER)
    if by_title:
        viewer = _OBLIGER
    elif reading.has(_LOOKS.format("me")) != reading.has(_LOOKS.format("he")):
        viewer = me if reading.has(_LOOKS.format("me")) else he
    else:
        return None
    owners = {_OWN: viewer, "see_to?_me_(own|DIE|cup|$)": me, "see_to?_he_(DIE|cup)": he}
    owners["see_(to|from|DIE|cup)*_others"] = _THIRD
    found = {seat for said, seat in owners.items() if reading.has(said)}
    if len(found) != 1:
        return None
    seen = view(new_round(((1,), (1,), (1,)), obligar=form), viewer).cups[found.pop()]
    said = verdict(reading, any(seen), "OBLIGAR see own others", strange=1)
    return None if said is None else Finding(_RULES[form], said)
