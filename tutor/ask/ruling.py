"""Playing each likely reading of a question, and ruling only if nearly all of them agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.cases.canonical import canonical
from tutor.ask.cases.table import FACTS
from tutor.ask.context import Past
from tutor.ask.features import Sentence
from tutor.ask.labels import FOLLOW_UP, PLAYED, RULE_IDS, TOPICS
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.ask.slots import ASIDE, fill
from tutor.ask.understand import Guesses

SURE_OF_VERDICT, SURE_OF_READING = 0.95, 0.6
"""The chance that the readings with that verdict, or that very finding, must have between them."""
_UNLIKELY = 0.02


class Ruled(NamedTuple):
    """One reading, and what comes of it."""

    label: str
    chance: float
    rule: Rule | None = None
    roles: Sequence[str] = ()
    reading: Reading | None = None
    finding: Finding | None = None
    verdict: bool | None = None
    lacks: str | None = None


def readings(said: Sentence, guesses: Guesses, setting: Setting, past: Past) -> Iterator[Ruled]:
    for guess in guesses.ranked:
        follows = past.followed(said) if guess.label == FOLLOW_UP else None
        question = follows.question if follows else guess.label
        ruled = Ruled(guess.label, guess.chance, _rule(said, question))
        if guess.label not in PLAYED or guess.chance < _UNLIKELY:
            yield ruled
            continue
        castings = guesses.castings(question, _barred(follows) if follows else set())
        for (chance, roles), (share, story) in product(castings, guesses.stories(guess)):
            cast = ruled._replace(chance=guess.chance * chance * share, roles=roles)
            base = follows or Reading(guess.label, story=story)
            try:
                reading, finding = play(said, base, roles, setting, bool(follows))
                before = follows and past.case and _decide(past.case, setting)
                if before and (ASIDE in roles or finding.text == before.text):
                    raise Lacking("change", finding.rule)
            except Lacking as lack:
                yield cast._replace(rule=lack.rule or ruled.rule, lacks=lack.what)
                continue
            asked = said.clear and not reading.turned and (follows or guess.sense != "?")
            turned = guess.sense == "-"
            verdict = finding.holds ^ turned if asked and finding.holds is not None else None
            if turned or (guess.sense == "+" and finding.holds is not verdict):
                reading = replace(reading, turned=True)
            yield cast._replace(
                rule=finding.rule, reading=reading, finding=finding, verdict=verdict
            )


def play(
    said: Sentence, base: Reading, roles: Sequence[str], setting: Setting, follows: bool = False
) -> tuple[Reading, Finding]:
    """`roles` are those of the mentions, and then the senses of the scenic words."""
    if base.question == FOLLOW_UP:
        raise Lacking("previous")
    roles, senses = roles[: len(said.mentions)], roles[len(said.mentions) :]
    reading = fill(base, said.taken(senses), roles, follows)
    finding = _decide(reading, setting)
    if finding.rule is Rule.ACES_OPEN and finding.holds is False and not reading.held:
        at_table = reading.question == "open_aces" and setting.table and 1 in setting.table.dice
        if at_table or said.has("last"):
            raise Lacking(None, finding.rule)  # Whoever has one die may.
    return reading, finding


def cited(reading: Reading, setting: Setting) -> Rule | None:
    try:
        return _decide(reading, setting).rule
    except Lacking as lack:
        return lack.rule


def _barred(follows: Reading) -> set[str]:
    """The roles that no mention in a follow-up can have."""
    dice = follows.shown or follows.count is not None or follows.question == "odds"
    return {ASIDE, "bid" if follows.question == "reveal" else "" if dice else "shown"}


def _decide(reading: Reading, setting: Setting) -> Finding:
    decide = CASES[reading.question][0] if reading.question in CASES else canonical
    if reading.question not in FACTS:
        setting = setting.told(reading.preset)
        setting = setting._replace(table=None) if reading.apart else setting
    return decide(reading, setting)


def topics(ruled: Sequence[Ruled]) -> list[tuple[str, float]]:
    """Each rule or other topic with its readings' chance, best first."""
    chances: dict[str, float] = defaultdict(float)
    for one in ruled:
        chances[one.rule or TOPICS[one.label]] += one.chance
    return sorted(chances.items(), key=lambda pair: -pair[1])


def support(ruled: Sequence[Ruled], verdict: bool) -> float:
    return sum(one.chance for one in ruled if one.verdict is verdict)


def choose(ruled: Sequence[Ruled]) -> Ruled:
    """The likeliest reading of the likeliest topic, less whatever of it is not sure."""
    topic = topics(ruled)[0][0]
    best = max(ruled, key=lambda one: ((one.rule or TOPICS[one.label]) == topic, one.chance))
    if best.verdict is not None and support(ruled, best.verdict) >= SURE_OF_VERDICT:
        return best
    same = (o for o in ruled if o.finding and best.finding and o.finding.text == best.finding.text)
    if sum(one.chance for one in same) >= SURE_OF_READING:
        return best._replace(verdict=None)
    return best._replace(reading=None, finding=None, verdict=None)


def _rule(said: Sentence, label: str) -> Rule | None:
    """What to cite if the label cannot be played."""
    topic = TOPICS[label]
    rule = Rule(topic) if topic in RULE_IDS else CASES[label][1] if label in CASES else None
    if label in PLAYED and rule is Rule.OBLIGAR_ABIERTO and said.has("closed"):
        return Rule.OBLIGAR_CERRADO
    if label in CASES and rule is Rule.DUDO and said.has("calzo"):
        return Rule.CALZO
    if topic == "bids":
        if said.has("obligar"):
            return Rule.OBLIGAR_FACE
        aces = [mention.face == 1 for mention in said.mentions if mention.face]
        if not any(aces) or (len(aces) > 1 and all(aces)):
            return Rule.BID_RAISE
        return Rule.ACES_HALVE if aces[-1] else Rule.ACES_DOUBLE
    return rule
