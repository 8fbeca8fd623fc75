import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from engine import TRADICIONAL
from telegram_bot.cli import main
from tutor.players import Level
from tutor.players.arena import winners
from tutor.players.levels import PLAYERS


def run(arguments, *lines):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    result = CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_the_move_comes_with_its_odds():
    code, [answer] = run(["advise"], {"cups": [[0, 0], [2, 2, 4]], "moves": ["3x5"]})
    assert code == 0
    assert answer == {
        "move": "dudo",
        "seat": 1,
        "chance": 1,
        "standing": {"bid": "3x5", "holds": 0, "exactly": 0, "needs": 3, "unseen": 2},
    }


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("obligar", "masked"),
    [
        (None, [[0], [6, 2, 2], [0, 0]]),
        ("abierto", [[3], [0, 0, 0], [3, 1]]),
        ("cerrado", [[0], [0, 0, 0], [0, 0]]),
    ],
)
def test_a_seeded_answer_depends_only_on_the_view(level, obligar, masked):
    shown = {"cups": [[3], [2, 2, 6], [1, 3]], "moves": ["1x3"], "obligar": obligar}
    other = {"cups": [[1, 2], [3]], "moves": []}
    for seed in range(5):
        arguments = ["advise", "--level", level, "--seed", str(seed)]
        code, answers = run(arguments, shown, other, {**shown, "cups": masked})
        assert code == 0
        assert answers[0] == answers[2]


def test_seeds_differ_and_no_seed_mixes():
    line = {"cups": [[2, 3, 3, 5, 6], [0] * 5], "moves": []}
    assert len({run(["advise", "--seed", str(n)], line)[1][0]["move"] for n in range(30)}) > 1
    assert len({answer["move"] for answer in run(["advise"], *[line] * 100)[1]}) > 1


def test_dice_given_as_zero_are_unseen():
    _, [answer] = run(["advise"], {"cups": [[0, 0], [0, 5, 0]], "moves": ["2x5"]})
    assert (answer["standing"]["needs"], answer["standing"]["unseen"]) == (1, 4)


def test_bad_lines_and_refused_moves_are_answered_as_judge_does():
    lines = ["{", "x" * 70_000, {"cups": [[1]] * 13, "moves": []}]
    lines.append({"cups": [[1, 2], [3]], "moves": ["2x3", "1x3"]})
    lines.append({"cups": [[1, 2], [3]], "moves": [], "rules": {"start_dice": 6}})
    assert run(["advise"], *lines) == run(["judge"], *lines)


def test_a_finished_round_is_an_error_and_the_next_line_is_answered():
    cups = [[1, 2], [3]]
    code, answers = run(
        ["advise"], {"cups": cups, "moves": ["1x2", "dudo"]}, {"cups": cups, "moves": []}
    )
    assert code == 1
    assert "round is over" in answers[0]["error"]
    assert "move" in answers[1]


@pytest.mark.parametrize(("start_dice", "move"), [(3, "calzo"), (5, "3x1")])
def test_advice_follows_start_dice(start_dice, move):
    rules = {"calzo_needs_half": True, "paso_needs_five": True, "start_dice": start_dice}
    line = {"cups": [[0], [1, 1]], "moves": ["2x1"], "rules": rules}
    assert run(["advise", "--level", "normal", "--seed", "1"], line)[1][0]["move"] == move


def test_arena_plays_with_start_dice():
    arguments = ["arena", "normal", "facil", "--games", "40", "--seed", "4", "--json"]
    _, [result] = run([*arguments, "--start-dice", "2", "--rules", "tradicional"])
    players = [PLAYERS[Level.NORMAL], PLAYERS[Level.FACIL]]
    wins = {
        dice: list(winners(players, 40, 4, replace(TRADICIONAL, start_dice=dice))).count(0)
        for dice in (2, 5)
    }
    assert result["start_dice"] == 2
    assert result["players"][0]["wins"] == wins[2] != wins[5]


def test_arena_repeats_with_a_seed():
    arguments = ["arena", "NORMAL", "facil", "facil", "--games", "9", "--seed", "4"]
    code, [result] = run([*arguments, "--json"])
    assert (code, [result]) == run([*arguments, "--json"])
    assert [player["level"] for player in result["players"]] == ["normal", "facil", "facil"]
    assert sum(player["wins"] for player in result["players"]) == 9
    low, high = result["players"][0]["interval"]
    assert f"{low:.1%} - {high:.1%}" in CliRunner().invoke(main, arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["facil"], "2 to 12 players, not 1"),
        (["facil"] * 13, "2 to 12 players, not 13"),
        (["facil", "hard"], "'hard' is not one of"),
        (["--games", "0"], "--games"),
        (["--start-dice", "6"], "2<=x<=5"),
    ],
)
def test_arena_refuses_bad_arguments(arguments, cause):
    result = CliRunner().invoke(main, ["arena", *arguments])
    assert result.exit_code == 2
    assert cause in result.stderr
