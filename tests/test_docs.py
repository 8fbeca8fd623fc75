"""The manual names the whole public surface, and its examples run."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import engine
from telegram_bot.chat.routes import COMMANDS
from telegram_bot.cli import main
from telegram_bot.config import SETTINGS
from telegram_bot.store.database import open_database
from telegram_bot.store.migrations import FORMAT_VERSION
from tutor.text import LANGUAGES, data

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
EXAMPLES = [
    example
    for page in PAGES
    if page.name in ("README.md", "playing.md")
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for example in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
]


def missing(names, *pages):
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    return [name for name in names if not re.search(rf"[`\[ ]{re.escape(name)}\b", text)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_chat_command_has_a_name_a_handler_and_a_row(lang):
    commands = data(lang, "commands")
    assert commands.keys() == COMMANDS.keys()
    assert not missing([f"/{spec['name']}" for spec in commands.values()], "playing.md")


def test_every_subcommand_and_option_is_documented():
    context = click.Context(main)
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        options = [p.opts[-1] for p in parameters if isinstance(p, click.Option)]
        assert not missing([f"dudo {name}"], "reference.md")
        assert not missing(options, "reference.md", "players.md")


def test_every_setting_house_rule_and_engine_name_is_documented():
    assert not missing(SETTINGS, "hosting.md")
    assert not missing(engine.HouseRules.__struct_fields__, "rules.md")
    assert not missing(engine.__all__, "reference.md")


def test_every_table_and_the_format_are_documented(tmp_path):
    with open_database(tmp_path / "dudo.db") as db:
        assert db.execute("pragma user_version").fetchone() == (FORMAT_VERSION,)
        assert not missing([name for name in db.table_names() if "sqlite_" not in name], "data.md")
    assert f"| {FORMAT_VERSION} |" in (ROOT / "docs/data.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_readmes_python_example():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("command", "output"), EXAMPLES)
def test_shell_examples(command, output):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert doctest.OutputChecker().check_output(output, done.stdout, doctest.ELLIPSIS), done
