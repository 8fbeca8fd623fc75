"""Planned games in the chat."""

from collections.abc import Callable

from telegram_bot.chat import bells
from telegram_bot.chat.context import Context
from telegram_bot.chat.nights import planning
from telegram_bot.chat.nights.activity import Nights
from telegram_bot.screens.night import BELL_LINK, Verb

__all__ = ["Nights"]

COMMANDS: dict[str, Callable[[Context, str], None]] = {
    "night": planning.night,
    "notify": bells.notify,
}
TAPS: dict[str, tuple[Callable[..., None], str]] = {
    Verb.NIGHT: (planning.tap, r"([0-9]{1,9}):([a-z]+):([\w/+-]*)"),
    Verb.BELL: (bells.tap, "(-[0-9]{1,18}):([01])"),
}
LINKS: dict[str, Callable[[Context, str], None]] = {BELL_LINK: bells.arrive}
REPLIES: dict[str, Callable[[Context, str], None]] = {Verb.NIGHT: planning.reply}
