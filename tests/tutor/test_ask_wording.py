"""Small words that change a case: they are read, or there is no verdict."""

import html
import re

import pytest

from engine import TRADICIONAL, Rule, Table
from tutor.ask import answer
from tutor.text import keycaps, plain


@pytest.mark.parametrize(
    "question",
    [
        "con reglas tradicionales y un solo dado en mi cacho puedo abrir con ases?",
        "en tradicional, con mi ultimo dado puedo partir con 2 ases?",
        "traditional rules, last die, can I open with one ace?",
    ],
)
def test_the_last_die_is_never_refused_an_opening_on_aces(question):
    assert answer(question).verdict is not False


@pytest.mark.parametrize(
    "question",
    [
        "al otro le queda su ultimo dado, puedo partir con ases?",
        "can I open with aces if it's not my last die?",
    ],
)
def test_another_last_die_does_not_let_the_asker_open_on_aces(question):
    assert answer(question, rules=TRADICIONAL).verdict is not True


@pytest.mark.parametrize(("dice", "verdict"), [(1, None), (2, False)])
def test_opening_on_aces_gets_no_flat_no_where_somebody_may(dice, verdict):
    table = Table((dice, 4), TRADICIONAL)
    assert answer("se puede partir con ases?", table=table, seat=0).verdict is verdict


def test_dice_that_nobody_gave_are_not_quoted():
    assert "tienes 5" not in answer("puedo abrir con 2 ases?", rules=TRADICIONAL).text


@pytest.mark.parametrize(
    "question",
    [
        "jugamos con tope de 5 dados. tengo 5 y calcé bien, me llevo otro?",
        "con conversion exacta, de 3 ases a 8 trenes se puede?",
        "with lower_face off, is 5 twos legal after 4 fives?",
        "en mi casa la pinta nunca baja. con esa regla, de 4 quinas a 6 trenes vale?",
    ],
)
def test_a_house_rule_told_in_words_is_not_answered_by_the_official_one(question):
    reply = answer(question)
    assert reply.verdict is not True
    assert ", se puede decir" not in reply.text
    assert "you may bid" not in reply.text


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Carlos lost his last die and says he still gets to open the next round. Does he?", False),
        ("perdí mi último dado recién. igual me toca abrir la que viene?", False),
        ("se puede configurar pa partir con 3 dados cada uno?", True),
        ("se puede configurar pa partir con 7 dados cada uno?", False),
        ("se sortea quién parte en cada ronda?", False),
        ("calzar mal cuesta dos dados?", False),
        ("tengo 6 dados, dos tríos. es paso real?", False),
        ("do I get to pick open or closed myself when I oblige?", True),
    ],
)
def test_a_question_is_told_from_its_neighbour(question, verdict):
    assert answer(question).verdict is verdict


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("iban 5 cuadras y dije justo, habia 5, pierdo un dado?", Rule.CALZO),
        ("dude 4 quinas y habia justo 4, pierdo un dado?", Rule.DUDO),
    ],
)
def test_calling_a_bid_exact_is_a_calzo(question, rule):
    assert answer(question)[:2] == (rule, rule is Rule.DUDO)


@pytest.mark.parametrize("told", ["dije justo 4 quinas", "aposte justo 4 quinas"])
def test_a_call_that_may_be_either_is_asked_for(told):
    assert answer(f"{told} y habia 5, quien pierde?").text.startswith("¿Fue un dudo o un calzo?")


def test_a_polite_sorry_corrects_nothing():
    reply = answer("perdon, en el obligado cerrado veo los dados de los demas?")
    assert reply[:2] == (Rule.OBLIGAR_CERRADO, False)


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("Calcé dos ases. Mis dados: 1, 3, 5. Los de mi señora: 1, 2. ¿Acerté?", True),
        ("ultimo dado cada uno, salio 1 y 1. estaban las 2 sextas?", True),
        ("dude 4 sextas y habia dos seis y dos unos. pierdo?", True),
        ("somos cuatro y cada uno tenia una sexta y un as. habia 8 sextas entonces?", True),
        ("I doubted six fours and there were six. She says nobody loses. Is that true?", False),
        ("we're on the tradicional preset. do ones stay wild when somebody obliges?", False),
        ("dos seis y tres cuatros es paso?", True),
        ("she said four ones, can i say eight of the six dot side?", False),
        ("i called closed, no wait open. do i see my own die", False),
    ],
)
def test_no_die_or_small_word_is_passed_over(question, truth):
    assert answer(question).verdict in (truth, None)


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("dijo 4 quinas, dudé, había 2 quinas en cada cacho, ¿pierdo?", True),
        ("both of us had a six and an ace, so four sixes is there?", True),
        ("un par de tontos aca, otro par alla y un as suelto, son 5 tontos?", True),
        ("de los 10 dados la mitad eran trenes y habia un as ademas, estan los 6 trenes?", True),
        ("iban 4 de las 6 cuadras y el ultimo destapo dos ases, se completa?", True),
        ("quinas: 4, ases: 3, apuesta: 7 quinas. pierde el que duda?", True),
        ("he bid 3 fives, dice were five five two one three, I doubted, do I lose?", True),
        ("he bid 4 fives, I doubted, there were 2 fives and no snake eyes, do I lose?", False),
        ("dijo 2 quinas, salió 5 y un as, calcé, ¿gano?", True),
        ("dijo 5 quinas, había 4 quinas y 2 quinas eran mías, dudé, ¿pierdo?", False),
    ],
)
def test_dice_are_neither_left_out_nor_counted_twice(question, truth):
    assert answer(question).verdict in (truth, None)


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("el keko abrio con 2 trenes, la pauli lo subio a 5 y yo dije 2 ases. se puede?", False),
        ("iban 3 ases, mi tia subio uno mas. yo puedo decir 7 sextas?", False),
        ("Ana dijo 5 sextas y yo respondi 6 cuadras, despues Emi 6 trenes. Emi podia?", False),
        ("dije 4 quinas, subió a 5, dudé y había 3 quinas y un as, ¿pierdo?", False),
        ("is it invalid to raise from 3 aces to 6 of anything?", True),
        ("bid is three dozen fives, can I say 6 aces?", False),
        ("con 3 jugadores recien partiendo la Uma canto 16 trenes. era legal?", False),
        ("el primero paso y el segundo abrio con 2 cuadras. todo legal?", False),
        ("van 10 sextas y me veo obligado a ases, ¿puedo decir 5 ases?", True),
    ],
)
def test_a_bid_is_judged_against_the_whole_story(question, truth):
    assert answer(question).verdict in (truth, None)


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("I have two two two one one, is it a real pass?", True),
        ("one one three four five, is it a real pass?", False),
        ("tengo 3 del 5 y 2 del 3, es paso?", True),
    ],
)
def test_a_dictated_hand_is_read_whole(question, truth):
    assert answer(question).verdict is truth


def test_dice_that_are_told_twice_are_not_in_the_hand_twice():
    reply = answer("tengo 2 cuadras y 3 tontos o sea 3 doses, es paso?")
    assert reply.reading is None or reply.reading.shown == (4, 4, 2, 2, 2)


def test_two_hands_are_not_taken_for_one():
    assert answer("are 4 4 4 2 2 and 1 2 3 4 6 both real passes?").verdict is not False


def test_a_follow_up_that_takes_the_aces_away_keeps_the_other_dice():
    first = answer("dijo 4 quinas, había 3 quinas y un as, ¿quién pierde?")
    assert "hay 3 quinas" in plain(answer("¿y sin ases?", previous=first.reading).text)


@pytest.mark.parametrize(("typed", "read"), [("qinas", "quinas"), ("cuada", "cuadras")])
def test_a_face_with_a_letter_missing_is_read(typed, read):
    text = plain(answer(f"van 3 trenes, puedo decir 3 {typed}?").text)
    assert text.startswith(f"Sí. Con 3 trenes en pie, se puede decir 3 {read}.")


@pytest.mark.parametrize(
    "question",
    [
        "con un solo dadito todavia sigo vivo en el juego?",
        "el calzo tiene q ser exacto, verdad?",
        "tengo que esperar mi turno para poder decir dudo?",
        "is lying about my dice cheating?",
        "no se puede pasar dos veces?",
        "se puede pasar dos veces?",
    ],
)
def test_the_only_yes_or_no_in_an_answer_is_its_verdict(question):
    reply = answer(question)
    words = {True: "Sí|Yes|Así es|That's right", False: "No|Al contrario|On the contrary"}
    bold = re.findall(r"<b>(.*?)\.</b>", html.unescape(reply.text))
    assert reply.reading is not None
    assert len(bold) == (reply.verdict is not None)
    assert all(re.fullmatch(words[reply.verdict], word) for word in bold)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("what's the very next bid up from five threes", "is 5 fours, 5 fives, 5 sixes, 6 twos"),
        ("lo mas bajo despues de 4 sextas sin meterse en ases", "2 ases, 5 tontos"),
        ("quiero cambiarme a comodines y van 17 quinas, cuantos digo", "en ases es 9 ases"),
        ("quedan 8 dados y van 8 sextas, q es lo minimo q puedo cantar", "8 dados en la mesa"),
        ("two fives, two threes and a wild, is it a real pass?", keycaps((5, 5, 3, 3, 1))),
        ("tengo bala, don, tren, quina y sena, es paso?", keycaps((1, 2, 3, 5, 6))),
        ("cuantas cuadras hay en 4 4 1 y 4 1 6 sin comodines", "Eso da 3 cuadras"),
        ("don Hernán dudó 4 quinas y había 5, quién pierde?", "quien dudó (Hernán)"),
        ("cómo calzo?", "toca Calzo"),
        ("como juego solo", "/cacho"),
        ("puedo jugar solo?", "/cacho"),
    ],
)
def test_an_answer_holds_the_whole_of_what_was_asked(question, part):
    assert part in plain(answer(question).text)


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        ("Rolling for first turn, Ana and Pete both got a 5 and I got a 3. What now?", "5 starts"),
        (
            "acá el as no es comodín. dijo 4 tontos, dudé y hay 2 tontos y 2 ases. quién pierde?",
            "2 ases = 4",
        ),
        (
            "de mis tres dados dos son sextas y el otro cuadra, si paso es de verdad o es blufeo?",
            "son todos distintos",
        ),
    ],
)
def test_a_case_that_was_not_read_whole_is_not_worked(question, wrong):
    assert wrong not in answer(question).text


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("la apuesta cuenta los dados de todos?", True),
        ("do ones stop being wild once somebody bids them?", False),
        ("después de un dudo se tira de nuevo?", True),
        ("se puede calzar si quedamos dos?", True),
        ("un calzo bueno da dos dados?", False),
        ("todos pasaron y me volvió mi apuesta, la puedo subir?", True),
        ("en el obligado los demás juegan con todos sus dados?", True),
    ],
)
def test_what_newcomers_from_other_tables_ask_is_decided(question, verdict):
    assert answer(question).verdict is verdict
