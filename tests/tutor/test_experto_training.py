"""The array rounds that experto is trained in are the engine's rounds."""

from dataclasses import fields
from random import Random

import numpy as np
import pytest

import engine as e
from scripts.experto import sparring
from scripts.experto.rounds import deal
from tutor.odds import exactly, holds
from tutor.players.experto.features import describe
from tutor.players.experto.scene import CALLS, FORMS, MOST_DICE, scene_of
from tutor.players.experto.worth import stakes


def as_state(rounds):
    cups = [tuple(np.repeat(e.FACES, cup[:, 0]).tolist()) for cup in rounds.cups]
    lower_face, exact_conversion, paso_needs_five = rounds.house[:, 0].tolist()
    rules = e.HouseRules(
        open_with_aces=bool(rounds.open_with_aces[0]),
        lower_face=lower_face,
        exact_conversion=exact_conversion,
        obligar_wild_aces=bool(rounds.wild[0]),
        paso_needs_five=paso_needs_five,
        calzo_needs_half=bool(rounds.calzo_barred[0]),
        max_dice=None if rounds.cap[0] == MOST_DICE else int(rounds.cap[0]),
    )
    return e.new_round((*cups, (), ()), rules, FORMS[rounds.form[0]])


@pytest.mark.parametrize("players", [2, 3, 4, 9])
def test_training_rounds_match_the_engine(players):
    rng, chooser = np.random.default_rng(players), Random(players)
    batch = deal(players, 2000, rng)
    unusual = np.flatnonzero((batch.form > 0) | ~batch.house[0] | batch.house[1])
    for index in [*range(25), *unusual[:25]]:
        rounds = batch.only(np.array([index]))
        state = as_state(rounds)
        while True:
            table, scene = state.table, rounds.scene()
            view = e.view(state, table.turn)
            for field in fields(scene):
                assert np.array_equal(*(getattr(s, field.name) for s in (scene, scene_of(view))))
            assert np.isfinite(describe(scene).faces).all()
            if bid := table.bid:
                odds = scene.odds(np.array([bid.quantity]))[:, bid.face - 1, 0]
                assert odds == pytest.approx([holds(view, bid), exactly(view, bid)], abs=1e-6)
            for call in set(e.legal_calls(table)) - {e.Paso()}:
                ruling = e.apply(state, e.Play(table.turn, call))[1][0]
                owner, won = rounds.settle(CALLS.index(call))
                assert (owner[0], won[0]) == (ruling.seat, ruling.change >= 0)

            call, quantity, face = sparring.play(scene, sparring.draw_habits(1, rng), rng)
            move = e.Bid(quantity.item(), face.item() + 1) if call < 0 else CALLS[call.item()]
            assert e.check(table, table.turn, move) is None
            if move in (e.Dudo(), e.Calzo()):
                if chooser.random() < 0.6 or not e.lowest_bids(table):
                    break
                move = chooser.choice(e.lowest_bids(table))
            state = e.apply(state, e.Play(table.turn, move))[0]
            bid = state.table.bid
            rounds.advance(np.array([bid.quantity]), np.array([bid.face - 1]))


def test_a_rivals_die_is_worth_less_at_a_fuller_table():
    two, _ = stakes(np.full((2, 1), 5), np.array([MOST_DICE]))
    six, wins = stakes(np.full((6, 1), 5), np.array([MOST_DICE]))
    assert two[0] < 0 < six[1] < two[1]
    assert six[0] < two[0]
    assert wins[1] < 0 < wins[0]


def test_a_calzo_at_the_cap_wins_nothing():
    assert stakes(np.array([[5], [4]]), np.array([5]))[1][0] == 0
