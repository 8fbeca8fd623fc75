"""Free questions: the labelled sets, cases against the engine, house rules and bad input."""

import random
import re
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
from tests.benchmarks.ask import DATA, fresh, load, score
from tutor.ask import MAX_QUESTION, answer
from tutor.text import length, plain, say

# Model-labelled, and learned from. The tricky ones are worded to draw a wrong verdict.
EVERYDAY, TRICKY = DATA / "questions_dev.jsonl", DATA / "questions_dev_tricky.jsonl"
HARD = DATA / "questions_dev_hard.jsonl"


def words(lang, quantity, face):
    return say(lang, "words.count", n=quantity, f=face)


def test_labelled_questions_get_their_rule_and_no_wrong_verdict():
    result = score(load(EVERYDAY))
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.right_rule >= 0.98 * result.questions
    assert result.decided >= 0.91 * result.decidable


@pytest.mark.parametrize(
    ("path", "decided"), [(TRICKY, 0.65), (HARD, 0.92)], ids=["tricky", "hard"]
)
def test_hard_questions_get_no_wrong_verdict(path, decided):
    result = score(load(path))
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.right_rule >= 0.92 * result.questions
    assert result.decided >= decided * result.decidable


def test_questions_that_were_not_learned_from():
    result = score(load(DATA / "questions_tuning.jsonl"))
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.right_rule >= 0.97 * result.questions
    assert result.decided >= 0.85 * result.decidable


def test_questions_written_to_strain_it_seldom_get_a_wrong_verdict():
    result = score(load(DATA / "questions_stress.jsonl"))
    assert result.wrong_verdicts <= 0.002 * result.questions
    assert result.right_rule >= 0.95 * result.questions
    assert result.decided >= 0.75 * result.decidable


def test_stories_of_a_call_are_ruled_and_name_the_right_player():
    cases = load(DATA / "questions_stories.jsonl")
    result = score(cases)
    assert [miss for miss in result.misses if "WRONG" in miss] == []
    assert result.decided >= 0.83 * result.decidable
    named = 0
    for case in cases:
        text = plain(answer(case["q"], case["lang"]).text)
        found = re.search(r"(?:quien \w+|doubter|bidder|caller|passer) \((\w+)\)", text)
        if found and case["who"]:
            named += 1
            assert ("me" if found[1] in ("tú", "you") else found[1].lower()) in case["who"].lower()
    assert named >= 200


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


def test_near_copies_of_the_examples_are_left_out_of_a_score():
    copy, new = (
        {"q": "¿Se puede pasar dos veces??"},
        {"q": "mi gato derribó el cacho de un zarpazo"},
    )
    assert fresh([copy, new]) == [new]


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
        reply = answer(wording.format(rng.choice([" ", "-", ", "][: len(cup)]).join(map(str, cup))))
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
    for form, sees in (("abierto", abierto), ("cerrado", cerrado)):
        reply = answer(question.format(form))
        assert reply.verdict in (sees, None)
        stated = plain(reply.text).splitlines()[0]
        assert re.search("obligado|obligar", stated)
        assert bool(re.search(" not? (se ve|ve|see)", stated)) is not sees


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
        ("se puede calzar cuando quedan pocos dados?", True, False),
        ("calzando puedo llegar a tener mas de 5 dados?", True, False),
    ],
)
def test_verdicts_follow_the_house_rules(question, oficial, tradicional):
    assert answer(question).verdict is oficial
    assert answer(question, rules=TRADICIONAL).verdict is tradicional


@pytest.mark.parametrize(("rules", "gains"), [(OFICIAL, True), (TRADICIONAL, False)])
def test_a_right_calzo_with_five_dice_goes_by_the_cap(rules, gains):
    reply = answer("si calzo bien gano un dado aunque tenga 5?", rules=rules)
    assert reply.verdict in (gains, None)
    assert f"{'Se' if gains else 'No se'} puede llegar a tener más de 5 dados" in plain(reply.text)


@pytest.mark.parametrize(
    ("named", "traditional"),
    [
        ("con reglas tradicionales", True),
        ("en tradicional", True),
        ("no jugamos tradicional,", False),
        ("sin reglas tradicionales", False),
    ],
)
def test_a_question_may_name_the_rules(named, traditional):
    for move in ("partir con ases", "pasar con 4 dados"):
        assert answer(f"{named} puedo {move}?").verdict is not traditional
    assert answer(f"{named} puedo partir con ases?").verdict is not None


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("van 2 ases, 4 cenas se puede?", "No. Con 2 ases en pie, no se puede decir 4 sextas."),
        ("can I go from 8 fives to 4 aces", "Yes. With 8 fives standing, you may bid 4 aces."),
        ("after 2 aces whats the lowest bid in sixes", "With 2 aces standing, the lowest bid in"),
        (
            "van once quinas, cuantos ases son",
            "Con 11 quinas en pie, la apuesta más baja en ases es 6",
        ),
        ("esta prohibido pasar dos veces?", "Así es. No puedes pasar dos veces en la misma ronda."),
        ("esta prohibido partir con ases?", "Al contrario. Puedes partir con ases."),
        ("are sixes wild in obligar?", "No. The other faces are not wild"),
        ("cuántas quinas hay? 15532 55661 55 15", "Eso da 10 quinas: 7 quinas + 3 ases."),
        (
            "qué probabilidad hay de 4 quinas con 10 dados",
            "Al menos 4 quinas entre 10 dados: 44,1 %",
        ),
        ("cómo veo mis dados", "Toca Mis dados"),
        ("se puede jugar en parejas?", "Eso no está en estas reglas"),
        ("van 2 ases, 4 zorros se puede?", "¿De qué pinta?"),
        ("puedo decir 4 quinas?", "¿Cuál era la apuesta?"),
        ("tengo tres quinas, es paso?", "¿Cuáles son todos los dados"),
        ("a que hora juega la U", "No sé"),
    ],
)
def test_an_answer_opens_with_what_was_asked(question, opening):
    assert plain(answer(question).text).startswith(opening)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("Ana dijo 4 quinas y Luis dudó. había 3. quién pierde?", "quien apostó (Ana)"),
        ("Ana dijo 4 quinas y Luis dudó. había 5. quién pierde?", "quien dudó (Luis)"),
        (
            "Pancho 1 5 5 3 2, Cata 5 5 6 6 1, Nacho 5 5, Coni 1 5. "
            "dijo 9 quinas y dudé, quién pierde?",
            "7 quinas + 3 ases = 10: pierde un dado quien dudó (tú)",
        ),
        ("tengo par de trenes y par de quinas, es paso?", "es un paso falso"),
        ("qué es la siciliana?", "Aquí está apagada"),
        ("como se arma un torneo?", "/torneo"),
        ("can you referee our game with real cups?", "/referee"),
        ("como saco a alguien de la mesa", "No se puede echar"),
        ("how do i undo my bid", "taken back"),
        ("existe el palifico?", "Aquí se llama obligar"),
    ],
)
def test_an_answer_holds_what_was_asked_for(question, part):
    text = plain(answer(question).text)
    assert part in text
    assert text.count("\n") < 3


@pytest.mark.parametrize(
    ("question", "loser"),
    [
        ("a Luis le dudo Ana 4 quinas y habia 3, quien pierde?", "quien apostó (Luis)."),
        ("so Luis was doubted by Ana on 4 fives and there were 5, who loses?", "doubter (Ana)"),
        ("el byron dijo 7 kinas, la sole dudo, 4 kinas y 4 ases. kien pierde", "dudó (Sole)."),
        ("Beto: 4 quinas. Kathy: dudo. habia 5, quien pierde?", "quien dudó (Kathy)."),
        ("a mi me dudo la Kathy las 4 quinas y habia 3, quien pierde?", "quien apostó (tú)."),
        ("a mi tia le dudo mi primo 4 quinas y habia 3, quien pierde?", "quien apostó."),
        ("Priya doubted Tom on 4 fives and there were 3, who loses?", "bidder (Tom)"),
        ("Juan canto 4 quinas, Pedro subio a 5 quinas y dude, habia 4. quien pierde?", "(Pedro)"),
        ("Tom bid 3 fours, Sue raised to 4 fours, I doubted, there were 3. who loses?", "(Sue)"),
        ("3 fives was doubted and there were 2. who pays?", "the bidder loses"),
        ("Kim bid 6 threes and I called it exact. there were 7. who loses?", "caller (you)"),
        ("Tom: 4 fives. me: dudo. there were 5, who loses?", "doubter (you)"),
        ("I doubted the pass by Tom and he had 2 2 4 5 6, who loses?", "(Tom)"),
        ("Xena doubted Greg's 7 fives and there were 6, who loses?", "bidder (Greg)"),
    ],
)
def test_the_loser_is_named_rightly_or_not_at_all(question, loser):
    assert loser in plain(answer(question).text)


@pytest.mark.parametrize("who", ["yo", "Juan"])
def test_a_bid_that_was_raised_costs_nothing(who):
    first = "dije" if who == "yo" else "Juan dijo"
    story = f"{first} 4 quinas, Pedro subio a 5 quinas y la Ana dudo, habia 4."
    reply = answer(f"{story} {'pierdo' if who == 'yo' else 'pierde'} {who}?")
    assert reply.verdict is False
    assert "(Pedro)" in reply.text


@pytest.mark.parametrize(
    ("story", "rule"),
    [
        ("pense en calzar pero al final dude 4 quinas y habia 4. pierdo?", Rule.DUDO),
        ("dude 4 quinas y habia 4, debi calzar. pierdo un dado?", Rule.DUDO),
        ("Tom bid 4 fives, I doubted and he was spot on, there were 4. do I lose?", Rule.DUDO),
        ("iba a dudar pero calce 4 quinas y habia 4. pierdo?", Rule.CALZO),
        ("dijo 4 quinas, dije exacto y habia 4, pierdo?", Rule.CALZO),
        ("el que calzo 4 quinas pierde si habia 4?", Rule.CALZO),
    ],
)
def test_a_story_is_ruled_by_the_call_that_was_made(story, rule):
    assert answer(story)[:2] == (rule, rule is Rule.DUDO)


@pytest.mark.parametrize(
    ("scene", "obliged"),
    [
        ("el Juan obligo", True),
        ("ronda obligada a quinas", True),
        ("ronda a ciegas", True),
        ("el Juan me obligo a subir", False),
        ("con la puerta abierta", False),
        ("nadie obligo", False),
        ("se acabo el obligado", False),
    ],
)
def test_only_a_round_that_is_obliged_keeps_its_face(scene, obliged):
    reply = answer(f"{scene}, van 3 quinas, puedo decir 4 sextas?")
    assert reply.verdict in (not obliged, None)
    assert ("no se puede decir 4 sextas" if obliged else ", se puede decir 4 sextas") in reply.text


@pytest.mark.parametrize(
    "found",
    [
        "yo tenia 2 y Juan 2",
        "habia 3 sextas sin contar los ases",
        "habia 3 mas los ases",
        "habia 3 sextas mas los ases",
        "habia 3 sin contar los 2 ases",
        "no habia 4",
        "no llegaron a 4 sextas",
        "habia 3 sextas contando los 2 ases",
        "habia 3 sextas, 2 ases incluidos",
        "habia 3 sextas y otro as",
        "conte 2 sextas y 1 as pero despues aparecio otro as debajo del cacho",
    ],
)
def test_a_count_that_is_not_the_whole_count_is_asked_for(found):
    reply = answer(f"dije 4 sextas, me dudaron y {found}, pierdo?")
    assert reply.verdict is None
    assert "quien apostó (tú)" not in reply.text


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("me cantaron 5 sextas despues de 4 trenes, puedo decir 5 quinas?", False),
        ("van 6 quinas, yo habia dicho 4 quinas, puedo decir 5 sextas?", False),
        ("van 9 sextas, no, perdon, 4 sextas. puedo decir 2 ases?", True),
        ("van 4 quinas, puedo decir una quina mas?", True),
        ("dije 4 sextas, me dudaron y sobraron 2, pierdo?", False),
        ("dije 4 sextas, me dudaron y habia 2 de mas, pierdo?", False),
        ("the bid is 3 sixes, can I raise by two sixes?", True),
        ("tengo 3 dados y los demas 6 dados, puedo decir 7 quinas?", True),
        ("the bid was six fours, there were four fours and a couple of aces. does it hold?", True),
        ("pase de mentira y no me dudaron, pierdo un dado?", False),
        ("pase con 2 2 3 4 6 y nadie dudo, pierdo?", False),
        ("I called exact on 4 fives and there were more than 4, do I win?", False),
        ("obligado a quinas, van 3 quinas, puedo decir 4 sextas?", False),
        ("ya no estoy obligado a quinas, van 3 quinas, puedo decir 4 sextas?", True),
        ("en ronda normal van 3 quinas, puedo decir 4 sextas, no como en obligado?", True),
        ("tengo 5 dados y los otros 3 tienen 5 dados, puedo decir 15 quinas?", True),
        ("Kalzar 4 quinas y habia 4, pierdo?", False),
        ("Juan paso, Pedro subio, puedo dudar la apuesta?", True),
        ("ya pase y el anterior tambien paso, puedo pasar?", False),
        ("no jugamos tradicional, puedo partir con ases?", True),
        ("jugamos con obligar una sola vez, puedo obligar de nuevo?", False),
    ],
)
def test_a_word_that_changes_the_case_is_not_dropped(question, truth):
    assert answer(question).verdict in (truth, None)


@pytest.mark.parametrize("noun", ["chanchos", "cervezas", "gatos", "amigos"])
def test_an_everyday_word_does_not_take_the_standing_face(noun):
    assert answer(f"van 6 cuadras, puedo decir 7 {noun}?").verdict is None
    assert answer("van 6 cuadras, puedo decir 7?").verdict is True


def test_the_other_players_dice_are_added_to_the_askers():
    text = answer("tengo 1 5 5 2 3 y el otro tiene 5 dados, probabilidad de 4 quinas?").text
    assert "entre 10 dados" in text
    assert "86,8 %" in text


def test_the_roll_for_who_starts_is_judged_for_the_asker_alone():
    for mine, hers in product(FACES, FACES):
        rolled = f"en el sorteo saque un {mine} y la Ana un {hers}"
        reply = answer(f"{rolled}, parto yo?")
        assert reply[:2] == (Rule.START_ROLL, None if mine == hers else mine > hers)
        assert f"el {max(mine, hers)}." in reply.text
        assert answer(f"{rolled}, parte ella?").verdict is None


@pytest.mark.parametrize(
    "wording",
    [
        "me van a retar si tiro {} sobre 7 quinas?",
        "me van a funar si digo {} sobre 7 quinas?",
        "van 7 quinas, me pueden reclamar si canto {}?",
        "van 7 quinas y dije {}, la regue?",
        "is it a problem if I say {} after 7 fives?",
        "can I be disqualified for bidding {} over 7 fives?",
        "will they frown on {} after 7 fives?",
    ],
)
def test_a_turned_question_is_never_answered_as_the_plain_one(wording):
    assert answer(wording.format("3x1")).verdict is not False
    assert answer(wording.format("4x1")).verdict is not True


@pytest.mark.parametrize("dice", [2, 3, 4, 5])
def test_answers_follow_the_starting_dice(dice):
    rules = HouseRules(start_dice=dice)
    assert answer("se parte con 3 dados?", rules=rules).verdict is (dice == 3)
    assert f"{dice} dados" in answer("con cuantos dados se parte", rules=rules).text


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("van 9 sextas, dije 4 ases y me la anularon. tenian razon?", True),
        ("van 9 sextas, dije 5 ases y me la anularon. tenian razon?", False),
        ("el dudo se suspende en el obligado?", False),
        ("solo se puede calzar con cinco dados?", False),
        ("are the others' dice hidden in abierto?", False),
        ("el calzo se esfuma en el obligado?", False),
    ],
)
def test_an_objection_or_a_restriction_is_not_taken_for_the_plain_question(question, truth):
    assert answer(question).verdict in (truth, None)


def test_the_answer_is_in_the_language_asked_for():
    assert "Yes." in answer("los ases son comodin?", "en").text
    assert "Sí." in answer("are aces wild?", "es").text
    assert answer("zzz").lang == "es"
    with pytest.raises(ValueError, match="'fr'"):
        answer("dudo", "fr")


def test_a_false_hand_may_be_passed_so_the_bare_question_has_no_verdict():
    reply = answer("puedo pasar con 2 2 3 3 5?")
    assert reply.verdict is None
    assert "falso" in reply.text


def test_three_rules_are_offered_when_unsure_and_others_on_request():
    unsure = answer("doble o mitad")
    assert len(unsure.nearest) == 3
    assert set(unsure.nearest) >= {Rule.ACES_DOUBLE, Rule.ACES_HALVE}
    sure = answer("los ases son comodin?")
    assert sure.nearest == ()
    assert len(set(sure.alternatives) - {sure.rule}) == 3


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
        ("quedan 0 dados, puedo decir 2 ases?", "Nadie pudo"),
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
