"""The rules in words, as they stand under a table's house rules."""

from markupsafe import Markup

from engine import OFICIAL, HouseRules, Rule
from tutor.origin import house_line, origin
from tutor.text import data, plain, say

__all__ = ["SECTIONS", "brief", "full", "house_label", "house_line", "section_title", "title"]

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


def section_title(lang: str, key: str) -> str:
    return str(data(lang, "rules")["sections"][key])


def title(lang: str, rule: Rule) -> str:
    """Plain text that fits a half-width button."""
    return str(data(lang, "rules")["rules"][rule]["title"])


def brief(lang: str, rule: Rule, rules: HouseRules = OFICIAL) -> str:
    """The pop-up form, in plain text."""
    return plain(say(lang, _MACROS[rule], r=rules))


def full(lang: str, rule: Rule, rules: HouseRules = OFICIAL, example: bool = True) -> Markup:
    """The title, the whole rule, an example played by the engine, and the rule's origin."""
    return say(
        lang,
        "rules/page.full",
        title=title(lang, rule),
        brief=say(lang, _MACROS[rule], r=rules),
        more=say(lang, f"{_MACROS[rule]}_more", r=rules),
        example=None,
        origin=origin(lang, rule, rules, rules.changed(rule)),
    )


def house_label(lang: str, key: str, rules: HouseRules) -> str:
    """The plain text of a house-rule key's button, with its current value."""
    return plain(say(lang, f"rules/house.{key}_label", v=getattr(rules, key)))
