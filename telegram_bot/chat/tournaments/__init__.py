"""Tournaments in the chat."""

from collections.abc import Callable

from telegram_bot.chat.context import Context
from telegram_bot.chat.tournaments import organising, watching
from telegram_bot.chat.tournaments.activity import Tournaments
from telegram_bot.chat.tournaments.organising import begin, join, leave, signing_up
from telegram_bot.screens.tournament import LINK, Verb

__all__ = ["Tournaments", "begin", "join", "leave", "signing_up"]

COMMANDS: dict[str, Callable[[Context, str], None]] = {"tournament": organising.tournament}
TAPS: dict[str, tuple[Callable[..., None], str]] = {
    Verb.TOURNAMENT: (organising.tap, r"([0-9]{1,9}):([a-z]+):([a-z]*\.?[0-9]{0,18})"),
    Verb.WATCH: (watching.tap_table, r"(\w+)"),
}
LINKS: dict[str, Callable[[Context, str], None]] = {LINK: organising.follow}
REPLIES: dict[str, Callable[[Context, str], None]] = {}
