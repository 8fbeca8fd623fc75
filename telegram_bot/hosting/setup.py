"""`dudo setup`: from @BotFather to a bot that is ready to run."""

import asyncio
import os
import re
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from telegram import User
from telegram.error import TelegramError

from telegram_bot import envfile
from telegram_bot.config import TOKEN, Config, given_settings, load_config, read_setting
from telegram_bot.errors import BadSetting, HostError
from telegram_bot.hosting.description import describe
from telegram_bot.hosting.reaching import NotReached, Rejected, cause_of, reach
from telegram_bot.hosting.terminal import Terminal, language_named, system_language
from tutor.text import LANGUAGES, say

# Long enough not to be a time of day, in a line that was copied whole from @BotFather's message.
_TOKEN_IN_TEXT = re.compile(r"[0-9]{5,}:[A-Za-z0-9_-]{20,}")


class Unfinished(Exception):
    """The host has been told why."""


class Setup:
    def __init__(self, lang: str | None) -> None:
        self._config = load_config(without=TOKEN)
        self._file = envfile.location().absolute()
        self._terminal = Terminal(lang or system_language(), "hosting_setup")
        self._given_early: str | None = None
        if not lang:
            self._choose_language()

    def guide(self, offer_to_run: bool) -> bool:
        """Whether the host wants the bot started now."""
        terminal = self._terminal
        terminal.heading("token_heading")
        token, me = self._kept_token() or self._new_token()
        terminal.heading("settings_heading")
        envfile.write(self._file, TOKEN, token)
        terminal.tell("saved", path=self._file, private=sys.platform != "win32")
        hidden = given_settings([TOKEN])[TOKEN] != token
        if hidden:
            terminal.tell("hidden_by_the_environment")
        self._describe(replace(self._config, token=token))
        if not me.supports_inline_queries:
            terminal.tell("inline_tip", username=me.username)
        terminal.heading("play_heading")
        terminal.tell("links", username=me.username, groups=me.can_join_groups is not False)
        if not offer_to_run:
            return False
        terminal.heading("run_heading")
        terminal.tell("how_to_run", cd=_change_folder(), dudo=_command(), lang=terminal.lang)
        return terminal.interactive and not hidden and terminal.confirm("run_now", default=True)

    def _choose_language(self) -> None:
        numbers = {str(number): lang for number, lang in enumerate(LANGUAGES, 1)}
        menu = ", ".join(f"{n} {say(lang, 'hosting.language')}" for n, lang in numbers.items())
        default = LANGUAGES.index(self._terminal.lang) + 1
        while answer := self._terminal.ask("language", menu=menu, default=default):
            if lang := numbers.get(answer) or language_named(answer):
                self._terminal.lang = lang
                return
            # A script may well give the token alone.
            if self._read_token(answer):
                self._given_early = answer
                return

    def _kept_token(self) -> tuple[str, User] | None:
        """The token that is already set, if it works and the host does not want another."""
        try:
            token = read_setting(TOKEN, given_settings([TOKEN]).get(TOKEN, ""))
        except BadSetting:
            token = None
        if not token or self._given_early:
            return None
        if not (me := self._check(token, "old_token_rejected")):
            return None
        self._terminal.tell("already_set", username=me.username)
        if self._terminal.confirm("another_bot", default=False):
            return None
        self._may_write(token, me)
        return token, me

    def _new_token(self) -> tuple[str, User]:
        if not self._given_early:
            self._terminal.tell("botfather")
        while True:
            answer = self._given_early or self._terminal.ask_secret("token")
            self._given_early = None
            if answer is None:
                raise self._unfinished("no_token")
            if not (token := self._read_token(answer)):
                self._terminal.tell("not_a_token", empty=not answer)
            elif me := self._check(token, "token_rejected"):
                self._terminal.tell("token_works", name=me.first_name, username=me.username)
                self._may_write(token, me)
                return token, me

    @staticmethod
    def _read_token(answer: str) -> str | None:
        found = _TOKEN_IN_TEXT.search(answer)
        try:
            return str(read_setting(TOKEN, found[0] if found else answer))
        except BadSetting:
            return None

    def _check(self, token: str, if_rejected: str) -> User | None:
        async def greet() -> User:
            async with reach(replace(self._config, token=token)) as bot:
                return bot.bot

        self._terminal.tell("checking")
        while True:
            try:
                return asyncio.run(greet())
            except Rejected:
                self._terminal.tell(if_rejected)
                return None
            except NotReached as error:
                own = self._config.api_url != Config.api_url
                self._terminal.tell("not_reached", cause=str(error), own_server=own)
            if not (self._terminal.interactive and self._terminal.confirm("retry", default=True)):
                raise self._unfinished("unchanged")

    def _may_write(self, token: str, me: User) -> None:
        try:
            same = self._read_token(envfile.read(self._file, [TOKEN]).get(TOKEN, "")) == token
        except BadSetting:
            same = False
        if envfile.sets(self._file, TOKEN) and not same:
            self._terminal.tell("another_token_is_saved", path=self._file)
            if not self._terminal.confirm("replace_token", default=False, username=me.username):
                raise self._unfinished("unchanged")

    def _describe(self, config: Config) -> None:
        def may_replace(present: str) -> bool:
            self._terminal.tell("has_description", text=cause_of(present, config))
            return self._terminal.confirm("replace_description", default=False)

        async def set_it() -> bool:
            async with reach(config) as bot:
                return await describe(bot, may_replace)

        try:
            self._terminal.tell("described" if asyncio.run(set_it()) else "description_kept")
        except (TelegramError, HostError) as error:
            self._terminal.tell("not_described", cause=cause_of(error, config))

    def _unfinished(self, why: str) -> Unfinished:
        self._terminal.tell(why)
        return Unfinished()


def _command() -> str:
    """This program as the host would type it in a new window, with no environment activated."""
    program = Path(sys.argv[0]).absolute()
    if program.suffix == ".py":
        return f"{_quoted(sys.executable)} -m telegram_bot"
    found = shutil.which("dudo")
    if found and "VIRTUAL_ENV" not in os.environ and Path(found).resolve() == program.resolve():
        return "dudo"
    here = Path.cwd()
    return _quoted(str(program.relative_to(here) if here in program.parent.parents else program))


def _change_folder() -> str:
    return f"cd {_quoted(str(Path.cwd()))}"


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
