"""Questions about the game in play."""

import random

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
)
from tutor.ask import answer
from tutor.text import LANGUAGES, plain, say

NAMES = ["Ana", "<Beto>", "Caro"]
TABLE = Table((5, 3, 1), turn=1, plays=(Play(0, Bid(5, 4)),))
OBLIGED = Table((1, 3, 4), TRADICIONAL, turn=1, obligar=Form.CERRADO, plays=(Play(0, Bid(2, 4)),))


def ask(question, table=TABLE, seat=1, lang=None):
    return answer(question, lang, table=table, seat=seat, names=NAMES)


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
        ("cuantos dados tengo", "3 dados"),
        ("cuantos dados tiene caro", "1 dado,"),
        ("que dados tiene Ana", "Los dados de Ana se muestran a la mesa solo al destapar"),
        ("cuanto van", "5 cuadras, de Ana."),
        ("cuantos ases tengo que decir", "3 ases."),
        ("puedo decir 10 sextas?", "No. En la mesa hay 9 dados"),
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
