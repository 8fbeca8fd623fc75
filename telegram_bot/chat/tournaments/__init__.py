"""Tournaments in the chat."""

from collections.abc import Callable

from telegram_bot.chat.activities import Activity
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Runtime


def _unknown(ctx: Context, _: str) -> None:
    raise ctx.decline("unknown_command")


COMMANDS: dict[str, Callable[[Context, str], None]] = {
    "tournament": _unknown,
}
TAPS: dict[str, tuple[Callable[..., None], str]] = {}
LINKS: dict[str, Callable[[Context, str], None]] = {}
REPLIES: dict[str, Callable[[Context, str], None]] = {}


class Tournaments(Activity):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
