"""Talking with the host in their language, at a terminal or through pipes."""

import getpass
import io
import locale
import os
import shutil
import signal
import sys
import textwrap

import click

from telegram_bot.envfile import unquoted
from tutor.text import LANGUAGES, plain, say

MAX_ANSWER = 4096
WIDEST = 100


def system_language() -> str:
    """The computer's language if we speak it, and otherwise English."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        names.append(locale.getlocale()[0])
    return language_named(next(filter(None, names), "")) or "en"


def language_named(text: str) -> str | None:
    """From a code, a locale or a name: `es`, `es_CL.UTF-8`, `Spanish_Chile`, `inglés`."""
    for lang in LANGUAGES:
        if text.lower().startswith(tuple(say(lang, "hosting.language_names").split())):
            return lang
    return None


class Terminal:
    def __init__(self, lang: str, page: str) -> None:
        self.lang, self._page = lang, page
        self.interactive = bool(sys.stdin) and sys.stdin.isatty()

    def words(self, key: str, /, **values: object) -> str:
        return plain(say(self.lang, f"{self._page}.{key}", **values))

    def tell(self, key: str, /, **values: object) -> None:
        show(self.words(key, **values))

    def heading(self, key: str, /, **values: object) -> None:
        click.secho("\n" + self.words(key, **values), bold=True)

    def ask(self, key: str, /, **values: object) -> str | None:
        """The answer, or None when there are no more to be had."""
        click.echo(self.words(key, **values) + " ", nl=False)
        line = _answer()
        if line is None or not self.interactive:
            click.echo()
        return line

    def ask_secret(self, key: str) -> str | None:
        if not self.interactive:
            return self.ask(key)
        try:
            return unquoted(getpass.getpass(self.words(key) + " "))
        except (EOFError, UnicodeError):
            click.echo()
            return None

    def confirm(self, key: str, /, *, default: bool, **values: object) -> bool:
        """Yes and no are understood in every language. No answer at all is a no."""
        while (answer := self.ask(key, **values)) is not None:
            if not answer:
                return default
            for meaning in ("yes", "no"):
                if any(
                    answer.lower() in say(lang, f"hosting.{meaning}").split() for lang in LANGUAGES
                ):
                    return meaning == "yes"
            show(plain(say(self.lang, "hosting.yes_or_no")))
        return False


def _answer() -> str | None:
    if not sys.stdin:
        return None
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        # A console's encoding is known; piped answers may have a BOM, and any line ending.
        encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
    # Inside asyncio.run, Ctrl-C would only cancel a task that is stuck here.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        line = sys.stdin.readline(MAX_ANSWER)
    finally:
        signal.signal(signal.SIGINT, handler)
    return unquoted(line) if line else None


def show(text: str, label: str = "", colour: str | None = None) -> None:
    """Lines are folded to the window, but for a command or a link, marked by a leading `> `."""
    room = min(shutil.get_terminal_size().columns, WIDEST) - len(label) - 1
    margin = click.style(label, fg=colour, bold=True) if label else ""
    for line in text.splitlines():
        if line.startswith("> "):
            pieces = ["    " + click.style(line[2:], bold=True)]
        elif sys.stdout.isatty():
            hanging = "   " if line[:1].isdigit() else ""
            pieces = textwrap.wrap(
                line,
                max(room, 20),
                subsequent_indent=hanging,
                break_long_words=False,
                break_on_hyphens=False,
            )
        else:
            pieces = [line]
        for piece in pieces or [""]:
            click.echo(margin + piece)
            margin = " " * len(label)
