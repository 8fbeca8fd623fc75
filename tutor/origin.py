"""Where a rule comes from: the sheet, our reading of it, or a table's house rule."""

from collections.abc import Iterable

from markupsafe import Markup

from engine import HouseRules, Rule
from tutor.text import data, say


def house_line(lang: str, key: str, rules: HouseRules) -> Markup:
    """What the current value of a house-rule key means, in one line."""
    return say(lang, f"rules/house.{key}", v=getattr(rules, key))


def origin(lang: str, rule: Rule, rules: HouseRules, keys: Iterable[str]) -> Markup:
    """The sources of `rule`, then the house rules in `keys` that override them."""
    entry = data(lang, "rules")["rules"][rule]
    return say(
        lang,
        "rules/page.origin",
        sheet=entry.get("sheet"),
        reading=entry.get("reading"),
        house=[house_line(lang, key, rules) for key in keys],
    )
