import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import engine as e
from tests.benchmarks.opponents import OPPONENTS
from tests.games import random_game, random_rules, with_other_secrets
from tutor.odds import exactly, holds
from tutor.parse import parse_move
from tutor.players import Level, choose_move, decide, endgame, safe_move
from tutor.players.arena import interval, play_game, winners
from tutor.players.levels import PLAYERS, Player
from tutor.rounds import Round, play_round


def turns(seed, games):
    """States in which someone must act, reached by random play under random rules."""
    rng = Random(seed)
    for _ in range(games):
        for state, *_ in random_game(rng):
            if state.table.phase in (e.Phase.BIDDING, e.Phase.OBLIGAR):
                yield state


def seen(cups, *moves, rules=e.OFICIAL, form=None):
    state = play_round(Round(e.new_round(cups, rules, form), tuple(map(parse_move, moves)))).state
    return e.view(state, state.table.turn)


def habits(view, level, times=200):
    rng = Random(0)
    return Counter(choose_move(view, level, rng) for _ in range(times))


@pytest.mark.parametrize("level", Level)
def test_every_action_is_legal_and_ignores_hidden_dice(level):
    rng = Random(1)
    for index, state in enumerate(turns(level, 14)):
        seat = state.table.turn
        action = decide(e.view(state, seat), level, Random(index))
        outcome = e.apply(state, action)
        assert not isinstance(outcome, e.Refusal)
        other = with_other_secrets(rng, state, seat)
        assert decide(e.view(other, seat), level, Random(index)) == action
        if isinstance(action, e.Steer):
            assert action.direction != state.table.direction
            assert isinstance(decide(e.view(outcome[0], seat), level, rng).move, e.Bid)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "sizes", [(1, 1), (1, 999), (999, 1), (1, *[90] * 11), (10,) * 8, (1, 10, 0, 10), (1, 11)]
)
def test_legal_at_the_limits_and_after_any_history(level, sizes):
    rng = Random(str(sizes))
    for _ in range(6):
        faces = rng.choice([e.FACES, e.FACES, (0, 2, 3), (0,)])
        cups = tuple(tuple(rng.choices(faces, k=size)) for size in sizes)
        form = rng.choice([None, *e.Form]) if sizes[0] == 1 else None
        state = e.new_round(cups, random_rules(rng), form)
        while True:
            table = state.table
            move = choose_move(e.view(state, table.turn), level, rng)
            assert e.check(table, table.turn, move) is None
            onward = [call for call in e.legal_calls(table) if call == e.Paso()]
            onward += e.lowest_bids(table) + [rng.choice(b) for b in [e.legal_bids(table)] if b]
            if not onward:
                break
            state = e.apply(state, e.Play(table.turn, rng.choice(onward)))[0]


def test_safe_move_is_the_likeliest_raise_and_a_dudo_only_without_one():
    doubts = 0
    for state in turns(2, 12):
        if state.table.phase is e.Phase.BIDDING:
            view, bids = e.view(state, state.table.turn), e.legal_bids(state.table)
            move = safe_move(view)
            if bids:
                assert move in bids
                assert holds(view, move) == max(holds(view, bid) for bid in bids)
            else:
                assert move == e.Dudo()
                doubts += 1
    assert doubts


def test_only_the_player_on_turn_can_be_asked():
    with pytest.raises(ValueError, match="seat 0 is on turn"):
        decide(e.view(e.new_round(((1,), (2,))), 1), Level.FACIL, Random())
    with pytest.raises(ValueError, match="phase roll"):
        choose_move(e.view(e.new_game(2), 0), Level.FACIL, Random())


@pytest.mark.parametrize("level", Level)
def test_nobody_doubts_what_is_certain(level):
    assert e.Dudo() not in habits(seen(((0,) * 5, (4, 4, 4, 1, 2)), "4x4"), level)
    assert e.Dudo() not in habits(seen(((2, 3, 3, 5, 6), (0, 0)), "3x4", "paso"), level)


@pytest.mark.parametrize("level", Level)
def test_everybody_doubts_the_impossible(level):
    assert set(habits(seen(((0,) * 5, (2, 2, 3, 3, 5)), "8x6"), level)) == {e.Dudo()}


def test_experto_reads_an_honest_players_bids():
    """Its calzos land far more often than its own dice alone could explain."""
    rng = Random(0)
    players = [PLAYERS[Level.EXPERTO], OPPONENTS["plain odds"]]
    landed = by_the_odds = 0
    for _ in range(1000):
        players.reverse()
        state = e.new_round(tuple(tuple(rng.choices(e.FACES, k=5)) for _ in players))
        while state.table.phase is e.Phase.BIDDING:
            view = e.view(state, state.table.turn)
            move = players[view.seat].move(view, rng)
            state, events = e.apply(state, e.Play(view.seat, move))
        if move == e.Calzo():
            landed += events[0].right
            by_the_odds += exactly(view, view.table.bid)
    assert landed > 1.5 * by_the_odds > 0


def test_experto_plays_the_solution_in_an_ending():
    view = seen(((4,), (0, 0)))
    solution, played = dict(endgame.policy(view)), habits(view, Level.EXPERTO, 1000)
    assert played.keys() <= solution.keys()
    assert {move: played[move] / 1000 for move in solution} == pytest.approx(solution, abs=0.06)


def test_the_levels_keep_their_order_with_three_dice():
    def share(*players):
        return list(winners(players, 120, 1, e.HouseRules(start_dice=3))).count(0) / 120

    assert share(PLAYERS[Level.EXPERTO], *[OPPONENTS["plain odds"]] * 3) >= 0.5
    assert share(PLAYERS[Level.EXPERTO], PLAYERS[Level.NORMAL]) > 0.6
    assert share(PLAYERS[Level.NORMAL], PLAYERS[Level.FACIL]) > 0.6


def test_experto_opens_toward_the_smaller_cup():
    view = seen(((2, 3), (0,) * 5, (0,), ()))
    assert decide(view, Level.EXPERTO, Random()) == e.Steer(0, e.Direction.LEFT)


def test_experto_mixes_its_openings():
    openings = habits(seen(((2, 3, 3, 5, 6), (0,) * 5)), Level.EXPERTO)
    assert len({bid.face for bid in openings}) >= 3


@pytest.mark.parametrize(
    ("strong", "weak"),
    [
        (Level.EXPERTO, PLAYERS[Level.NORMAL]),
        (Level.NORMAL, PLAYERS[Level.FACIL]),
        (Level.EXPERTO, OPPONENTS["plain odds"]),
        (Level.EXPERTO, OPPONENTS["always bluffs"]),
        (Level.EXPERTO, OPPONENTS["always passes"]),
    ],
)
def test_the_stronger_player_wins(strong, weak):
    assert list(winners([PLAYERS[strong], weak], 60, seed=3)).count(0) >= 39


def test_the_arena_rotates_seats_and_credits_the_right_player():
    seats = set()

    def rash(view, rng):
        seats.add(view.seat)
        return e.Calzo() if view.table.bid else e.Bid(view.table.total, 6)

    normal = PLAYERS[Level.NORMAL]
    assert set(winners([normal, Player(rash, normal.obligar), normal], 12, seed=1)) == {0, 2}
    assert seats == {0, 1, 2}


def test_the_arena_stops_at_an_illegal_move():
    cheat = Player(lambda view, rng: e.Dudo(), lambda view, rng: None)
    with pytest.raises(RuntimeError, match=r"bid\.first"):
        play_game([cheat, cheat], e.OFICIAL, "1")


def test_wilson_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_importing_the_players_does_not_load_numpy():
    code = "import sys, tutor.players; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
