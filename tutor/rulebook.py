"""The rules in words, as they stand under a table's house rules."""

from markupsafe import Markup

from engine import OFICIAL, HouseRules, Rule
from tutor.examples import worked
from tutor.rule_text import SECTIONS, brief, details, house_line, origin, title
from tutor.text import data, plain, say

__all__ = ["SECTIONS", "brief", "full", "house_label", "house_line", "section_title", "title"]


def section_title(lang: str, key: str) -> str:
    return str(data(lang, "rules")["sections"][key])


def full(lang: str, rule: Rule, rules: HouseRules = OFICIAL, example: bool = True) -> Markup:
    """The title, the whole rule, an example played by the engine, and the rule's origin."""
    keys = rules.changed(rule)
    if rule is Rule.ACES_WILD:
        keys = rules.changed(Rule.OBLIGAR_CALLS)
    return say(
        lang,
        "rules/page.full",
        title=title(lang, rule),
        brief=brief(lang, rule, rules),
        more=details(lang, rule, rules),
        example=worked(lang, rule, rules) if example else None,
        origin=origin(lang, rule, rules, keys),
    )


def house_label(lang: str, key: str, rules: HouseRules) -> str:
    """The plain text of a house-rule key's button, with its current value."""
    return plain(say(lang, f"rules/house.{key}_label", v=getattr(rules, key)))
