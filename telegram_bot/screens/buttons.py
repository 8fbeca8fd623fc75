"""Buttons and their callback data, which is `verb:argument:...` in at most 64 bytes."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from telegram_bot.store.jobs import Button, Keyboard, Style
from tutor.text import plain, say


class Tap(StrEnum):
    """The verbs. Old messages keep their buttons, so a letter is never given a new meaning.

    Tournaments, planned games, seasons and the referee have their own: T, N, S and R.
    """

    MOVE = "m"  # table, turn, the move as it would be typed
    MOVE_THERE = "g"  # the same, on a message that is no board
    PAGE = "p"  # table, turn, page
    AT_TABLE = "t"  # table, a command
    COMMAND = "c"  # a command
    PACE = "k"  # table, pace
    COMPUTER = "b"  # table, computers seated, the level to add or "-" to remove one
    OPTION = "o"  # table, a lobby's "page", "private" or "dice", its value
    REMOVE = "e"  # table, user
    MOTION = "n"  # table, "end", "pause" or "resume", 1 to ask or 0 to withdraw
    SURE = "y"  # table, "leave" or "end", the user who was asked, what they were told is at stake
    CLOSE = "x"  # the user whose message it is
    WHY = "w"  # table, log entry
    WHY_NOT = "z"  # table, log entry, seat, the refused move as it would be typed
    WHY_UNREAD = "h"  # nothing: it shows how bids are named
    NOT_THAT = "d"  # the user who asked, other rules to offer by their numbers
    REMATCH = "r"  # table
    RULES = "i"  # a section, a rule id, or nothing for the index
    LESSON = "l"  # the lesson's own token
    SETTING = "s"  # the user whose panel it is, key, value
    TUTOR = "u"  # 1 for on
    QUIET = "q"  # page, start, end, time zone
    CHARGE = "a"  # table, seat, its round and dice, the seat charged
    VOTE = "v"  # table, ballot, 1 for guilty
    FORGET = "f"  # user, 1 to go ahead


# The verbs whose first argument is a table.
AT_A_TABLE = frozenset("mgptkboenywzrav")


@lru_cache(maxsize=4096)
def label(lang: str, key: str, /, **values: object) -> str:
    return plain(say(lang, f"buttons.{key}", **values))


def button(text: str, verb: StrEnum, *arguments: object, style: Style | None = None) -> Button:
    return Button(text, ":".join(map(str, (verb, *arguments))), style=style)


def command(lang: str, name: str, table: int | None = None, style: Style | None = None) -> Button:
    """A button that does what a command does; with `table`, at that table."""
    text = label(lang, "command", name=name)
    if table is None:
        return button(text, Tap.COMMAND, name, style=style)
    return button(text, Tap.AT_TABLE, table, name, style=style)


def close(lang: str, user: int | None, key: str = "close") -> Button:
    return button(label(lang, key), Tap.CLOSE, user or 0)


def start_url(bot: str, start: str) -> str:
    return f"https://t.me/{bot}?start={start}"


def private_link(text: str, bot: str, start: str) -> Button:
    return Button(text, url=start_url(bot, start))


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return [list(buttons[i : i + width]) for i in range(0, len(buttons), width)]
