"""A question's way to its answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine import OFICIAL, Event, HouseRules, Refusal, Rule, Table
from tutor import explain, rulebook
from tutor.ask import labels
from tutor.ask.features import Sentence, sentence
from tutor.ask.model import model
from tutor.ask.reading import Reading, Setting
from tutor.ask.ruling import Ruled, choose, readings, topics
from tutor.ask.understand import guess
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
    ruling: Event | Refusal | None = None,
    previous: Reading | None = None,
) -> Answer:
    """Answer a question in any of the languages, in `lang` or else in the question's own.

    `table` is the asker's game, whose house rules win over `rules`; `seat` is the asker's, and
    `names` are the players', by seat. `refusal` is the asker's last refused move, `ruling` is what
    the question replies to, and `previous` is the `reading` of their last answer.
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
        guesses = guess(said)
        caller, target = (spelled.get(name or "") for name in guesses.names)
        setting = setting._replace(parties=(caller, target))
        every = list(readings(said, guesses, setting, previous))
        ruled = choose(every)
        explained = _about_ruling(said, ruled, setting, refusal, ruling)
        reply = explained or _reply(said, topics(every), ruled, setting)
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


def _about_ruling(
    said: Sentence,
    ruled: Ruled,
    setting: Setting,
    refusal: Refusal | None,
    ruling: Event | Refusal | None,
) -> Answer | None:
    """Explain the ruling or the refusal, if the question asks why."""
    if ruled.label == labels.WHY:
        about = ruling or refusal
    elif said.has("why") or not said.stance.clear:
        refused = (one for one in (ruling, refusal) if isinstance(one, Refusal))
        about = next((one for one in refused if _names(said, one)), None)
        if said.has("why") and said.has("lose", "win", "gain") and not isinstance(ruling, Refusal):
            about = about or ruling
    else:
        return None
    if about is None:
        return None
    body = explain.full(setting.lang, about, setting.names, setting.table)
    source = "ruling" if about is ruling else "refusal"
    return Answer(about.rule, None, setting.say("explained", body=body, source=source))


def _names(said: Sentence, refusal: Refusal) -> bool:
    """Whether the question names the refused move, and no bid that was not in play."""
    bids = {mention.bid for mention in said.mentions if mention.bid}
    concept = {"dudo": "doubt", "calzo": "calzo", "paso": "pass"}.get(str(refusal.move))
    named = said.has(concept) if concept else refusal.move in bids
    return named and bids <= {refusal.move, refusal.table.bid}


def _reply(
    said: Sentence, ranked: list[tuple[str, float]], ruled: Ruled, setting: Setting
) -> Answer:
    named = [Rule(topic) for topic, _ in ranked if topic in labels.RULE_IDS]
    likely = list(dict.fromkeys([*named, Rule.BID_RAISE, Rule.DUDO, Rule.ACES_WILD, Rule.CALZO]))
    sure = ranked[0][1] >= _SURE_OF_TOPIC
    glossary = data(setting.lang, "questions")["glossary"]
    notes = [text for word, text in glossary.items() if word in said.typed]
    if said.has("siciliana"):
        notes.append(setting.say("siciliana", on=setting.rules.siciliana))

    if ruled.label in labels.HELP:
        text = Markup("\n").join([setting.line("help", ruled.label), *notes])
        return Answer(None, None, text, alternatives=tuple(likely[:_OFFERED]))
    aimless = ruled.label in (labels.OFF_TOPIC, labels.INDEX, labels.WHY)
    if aimless or ruled.lacks == "previous":
        lack = {labels.OFF_TOPIC: "unknown", labels.INDEX: "index"}.get(ruled.label, "previous")
        near = likely[:_OFFERED] if lack == "unknown" and ranked[0][1] < _SURE_OF_OFF_TOPIC else []
        return _shrug(setting.line("lacks", lack))._replace(nearest=tuple(near))

    finding = ruled.finding
    rule = ruled.rule or likely[0]
    others = [other for other in likely if other is not rule]
    unsure = finding is None and not sure
    if finding:
        word = None if finding.worded or (ruled.reading and ruled.reading.turned) else ruled.verdict
        sources = {"table": finding.at_table, "previous": ruled.label == labels.FOLLOW_UP}
        text = setting.say("found", verdict=word, text=finding.text, **sources)
    else:
        text = setting.say(
            "ruled",
            lacks=ruled.lacks and setting.line("lacks", ruled.lacks),
            unsure=unsure,
            title=rulebook.title(setting.lang, rule),
            brief=rulebook.brief(setting.lang, rule, setting.told(said.has("traditional")).rules),
        )
    return Answer(
        rule,
        ruled.verdict,
        Markup("\n").join([text, *notes] if finding else [*notes, text]),
        nearest=(rule, *others[: _OFFERED - 1]) if unsure else (),
        reading=ruled.reading,
        alternatives=tuple(others[:_OFFERED]),
    )
