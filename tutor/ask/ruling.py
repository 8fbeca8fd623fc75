"""Ruling on a question: only if the reading is sure, leaves nothing out and has no close rival."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.cases.canonical import canonical
from tutor.ask.features import Sentence
from tutor.ask.labels import FOLLOW_UP, RULE_IDS, TOPICS
from tutor.ask.model import Model
from tutor.ask.parties import parties
from tutor.ask.probes import PROBES
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.ask.understand import Guess, Guesses, castings, read, unaccounted

LEAST_SCORE = -0.4
MARGIN = 0.25
"""A rival reading this close to the best one must come to the same verdict."""
_FORM = {"": 0.0, "what": 0.15, "why": 0.4, "who": 0.8, "howmany": 0.8}
"""How clearly a question must ask for a yes or a no, by the words in it."""
STRANGENESS = 0.15
"""What each cue that is new to a label takes off its score."""
_ANYWHERE = {"obligar", "open", "closed", "siciliana", "offturn"}
_IF_ASKED = "must should wrong lose again out pass calzo doubt cheat lie others own pair different"
"""A new "not" or mention forbids a verdict. So do these, anywhere or in the clause that asks."""
_PREDICATES = "may valid true right must lose win gain high wild start see"
_RIVALS = 4


class Ruled(NamedTuple):
    label: str
    rule: Rule | None = None
    roles: Sequence[str] = ()
    reading: Reading | None = None
    finding: Finding | None = None
    verdict: bool | None = None
    leads: bool = False
    """Whether the text opens with the verdict."""
    lacks: str | None = None
    doubt: str = ""
    """Why there is no verdict, for `dudo ask --explain`."""


def rule_on(
    said: Sentence,
    guesses: Guesses,
    setting: Setting,
    previous: Reading | None,
    spellings: Mapping[str, str],
    model: Model,
) -> Ruled:
    best = guesses.ranked[0]
    caller, target = (
        spellings.get(name or "", "").capitalize() for name in parties(said.words).names
    )
    setting = setting._replace(parties=(caller or None, target or None))
    asked = {word.concept for word in said.words[said.asking :]}
    needed = max(_FORM.get(concept, _FORM[""]) for concept in asked | {""})
    asks = guesses.yes_or_no > needed or best.label == FOLLOW_UP
    ruled = _try(said, best, asks, setting, previous, model)
    if ruled.finding is None:
        return ruled

    key = best.signed if asks and best.label != FOLLOW_UP else f"open {best.label}"
    left = unaccounted(said, ruled.roles, key, model)
    # With no known verb to go by, any new word might turn the question around.
    wary = ruled.verdict is not None and not asked & {*_PREDICATES.split()}
    grave = _ANYWHERE | {f"?{concept}" for concept in _IF_ASKED.split()}
    grave |= {cue for cue in left - model.seen["common"] if wary and cue[0] == "?"}
    if unread := sorted(cue for cue in left if " " in cue or cue in grave):
        numbers = best.label in CASES and any(cue.startswith("aside") for cue in unread)
        lacks = "lacks_numbers" if numbers else "lacks_plain" if asks else None
        return Ruled(best.label, ruled.rule, lacks=lacks, doubt=f"unread: {', '.join(unread)}")
    strange = sum(cue[0] != "?" for cue in left) + ("unknown" in asked)
    if best.score - STRANGENESS * strange < LEAST_SCORE:
        return Ruled(best.label, ruled.rule, doubt="no reading is likely enough")
    for rival in guesses.ranked[1:_RIVALS] if ruled.verdict is not None else ():
        if best.score - rival.score < MARGIN:
            other = _try(said, rival, asks, setting, previous, model)
            if other.verdict is (not ruled.verdict):
                return Ruled(best.label, ruled.rule, doubt=f"it may be {rival.signed}")
    return ruled


def _try(
    said: Sentence,
    guess: Guess,
    asks: bool,
    setting: Setting,
    previous: Reading | None,
    model: Model,
) -> Ruled:
    """Take the question as `guess`. `asks` is whether a yes or a no would answer it."""
    label, topic = guess.label, TOPICS[guess.label]
    rule = Rule(topic) if topic in RULE_IDS else CASES[label].rule if label in CASES else None
    if rule is Rule.OBLIGAR_ABIERTO and said.has("closed") and label in PROBES:
        rule = Rule.OBLIGAR_CERRADO
    elif rule is Rule.DUDO and said.has("calzo") and label in CASES:
        rule = Rule.CALZO
    if label not in CASES and label not in PROBES and label != FOLLOW_UP:
        return Ruled(label, rule, doubt="it is an open question")
    try:
        roles, reading, finding, sure = _cast(said, label, setting, previous, model)
    except Lacking as lack:
        return Ruled(label, lack.rule or rule, lacks=lack.what, doubt=lack.what.replace("_", " "))
    if not sure:
        return Ruled(label, finding.rule, lacks="lacks_numbers", doubt="the numbers read two ways")
    muddled = reading.turned or not said.clear
    reading = replace(reading, turned=reading.turned or guess.opposite or said.flipped)
    ruled = Ruled(label, finding.rule, roles, reading, finding)
    if finding.holds is None or not asks:
        return ruled._replace(doubt="it is an open question")
    if muddled:
        return ruled._replace(doubt="a bare yes or no would be ambiguous")
    leads = not (guess.opposite or said.flipped or finding.worded)
    return ruled._replace(verdict=finding.holds ^ guess.opposite ^ said.flipped, leads=leads)


def _cast(
    said: Sentence, label: str, setting: Setting, previous: Reading | None, model: Model
) -> tuple[list[str], Reading, Finding, bool]:
    """The likeliest roles that make sense, and whether all that do come to the same finding."""
    if any(word.text[-1:].isdigit() and word.concept == "unknown" for word in said.words):
        raise Lacking("not_whole", Rule.BID_LIMIT)
    found, lacks = [], []
    for roles in castings(said, label, model):
        try:
            reading = read(said, label, roles, previous)
            decide = CASES[reading.question].decide if reading.question in CASES else canonical
            found.append((roles, reading, decide(reading, setting)))
        except Lacking as lack:
            lacks.append(lack)
    if not found:
        raise lacks[0]
    return *found[0], len({f if f.holds is None else f.holds for _, _, f in found}) == 1
