"""The guess at a game's length, against games that it was not fitted to."""

import subprocess
import sys

import pytest

from tests.benchmarks.length import simulate
from tutor.players.length import expected_turns


@pytest.mark.parametrize(
    ("players", "dice", "games"),
    [(2, 2, 100), (2, 5, 50), (3, 4, 25), (4, 3, 25), (6, 5, 10), (12, 2, 8), (12, 5, 4)],
)
def test_the_guess_is_close_to_simulated_games(players, dice, games):
    moves, rounds = simulate(players, dice, games, "test")
    assert expected_turns(players, dice)[0] == pytest.approx(moves, rel=0.15)
    assert expected_turns(players, dice)[1] == pytest.approx(rounds, rel=0.1)


@pytest.mark.parametrize(
    ("players", "dice", "cause"),
    [(1, 5, "2 to 12"), (13, 5, "2 to 12"), (4, 1, "2 to 5"), (4, 6, "2 to 5")],
)
def test_there_is_no_guess_for_a_game_that_cannot_be_played(players, dice, cause):
    with pytest.raises(ValueError, match=cause):
        expected_turns(players, dice)


def test_the_players_load_no_wording():
    code = "import sys, tutor.players.length; print({'jinja2', 'tutor.text'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
