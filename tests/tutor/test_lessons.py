"""The lessons, played by their buttons."""

import random
import re

import msgspec
import pytest

import engine as e
from tests.wording import assert_message, assert_popup
from tutor import rulebook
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


@pytest.mark.parametrize(
    "stored",
    [
        '{"lesson":"game","pending":[{"drill":"starter"},{"drill":"next_turn"}],"screen":4}',
        '{"lesson":"game","pending":[{"drill":"next_turn","seed":5}],"stage":"question","screen":4}',
        '{"lesson":"game","pending":[{"drill":"starter","seed":5}],"stage":"correction","screen":4}',
        '{"lesson":"game","pending":[{"drill":"starter"}],"stage":"menu","screen":4}',
    ],
)
def test_whoever_was_asked_who_opens_in_the_first_lesson_starts_it_again(stored):
    progress = msgspec.json.decode(stored, type=Progress)
    taps = (press("es", progress, f"4:{token}", 7) for token in ("go", "answer:0", "open:game"))
    outcomes = [resume("es", progress, 7), *filter(None, taps)]
    assert len(outcomes) > 1
    for after, screen in outcomes:
        assert (after.stage, after.pending[0]) == (Stage.TEXT, Task("first_bid"))
        assert "Lección 1 de 8" in screen.text


def test_other_stored_progress_goes_on_where_it_was():
    keys = ("game", "faces", "raising", "aces", "dudo", "calzo", "paso", "obligar")
    pending = (Task("dudo", 3), Task("dudo"), Task("next_opener"))
    back = Learner(progress=Progress(keys[:4], "dudo", pending, Stage.QUESTION, 30)).progress
    assert (back.done, back.pending, back.stage) == (keys[:4], pending, Stage.QUESTION)
    assert Learner(progress=Progress(keys, stage=Stage.FINISH)).progress.stage is Stage.FINISH


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_newcomer_has_bid_and_doubted_within_three_taps_and_150_words(lang):
    learner = Learner(lang)
    read = [learner.text]
    learner.tap()
    said = []
    for _ in range(2):
        read.append(learner.text)
        said.append(learner.answer(right=True).answer.label)
    assert re.fullmatch(r"\w+ [2-6]\ufe0f\u20e3", said[0])
    assert parse_move(said[1]) == e.Dudo()
    assert len(plain(" ".join(read)).split()) <= 150


VOCABULARY = {
    "es": r"""cachos? apuest\w+|apost\w+ dud\w+ destap\w+ pintas? as|ases tontos? tren(es)?
        cuadras? quinas? sextas? comod\w+ rondas? part(e|es|en|ir|ió) sub(e|es|ió|ir\w*) sentido
        calz\w+ pas(o|a|ar|as|ó|ado) full bluf\w+ oblig\w+ abierto cerrado montado trampa""",
    "en": r"""cups? bid\w* doubt\w*|dudo faces? aces? wild rounds? open(s|er|ing) rais\w+ direction
        exact|calzo pass\w*|paso full bluff\w* obligar closed montado cheat\w* lift\w*""",
}


def reading_order(lang):
    """(text, whether it may teach) for all that the course can show, but for its menu."""
    for key in ("hello", "welcome_back", "practice_button", "next_button", "reread_button"):
        yield say(lang, f"lessons/screens.{key}"), False
    for lesson, drills in course.lessons().items():
        yield say(lang, f"lessons/texts.{lesson}"), True
        yield say(lang, f"lessons/texts.{lesson}_title"), False
        for drill in drills:
            for seed in range(40):
                rule, question, options = course.exercise(lang, Task(drill, seed))
                answers = (f"{option.label} {option.why}" for option in options)
                yield (
                    " ".join([question, *answers, rulebook.brief(lang, rule) if rule else ""]),
                    False,
                )
    yield say(lang, "lessons/screens.finish", note="", total=8), True


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_word_of_the_game_is_first_met_in_bold_in_a_lessons_text(lang):
    texts = list(reading_order(lang))
    for word in VOCABULARY[lang].split():
        pattern = re.compile(rf"\b({word})\b", re.IGNORECASE)
        text, teaches = next(entry for entry in texts if pattern.search(entry[0]))
        before = text[: pattern.search(text).start()]
        assert teaches, (word, text)
        assert before.count("<b>") > before.count("</b>"), (word, text)


def test_any_run_of_taps_and_returns_leads_to_a_working_screen():
    rng, learner = random.Random(1), Learner()
    for _ in range(1500):
        if rng.random() < 0.05:
            learner = Learner(rng.choice(LANGUAGES), learner.progress)
        labels = [label for label, token in learner.buttons.items() if token != GUIDED_GAME]
        learner.tap(rng.choice(labels))
    assert learner.progress.done
