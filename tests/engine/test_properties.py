"""What holds in every game, under any house rules."""

import random
from collections import Counter
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

import engine as e
from engine.trampa import accusable
from tests.games import random_game, random_rules


@pytest.mark.parametrize("batch", range(8))
def test_whole_games_conserve_dice_and_replay(batch):
    for seed in range(batch * 250, (batch + 1) * 250):
        steps = list(random_game(random.Random(seed)))
        for before, _, after, events in steps:
            expected = list(before.table.dice)
            for event in events:
                if isinstance(event, e.Settled):
                    expected[event.seat] += event.change
                elif isinstance(event, e.Cheated):
                    expected[event.seat] -= 1
                elif isinstance(event, e.Left):
                    expected[event.seat] = 0
            table = after.table
            assert list(table.dice) == expected
            assert table.dice[table.turn] > 0
            assert sorted(table.out) == [s for s, held in enumerate(expected) if not held]
        end = steps[-1][2]
        assert end.table.alive == (end.table.winner,)
        assert end.table.ballot is None

        stored = msgspec.json.encode([action for _, action, _, _ in steps])
        actions = msgspec.json.decode(stored, type=list[e.Action])
        *_, (_, _, replayed, _) = e.replay(steps[0][0], actions)
        assert replayed == end


def test_the_listed_moves_are_exactly_those_accepted():
    for seed in range(60):
        for state, *_ in random_game(random.Random(seed), players=2 + seed % 3):
            table = state.table
            tried = [e.Bid(n, face) for face in e.FACES for n in range(table.total + 2)]
            tried += [e.Dudo(), e.Calzo(), e.Paso()]
            accepted = [
                move
                for move in tried
                if not isinstance(e.apply(state, e.Play(table.turn, move)), e.Refusal)
            ]
            assert accepted == e.legal_bids(table) + e.legal_calls(table)
            assert bool(accepted) == (table.phase is e.Phase.BIDDING)


def test_the_accusable_seats_are_exactly_those_accepted():
    sizes = set()
    for seed in range(20):
        for state, *_ in random_game(random.Random(seed), players=2 + seed % 4):
            state = replace(state, table=replace(state.table, computers=(1,) * (seed % 3 == 0)))
            seats = range(len(state.table.dice))
            for seat in seats:
                tried = (e.apply(state, e.Accuse(seat, other)) for other in seats)
                accepted = [i for i, got in enumerate(tried) if not isinstance(got, e.Refusal)]
                assert accusable(state.table, seat) == tuple(accepted)
                sizes.add(len(accepted))
    assert sizes == {0, 2, 3, 4}


def test_official_bids_are_totally_ordered():
    def rank(bid):
        return (2 * bid.quantity, 7) if bid.face == e.ACE else (bid.quantity, bid.face)

    bids = [e.Bid(n, face) for n in range(1, 16) for face in e.FACES]
    for standing, raised in product(bids, bids):
        table = e.Table((5, 5, 5), turn=1, plays=(e.Play(0, standing),))
        assert (e.check(table, 1, raised) is None) == (rank(raised) > rank(standing))


def test_a_stored_state_comes_back_equal():
    for seed in range(20):
        for state, *_ in random_game(random.Random(seed)):
            assert msgspec.json.decode(msgspec.json.encode(state), type=e.State) == state


def test_dice_are_uniform_and_montado_is_one_in_a_hundred():
    rng = random.Random(1)
    table = e.Table((5, 2, 1), phase=e.Phase.DEAL)
    deals = [e.chance(table, rng.randrange) for _ in range(20_000)]
    faces = Counter(die for deal in deals for cup in deal.cups for die in cup)
    expected = faces.total() / 6
    assert sum((faces[face] - expected) ** 2 / expected for face in e.FACES) < 20.5  # p = 0.001
    montados = Counter(seat for deal in deals for seat, _ in deal.montados)
    assert montados.keys() == {0, 1}
    assert all(150 < n < 250 for n in montados.values())


def test_montado_can_be_switched_off():
    rng = random.Random(2)
    rules = replace(random_rules(rng), montado=False)
    table = e.Table((5, 5), rules, phase=e.Phase.DEAL)
    assert not any(e.chance(table, rng.randrange).montados for _ in range(2000))
