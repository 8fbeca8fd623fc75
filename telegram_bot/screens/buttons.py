"""Buttons and their callback data, which is `verb:argument:...` in at most 64 bytes."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from telegram_bot.store.jobs import Button, Keyboard
from tutor.text import plain, say


class Tap(StrEnum):
    """The verbs. Old messages keep their buttons, so a letter is never given a new meaning."""

    MOVE = "m"  # table, step, the move as it would be typed
    PAGE = "p"  # table, step, page
    AT_TABLE = "t"  # table, a command
    COMMAND = "c"  # a command
    PACE = "k"  # table, pace
    COMPUTER = "b"  # table, computers seated, the level to add or "-" to remove one
    WHY = "w"  # table, log entry
    REMATCH = "r"  # table
    RULES = "i"  # a section, a rule id, or nothing for the index
    LESSON = "l"  # the lesson's own token
    SETTING = "s"  # panel, key, value
    CHARGE = "a"  # table, seat, its round and dice, the seat charged
    VOTE = "v"  # table, vote, 1 for guilty
    FORGET = "f"  # user, 1 to go ahead


@lru_cache(maxsize=4096)
def label(lang: str, key: str, /, **values: object) -> str:
    return plain(say(lang, f"buttons.{key}", **values))


def button(text: str, verb: Tap, *arguments: object) -> Button:
    return Button(text, ":".join(map(str, (verb, *arguments))))


def command(lang: str, name: str, table: int | None = None) -> Button:
    """A button that does what a command does; with `table`, only while that table is open."""
    text = label(lang, "command", name=name)
    if table is None:
        return button(text, Tap.COMMAND, name)
    return button(text, Tap.AT_TABLE, table, name)


def private_link(text: str, bot: str, start: str) -> Button:
    return Button(text, url=f"https://t.me/{bot}?start={start}")


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return [list(buttons[i : i + width]) for i in range(0, len(buttons), width)]
