"""Free questions: the labelled sets, cases against the engine, house rules and bad input."""

import random
from itertools import product

import pytest

from engine import (
    FACES,
    OFICIAL,
    TRADICIONAL,
    Bid,
    Hand,
    HouseRules,
    Play,
    Rule,
    Table,
    check,
    minimum,
    paso_hand,
)
from tests.benchmarks.ask import DATA, load, score
from tutor.ask import MAX_QUESTION, answer, warm
from tutor.ask.claims import claims
from tutor.text import LANGUAGES, data, length, plain, say

# Model-labelled. The tricky ones are worded to draw a wrong verdict, and many may go without one.
EVERYDAY, TRICKY = DATA / "questions_dev.jsonl", DATA / "questions_dev_tricky.jsonl"


def words(lang, quantity, face):
    return say(lang, "words.count", n=quantity, f=face)


def test_labelled_questions_get_their_rule_and_no_wrong_verdict():
    result = score(load(EVERYDAY))
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.right_rule >= 0.98 * result.questions
    assert result.decided >= 0.95 * result.decidable


def test_tricky_questions_get_no_wrong_verdict():
    result = score(load(TRICKY))
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.right_rule >= 0.9 * result.questions


def test_the_example_questions_are_all_answered():
    assert score(load(DATA / "questions.jsonl")).misses == []


def test_the_scorer_counts_each_kind_of_miss():
    asked = "los ases son comodin?"
    result = score(
        [
            {"q": asked, "rules": ["aces.wild"], "verdict": None},
            {"q": asked, "rules": [], "verdict": True},
            {"q": "que son los tontos", "rules": ["faces"], "verdict": False},
        ]
    )
    assert result[:5] == (3, 2, 1, 2, 1)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_phrasing_gets_its_own_rule(lang):
    phrasings = data(lang, "questions")
    assert set(phrasings) == set(Rule)
    pairs = [(rule, q) for rule, block in phrasings.items() for q in block.strip().splitlines()]
    assert [(q, answer(q).rule) for rule, q in pairs if answer(q).rule != rule] == []


def test_the_data_files_name_only_what_exists():
    warm()
    for _, claim in claims():
        values = (claim.fact, claim.may, claim.must)
        assert any(value is not None for value in values)
        for key in (*values, claim.unless):
            if isinstance(key, str):
                assert key.removeprefix("not ") in HouseRules.__struct_fields__


@pytest.mark.parametrize(
    ("lang", "wording"),
    [
        ("es", "si van {0} puedo decir {1}?"),
        ("es", "puedo decir {1} despues de {0}"),
        ("es", "vale {1} si dijeron {0}?"),
        ("en", "can I go from {0} to {1}"),
        ("en", "does {1} beat {0}?"),
    ],
)
@pytest.mark.parametrize("rules", [OFICIAL, HouseRules(lower_face=False, exact_conversion=True)])
def test_a_pair_of_bids_is_judged_as_the_engine_does(lang, wording, rules):
    rng = random.Random(wording)
    for _ in range(60):
        standing = Bid(rng.randint(1, 12), rng.choice(FACES))
        face = rng.choice(FACES)
        bid = Bid(max(1, minimum(standing, face)[0] + rng.randint(-1, 1)), face)
        refusal = check(Table((20, 20), rules, plays=(Play(1, standing),)), 0, bid)
        said = [words(lang, one.quantity, one.face) for one in (standing, bid)]
        reply = answer(wording.format(*said), rules=rules)
        assert reply.verdict == (refusal is None), wording.format(*said)
        assert reply.rule == minimum(standing, face)[1]
        assert reply.lang == lang


@pytest.mark.parametrize("wording", ["es paso {0}?", "is {0} a real pass"])
def test_a_hand_is_judged_as_the_engine_does(wording):
    rng = random.Random(wording)
    for _ in range(100):
        cup = tuple(rng.choices(rng.sample(FACES, rng.choice([2, 6])), k=rng.randint(2, 6)))
        reply = answer(wording.format(rng.choice([" ", ", ", "-"]).join(map(str, cup))))
        assert (reply.rule, reply.verdict) == (Rule.PASO_HAND, paso_hand(cup) != Hand.NOTHING), cup


@pytest.mark.parametrize(
    ("question", "abierto", "cerrado"),
    [
        ("obligue {}, puedo ver mi dado?", False, True),
        ("el juan obligo {}, puedo ver mis dados?", False, False),
        ("el juan obligo {}, puedo ver sus dados?", True, False),
        ("el juan obligo {}, puede ver mis dados?", True, False),
        ("el juan obligo {}, puede ver su dado?", False, True),
        ("Tom called {}, can he see his own die", False, True),
        ("in {} can the obliger see my dice", True, False),
    ],
)
def test_who_sees_whose_dice(question, abierto, cerrado):
    assert answer(question.format("abierto")).verdict is abierto
    assert answer(question.format("cerrado")).verdict is cerrado


def test_the_opening_roll_is_judged_by_the_higher_die():
    for mine, theirs in product(FACES, FACES):
        reply = answer(f"en el sorteo yo saque un {mine} y el otro un {theirs}, parto yo?")
        assert reply[:2] == (Rule.START_ROLL, None if mine == theirs else mine > theirs)


def test_a_call_is_judged_by_the_count():
    for quinas, aces in product(range(1, 6), range(1, 4)):
        shown = f"habia {words('es', quinas, 5)} y {words('es', aces, 1)}"
        count = quinas + aces
        assert answer(f"dijo 5 quinas, {shown} y dude, pierdo?").verdict == (count >= 5)
        assert answer(f"dije 5 quinas, me dudaron y {shown}, pierdo?").verdict == (count < 5)
        assert answer(f"calce 5 quinas y {shown}, gano un dado?").verdict == (count == 5)


@pytest.mark.parametrize(
    ("question", "oficial", "tradicional"),
    [
        ("puedo partir con ases?", True, False),
        ("puedo partir con ases si tengo un dado?", True, True),
        ("can I open with 2 aces", True, False),
        ("los ases son comodin en el obligado?", True, False),
        ("en obligado dijo 2 quinas, habia 1 quina y 1 as, dude, pierdo?", True, False),
        ("se puede obligar mas de una vez?", True, False),
        ("can I pass with only 3 dice", True, False),
        ("es paso 4 4 4?", True, False),
        ("puedo tener 6 dados", True, False),
        ("hay tope de dados?", False, True),
        ("puedo calzar siempre?", True, None),
        ("si calzo bien gano un dado aunque tenga 5?", True, False),
    ],
)
def test_verdicts_follow_the_house_rules(question, oficial, tradicional):
    assert answer(question).verdict is oficial
    assert answer(question, rules=TRADICIONAL).verdict is tradicional


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("si van 9 cuadras puedo decir 4 ases?", "No. De 9 cuadras a ases"),
        ("can I go from 8 fives to 4 aces", "Yes. From 8 fives to aces"),
        ("after 2 aces whats the lowest bid in sixes", "5 sixes."),
        ("van once quinas, cuantos ases son", "6 ases."),
        ("con cuantos dados se parte", "5 dados"),
        ("tengo 2 quinas y un as cuantas quinas tengo", "3 quinas"),
        (
            "dijo 5 trenes, había 3 trenes y 2 ases y dudé, ¿quién pierde?",
            "Pierde un dado quien dudó",
        ),
        ("a que hora juega la U", "No sé"),
    ],
)
def test_an_answer_opens_with_what_was_asked(question, opening):
    assert plain(answer(question).text).startswith(opening)


def test_an_unusual_cap_gives_no_verdict_on_a_sixth_die():
    reply = answer("puedo tener 6 dados?", rules=HouseRules(max_dice=7))
    assert reply[:2] == (Rule.CALZO, None)
    assert "7" in reply.text


def test_the_answer_is_in_the_language_asked_for():
    assert plain(answer("los ases son comodin?", "en").text).startswith("Yes.")
    assert plain(answer("are aces wild?", "es").text).startswith("Sí.")
    assert answer("zzz").lang == "es"
    with pytest.raises(ValueError, match="'fr'"):
        answer("dudo", "fr")


def test_a_false_hand_may_be_passed_so_the_bare_question_has_no_verdict():
    reply = answer("puedo pasar con 2 2 3 3 5?")
    assert reply.verdict is None
    assert "falso" in reply.text


def test_close_rules_are_offered():
    reply = answer("diferencia entre abierto y cerrado")
    assert {reply.rule, *reply.nearest} >= {Rule.OBLIGAR_ABIERTO, Rule.OBLIGAR_CERRADO}


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("", "elige un tema"),
        (" \n\t", "elige un tema"),
        ("dudo " * 201, "1000 caracteres"),
        ("van 99999999999999 trenes, puedo decir 3 ases?", "demasiado grande"),
        ("es paso 2 2 3 3 7?", "no existe"),
        ("es paso 0 1 2 3 4?", "no existe"),
        ("van 3x9, puedo decir 4x2?", "no existe"),
        ("van -3 trenes, puedo decir 2 ases?", "enteros"),
        ("van 2.5 trenes, puedo decir 2 ases?", "enteros"),
        ("van 0 trenes, puedo decir 1 as?", "Nadie pudo"),
        ("quedan 4 dados y van 6 trenes, puedo decir 3 ases?", "Nadie pudo"),
        ("quedan 0 dados, puedo decir 2 ases?", "no existe"),
    ],
)
def test_bad_input_names_its_cause(question, cause):
    reply = answer(question, "es")
    assert reply.verdict is None
    assert cause in reply.text


def test_the_longest_question_is_answered():
    assert answer("los ases son comodin?".ljust(MAX_QUESTION)).verdict is True


def test_any_mix_of_words_gets_an_answer_that_holds_none_of_them():
    rng = random.Random(0)
    pool = [word for case in load(EVERYDAY) for word in case["q"].split()]
    pool += ["<i>x9z", "{{x9z}}", "\ud800", "\0", "7️⃣", "٣", "0", "1000", "x", "->"] * 60
    table = Table((5, 0, 2), TRADICIONAL, turn=2, plays=(Play(0, Bid(3, 4)),))
    for turn in range(1500):
        question = " ".join(rng.choices(pool, k=rng.randint(1, 12)))
        reply = answer(question, table=table if turn % 2 else None, seat=rng.choice([None, 1, 2]))
        assert "x9z" not in reply.text
        assert 0 < length(plain(reply.text)) <= 4096
