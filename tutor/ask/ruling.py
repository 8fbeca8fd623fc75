"""Playing each likely reading of a question, and ruling only if nearly all of them agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.cases.canonical import canonical
from tutor.ask.cases.table import FACTS
from tutor.ask.features import Sentence
from tutor.ask.labels import FOLLOW_UP, PLAYED, RULE_IDS, TOPICS
from tutor.ask.reading import Finding, Lacking, Reading, Setting
from tutor.ask.slots import ASIDE, fill
from tutor.ask.understand import Guess, Guesses

SURE_OF_VERDICT, SURE_OF_READING = 0.85, 0.6
"""The chance that the readings with that verdict, or that very finding, must have between them."""
MOST_AGAINST = 0.08
"""The most chance that the other verdict may have."""
_UNLIKELY = 0.02
_UNBACKED = 5
"""How much surer the network must be of a side when `parties` found nobody."""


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
    disputed: bool = False
    """Whether the network has the story's sides the other way round."""


def readings(
    said: Sentence, guesses: Guesses, setting: Setting, previous: Reading | None
) -> Iterator[Ruled]:
    for guess in guesses.ranked:
        follows = previous if guess.label == FOLLOW_UP else None
        question = follows.question if follows else guess.label
        ruled = Ruled(guess.label, guess.chance, _rule(said, question))
        if guess.label not in PLAYED or guess.chance < _UNLIKELY:
            yield ruled
            continue
        for chance, roles in guesses.castings(question, _barred(follows)):
            cast = ruled._replace(chance=guess.chance * chance, roles=roles)
            try:
                reading, finding = play(said, guess.label, roles, setting, previous)
            except Lacking as lack:
                yield cast._replace(rule=lack.rule or ruled.rule, lacks=lack.what)
                continue
            verdict, sure = _verdict(said, guess, reading, finding, guesses.sides)
            if guess.sense == "-" or (guess.sense == "+" and finding.holds is not verdict):
                reading = replace(reading, turned=True)
            cast = cast._replace(rule=finding.rule, reading=reading, finding=finding)
            yield cast._replace(chance=cast.chance * sure, verdict=verdict)
            if sure < 1:
                yield cast._replace(chance=cast.chance * (1 - sure), disputed=True)


def play(
    said: Sentence, label: str, roles: Sequence[str], setting: Setting, previous: Reading | None
) -> tuple[Reading, Finding]:
    if label != FOLLOW_UP:
        reading = fill(label, said, roles, None)
        return reading, _decide(reading, setting)
    if previous is None:
        raise Lacking("previous")
    reading = fill(previous.question, said, roles, previous)
    finding = _decide(reading, setting)
    if ASIDE in roles or finding.text == _decide(previous, setting).text:
        raise Lacking("change", finding.rule)
    return reading, finding


def _barred(follows: Reading | None) -> set[str]:
    """The roles that no mention in a follow-up can have."""
    if follows is None:
        return set()
    dice = follows.shown or follows.count is not None or follows.question == "odds"
    return {ASIDE} if dice else {ASIDE, "shown"}


def _decide(reading: Reading, setting: Setting) -> Finding:
    decide = CASES[reading.question].decide if reading.question in CASES else canonical
    apart = reading.apart and reading.question not in FACTS
    return decide(reading, setting._replace(table=None) if apart else setting)


def topics(ruled: Sequence[Ruled]) -> list[tuple[str, float]]:
    """Each rule or other topic with its readings' chance, best first."""
    chances: dict[str, float] = defaultdict(float)
    for one in ruled:
        chances[one.rule or TOPICS[one.label]] += one.chance
    return sorted(chances.items(), key=lambda pair: -pair[1])


def choose(ruled: Sequence[Ruled]) -> Ruled:
    """The likeliest reading of the likeliest topic, less whatever of it is not sure."""
    topic = topics(ruled)[0][0]
    best = max(ruled, key=lambda one: ((one.rule or TOPICS[one.label]) == topic, one.chance))
    if best.verdict is not None:
        agreed = sum(one.chance for one in ruled if one.verdict is best.verdict)
        against = sum(o.chance for o in ruled if o.disputed or o.verdict is (not best.verdict))
        if agreed >= SURE_OF_VERDICT and against <= MOST_AGAINST:
            return best
    if sum(one.chance for one in ruled if one.finding == best.finding) >= SURE_OF_READING:
        return best._replace(verdict=None)
    return Ruled(best.label, best.chance, best.rule, lacks=best.lacks)


def _verdict(
    said: Sentence, guess: Guess, reading: Reading, finding: Finding, sides: dict[str, float]
) -> tuple[bool | None, float]:
    """The yes or no to the question as asked, and how sure it is of whom that is about."""
    if reading.turned or not said.stance.clear:
        return None, 1
    if guess.sense == "?":
        return finding.holds if guess.label == FOLLOW_UP else None, 1
    verdict = None if finding.holds is None else finding.holds ^ (guess.sense == "-")
    if finding.winner in (None, "neither"):
        return verdict, sides.get(finding.winner or "", 1)
    yes, no = sides[finding.winner], sides["caller" if finding.winner == "target" else "target"]
    if verdict is None and reading.subject == "others":
        return None, 1
    if verdict is None:
        return yes > no, max(yes, no) ** _UNBACKED
    return verdict, yes if verdict else no


def _rule(said: Sentence, label: str) -> Rule | None:
    """What to cite if the label cannot be played."""
    topic = TOPICS[label]
    rule = Rule(topic) if topic in RULE_IDS else CASES[label].rule if label in CASES else None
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
