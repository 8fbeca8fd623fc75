"""La siciliana: when a dudo is one, what it counts, and what follows from losing two dice."""

import msgspec
import pytest
from msgspec.structs import replace

import engine as e
from tests.engine.test_game import deal, do, say

RULES = e.HouseRules(siciliana=True)
CUPS = ((5, 5, 1, 2), (1, 3, 4, 6), (5, 2, 2))
"""Three quinas and two ases."""


def call(*moves, cups=CUPS, rules=RULES, obligar=None):
    state = say(e.new_round(cups, rules, obligar), *moves[:-1])
    state, events = do(state, e.Play(state.table.turn, moves[-1]))
    return state, events[0]


@pytest.mark.parametrize(
    ("bid", "count", "dice"),
    [(e.Bid(4, 5), 3, (2, 4, 3)), (e.Bid(3, 5), 3, (4, 2, 3)), (e.Bid(2, 1), 2, (4, 2, 3))],
)
def test_aces_are_not_wild_and_the_loser_gives_up_two_dice(bid, count, dice):
    state, ruling = call(bid, e.Dudo())
    assert (ruling.rule, ruling.siciliana, ruling.aces_added) == (e.Rule.DUDO, True, False)
    assert (ruling.count, ruling.wild, ruling.change) == (count, 0, -2)
    assert ruling.dice == state.table.dice == dice
    assert state.table.opener == ruling.seat


@pytest.mark.parametrize(
    ("moves", "where", "count"),
    [
        ((e.Bid(5, 5), e.Dudo()), {"rules": e.OFICIAL}, 5),
        ((e.Bid(5, 5), e.Dudo()), {"rules": e.TRADICIONAL}, 5),
        ((e.Bid(1, 2), e.Bid(5, 5), e.Dudo()), {}, 5),
        ((e.Bid(3, 5), e.Calzo()), {}, 5),
        ((e.Bid(3, 5), e.Paso(), e.Dudo()), {}, None),
        ((e.Bid(3, 5), e.Paso(), e.Calzo()), {}, 5),
        ((e.Bid(3, 5), e.Paso(), e.Bid(4, 5), e.Dudo()), {}, 5),
        ((e.Bid(3, 5), e.Dudo()), {"cups": CUPS[:2]}, 4),
        ((e.Bid(3, 5), e.Dudo()), {"cups": (*CUPS[:2], ())}, 4),
        ((e.Bid(3, 5), e.Dudo()), {"cups": ((5,), *CUPS[1:]), "obligar": e.Form.ABIERTO}, 3),
        ((e.Bid(3, 5), e.Dudo()), {"cups": ((5,), *CUPS[1:]), "obligar": e.Form.CERRADO}, 3),
    ],
)
def test_any_other_call_is_as_usual(moves, where, count):
    _, ruling = call(*moves, **where)
    assert (ruling.siciliana, ruling.count, ruling.change) == (False, count, -1)


@pytest.mark.parametrize("held", [1, 2])
def test_a_loser_with_two_dice_or_one_is_out(held):
    state, ruling = call(e.Bid(5, 5), e.Dudo(), cups=((2,) * held, *CUPS[1:]))
    assert (ruling.siciliana, ruling.change) == (True, -held)
    assert (state.table.out, state.table.opener, state.table.phase) == ((0,), 1, e.Phase.DEAL)
    assert not e.risks_siciliana(deal(state).table)


@pytest.mark.parametrize(("form", "again"), [(None, True), (e.Form.CERRADO, False)])
def test_a_loser_with_three_dice_may_obligar(form, again):
    state, _ = call(e.Bid(5, 5), e.Dudo(), cups=CUPS[::-1])
    assert (state.table.dice[0], state.table.phase) == (1, e.Phase.OBLIGAR)
    assert not e.risks_siciliana(state.table)
    state = deal(do(state, e.Obligar(0, form))[0])
    assert e.risks_siciliana(state.table) == again
    assert e.is_siciliana(say(state, e.Bid(1, 2)).table) == again


@pytest.mark.parametrize(
    ("voiding", "again"), [(e.Confess(2, keeps_obligar=True), True), (e.Leave(2), False)]
)
def test_a_void_round_has_a_new_opening_bid(voiding, again):
    state, _ = do(say(e.new_round(CUPS, RULES), e.Bid(1, 2)), voiding)
    assert state.table.dice[:2] == (4, 4)
    assert not e.is_siciliana(state.table)
    assert e.is_siciliana(say(deal(state), e.Bid(1, 2)).table) == again


def test_a_change_of_direction_is_not_a_move():
    state, _ = do(e.new_round(CUPS, RULES), e.Steer(0, e.Direction.LEFT))
    _, (ruling,) = do(say(state, e.Bid(1, 5)), e.Play(2, e.Dudo()))
    assert ruling.dice == (4, 4, 1)


def test_rules_stored_without_the_key_have_no_siciliana():
    assert msgspec.json.decode('{"start_dice":3}', type=e.HouseRules).siciliana is False
    assert b"siciliana" not in msgspec.json.encode(e.TRADICIONAL)
    assert replace(e.TRADICIONAL, siciliana=True).changed(e.Rule.DUDO) == ("siciliana",)
