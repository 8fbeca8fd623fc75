"""The solver's game against the engine, and the stored tables against best responses."""

from functools import cache
from importlib.resources import files
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import engine as e
from scripts.endgames.books import bounds
from scripts.endgames.coarse import CoarseSolver
from scripts.endgames.game import Game
from scripts.solve_endgames import solve
from tutor.players.endgame import obligar_policy, policy, winning_chance
from tutor.players.endgame.book import Book, stored_book
from tutor.players.endgame.keys import SOLVED, Round, decode, hands
from tutor.players.endgame.scores import stored_scores

game_of = cache(Game)


def deal(rng, round, rules=e.OFICIAL):
    cups = tuple(tuple(sorted(rng.choices(e.FACES, k=dice))) for dice in round[:2])
    return e.new_round(cups, rules, round.form)


def legal(table):
    return [*e.legal_calls(table), *e.legal_bids(table)]


def play(state, move):
    return e.apply(state, e.Play(state.table.turn, move))[0]


def wander(rng, state):
    """Every state of a round of random raises and pasos, which no solution would play."""
    while True:
        yield state
        table = state.table
        moves = [m for m in e.legal_calls(table) if m == e.Paso()] + e.lowest_bids(table)
        if not moves:
            return
        state = play(
            state, rng.choice(moves if rng.random() < 0.9 else moves + e.legal_bids(table))
        )


def chance_after(state, seat):
    dice = state.table.dice
    return winning_chance(dice[seat], dice[1 - seat], state.table.opener == seat)


def seen(state, seat):
    return tuple(sorted(die for cup in e.view(state, seat).cups for die in cup if die))


@pytest.mark.parametrize("round", [r for r in SOLVED if r.other < 4] + [Round(3, 1)], ids=str)
def test_the_solver_has_the_engines_moves_and_rulings(round):
    rng, game = Random(str(round)), game_of(round)
    payoffs = game.payoffs(winning_chance)
    for _ in range(25):
        index = 0
        for state in wander(rng, deal(rng, round)):
            if state.table.plays:
                moves = [decode(code) for code in game.stages[index].codes]
                stage = game.stages[index]
                index = stage.targets[moves.index(state.table.plays[-1].move) - stage.calls]
            stage, seat = game.stages[index], state.table.turn
            assert (stage.player, [decode(c) for c in stage.codes]) == (seat, legal(state.table))
            mine, theirs = (
                hands(round.dice_seen(s)).index(seen(state, s)) for s in (seat, 1 - seat)
            )
            worlds = [state]
            if round.form is e.Form.CERRADO:
                unseen = product(e.FACES, repeat=round.other)
                worlds = [e.State(state.table, (seen(state, 0), cup)) for cup in unseen]
            for call, code in enumerate(stage.codes[: stage.calls]):
                ends = [chance_after(play(world, decode(code)), seat) for world in worlds]
                assert payoffs[index][call, mine, theirs] == pytest.approx(sum(ends) / len(ends))


def brute_force_response(worlds, seat):
    """The best that `seat` can do over (state, weight) pairs, using only engine and `policy`."""
    table = worlds[0][0].table
    if table.phase is not e.Phase.BIDDING:
        return sum(weight * chance_after(state, seat) for state, weight in worlds)
    if table.turn == seat:
        return max(
            brute_force_response([(play(state, move), weight) for state, weight in worlds], seat)
            for move in legal(table)
        )
    branches = {}
    for state, weight in worlds:
        for move, chance in policy(e.view(state, table.turn)):
            branches.setdefault(move, []).append((play(state, move), weight * chance))
    return sum(brute_force_response(branch, seat) for branch in branches.values())


@pytest.mark.parametrize(
    "round", [r for r in SOLVED if r.form and r.other < 3] + [Round(1, 1)], ids=str
)
def test_the_fast_best_response_agrees_with_brute_force_through_the_engine(round):
    deals = list(product(*(product(e.FACES, repeat=dice) for dice in round[:2])))
    best = []
    for seat in (0, 1):
        by_hand = {}
        for cups in deals:
            state = e.new_round(cups, obligar=round.form)
            by_hand.setdefault(seen(state, seat), []).append((state, 1 / len(deals)))
        best.append(sum(brute_force_response(worlds, seat) for worlds in by_hand.values()))
    measured = bounds(game_of(round), stored_book(round), stored_scores())
    assert measured == pytest.approx((1 - best[1], best[0]))


@pytest.mark.parametrize("round", SOLVED, ids=str)
def test_a_best_response_gains_under_one_point(round):
    low, high = bounds(game_of(round), stored_book(round), stored_scores())
    assert 0 <= high - low < 0.01
    assert low - 0.002 < stored_scores().values[str(round)] < high + 0.002


def test_the_solver_turns_an_exploitable_start_into_a_solution():
    game, scores = game_of(Round(1, 2, e.Form.ABIERTO)), stored_scores()
    coarse = CoarseSolver(game)
    coarse.run(game.payoffs(scores.chance), 2)
    book = solve(game, coarse.strategy(), scores, growths=8)
    low, high = bounds(game, book, scores)
    assert high - low < 0.01
    stages = int((book.keys < 0).sum())
    low, high = bounds(game, Book(book.keys[:stages], book.starts, book.entries), scores)
    assert high - low > 0.02


@pytest.mark.parametrize("round", SOLVED, ids=str)
def test_every_history_has_legal_play_and_no_hopeless_call(round):
    rng = Random(str(round))
    for _ in range(60):
        for state in wander(rng, deal(rng, round)):
            table = state.table
            mix = dict(policy(e.view(state, table.turn)))
            assert set(mix) <= set(legal(table))
            assert sum(mix.values()) == pytest.approx(1)
            if table.bid:
                in_sight = sum(e.tally([seen(state, table.turn)], table.bid.face))
                if table.passer is not None or in_sight >= table.bid.quantity:
                    assert e.Dudo() not in mix
                if in_sight > table.bid.quantity:
                    assert e.Calzo() not in mix


def test_any_two_seats_of_twelve_play_alike():
    rng = Random(1)
    for round in SOLVED:
        seats = rng.sample(range(12), 2)
        for state in wander(rng, deal(rng, round)):
            table, small = state.table, e.view(state, state.table.turn)
            cups = tuple(small.cups[seats.index(s)] if s in seats else () for s in range(12))
            large = replace(
                table,
                dice=tuple(map(len, cups)),
                turn=seats[table.turn],
                opener=seats[0],
                direction=e.Direction.LEFT,
                plays=tuple(e.Play(seats[p.seat], p.move) for p in table.plays),
            )
            assert policy(e.View(large, large.turn, cups)) == policy(small)


@pytest.mark.parametrize(
    ("round", "rules", "covered"),
    [
        (Round(2, 2), {"montado": False, "max_dice": 5, "obligar_wild_aces": False}, True),
        (Round(2, 2), {"open_with_aces": False}, False),
        (Round(1, 2), {"open_with_aces": False}, True),
        (Round(1, 1), {"lower_face": False}, False),
        (Round(1, 1), {"exact_conversion": True}, False),
        (Round(1, 1), {"paso_needs_five": True}, False),
        (Round(1, 1), {"calzo_needs_half": True}, True),
        (Round(2, 1), {"calzo_needs_half": True}, False),
        (Round(2, 1), {"calzo_needs_half": True, "start_dice": 4}, False),
        (Round(2, 1), {"calzo_needs_half": True, "start_dice": 3}, True),
        (Round(2, 2), {"start_dice": 2}, True),
        (Round(1, 3, e.Form.ABIERTO), {"start_dice": 3}, True),
        (Round(1, 2, e.Form.ABIERTO), {"paso_needs_five": True, "lower_face": False}, True),
        (Round(1, 2, e.Form.CERRADO), {"obligar_wild_aces": False}, False),
        (Round(1, 5, e.Form.ABIERTO), {"max_dice": 5}, False),
        (Round(1, 6, e.Form.ABIERTO), {}, False),
        (Round(3, 1), {}, False),
    ],
)
def test_only_the_same_game_is_covered(round, rules, covered):
    state = deal(Random(0), round, e.HouseRules(**rules))
    assert (policy(e.view(state, 0)) is not None) is covered


def test_no_policy_for_three_players_a_waiting_seat_or_dice_that_are_not_given():
    assert policy(e.view(e.new_round(((1,), (2,), (3,))), 0)) is None
    assert policy(e.view(e.new_round(((1,), (2,))), 1)) is None
    assert policy(e.view(e.new_round(((0, 3), (0,))), 0)) is None


def test_the_choice_of_obligar():
    def choice(dice, rules=e.OFICIAL):
        table = e.Table(dice, rules, e.Phase.OBLIGAR)
        return obligar_policy(e.view(e.State(table), 0))

    assert choice((1, 1)) == [(e.Form.CERRADO, 1.0)]
    assert choice((1, 3), e.HouseRules(start_dice=3)) == [(e.Form.ABIERTO, 1.0)]
    assert choice((1, 0, 2)) == [(e.Form.ABIERTO, 1.0)]
    assert choice((1, 1, 1)) is choice((1, 2), e.TRADICIONAL) is None


def test_a_die_is_always_worth_having():
    for mine, theirs, opens in product(range(1, 12), range(1, 12), (True, False)):
        chance = winning_chance(mine, theirs, opens)
        assert 0 < chance < winning_chance(mine + 1, theirs, opens) < 1
        assert chance + winning_chance(theirs, mine, not opens) == pytest.approx(1)
    assert (winning_chance(0, 3, True), winning_chance(3, 0, True)) == (0, 1)
    assert 0.5 < winning_chance(600, 400, True) <= 1
    with pytest.raises(ValueError, match="not a score"):
        winning_chance(0, 0, True)


def test_the_tables_are_small():
    tables = (files("tutor.players.endgame") / "tables").iterdir()
    assert sum(len(table.read_bytes()) for table in tables) < 2_000_000
