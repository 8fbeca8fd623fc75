"""The course, and a learner's way through it."""

import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tutor.lessons.drills import DRILLS
from tutor.lessons.exercise import Desk, Exercise
from tutor.text import DEFAULT_LANGUAGE, plain

_SEED_BITS = 31


class Stage(StrEnum):
    """What the learner is looking at."""

    TEXT = "text"
    QUESTION = "question"
    CORRECTION = "correction"
    MENU = "menu"
    FINISH = "finish"


class Task(Struct, frozen=True, omit_defaults=True):
    """A drill still to be answered, and the seed of its last showing once it has had one."""

    drill: str
    seed: int | None = None


class Progress(Struct, frozen=True, omit_defaults=True):
    """One learner's place. Field names and keys are part of the stored format."""

    done: tuple[str, ...] = ()
    lesson: str | None = None
    pending: tuple[Task, ...] = ()
    """What is left of `lesson`, the current question first."""
    stage: Stage = Stage.TEXT
    screen: int = 0
    """How many screens have been shown. Buttons carry it, so those of older screens are dead."""


@cache
def lessons() -> dict[str, list[str]]:
    """Each lesson's drills, in the order of the course."""
    return tomllib.loads((files("templates") / "lessons.toml").read_text(encoding="utf-8"))


def exercise(lang: str, task: Task) -> Exercise:
    """The same task has the same numbers and the same answer in every language."""
    return DRILLS[task.drill](Desk(lang, Random(task.seed or 0)))


def in_lesson(progress: Progress) -> bool:
    """Whether a lesson is under way, and the course still has it and its drills."""
    known = progress.lesson in lessons() and all(t.drill in DRILLS for t in progress.pending)
    return known and bool(progress.pending)


def outdated(progress: Progress) -> bool:
    """Whether the lesson under way holds a drill that the course has since put elsewhere."""
    drills = lessons().get(progress.lesson or "", ())
    return in_lesson(progress) and any(task.drill not in drills for task in progress.pending)


def open_lesson(progress: Progress, key: str) -> Progress:
    """Go to a lesson's text. The lesson under way keeps its place."""
    if key != progress.lesson or not in_lesson(progress) or outdated(progress):
        progress = replace(progress, lesson=key, pending=tuple(map(Task, lessons()[key])))
    return replace(progress, stage=Stage.TEXT)


def open_next(progress: Progress) -> Progress:
    """Go to the next lesson not yet done, wrapping round to skipped ones, or to the finish."""
    keys = list(lessons())
    start = keys.index(progress.lesson) if progress.lesson in keys else 0
    for key in keys[start:] + keys[:start]:
        if key not in progress.done:
            return open_lesson(progress, key)
    return replace(progress, lesson=None, pending=(), stage=Stage.FINISH)


def pose(progress: Progress, seed: int) -> Progress:
    """Put the first pending question, with other numbers than it last had."""
    last, rng = progress.pending[0], Random(f"{seed}:{progress.screen}")
    seen = None if last.seed is None else _numbers(last)
    while True:
        task = Task(last.drill, rng.getrandbits(_SEED_BITS))
        if _numbers(task) != seen:
            return replace(progress, pending=(task, *progress.pending[1:]), stage=Stage.QUESTION)


def _numbers(task: Task) -> list[str]:
    return [char for char in plain(exercise(DEFAULT_LANGUAGE, task).question) if char.isdigit()]


def mark(progress: Progress, right: bool, seed: int) -> Progress:
    """Move on from the current question. One that was missed goes to the back of the lesson."""
    task, rest = progress.pending[0], progress.pending[1:]
    if not right:
        return replace(progress, pending=(*rest, task), stage=Stage.CORRECTION)
    if rest:
        # The same drill twice running takes over the seed, so that its numbers differ too.
        repeats = rest[0] == Task(task.drill)
        return pose(replace(progress, pending=(task, *rest[1:]) if repeats else rest), seed)
    done = tuple(key for key in (*progress.done, progress.lesson) if key)
    return open_next(replace(progress, done=tuple(dict.fromkeys(done)), pending=()))
