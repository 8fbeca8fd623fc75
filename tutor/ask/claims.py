"""Yes/no questions about the rules themselves, answered from claims.toml."""

from functools import cache

import msgspec

from engine import START_DICE, HouseRules, Rule
from tutor.ask.finding import Finding, Setting, verdict
from tutor.ask.patterns import pattern, source
from tutor.ask.reading import Reading

_MAX_STRANGE = 2


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    when: str = msgspec.field(name="if")
    also: str = ""
    fact: bool | str | None = None
    may: bool | str | None = None
    must: bool | str | None = None
    unless: str | None = None


@cache
def claims() -> list[tuple[Rule, Claim]]:
    by_rule = msgspec.convert(source("claims"), dict[Rule, list[Claim]])
    return [(rule, claim) for rule, listed in by_rule.items() for claim in listed]


def decide_claim(reading: Reading, setting: Setting) -> Finding | None:
    if not reading.yes_or_no:
        return None
    for rule, claim in claims():
        value = _answer(claim, reading)
        if value is None or not reading.has(claim.when):
            continue
        fit = pattern(claim.when)
        if not _negations_matched(claim, reading):
            continue
        # The more a claim pins down, the less an unknown word can have changed the question.
        pinned = len(reading.concepts & fit.concepts) - (not reading.has("MAY|must"))
        strange = 0 if reading.ends_strangely else min(_MAX_STRANGE, max(0, pinned))
        names = " ".join([*sorted(fit.concepts), claim.also])
        said = verdict(reading, _holds(value, setting.rules), names, strange)
        if said is not None:
            # The claims on a cap are written for none, or for one at the starting number.
            odd_cap = "max_dice" in str(value) and setting.rules.max_dice not in (None, START_DICE)
            depends = odd_cap or claim.unless in setting.rules.changed()
            return Finding(rule, None if depends else said)
    return None


def _answer(claim: Claim, reading: Reading) -> bool | str | None:
    if reading.has("must"):
        return claim.must
    return claim.may if claim.may is not None and reading.has("MAY") else claim.fact


def _holds(value: bool | str, rules: HouseRules) -> bool:
    if isinstance(value, bool):
        return value
    key = value.removeprefix("not ")
    return bool(getattr(rules, key)) == (key == value)


def _negations_matched(claim: Claim, reading: Reading) -> bool:
    """Whether every "not" lies where the claim expects one, and none denies the question itself."""
    spans = [
        m.span() for part in pattern(claim.when).needed for m in part.finditer(reading.spelled)
    ]
    return not reading.has("not_me?_(MAY|must)") and all(
        any(start <= index < end for start, end in spans) for index in reading.find("[not]")
    )
