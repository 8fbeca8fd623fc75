"""Settings and JSON Lines, as people, editors and shells really write them."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from telegram_bot import envfile
from telegram_bot.cli import main
from telegram_bot.cli.lines import MAX_LINE
from telegram_bot.config import SETTINGS, TOKEN, how_to_get_a_token, load_config
from telegram_bot.errors import HostError
from tests.harness import ROOT
from tests.hosts import DUDO

SECRET = "123456:ABC-def_1"
ROUND = '{"cups": [[1,2],[0]], "moves": []}'
DOTENV = Path(".env")


@pytest.fixture(autouse=True)
def unset(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in (*SETTINGS, "DUDO_ENV_FILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("empty", ["", "  ", '""', "''"])
def test_an_empty_value_hides_nothing(monkeypatch, empty):
    DOTENV.write_text(f"{TOKEN}={SECRET}\nDUDO_PACING=off\n{TOKEN}={empty}\n")
    monkeypatch.setenv(TOKEN, empty)
    monkeypatch.setenv("DUDO_PACING", empty)
    assert (load_config().token, load_config().pacing) == (SECRET, False)


@pytest.mark.parametrize(
    "form",
    ['"%s"', "'%s'", "“%s”", "‘%s’", "`%s`", "<%s>", "\"'%s'\"", '" %s "', "\u200e%s\xa0", "bot%s"],
)
def test_a_token_that_kept_its_wrapping(monkeypatch, form):
    DOTENV.write_text(f"{TOKEN}={form % SECRET} # mine", "utf-8")
    assert load_config().token == SECRET
    DOTENV.unlink()
    monkeypatch.setenv(TOKEN, form % SECRET + "\r")
    assert load_config().token == SECRET


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (f"{quote}{path}{quote}", path)
            for quote in ("", '"', "'")
            for path in (r"C:\bots\dudo.db", r"C:\a\f\n\r\t\v.db", r"\\nas\bots\dudo.db", "D:\\x\\")
        ),
        (r'"C:\\bots\\dudo.db"', r"C:\bots\dudo.db"),
        (r'"C:\my #1 bot\dudo.db"  # "mine"', r"C:\my #1 bot\dudo.db"),
        (r"'O\'Higgins.db'", "O'Higgins.db"),
        ("O'Higgins#2.db # note", "O'Higgins#2.db"),
        ("${FOLDER}/${UNSET_ONE:-a}.db", "/srv/a.db"),
        ("$FOLDER/a.db", "/srv/a.db"),
    ],
)
def test_a_path_is_read_as_it_was_meant(monkeypatch, written, meant):
    monkeypatch.setenv("FOLDER", "/srv")
    DOTENV.write_text(f'DUDO_DB={written}\nDUDO_PACING="off"\n')
    assert (load_config().db, load_config().pacing) == (Path(meant), False)


@pytest.mark.parametrize(
    "line",
    [
        "export DUDO_SEND_RATE=7",
        "set DUDO_SEND_RATE=7",
        'SET "DUDO_SEND_RATE=7"',
        '$env:DUDO_SEND_RATE = "7"',
        '"DUDO_SEND_RATE=7" ',
        "\t dudo_send_rate = 7",
        "'DUDO_SEND_RATE'=7",
        "\ufeffDUDO_SEND_RATE=7",
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_line_in_any_shells_manner(line, ending):
    lines = [b"# configuraci\xf3n", b'OTHER="never closed', line.encode(), b"DUDO_DB", b"?!"]
    DOTENV.write_bytes(ending.encode().join(lines))
    assert load_config().send_rate == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\nDUDO_DB: a.db", "DUDO_DB, on line 2 of .env, must be followed by ="),
        (b'DUDO_DB="a.db\nDUDO_PACING="off"', "DUDO_DB, on line 1 of .env, must end with"),
        (b"A=1\n" + "DUDO_DB=a.db".encode("utf-16"), "line 2 .* UTF-8"),
        (rb"{\rtf1\ansi DUDO_DB=a.db}", "plain text"),
        (b"#" * (envfile.MAX_BYTES + 1), "short file"),
    ],
    ids=["colon", "open quote", "appended by PowerShell", "TextEdit", "huge"],
)
def test_a_setting_that_cannot_be_read_is_not_skipped(content, cause):
    DOTENV.write_bytes(content)
    with pytest.raises(HostError, match=cause):
        load_config()


def test_notepads_name_for_the_file_is_pointed_out():
    assert ".env.txt" not in how_to_get_a_token()
    Path(".env.txt").touch()
    assert "rename it to .env" in how_to_get_a_token()


def test_writing_a_setting_keeps_the_other_lines_and_a_link():
    real = Path("real")
    real.write_bytes(b"# a\xf1o\r\nexport telegram_bot_token=old\r\nX='1'\r\nTELEGRAM_BOT_TOKEN=2")
    DOTENV.symlink_to(real)
    envfile.write(DOTENV, TOKEN, SECRET)
    assert real.read_bytes() == b"# a\xf1o\r\n" + f"{TOKEN}={SECRET}\r\nX='1'\r\n".encode()


@pytest.mark.parametrize("command", [["judge"], ["advise", "--level", "facil", "--seed", "1"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n", "\r\r\n"])
def test_json_lines_with_any_ending_and_encoding(command, encoding, ending):
    def answers(raw):
        result = CliRunner().invoke(main, command, input=raw, catch_exceptions=False)
        return result.stdout.splitlines()

    [good] = answers(ROUND.encode())
    lines = ["\ufeff" + ROUND, "", "x" * (3 * MAX_LINE), ROUND.ljust(MAX_LINE), ROUND, "\x1a"]
    first, refusal, *rest = answers(ending.join(lines).encode(encoding))
    assert "error" not in good and [first, *rest] == [good] * 3 and "64 KB" in refusal


def test_a_line_that_ends_in_a_bare_cr_is_answered_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*DUDO, "judge"], cwd=ROOT, **pipes) as judge:
        judge.stdin.write(ROUND.encode() + b"\r")
        assert json.loads(judge.stdout.readline()) == {"ok": True, "next": 0}
