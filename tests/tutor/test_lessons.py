"""The lessons, played by their buttons."""

import random
import re

import msgspec
import pytest

import engine as e
from tests.wording import assert_message, assert_popup
from tutor.lessons import GUIDED_GAME, Progress, course, press, resume
from tutor.lessons.course import Stage, Task
from tutor.lessons.drills import DRILLS
from tutor.parse import parse_move
from tutor.text import LANGUAGES, plain, say


class Learner:
    """Checks each screen, and keeps progress only as JSON, as the bot does."""

    def __init__(self, lang="es", progress=None):
        self.lang = lang
        self.see(resume(lang, progress or Progress(), 7))

    def see(self, outcome):
        self.progress = msgspec.json.decode(msgspec.json.encode(outcome[0]), type=Progress)
        self.text = outcome[1].text
        self.buttons = dict(button for row in outcome[1].buttons for button in row)
        assert_message(self.text, 1200)
        assert self.buttons
        for label, token in self.buttons.items():
            assert_popup(label, 32)
            assert len(token.encode("ascii")) <= 40

    def tap(self, label=None):
        token = self.buttons[label or next(iter(self.buttons))]
        self.see(press(self.lang, self.progress, token, 7))
        assert press(self.lang, self.progress, token, 7) is None

    def answer(self, right):
        exercise = course.exercise(self.lang, self.progress.pending[0])
        self.tap(next(option.label for option in exercise.options if option.right == right))
        return exercise


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_whole_course_with_every_drill_missed_first(lang):
    learner, missed, passed = Learner(lang), {}, set()
    while learner.progress.stage is not Stage.FINISH:
        if learner.progress.stage is not Stage.QUESTION:
            learner.tap()
            continue
        task = learner.progress.pending[0]
        exercise = learner.answer(right=task.drill in missed)
        if task.drill in missed:
            assert exercise.question != missed[task.drill]
            assert "❌" not in learner.text
            passed.add(task.drill)
        else:
            missed[task.drill] = exercise.question
            assert learner.progress.pending[-1] == task
            assert "❌" in learner.text
        assert exercise.answer.why in learner.text
    assert passed == set(DRILLS)
    assert learner.progress.done == tuple(course.lessons())
    assert next(iter(learner.buttons.values())) == GUIDED_GAME
    assert GUIDED_GAME in Learner(lang, learner.progress).buttons.values()


@pytest.mark.parametrize("drill", DRILLS)
def test_a_drill_has_one_right_answer_which_is_the_same_in_every_language(drill):
    places = set()
    for seed in range(120):
        marks = set()
        for lang in LANGUAGES:
            exercise = course.exercise(lang, Task(drill, seed))
            assert len({option.label for option in exercise.options}) == len(exercise.options) > 1
            for text in (exercise.question, *(option.why for option in exercise.options)):
                assert_message(text, 400)
            marks.add(tuple(option.right for option in exercise.options))
        (rights,) = marks
        assert sum(rights) == 1
        places.add(rights.index(True))
    assert len(places) > 1 or drill == "sees_abierto"


def test_answers_agree_with_the_question_as_a_learner_reads_it():
    def cups(text):
        return [tuple(map(int, re.findall(r"(\d)\ufe0f", line))) for line in text.splitlines()]

    for seed in range(60):
        for drill, least in (("to_aces", lambda n: -(-n // 2)), ("from_aces", lambda n: 2 * n + 1)):
            exercise = course.exercise("es", Task(drill, seed))
            standing = int(re.search(r"<b>(\d+)", exercise.question)[1])
            assert exercise.answer.label == str(least(standing))
        exercise = course.exercise("es", Task("dudo", seed))
        (bidder, bid), (doubter, _) = re.findall(r"(\w+): «(.*)»", exercise.question)
        bid = parse_move(bid)
        held = sum(die in (e.ACE, bid.face) for cup in cups(exercise.question) for die in cup)
        assert exercise.answer.label == (doubter if held >= bid.quantity else bidder)


def test_the_raises_that_the_texts_show_are_the_lowest_legal_ones():
    text = " ".join(plain(say("es", f"lessons/texts.{key}")) for key in course.lessons())
    raises = re.findall(r"de (\d \w+)(?:, también)? a (\d \w{3,})", text)
    assert len(raises) == 5
    for standing, bid in (map(parse_move, pair) for pair in raises):
        assert e.minimum(standing, bid.face)[0] == bid.quantity


def test_a_missed_question_keeps_coming_back_with_other_numbers():
    learner, previous = Learner(), {}
    for _ in range(40):
        learner.tap()
        drill = learner.progress.pending[0].drill
        numbers = re.findall(r"\d", learner.answer(right=False).question)
        assert numbers != previous.get(drill)
        previous[drill] = numbers
    assert learner.progress.done == ()


def test_a_returning_learner_finds_the_same_question_and_old_buttons_are_dead():
    learner = Learner()
    learner.tap()
    back = Learner("en", learner.progress)
    assert back.progress.pending == learner.progress.pending
    assert course.exercise("en", back.progress.pending[0]).question in back.text
    assert all(press("en", back.progress, token, 7) is None for token in learner.buttons.values())


def test_the_menu_jumps_to_a_lesson_and_skipped_ones_come_afterwards():
    learner = Learner()
    learner.tap("Lecciones")
    learner.tap("8. Obligar")
    learner.tap()
    learner.answer(right=True)
    learner.tap("Releer")
    learner.tap()
    assert len(learner.progress.pending) == 2
    learner.answer(right=True)
    learner.answer(right=True)
    assert (learner.progress.done, learner.progress.lesson) == (("obligar",), "game")
    learner.tap("Lecciones")
    assert "✅ 8. Obligar" in learner.buttons


@pytest.mark.parametrize(
    "token", ["", ":", "2", "2:answer:9", "2:answer:-1", "2:go", "2:open:x", "1:go", GUIDED_GAME]
)
def test_a_token_that_is_not_on_the_screen_changes_nothing(token):
    learner = Learner()
    learner.tap()
    assert "2:answer:0" in learner.buttons.values()
    assert press("es", learner.progress, token, 7) is None


@pytest.mark.parametrize(("lesson", "drill"), [("gone", "dudo"), ("faces", "gone")])
def test_progress_outlives_a_lesson_or_drill_that_is_gone(lesson, drill):
    stored = Progress(("game", "old"), lesson, (Task(drill, 1),), Stage.QUESTION, 9)
    assert press("es", stored, "9:answer:0", 7) is None
    assert Learner(progress=stored).progress.lesson == "faces"


def test_any_run_of_taps_and_returns_leads_to_a_working_screen():
    rng, learner = random.Random(1), Learner()
    for _ in range(1500):
        if rng.random() < 0.05:
            learner = Learner(rng.choice(LANGUAGES), learner.progress)
        labels = [label for label, token in learner.buttons.items() if token != GUIDED_GAME]
        learner.tap(rng.choice(labels))
    assert learner.progress.done
