"""The index of rules, its sections, and a rule's page."""

from collections.abc import Iterable

from engine import HouseRules, Rule
from telegram_bot.screens.buttons import Tap, button, label, rows
from telegram_bot.store.jobs import Keyboard, Page
from tutor import rulebook
from tutor.ask import Answer
from tutor.text import say


def page(lang: str, key: str, rules: HouseRules) -> Page:
    """`key` is a rule id, `#` and a section, or nothing for the index."""
    index = button(label(lang, "index"), Tap.RULES, "")
    if not key:
        return Page(say(lang, "help.index"), _sections(lang))
    if key.startswith("#"):
        section = rulebook.SECTIONS[key[1:]]
        text = say(lang, "help.section", title=rulebook.section_title(lang, key[1:]))
        return Page(text, [*rule_buttons(lang, section), [index]])
    rule = Rule(key)
    home = next(name for name, section in rulebook.SECTIONS.items() if rule in section)
    back = label(lang, "back_to", title=rulebook.section_title(lang, home))
    return Page(rulebook.full(lang, rule, rules), [[button(back, Tap.RULES, f"#{home}"), index]])


def rule_buttons(lang: str, rules: Iterable[Rule], fresh: bool = False) -> Keyboard:
    """With `fresh`, a rule opens in a new message rather than over this one."""
    extra = (1,) if fresh else ()
    return rows([button(rulebook.title(lang, r), Tap.RULES, r, *extra) for r in rules], 2)


def after_answer(lang: str, answer: Answer) -> Keyboard:
    """The nearest rules when the tutor is unsure, and the index when it does not know."""
    if answer.nearest or answer.rule:
        return rule_buttons(lang, answer.nearest)
    return _sections(lang)


def _sections(lang: str) -> Keyboard:
    titles = {key: rulebook.section_title(lang, key) for key in rulebook.SECTIONS}
    return rows([button(title, Tap.RULES, f"#{key}") for key, title in titles.items()], 2)
