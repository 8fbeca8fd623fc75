"""The referee in the chat: one panel keeps the score of a game with real cups."""

from collections.abc import Callable

from telegram_bot.chat.context import Context
from telegram_bot.chat.referee import taps, typed
from telegram_bot.chat.referee.activity import Referee
from telegram_bot.chat.referee.panels import show
from telegram_bot.chat.referee.results import call_off, open_fixture, withdraw
from telegram_bot.chat.referee.taps import explain_last
from telegram_bot.chat.referee.typed import plain_text
from telegram_bot.screens.referee import Verb

__all__ = ["Referee", "call_off", "explain_last", "open_fixture", "plain_text", "show", "withdraw"]

COMMANDS: dict[str, Callable[[Context, str], None]] = {"referee": typed.referee}
TAPS: dict[str, tuple[Callable[..., None], str]] = {Verb.REFEREE: (taps.tap, taps.SHAPE)}
LINKS: dict[str, Callable[[Context, str], None]] = {}
REPLIES: dict[str, Callable[[Context, str], None]] = {Verb.REFEREE: typed.reply}
