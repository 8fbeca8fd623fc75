"""`dudo ask`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from telegram_bot.cli.ask import ask


def run(*arguments, stdin=None):
    return CliRunner().invoke(ask, arguments, input=stdin, catch_exceptions=False)


def test_json_has_the_rule_the_verdict_and_plain_text():
    reply = json.loads(run("--json", "si van 9 cuadras puedo decir 4 ases?").output)
    assert (reply["rule"], reply["verdict"]) == ("aces.halve", False)
    assert reply["text"].startswith("No. Con 9 cuadras en pie, no se puede decir 4 ases.")
    assert list(reply) == ["rule", "verdict", "text"]


def test_explain_shows_the_reading_and_why_there_is_no_verdict():
    output = run("--explain", "si van 9 cuadras puedo decir 4 ases?").output
    assert "standing=Bid(quantity=9, face=4), bid=Bid(quantity=4, face=1)" in output
    steps = json.loads(run("--json", "--explain", "los ases no son comodin?").output)["explain"]
    assert steps["likeliest"].startswith("aces_wild")
    assert "comodin" in steps["because of"]
    assert "ambiguous" in steps["verdict"]


def test_the_language_is_the_questions_unless_given():
    assert run("are", "aces", "wild").output.startswith("Yes. Aces may stand for any face.")
    assert run("--lang", "es", "are aces wild").output.startswith("Sí. Los ases valen por")
    refused = run("--lang", "fr", "dudo")
    assert refused.exit_code == 2
    assert "es, en" in refused.output


def test_what_is_not_about_the_game_gets_the_index():
    output = run("what is the capital of peru").output
    assert output.startswith("I don't know")
    assert output.count("\n- ") == 5


def test_each_line_gets_one_answer_whatever_its_bytes():
    lines = [b"\xef\xbb\xbfque es calzar", b"", b"\xff\xfe\x00", b"x" * 200_000, b"es paso 1 1 1"]
    result = run("--json", stdin=b"\r\n".join(lines))
    replies = [json.loads(line) for line in result.output.splitlines()]
    assert [reply["rule"] for reply in replies] == ["calzo", None, None, None, "paso.hand"]
    assert "1000" in replies[3]["text"]
    assert result.exit_code == 0


def test_lines_may_end_in_any_of_the_three_ways():
    result = run("--json", stdin=b"que es calzar\r\rque es dudar\r\nque es calzar\nque es dudar")
    rules = [json.loads(line)["rule"] for line in result.output.splitlines()]
    assert rules == ["calzo", None, "dudo", "calzo", "dudo"]


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
def test_an_answer_comes_before_the_input_ends(end):
    command = [sys.executable, "-c", "from telegram_bot.cli import main; main()", "ask", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"are aces wild" + end)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["verdict"] is True
