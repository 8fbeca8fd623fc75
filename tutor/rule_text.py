"""The pieces of a rule's text that the rulebook and the explanations share."""

from collections.abc import Iterable

from markupsafe import Markup

from engine import OFICIAL, HouseRules, Rule
from tutor.text import data, plain, say

SECTIONS: dict[str, tuple[Rule, ...]] = {
    "game": (
        Rule.START_DICE,
        Rule.FACES,
        Rule.START_ROLL,
        Rule.TURN,
        Rule.NEXT_START,
        Rule.OUT,
        Rule.MONTADO,
        Rule.TABLE_TALK,
        Rule.TRAMPA,
    ),
    "bids": (
        Rule.BID_FIRST,
        Rule.ACES_WILD,
        Rule.BID_RAISE,
        Rule.ACES_HALVE,
        Rule.ACES_DOUBLE,
        Rule.ACES_OPEN,
        Rule.BID_LIMIT,
    ),
    "calls": (Rule.DUDO, Rule.CALZO),
    "paso": (Rule.PASO_HAND, Rule.PASO_BLUFF, Rule.PASO_ONCE, Rule.PASO_REPLY, Rule.PASO_DUDO),
    "obligar": (
        Rule.OBLIGAR_WHEN,
        Rule.OBLIGAR_ABIERTO,
        Rule.OBLIGAR_CERRADO,
        Rule.OBLIGAR_FACE,
        Rule.OBLIGAR_CALLS,
    ),
}
_MACROS = {
    rule: f"rules/{section}.{rule.name.lower()}"
    for section, members in SECTIONS.items()
    for rule in members
}


def title(lang: str, rule: Rule) -> str:
    """Plain text that fits a half-width button."""
    return str(data(lang, "rules")["rules"][rule]["title"])


def brief(lang: str, rule: Rule, rules: HouseRules = OFICIAL) -> str:
    """The pop-up form, in plain text."""
    return plain(say(lang, _MACROS[rule], r=rules))


def details(lang: str, rule: Rule, rules: HouseRules) -> Markup:
    """What the full form adds to the pop-up form."""
    return say(lang, f"{_MACROS[rule]}_more", r=rules)


def house_line(lang: str, key: str, rules: HouseRules) -> Markup:
    """What the current value of a house-rule key means, in one line."""
    return say(lang, f"rules/house.{key}", v=getattr(rules, key))


def origin(lang: str, rule: Rule, rules: HouseRules, keys: Iterable[str]) -> Markup:
    """What the sheet says of `rule` and what is our reading, then the house rules in `keys`."""
    entry = data(lang, "rules")["rules"][rule]
    return say(
        lang,
        "rules/page.origin",
        sheet=entry.get("sheet"),
        reading=entry.get("reading"),
        house=[house_line(lang, key, rules) for key in keys],
    )
