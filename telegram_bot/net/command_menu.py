"""Telling Telegram which commands to list, and what a private chat's menu button opens."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count

from telegram import (
    Bot,
    BotCommandScopeAllPrivateChats,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import BadRequest, InvalidToken, TelegramError

from telegram_bot.net.api import pause_after
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data, plain, say

log = logging.getLogger(__name__)


async def publish_commands(bot: Bot) -> None:
    for lang in LANGUAGES:
        for where, scope in (("group", None), ("private", BotCommandScopeAllPrivateChats())):
            commands = [
                (spec["name"], spec["does"])
                for spec in data(lang, "commands").values()
                if spec.get("only", where) == where
            ]
            code = None if lang == DEFAULT_LANGUAGE else lang
            if not await _insist(partial(bot.set_my_commands, commands, scope, code)):
                return


async def publish_menu_button(bot: Bot, app_url: str | None) -> bool:
    """The live table; or, with no address, Telegram's list of commands again."""
    text = plain(say(DEFAULT_LANGUAGE, "live.menu"))
    button = MenuButtonWebApp(text, WebAppInfo(app_url)) if app_url else MenuButtonDefault()
    return await _insist(partial(bot.set_chat_menu_button, menu_button=button))


async def _insist(call: Callable[[], Awaitable[object]]) -> bool:
    """Until Telegram takes it or refuses it."""
    failures = count(1)
    while True:
        try:
            await call()
            return True
        except (BadRequest, InvalidToken) as error:
            log.warning("the command menu was refused: %s", error.message)
            return False
        except TelegramError as error:
            await pause_after(error, next(failures))
