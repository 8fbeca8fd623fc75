import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from telegram_bot.cli import main

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/rulings.jsonl").read_text().splitlines()
]
GOOD = '{"cups": [[1,2],[3]], "moves": ["1x2"]}'


def judge(text):
    result = CliRunner().invoke(main, ["judge"], input=text, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def line(**fields):
    return json.dumps({"cups": [[1, 2], [3]], "moves": [], **fields})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_example_rulings(case):
    assert judge(json.dumps(case["in"])) == (0, [case["out"]])


def test_bom_crlf_blank_lines_and_case_change_nothing():
    text = "\ufeff" + "\r\n \r\n".join(json.dumps(case["in"]).upper() for case in CASES)
    assert judge(text.encode()) == (0, [case["out"] for case in CASES])


BAD = [
    ("{", "not JSON"),
    ("[1]", "JSON object"),
    ("[" * 30_000, "nested"),
    (line(cups=[[[1]], [2]]), "nested"),
    (line(note="x" * 70_000), "64 KB"),
    (line(cups=[[1]] * 13), "13 cups"),
    (line(cups=[[1] * 1000, [1]]), "1001 dice"),
    (line(cups=[[7], [1]]), "cup 0 holds 7"),
    (line(cups=[[1], [True]]), "cup 1 holds true"),
    (line(cups=[[], [1], [2]]), "seat 0"),
    (line(cups=[[1], []]), "two players"),
    (line(moves=["1x2", "dudo", "2x2"]), "after the call"),
    (line(moves=["3x7"]), "1 to 6"),
    (line(moves=[3]), "must be text"),
    (line(cups=[[1], [0]], moves=["1x2", "dudo"]), "not known"),
    (line(obligar="abierto"), "exactly one die"),
    (line(obligar="medio"), "abierto"),
    (line(rules="mias"), "tradicional"),
    (line(rules={"max_dice": 0}), "max_dice"),
    *(
        (line(rules={"start_dice": dice}), f"from 2 to 5, not {json.dumps(dice)}")
        for dice in (1, 6, "3", 3.5, True, None, [3])
    ),
    (line(rules={"montado": 1}), "true or false"),
    (line(rules={"monta": True}), "no house rule"),
    (line(rule="tradicional"), "did you mean"),
    ('{"cups": [[1],[2]]}', "missing"),
    ('{"moves": [], "moves": []}', "twice"),
    ('{"cups": [[' + "9" * 5000 + "]]}", "too long"),
]


@pytest.mark.parametrize(("bad", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_line_gets_its_cause_and_the_next_is_judged(bad, cause):
    code, (first, second) = judge(f"{bad}\n{GOOD}\n")
    assert code == 1
    assert cause in first["error"]
    assert second == {"ok": True, "next": 1}


@pytest.mark.parametrize(("start_dice", "allowed"), [(2, True), (3, True), (4, False), (5, False)])
def test_calzo_needs_half_counts_from_start_dice(start_dice, allowed):
    rules = {"calzo_needs_half": True, "start_dice": start_dice}
    _, (ruling,) = judge(line(cups=[[1, 2, 4], [3, 3], []], moves=["2x2", "calzo"], rules=rules))
    assert (ruling["ok"], ruling["rule"]) == (allowed, "calzo")


def test_a_paso_is_judged_on_the_passers_cup_alone():
    _, (ruling,) = judge(line(cups=[[0, 0], [2, 2, 3]], moves=["1x2", "paso", "dudo"]))
    assert (ruling["rule"], ruling["dice"]) == ("paso.dudo", [2, 2])


def test_each_answer_is_flushed_before_the_next_line_is_read():
    command = [sys.executable, "-m", "telegram_bot", "judge"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(GOOD.encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline()) == {"ok": True, "next": 1}
