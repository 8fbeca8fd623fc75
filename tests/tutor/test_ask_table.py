"""Questions about the game in play."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from engine import (
    FACES,
    PRESETS,
    TRADICIONAL,
    Bid,
    Calzo,
    Dudo,
    Form,
    Obligar,
    Paso,
    Phase,
    Play,
    Rule,
    Table,
    apply,
    chance,
    check,
    legal_calls,
    lowest_bids,
    new_game,
    new_round,
)
from tutor.ask import Reading, answer
from tutor.text import LANGUAGES, plain, say

NAMES = ["Ana", "<Beto>", "Caro"]
TABLE = Table((5, 3, 1), turn=1, plays=(Play(0, Bid(5, 4)),))
OBLIGED = Table((1, 3, 4), TRADICIONAL, turn=1, obligar=Form.CERRADO, plays=(Play(0, Bid(2, 4)),))


def ask(question, table=TABLE, seat=1, lang=None, **context):
    return answer(question, lang, table=table, seat=seat, names=NAMES, **context)


def tables(seed, rules):
    """Every table of one random game."""
    rng = random.Random(seed)
    state = new_game(len(NAMES), rules)
    while (table := state.table).phase is not Phase.OVER:
        yield table
        if table.phase is Phase.OBLIGAR:
            action = Obligar(table.turn, rng.choice([None, *Form]))
        else:
            action = chance(table, rng.randrange) or Play(
                table.turn, rng.choice(lowest_bids(table) + legal_calls(table))
            )
        state = apply(state, action)[0]
    yield table


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_may_be_said_is_what_the_engine_accepts(preset, lang):
    rng = random.Random(lang)
    for table in tables(lang, PRESETS[preset]):
        seat = rng.choice([table.turn, table.turn, rng.randrange(len(NAMES))])
        bid = Bid(rng.randint(1, 9), rng.choice(FACES))
        moves = {"pasar": Paso(), "dudar": Dudo(), "calzar": Calzo(), f"decir {bid}": bid}
        for words, move in moves.items():
            reply = ask(f"¿puedo {words}?", table, seat, lang)
            assert reply.verdict == (check(table, seat, move) is None), (words, table)
        options = ask("¿qué puedo decir?", table, seat, lang).text
        assert all(say(lang, "words.bid", b=low) in options for low in lowest_bids(table))
        for question in ("a quien le toca", "cuanto van", "para que lado va", "puedo obligar?"):
            assert ask(question, table, seat, lang).rule is not None


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("¿a quién le toca?", "Le toca a <Beto>."),
        ("me toca?", "Sí."),
        ("¿cuántos dados quedan?", "9 dados en la mesa: Ana 5, <Beto> 3, Caro 1."),
        ("cuantos dados tiene caro", "9 dados en la mesa"),
        ("que dados tiene Ana", "9 dados en la mesa"),
        ("cuanto van", "5 cuadras, de Ana."),
        ("cuantos ases tengo que decir", "Con 5 cuadras en pie, la apuesta más baja en ases es 3"),
        ("puedo decir 10 sextas?", "No. Con 5 cuadras en pie y 9 dados en la mesa"),
        ("whats the current bid", "5 fours, by Ana."),
        ("si van 2 trenes puedo decir 1 as?", "Sí."),
    ],
)
def test_public_facts(question, opening):
    assert plain(ask(question).text).startswith(opening)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("puedo cambiar la pinta?", Rule.OBLIGAR_FACE),
        ("puedo bajar a ases?", Rule.OBLIGAR_FACE),
        ("puedo pasar?", Rule.OBLIGAR_CALLS),
        ("los ases son comodin?", Rule.OBLIGAR_CALLS),
    ],
)
def test_an_obligar_round_changes_the_answer(question, rule):
    assert ask(question).verdict is True
    assert ask(question, OBLIGED)[:2] == (rule, False)


def test_the_tables_rules_win():
    assert answer("puedo tener 6 dados?", rules=TRADICIONAL, table=TABLE).verdict is True
    assert ask("puedo pasar?", replace(TABLE, rules=TRADICIONAL)).rule is Rule.PASO_HAND


def test_names_are_escaped_and_a_spectator_is_told_of_the_player_on_turn():
    text = ask("que puedo decir", seat=None).text
    assert text.startswith("Le toca a &lt;Beto&gt;, que puede decir")


DOUBTED = "dije 5 quinas, me dudaron y habia 4 quinas, pierdo yo?"
QUINAS = Table((1, 3, 4), turn=1, obligar=Form.ABIERTO, plays=(Play(0, Bid(2, 5)),))
REFUSED = check(QUINAS, 1, Bid(3, 6))


@pytest.mark.parametrize(
    "question", ["si van 2 quinas puedo decir 3 sextas?", "puedo decir 3 sextas?"]
)
def test_a_case_is_judged_in_the_askers_round_and_says_so(question):
    reply = ask(question, QUINAS)
    assert reply[:2] == (Rule.OBLIGAR_FACE, False)
    assert "Según tu mesa" in reply.text
    assert "Según" not in answer("si van 2 quinas puedo decir 3 sextas?").text


@pytest.mark.parametrize("question", ["por qué?", "porque no puedo decir 3 sextas?", "why?"])
def test_why_is_about_the_askers_own_refusal(question):
    reply = ask(question, QUINAS, lang="es", refusal=REFUSED)
    assert reply.rule is Rule.OBLIGAR_FACE
    assert "tu última jugada rechazada" in reply.text


def test_a_refusal_is_left_alone_when_the_question_is_about_something_else():
    assert "rechazada" not in ask("porque no puedo decir 1 quina?", QUINAS, refusal=REFUSED).text
    assert ask("que es calzar", QUINAS, refusal=REFUSED).rule is Rule.CALZO
    assert "Responde al mensaje" in ask("por qué?").text


@pytest.mark.parametrize("question", ["y por qué?", "por qué perdí?", "no entendí"])
def test_a_reply_to_a_ruling_asks_about_it_and_not_about_a_refusal(question):
    state, _ = apply(new_round(((1, 3), (3, 4), (2, 2))), Play(0, Bid(3, 3)))
    ruling = apply(state, Play(1, Dudo()))[1][0]
    reply = ask(question, ruling=ruling, refusal=REFUSED)
    assert reply.rule is Rule.DUDO
    assert "la jugada a la que respondes" in reply.text
    assert "2 trenes + 1 as = 3" in reply.text


@pytest.mark.parametrize(
    ("first", "then", "verdict", "part"),
    [
        ("si van 5 quinas cuántos ases tengo que decir", "y si fueran 7?", None, "es 4 ases"),
        ("si van 5 quinas cuántos ases tengo que decir", "y en trenes?", None, "es 6 trenes"),
        ("van 9 cuadras, puedo decir 4 ases?", "y 5 ases?", True, "se puede decir 5 ases"),
        ("van 2 trenes, puedo decir 3 quinas?", "y en obligado?", False, "ronda obligada"),
        ("can I go from 3 aces to 7 twos", "what if it was 4 aces?", False, "4 aces standing"),
        ("es paso 2 2 3 3 5?", "y con 2 2 3 3 3?", True, "full"),
        ("van 4 quinas puedo decir 4 trenes?", "y 5?", True, "se puede decir 5 trenes"),
        ("van 4 quinas puedo decir 2 ases?", "y 1?", False, "no se puede decir 1 as"),
        ("en obligado van 3 quinas, vale 4 sextas?", "y si no es obligado?", True, "Con 3 quinas"),
        (DOUBTED, "y si ademas habia un as?", False, "4 quinas + 1 as = 5"),
        (
            "esta prohibido decir 3 ases sobre 7 quinas?",
            "y 4 ases?",
            None,
            ", se puede decir 4 ases",
        ),
    ],
)
def test_a_question_follows_on_from_the_last_reading(first, then, verdict, part):
    stored = msgspec.json.encode(answer(first).reading)
    reply = answer(then, previous=msgspec.json.decode(stored, type=Reading))
    assert reply.verdict is verdict
    assert part in plain(reply.text)
    assert "pregunta anterior" in reply.text or "last question" in reply.text
    assert answer(then).verdict is None


def test_a_reading_holds_none_of_the_askers_words():
    reading = answer("Ana dijo 4 quinas y Luis dudó. había 3. pierde Luis?").reading
    assert reading.standing == Bid(4, 5)
    assert b"luis" not in msgspec.json.encode(reading).lower()


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("los ases son comodin?", "y los tontos?"),
        ("los ases son comodin?", "y en el paso?"),
        ("are aces wild?", "and sixes?"),
        ("se puede pasar en obligado?", "y calzar?"),
        ("se puede calzar en obligado?", "y pasar?"),
        (DOUBTED, "y el otro?"),
        (DOUBTED, "y con 2 ases?"),
    ],
)
def test_a_follow_up_that_was_not_understood_does_not_repeat_the_verdict(first, then):
    reply = answer(first)
    assert reply.verdict is not None
    assert answer(then, previous=reply.reading).verdict is not reply.verdict


def test_a_follow_up_with_another_bid_is_judged_as_the_engine_does():
    rng, decided = random.Random(0), 0
    for _ in range(200):
        old, first, new = (Bid(rng.randint(1, 9), rng.choice(FACES)) for _ in range(3))
        said = [say("es", "words.bid", b=bid) for bid in (old, first, new)]
        reading = answer("van {}, puedo decir {}?".format(*said)).reading
        then = rng.choice(["y {}?", "y si digo {}?", "ya, y {}"]).format(said[2])
        verdict = answer(then, previous=reading).verdict
        assert verdict in (None, check(Table((20, 20), plays=(Play(1, old),)), 0, new) is None)
        decided += verdict is not None
    assert decided > 150


@pytest.mark.parametrize(
    "question",
    [
        "en una ronda normal puedo pasar?",
        "en ronda normal, si van 2 quinas puedo decir 3 sextas?",
        "la proxima ronda puedo cambiar de pinta?",
    ],
)
def test_a_question_about_another_round_leaves_the_table_out(question):
    reply = ask(question, QUINAS)
    assert reply.verdict is not False
    assert "tu mesa" not in reply.text


@pytest.mark.parametrize(
    ("question", "verdict", "part"),
    [
        ("puede Ana calzar?", None, "Le toca a <Beto>"),
        ("can Caro doubt now?", None, "<Beto>'s turn"),
        ("puedo obligar ahora?", False, "tienes 3"),
        (
            "si dudo y hay 4 cuadras quien pierde?",
            None,
            "Al dudar 5 cuadras, hay 4 cuadras: pierde un dado quien apostó (Ana)",
        ),
        ("tengo 2 cuadras, que probabilidad hay?", None, "Al menos 5 cuadras entre 9 dados"),
    ],
)
def test_the_table_fills_in_what_is_left_out(question, verdict, part):
    reply = ask(question)
    assert reply.verdict is verdict
    assert part in plain(reply.text)


def test_seeing_the_others_dice_in_abierto_is_no_trampa():
    assert ask("veo los dados de los demas?", QUINAS).rule is Rule.OBLIGAR_ABIERTO
