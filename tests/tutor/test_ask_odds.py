"""Odds in an answer, against a count of every roll."""

from itertools import product

import pytest

from engine import FACES, UNKNOWN, Bid, Hand, Paso, Play, Table, View, paso_hand, tally
from tutor import odds
from tutor.ask import answer
from tutor.text import plain


@pytest.mark.parametrize(("face", "tame"), [(1, False), (5, False), (5, True)])
@pytest.mark.parametrize("quantity", range(1, 9))
def test_a_spread_is_the_share_of_all_rolls(face, tame, quantity):
    mine = (1, 5, 2)
    counts = [sum(tally([mine, rest], face, not tame)) for rest in product(FACES, repeat=4)]
    seen = View(Table((3, 4)), 0, (mine, (UNKNOWN,) * 4))
    spread = odds.spread(seen, Bid(quantity, face), tame)
    shares = [
        sum(count >= quantity for count in counts) / len(counts),
        sum(count > quantity for count in counts) / len(counts),
        counts.count(quantity) / len(counts),
        sum(counts) / len(counts),
    ]
    assert [spread.at_least, spread.more, spread.exactly, spread.expected] == pytest.approx(shares)


@pytest.mark.parametrize("dice", range(1, 7))
def test_each_hands_chance_is_its_share_of_all_rolls(dice):
    rolled = [paso_hand(cup) for cup in product(FACES, repeat=dice)]
    shares = {hand: rolled.count(hand) / len(rolled) for hand in set(rolled) - {Hand.NOTHING}}
    assert odds.hands(dice) == pytest.approx(shares)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("probabilidad de 4 quinas con 10 dados sin comodín", "entre 10 dados: 7,0 %"),
        ("probabilidad de 4 quinas con 10 dados sin contar los ases", "entre 10 dados: 7,0 %"),
        ("odds of 4 fives with 10 dice, no wilds", "among 10 dice: 7.0%"),
        ("probabilidad de menos de 4 quinas con 10 dados", "(la apuesta es falsa): 55,9 %"),
        ("probabilidad de más de 4 quinas con 10 dados", "Más de 4: 21,3 %"),
        ("probabilidad de 4 quinas con 10 dados si no tengo ninguna", "cuentan 0: 4,5 %"),
        ("probabilidad de 4 quinas con 10 dados si tengo 2", "cuentan 2: 53,9 %"),
        ("probabilidad de que no haya ningún as en 5 dados", "(la apuesta es falsa): 40,2 %"),
        ("cuántas quinas se esperan con 15 dados?", "En promedio hay 5 quinas"),
        ("probabilidad de sacar full", "Full: 3,9 %"),
    ],
)
def test_the_odds_that_were_asked_for_are_given(question, part):
    assert part in plain(answer(question).text)


@pytest.mark.parametrize("asked", ["de que el paso sea verdad", "de ganar si dudo"])
def test_after_a_paso_the_odds_go_by_the_passers_dice(asked):
    table = Table((5, 4, 3), turn=2, plays=(Play(0, Bid(4, 4)), Play(1, Paso())))
    reply = answer(f"qué probabilidad hay {asked}?", table=table, seat=2)
    assert "Con 4 dados" in reply.text
    assert "28,2 %" in reply.text
    assert "4 cuadras" in answer("probabilidad de 4 cuadras", table=table, seat=2).text
