"""What a learner sees, and what each button does."""

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tutor import rule_text
from tutor.lessons import course
from tutor.lessons.course import Progress, Stage
from tutor.text import plain, say

GUIDED_GAME = "game"
"""The token of the last step. It is the caller's to handle: a game with tutor mode on."""

_ROW_WIDTH = 30
"""Answers share a row while their labels add up to no more characters than this."""

Buttons = tuple[tuple[tuple[str, str], ...], ...]


class Screen(Struct, frozen=True):
    """Telegram HTML, and rows of (label, token)."""

    text: str
    buttons: Buttons


def resume(lang: str, progress: Progress, seed: int) -> tuple[Progress, Screen]:
    """The first lesson for a newcomer; for anyone else, where they left off."""
    note = say(lang, "lessons/screens.welcome_back" if progress.screen else "lessons/screens.hello")
    if not course.in_lesson(progress):
        progress = course.open_next(progress)
    elif progress.lesson and course.outdated(progress):
        progress = course.open_lesson(progress, progress.lesson)
    elif progress.stage is Stage.CORRECTION:
        progress = course.pose(progress, seed)
    elif progress.stage is not Stage.QUESTION:
        progress = replace(progress, stage=Stage.TEXT)
    return _show(lang, progress, Markup() if progress.stage is Stage.FINISH else note)


def press(lang: str, progress: Progress, token: str, seed: int) -> tuple[Progress, Screen] | None:
    """Act on a button of the latest screen. Any other token gives None and changes nothing."""
    live = {key for row in _buttons(lang, progress) for _, key in row} - {GUIDED_GAME}
    if token not in live:
        return None
    match token.split(":")[1:]:
        case ["answer", _] | ["go"] if course.outdated(progress):
            return resume(lang, progress, seed)
        case ["answer", choice]:
            return _answer(lang, progress, int(choice), seed)
        case ["open", key]:
            progress = course.open_lesson(progress, key)
        case ["go"]:
            progress = course.pose(progress, seed)
        case _:
            progress = replace(progress, stage=Stage.MENU)
    return _show(lang, progress, Markup())


def _answer(lang: str, progress: Progress, choice: int, seed: int) -> tuple[Progress, Screen]:
    exercise = course.exercise(lang, progress.pending[0])
    chosen, answer = exercise.options[choice], exercise.answer
    after = course.mark(progress, chosen.right, seed)
    if chosen.right:
        finished = None if after.stage is Stage.QUESTION else _title(lang, progress.lesson)
        note = say(lang, "lessons/screens.right", why=answer.why, finished=finished)
    else:
        note = say(
            lang,
            "lessons/screens.wrong",
            question=exercise.question,
            chosen=chosen,
            answer=answer,
            rule=exercise.rule and rule_text.brief(lang, exercise.rule),
        )
    return _show(lang, after, note)


def _show(lang: str, progress: Progress, note: Markup) -> tuple[Progress, Screen]:
    progress = replace(progress, screen=progress.screen + 1)
    keys = list(course.lessons())
    values: dict[str, object] = {"note": note, "total": len(keys)}
    if progress.stage is Stage.MENU:
        values["done"] = sum(key in progress.done for key in keys)
    elif progress.lesson is not None:
        values |= {
            "number": keys.index(progress.lesson) + 1,
            "title": _title(lang, progress.lesson),
        }
    if progress.stage is Stage.TEXT:
        values["text"] = say(lang, f"lessons/texts.{progress.lesson}")
    elif progress.stage is Stage.QUESTION:
        values["question"] = course.exercise(lang, progress.pending[0]).question
        values["left"] = len(progress.pending)
    text = say(lang, f"lessons/screens.{progress.stage}", **values)
    return progress, Screen(text, _buttons(lang, progress))


def _title(lang: str, lesson: str | None) -> Markup:
    return say(lang, f"lessons/texts.{lesson}_title")


def _buttons(lang: str, progress: Progress) -> Buttons:
    def label(key: str, **values: object) -> str:
        return plain(say(lang, f"lessons/screens.{key}_button", **values))

    def token(*parts: object) -> str:
        return ":".join(map(str, (progress.screen, *parts)))

    menu, game = (label("menu"), token("menu")), (label("game"), GUIDED_GAME)
    if progress.stage is Stage.MENU:
        entries = [
            (
                label("lesson", number=number, title=_title(lang, key), done=key in progress.done),
                token("open", key),
            )
            for number, key in enumerate(course.lessons(), 1)
        ]
        return tuple((entry,) for entry in (*entries, game))
    if progress.stage is Stage.FINISH:
        return ((game,), (menu,))
    if not course.in_lesson(progress):
        return ()
    if progress.stage is Stage.TEXT:
        return (((label("practice"), token("go")),), (menu,))
    footer = ((label("reread"), token("open", progress.lesson)), menu)
    if progress.stage is Stage.CORRECTION:
        return (((label("next"), token("go")),), footer)
    options = course.exercise(lang, progress.pending[0]).options
    answers = tuple((option.label, token("answer", index)) for index, option in enumerate(options))
    if sum(len(text) for text, _ in answers) <= _ROW_WIDTH:
        return (answers, footer)
    return (*((answer,) for answer in answers), footer)
