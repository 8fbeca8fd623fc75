"""Ruling on a question, if its reading is sure and has no close rival."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.cases.canonical import canonical
from tutor.ask.features import VERBS, Sentence, cues, frame
from tutor.ask.labels import FOLLOW_UP, OFF_TOPIC, RULE_IDS, TOPICS
from tutor.ask.model import Model
from tutor.ask.parties import parties
from tutor.ask.probes import PROBES
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.ask.understand import Guess, Guesses, castings, read

LEAST_SCORE = -0.4
LEAST_LEAD = 0.3
"""How far a verdict's reading, less its doubts, must lead any rival that disagrees."""
_DOUBT = 0.2
_FORM = {"what": 0.15, "why": 0.4, "who": 0.8, "howmany": 0.8}
"""How clearly a question must ask for a yes or a no, by the words in it."""
_GRAVE = """obligar open closed siciliana offturn ?must ?should ?wrong ?lose ?again ?out ?pass
    ?calzo ?doubt ?cheat ?lie ?others ?own ?pair ?different ?penalty restrict"""
"""New to a label, these forbid a verdict, as does a new "not" or role."""
_RIVALS = 6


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
    asked = said.words[said.asking :]
    form = guesses.yes_or_no - max(_FORM.get(word.concept, 0) for word in asked)
    form -= 0.5 * (asked[0].text == "que")
    asks = form > 0 or best.label == FOLLOW_UP
    ruled = _try(said, best, asks, setting, previous)
    if ruled.finding is None:
        return ruled

    key = best.signed if asks and best.label != FOLLOW_UP else f"open {best.label}"
    left = cues(said, ruled.roles) - model.seen.get(key, frozenset())
    stray = {cue for cue in left if cue.startswith("aside")}
    turning = (left & frame(said)) - model.seen["common"] if ruled.verdict is not None else set()
    unread = {cue for cue in left - stray if " " in cue or cue in _GRAVE.split()}
    # Numbers or a few nouns score high alone, whatever the rest says: "¿el calzo desaparece?"
    terse = len(asked) < 10 and not any(word.concept in VERBS for word in asked)
    if unread := unread | (stray | turning if terse or best.label in CASES else set()):
        lacks = "numbers" if unread & stray else "plain" if asks else None
        return Ruled(best.label, ruled.rule, lacks=lacks, doubt=f"unread: {sorted(unread)}")
    score = best.score - _DOUBT * (sum(cue[0] != "?" for cue in left) + len(stray))
    if score < LEAST_SCORE:
        return Ruled(best.label, ruled.rule, doubt="no reading is likely enough")
    if ruled.verdict is None:
        return ruled
    score -= 0.3 * bool(turning) + max(0.5 - form, 0) * (best.label != FOLLOW_UP)
    for rival in guesses.ranked[1 : _RIVALS + 1]:
        if score - rival.score >= LEAST_LEAD:
            break
        # The last rival stands for all that are not tried.
        lost = rival.label in (OFF_TOPIC, *RULE_IDS) or rival is guesses.ranked[_RIVALS]
        if lost or _try(said, rival, asks, setting, previous).verdict is (not ruled.verdict):
            return Ruled(best.label, ruled.rule, doubt=f"it may be {rival.signed}")
    return ruled


def _try(
    said: Sentence, guess: Guess, asks: bool, setting: Setting, previous: Reading | None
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
        roles, reading, finding, sure = _cast(said, label, setting, previous)
    except Lacking as lack:
        return Ruled(label, lack.rule or rule, lacks=lack.what, doubt=f"lacks {lack}")
    if not sure:
        return Ruled(label, finding.rule, lacks="numbers", doubt="the numbers read two ways")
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
    said: Sentence, label: str, setting: Setting, previous: Reading | None
) -> tuple[list[str], Reading, Finding, bool]:
    """The likeliest roles that make sense, and whether all that do come to the same finding."""
    if any(word.text[-1:].isdigit() and word.concept == "unknown" for word in said.words):
        raise Lacking("not_whole", Rule.BID_LIMIT)
    found, lacks = [], []
    for roles in castings(said, label):
        try:
            reading = read(said, label, roles, previous)
            decide = CASES[reading.question].decide if reading.question in CASES else canonical
            found.append((roles, reading, decide(reading, setting)))
        except Lacking as lack:
            lacks.append(lack)
    if not found:
        raise lacks[0]
    return *found[0], len({f if f.holds is None else f.holds for _, _, f in found}) == 1
