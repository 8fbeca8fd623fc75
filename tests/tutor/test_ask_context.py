"""Questions that lean on what came before: a paso, a reveal, a refusal or another question."""

import pytest

from engine import (
    TRADICIONAL,
    Bid,
    Dudo,
    Form,
    HouseRules,
    Paso,
    Phase,
    Play,
    Rule,
    Table,
    check,
    new_round,
)
from tutor.ask import answer
from tutor.text import plain
from tutor.trial import settle

NAMES = ["Ana", "Beto", "Cami"]
TABLE = Table((5, 4, 3), turn=1, plays=(Play(0, Bid(5, 4)),))
PASSED = Table((5, 4, 3), turn=2, plays=(Play(0, Bid(4, 4)), Play(1, Paso())))
CLOSED = Table((1, 4, 3), turn=1, obligar=Form.CERRADO, plays=(Play(0, Bid(2, 5)),))
CUPS = ((1, 3, 5), (3, 4), (2, 2, 6))
REVEAL = settle(new_round(CUPS), Bid(3, 3), Dudo())
PASO_REVEAL = settle(new_round(CUPS[1:] + CUPS[:1]), Bid(1, 3), Paso(), Dudo())


def ask(question, table=TABLE, seat=None, **past):
    seat = table.turn if seat is None else seat
    reply = answer(question, table=table, seat=seat, names=NAMES, **past)
    return reply._replace(text=plain(reply.text))


@pytest.mark.parametrize("question", ["puedo dudar la apuesta?", "can I doubt the bid?"])
def test_the_bid_cannot_be_doubted_past_a_paso(question):
    assert ask(question).verdict is True
    assert ask(question, PASSED)[:2] == (Rule.PASO_DUDO, False)
    assert ask("puedo dudar?", PASSED).verdict is True


def test_a_dudo_after_a_paso_is_not_settled_by_a_count():
    question = "si dudo y hay 3 cuadras quién pierde?"
    assert "quien apostó (Ana)" in ask(question).text
    assert ask(question, PASSED).rule is Rule.PASO_DUDO
    assert "quien apostó" not in ask(question, PASSED).text


def test_whoever_passed_is_named_from_the_table():
    assert "quien pasó (Beto)" in ask("si dudo y tiene 2 2 3 3 quién pierde?", PASSED).text
    assert "Beto" not in ask("si paso con 2 2 3 3 5 y se duda quién pierde?", PASSED).text


def test_another_players_bid_is_not_refused_for_the_askers_turn():
    assert "No es tu turno" in ask("puedo decir 6 cuadras?", seat=2).text
    assert ask("Beto puede decir 6 cuadras?", seat=2).verdict is True


@pytest.mark.parametrize(("held", "gains"), [(4, True), (5, False)])
def test_a_calzo_pays_by_the_askers_own_dice(held, gains):
    table = Table((5, held, 5), TRADICIONAL, turn=1, plays=TABLE.plays)
    assert ask("si calzo bien gano un dado?", table).verdict is gains


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("van 5 cuadras, calzo y hay justo 5, gano un dado?", False),
        ("el que calza bien gana un dado?", True),
    ],
)
def test_the_cap_bears_on_the_askers_own_calzo_alone(question, verdict):
    assert (
        ask(question, Table((5, 5, 5), TRADICIONAL, turn=1, plays=TABLE.plays)).verdict is verdict
    )


def test_a_paso_that_is_not_allowed_is_not_called_false():
    text = answer("con tres dados, todos iguales es paso verdadero?", rules=TRADICIONAL).text
    assert "no es verdadero" not in text
    assert "solo se pasa con 5 dados" in text


def test_a_dudo_of_the_opening_bid_costs_two_where_there_is_siciliana():
    table = Table((5, 4, 3), HouseRules(siciliana=True), turn=1, plays=TABLE.plays)
    question = "qué pasa si dudo y me equivoco?"
    assert "pierde un dado" in ask(question).text
    assert "pierde dos dados" in ask(question, table).text


def test_a_question_that_names_other_rules_leaves_the_table_out():
    table = Table((2, 3, 2), TRADICIONAL, turn=1, plays=(Play(0, Bid(2, 4)),))
    assert ask("puedo calzar?", table).verdict is False
    assert ask("en las reglas oficiales puedo calzar?", table).verdict is True


@pytest.mark.parametrize(
    ("question", "table", "part"),
    [
        ("cómo veo mis dados", CLOSED, "solo Ana ve su dado"),
        ("qué puedo hacer?", Table((1, 4, 3), phase=Phase.OBLIGAR), "debe elegir si obliga"),
        ("con qué reglas estamos jugando?", TABLE, "reglas oficiales"),
        ("con qué reglas estamos jugando?", Table((5, 5), HouseRules(siciliana=True)), "siciliana"),
        ("quién va ganando?", TABLE, "Ana 5, Beto 4, Cami 3"),
        ("si dudo y hay 4 quién pierde?", TABLE, "quien apostó (Ana)"),
        ("what can I bid?", TABLE, "3 aces, 6 twos"),
    ],
)
def test_the_table_is_what_is_asked_about(question, table, part):
    assert part.lower() in ask(question, table).text.lower()


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("quién perdió?", "2 trenes + 1 as = 3"),
        ("cuántas había?", "2 trenes + 1 as = 3"),
        ("podía calzar?", "gana un dado quien calzó (Beto)"),
        ("y si hubiera calzado?", "gana un dado quien calzó (Beto)"),
        ("y si hubiera dicho 4?", "2 trenes + 1 as = 3: pierde un dado quien apostó (Ana)"),
        ("qué probabilidad había?", "Al menos 3 trenes entre 8 dados"),
    ],
)
def test_a_reply_to_a_reveal_is_about_its_round_and_not_the_new_one(question, part):
    text = ask(question, ruling=REVEAL).text
    assert part in text
    assert "la jugada a la que respondes" in text
    assert "5 cuadras" not in text


def test_a_reply_to_a_reveal_may_still_ask_about_now_or_tell_another_case():
    assert "Ana 5, Beto 4" in ask("cuántos dados quedan?", ruling=REVEAL).text
    text = ask("si apuestan 6 quinas, se duda y hay 2, quién pierde?", ruling=REVEAL).text
    assert "Al dudar 6 quinas" in text
    assert "Ana" not in text


def test_a_reveals_round_holds_for_its_follow_ups_and_not_for_another_story():
    ruling = settle(new_round(((1,), (3, 4), (3, 2)), TRADICIONAL, Form.ABIERTO), Bid(1, 3), Dudo())
    table = Table((1, 1, 2), TRADICIONAL)
    first = ask("y si hubiera dicho 2?", table, ruling=ruling)
    assert "quien dudó (Beto)" in first.text
    assert "quien apostó" in ask("y si hubiera dicho 3?", table, previous=first.reading).text
    story = "si apuestan 6 quinas, se duda y hay 4 quinas y 2 ases, quién pierde?"
    assert "= 6: pierde un dado quien dudó." in ask(story, table, ruling=ruling).text


def test_a_bare_face_is_not_taken_for_one_die_of_it():
    assert "1 as = 1" not in ask("y sin los ases?", ruling=REVEAL).text


def test_a_reply_to_a_reveal_may_ask_what_another_call_is():
    assert ask("qué es calzar?", ruling=REVEAL).rule is Rule.CALZO


def test_aces_are_not_called_wild_in_reply_to_a_paso():
    assert ask("los ases no cuentan?", ruling=PASO_REVEAL).rule is Rule.PASO_DUDO


@pytest.mark.parametrize("question", ["por qué perdí?", "por qué perdió Beto", "who lost?"])
def test_a_loss_is_explained_by_the_last_reveal_and_not_by_a_refusal(question):
    reply = ask(question, latest=REVEAL, refusal=check(TABLE, 1, Bid(5, 3)))
    assert reply.rule is Rule.DUDO
    assert "la última ronda" in reply.text or "the last round" in reply.text


@pytest.mark.parametrize(
    ("table", "refused", "question", "verdict"),
    [
        (TABLE, Bid(5, 3), "y 6 trenes?", True),
        (TABLE, Bid(5, 3), "y 6?", True),
        (TABLE, Bid(5, 3), "y 5 tontos?", False),
        (CLOSED, Paso(), "y 3 quinas?", True),
        (CLOSED, Paso(), "y dudar?", True),
    ],
)
def test_a_reply_to_a_refusal_changes_that_move(table, refused, question, verdict):
    older = answer("van 2 ases puedo decir 5 trenes?").reading
    reply = ask(question, table, ruling=check(table, 1, refused), previous=older)
    assert reply.verdict is verdict
    assert "pregunta anterior" not in reply.text


@pytest.mark.parametrize(
    ("first", "then", "part"),
    [
        ("si van 5 quinas cuántos ases tengo que decir", "y 7?", "Con 7 quinas en pie"),
        ("si van 5 quinas cuántos ases tengo que decir", "y con 9 sextas?", "es 5 ases"),
        ("se puede calzar en obligado?", "y pasar?", "En el obligado no se puede pasar"),
        ("los ases son comodines?", "y en el paso?", "no sirve de comodín"),
        ("van 4 trenes puedo decir 4 quinas?", "por qué?", "De menor a mayor"),
    ],
)
def test_a_fragment_follows_the_last_question(first, then, part):
    assert part in plain(answer(then, previous=answer(first).reading).text)


def test_a_follow_up_keeps_the_tables_standing_bid():
    reply = ask("y en obligado?", previous=ask("puedo decir 5 quinas?").reading)
    assert reply[:2] == (Rule.OBLIGAR_FACE, False)
