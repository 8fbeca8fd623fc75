"""A question's way to its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine import FACES, OFICIAL, HouseRules, Rule, Table
from tutor import rulebook
from tutor.ask.bids import decide_bid
from tutor.ask.calls import decide_call
from tutor.ask.claims import claims, decide_claim
from tutor.ask.figures import decide_face, decide_rank, figure
from tutor.ask.finding import Finding, Setting
from tutor.ask.hands import decide_count, decide_hand, decide_sum
from tutor.ask.live import decide_live
from tutor.ask.opening import decide_opening
from tutor.ask.patterns import pattern
from tutor.ask.reading import Reading, read
from tutor.ask.sight import decide_sight
from tutor.ask.topics import cues, on_topic, ranked
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

MAX_QUESTION = 1000
MAX_NUMBER = 1000
MAX_CUP = 60

_DECIDERS = (
    decide_live,
    decide_opening,
    decide_hand,
    decide_sum,
    decide_call,
    decide_count,
    decide_sight,
    decide_face,
    decide_rank,
    decide_bid,
    decide_claim,
)
_CLOSE = 1.0
"""Rules that score within this of the best are offered beside it."""
_MAX_NEAREST = 3


class Answer(NamedTuple):
    """`rule` is None when the tutor does not know. `nearest` are other rules worth offering."""

    rule: Rule | None
    verdict: bool | None
    text: Markup
    nearest: tuple[Rule, ...] = ()
    lang: str = DEFAULT_LANGUAGE
    """The language of `text`."""


def answer(
    question: str,
    lang: str | None = None,
    *,
    rules: HouseRules = OFICIAL,
    table: Table | None = None,
    seat: int | None = None,
    names: Sequence[str] = (),
) -> Answer:
    """Answer a question in any of the languages, in `lang` or else in the question's own.

    `table` is a running game's public table, whose house rules win over `rules`; `seat` is the
    asker's, and `names` are the players', by seat.
    """
    if lang is not None and lang not in LANGUAGES:
        raise ValueError(f"the languages are {', '.join(LANGUAGES)}, not {lang!r}")
    too_long = len(question) > MAX_QUESTION
    reading = read(question[: 100 if too_long else None], names)
    if table and len(names) < len(table.dice):
        names = [f"#{number + 1}" for number in range(len(table.dice))]
    setting = Setting(lang or reading.lang, table.rules if table else rules, table, seat, names)
    if too_long:
        reply = Answer(None, None, setting.say("too_long", limit=MAX_QUESTION))
    elif not question.strip() or (
        reading.has("rule|explain !TELLING|HINTING") and reading.within("OPEN name all")
    ):
        reply = Answer(None, None, setting.say("index"))
    else:
        reply = _reply(reading, setting)
    return reply._replace(lang=setting.lang)


def _reply(reading: Reading, setting: Setting) -> Answer:
    if not on_topic(reading):
        return Answer(None, None, setting.say("unknown"))
    if impossible := _impossible(reading, setting):
        return impossible
    for decide in _DECIDERS:
        if finding := decide(reading, setting):
            if finding.verdict is None:
                finding = decide_claim(reading, setting) or finding
            return _render(finding, setting)
    scores = ranked(reading)
    if not scores:
        return Answer(None, None, setting.say("unknown"))
    best, rule = scores[0]
    close = tuple(other for score, other in scores[1:] if best - score <= _CLOSE)
    return _render(figure(reading, setting, rule), setting)._replace(nearest=close[:_MAX_NEAREST])


def warm() -> None:
    """Load the vocabulary, patterns and templates, so that the first answer is as quick as any."""
    for _, claim in claims():
        pattern(claim.when)
    for listed in cues().values():
        for _, text in listed:
            pattern(text)
    for lang in LANGUAGES:
        for phrasings in data(lang, "questions").values():
            for question in phrasings.strip().splitlines():
                answer(question, lang)


def _impossible(reading: Reading, setting: Setting) -> Answer | None:
    """The reply to numbers or dice that no table could have."""
    dice = reading.dice
    faces = [*dice, *(term.face for term in reading.terms if term.face is not None)]
    if not set(faces) <= set(FACES):
        rule = Rule.PASO_HAND if reading.has("PASS") else Rule.FACES
        return Answer(rule, None, setting.say("bad_face"))
    if any((term.quantity or 0) > MAX_NUMBER for term in reading.terms) or len(dice) > MAX_CUP:
        return Answer(Rule.BID_LIMIT, None, setting.say("absurd"))
    if reading.has("notwhole"):
        return Answer(Rule.BID_LIMIT, None, setting.say("not_whole"))
    return None


def _render(finding: Finding, setting: Setting) -> Answer:
    lang, rule = setting.lang, finding.rule
    if finding.working:
        title, brief = rulebook.title(lang, rule), rulebook.brief(lang, rule, setting.rules)
        text = setting.say(
            "worked", verdict=finding.verdict, working=finding.working, title=title, brief=brief
        )
    else:
        page = rulebook.full(lang, rule, setting.rules, example=finding.verdict is None)
        text = setting.say("ruled", verdict=finding.verdict, page=page)
    return Answer(rule, finding.verdict, text)
