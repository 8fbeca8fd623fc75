"""The files in deploy/, as far as they run here, and a second copy that is restarted."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from types import SimpleNamespace

import pytest

from telegram_bot.errors import HostError
from telegram_bot.hosting import giving_way
from telegram_bot.net.api import TOKEN_IN_USE
from tests.harness import ROOT
from tests.hosts import DUDO, dudo, environment
from tests.table import seat

posix = pytest.mark.skipif(os.name != "posix", reason="needs sh")
UNIT = (ROOT / "deploy/dudo.service").read_text()


def install(program):
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nexec {shlex.join(DUDO)} "$@"\n')
    program.chmod(0o755)


@posix
def test_the_systemd_command_finds_the_services_settings_and_database(idle, tmp_path):
    def moved(text):
        return re.sub(r"=/(opt|etc|var)/", rf"={tmp_path}/\1/", text)

    def sudo_dudo(*arguments, answers=""):
        unset = {"TELEGRAM_BOT_TOKEN": None, "DUDO_DB": None}
        return dudo(idle, *arguments, answers=answers, command=["sh", wrapper], **unset)

    unit = dict(re.findall(r"^(\w+)=(?:DUDO_DB=)?(\S+)", moved(UNIT), re.MULTILINE))
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(moved((ROOT / "deploy/dudo-systemd").read_text()))
    install(tmp_path / unit["ExecStart"])
    (tmp_path / "etc").mkdir()
    (tmp_path / ".env").write_text("DUDO_DB=not-this-one.db\n")

    assert sudo_dudo("setup", answers=idle.token)[0] == 0
    settings = tmp_path / unit["EnvironmentFile"]
    assert settings.read_text() == f"TELEGRAM_BOT_TOKEN={idle.token}\n"
    idle.bot.start(DUDO_DB=unit["Environment"])
    assert sudo_dudo("backup", "copy.db")[0] == 0
    assert f"is sound: {unit['Environment']}" in sudo_dudo("doctor")[1]
    assert "already running" in sudo_dudo("restore", "copy.db")[1]
    assert "systemctl" in sudo_dudo("run")[1]
    idle.bot.stop()
    settings.write_text(f"DUDO_DB={tmp_path}/own.db\n")
    assert sudo_dudo("restore", "copy.db")[0] == 0 and (tmp_path / "own.db").exists()


@posix
def test_the_macos_launcher_runs_the_bot_from_its_own_folder(idle, tmp_path):
    project = tmp_path / "my dudo"
    shutil.copytree(ROOT / "deploy", project / "deploy")
    install(project / ".venv/bin/dudo")
    (project / ".env").write_text(f"TELEGRAM_BOT_TOKEN={idle.token}\n")
    env = environment(idle, TELEGRAM_BOT_TOKEN=None)
    with subprocess.Popen([project / "deploy/dudo.command"], env=env, process_group=0) as launcher:
        try:
            assert idle.wait_for(lambda: idle.calls("getUpdates"))
        finally:
            os.killpg(launcher.pid, signal.SIGKILL)


def test_a_second_copy_that_is_restarted_at_once_leaves_the_first_alone(tg, tmp_path):
    table = seat(tg)
    (tmp_path / "elsewhere").mkdir()
    second = tg.bot.twin(DUDO_DB=tmp_path / "other.db", TMPDIR=tmp_path / "elsewhere")
    assert "with this token" in second.complaint(DUDO_LOG_LEVEL="error")
    greetings = len(tg.calls("getMe"))
    second.start(wait=False)
    tg.wait_for(lambda: "so this one waits" in second.output)
    assert not table.move(table.bids[0]).text and len(tg.calls("getMe")) == greetings
    assert second.stop() == 0 and tg.bot.stop() == 0
    second.start()
    assert second.output.count("so this one waits") == 1


def test_the_waits_grow_and_no_clock_lengthens_them(tmp_path, monkeypatch):
    waits = []
    set_back = SimpleNamespace(time=lambda: 0, monotonic=lambda: 0, sleep=waits.append)
    monkeypatch.setattr(giving_way, "time", set_back)
    for cause in [TOKEN_IN_USE] * 5 + ["no network", TOKEN_IN_USE, TOKEN_IN_USE]:
        with pytest.raises(HostError), giving_way.giving_way(tmp_path / "dudo.db"):
            raise HostError(cause)
    assert waits == [15, 60, 240, 900, 900, 15]


def test_both_hosting_pages_give_the_same_commands():
    def commands(page):
        return re.findall(r"```(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)

    assert commands("hosting.md") == commands("hosting.es.md") != []
    for name in re.findall(r"deploy[/\\](\S+)", "".join(commands("hosting.md"))):
        assert (ROOT / "deploy" / name).is_file()
