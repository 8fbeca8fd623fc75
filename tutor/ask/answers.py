"""A question's way to its answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine import OFICIAL, HouseRules, Refusal, Rule, Table
from tutor import explain, rulebook
from tutor.ask import labels
from tutor.ask.context import Past, case_of
from tutor.ask.features import Sentence, sentence
from tutor.ask.model import model
from tutor.ask.reading import Reading, Setting
from tutor.ask.ruling import Ruled, choose, cited, readings, topics
from tutor.ask.understand import guess
from tutor.explain import Ruling
from tutor.parse import fold
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

MAX_QUESTION = 1000

_SURE_OF_TOPIC, _SURE_OF_OFF_TOPIC = 0.7, 0.95
"""The chance that the best topic, or having none, must have for no others to be offered."""
_OFFERED = 3
_WORD = re.compile(r"[^\W\d_]+")


class Answer(NamedTuple):
    """`rule` is None when no rule answers; `verdict` is the yes or no to the question as asked."""

    rule: Rule | None
    verdict: bool | None
    text: Markup
    nearest: tuple[Rule, ...] = ()
    """When the tutor is unsure, the three likeliest rules."""
    lang: str = DEFAULT_LANGUAGE
    reading: Reading | None = None
    """What to pass as `previous` with the asker's next question."""
    alternatives: tuple[Rule, ...] = ()
    """The rules to offer if this was not what they meant."""
    understood: bool = True
    """False when all that the tutor can offer is the index of rules."""


def answer(
    question: str,
    lang: str | None = None,
    *,
    rules: HouseRules = OFICIAL,
    table: Table | None = None,
    seat: int | None = None,
    names: Sequence[str] = (),
    refusal: Refusal | None = None,
    ruling: Ruling | None = None,
    latest: Ruling | None = None,
    previous: Reading | None = None,
) -> Answer:
    """Answer a question in any of the languages, in `lang` or else in the question's own.

    The house rules of `table`, where the asker has `seat`, win over `rules`. `names` go by seat.
    The rest are the fields of `Past`.
    """
    if lang is not None and lang not in LANGUAGES:
        raise ValueError(f"the languages are {', '.join(LANGUAGES)}, not {lang!r}")
    too_long = len(question) > MAX_QUESTION
    said = sentence(question[: 100 if too_long else None], model().known, names)
    names = [*names, *(f"#{seat + 1}" for seat in range(len(names), 12))]
    setting = Setting(lang or said.lang, table.rules if table else rules, table, seat, names)
    if too_long:
        reply = _shrug(setting.say("too_long", limit=MAX_QUESTION))
    elif not question.strip():
        reply = _shrug(setting.line("lacks", "index"))
    else:
        spelled = {fold(word): word.capitalize() for word in _WORD.findall(question)}
        guesses, past = guess(said), Past(ruling, refusal, latest, previous)
        caller, target = (spelled.get(name or "") for name in guesses.names)
        setting = setting._replace(parties=(caller, target), ruling=ruling)
        every = list(readings(said, guesses, setting, past))
        ruled = choose(every)
        reply = _explain(said, ruled, setting, past) or _reply(said, topics(every), ruled, setting)
    return reply._replace(lang=setting.lang)


def warm() -> None:
    """Load everything, so that the first answer is as quick as any."""
    for lang in LANGUAGES:
        for question in ("van 3 ases, kiero 4 quinas?", "are aces wilde?"):
            answer(question, lang)
        for rule in Rule:
            rulebook.brief(lang, rule)


def _shrug(text: Markup) -> Answer:
    return Answer(None, None, text, understood=False)


def _explain(said: Sentence, ruled: Ruled, setting: Setting, past: Past) -> Answer | None:
    """The ruling, the refusal or the rule that the question asks the reason of."""
    why = ruled.label == labels.WHY or (past.ruling and ruled.lacks == "previous")
    about = past.why(said) if why else past.named(said, ruled.rule, ruled.reading)
    if about:
        body = explain.full(setting.lang, about, setting.names, setting.table)
        text = setting.say("explained", body=body, about=about, past=past)
        return Answer(about.rule, None, text, reading=case_of(about))
    if why and past.previous and (rule := cited(past.previous, setting)):
        return Answer(rule, None, rulebook.full(setting.lang, rule, setting.rules, example=False))
    return None


def _reply(
    said: Sentence, ranked: list[tuple[str, float]], ruled: Ruled, setting: Setting
) -> Answer:
    named = [Rule(topic) for topic, _ in ranked if topic in labels.RULE_IDS]
    likely = list(dict.fromkeys([*named, Rule.BID_RAISE, Rule.DUDO, Rule.ACES_WILD, Rule.CALZO]))
    glossary = data(setting.lang, "questions")["glossary"]
    notes = [text for word, text in glossary.items() if word in said.typed]
    if said.has("siciliana"):
        notes.append(setting.say("siciliana", on=setting.rules.siciliana))

    if ruled.label in labels.HELP:
        text = Markup("\n").join([setting.say("help", label=ruled.label, at=setting), *notes])
        return Answer(None, None, text, alternatives=tuple(likely[:_OFFERED]))
    aimless = ruled.label in (labels.OFF_TOPIC, labels.INDEX, labels.WHY)
    if aimless or ruled.lacks == "previous":
        lack = {labels.OFF_TOPIC: "unknown", labels.INDEX: "index"}.get(ruled.label, "previous")
        near = likely[:_OFFERED] if lack == "unknown" and ranked[0][1] < _SURE_OF_OFF_TOPIC else []
        return _shrug(setting.line("lacks", lack))._replace(nearest=tuple(near))

    finding = ruled.finding
    rule = ruled.rule or likely[0]
    others = [other for other in likely if other is not rule]
    unsure = finding is None and ranked[0][1] < _SURE_OF_TOPIC
    if finding:
        text = setting.say("found", r=ruled, at=setting)
    else:
        title = rulebook.title(setting.lang, rule)
        brief = rulebook.brief(setting.lang, rule, setting.told(said.preset).rules)
        parts = {"rule": rule, "title": title, "brief": brief, "typed": said.typed}
        text = setting.say("ruled", r=ruled, unsure=unsure, at=setting, **parts)
    return Answer(
        rule,
        ruled.verdict,
        Markup("\n").join([text, *notes] if finding else [*notes, text]),
        nearest=(rule, *others[: _OFFERED - 1]) if unsure else (),
        reading=ruled.reading,
        alternatives=tuple(others[:_OFFERED]),
    )
