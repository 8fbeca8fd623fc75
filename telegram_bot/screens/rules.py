"""The index of rules, its sections, and a rule's page."""

from collections.abc import Iterable

from engine import HouseRules, Rule
from telegram_bot.screens.buttons import Tap, button, label, rows
from telegram_bot.store.jobs import Button, Keyboard, Page
from tutor import rulebook
from tutor.ask import Answer
from tutor.text import say

_RULES = tuple(Rule)


def page(lang: str, key: str, rules: HouseRules) -> Page:
    """`key` is a rule id, `#` and a section, or nothing for the index."""
    index = _index(lang)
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


def after_answer(lang: str, answer: Answer, asker: int) -> Keyboard:
    """The nearest rules when the tutor is unsure, and the index when it does not know."""
    if answer.nearest:
        return [*rule_buttons(lang, answer.nearest), [_index(lang)]]
    if not answer.understood:
        return _sections(lang)
    numbers = ".".join(str(_RULES.index(rule)) for rule in answer.alternatives)
    not_that = button(label(lang, "not_that"), Tap.NOT_THAT, asker, numbers)
    return [[the_rule(lang, answer.rule), not_that] if answer.rule else [not_that]]


def the_rule(lang: str, rule: Rule) -> Button:
    return button(label(lang, "the_rule"), Tap.RULES, rule, 1)


def other_rules(lang: str, numbers: str) -> Page:
    """What is offered in place of an answer that missed the question."""
    offered = [rule for index, rule in enumerate(_RULES) if str(index) in numbers.split(".")]
    return Page(say(lang, "help.not_that"), [*rule_buttons(lang, offered), [_index(lang)]])


def answers_the_tutor(reply_data: str | None) -> bool:
    """Whether a message with this first button is one of the tutor's."""
    return (reply_data or "").startswith((f"{Tap.RULES}:", f"{Tap.NOT_THAT}:"))


def _index(lang: str) -> Button:
    return button(label(lang, "index"), Tap.RULES, "")


def _sections(lang: str) -> Keyboard:
    titles = {key: rulebook.section_title(lang, key) for key in rulebook.SECTIONS}
    return rows([button(title, Tap.RULES, f"#{key}") for key, title in titles.items()], 2)
