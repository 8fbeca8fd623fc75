"""Telling Telegram which commands to list, in each language and kind of chat."""

import logging
from itertools import count

from telegram import Bot, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, InvalidToken, TelegramError

from telegram_bot.net.api import pause_after
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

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
            for failures in count(1):
                try:
                    await bot.set_my_commands(commands, scope, code)
                    break
                except (BadRequest, InvalidToken) as error:
                    log.warning("the command menu was refused: %s", error.message)
                    return
                except TelegramError as error:
                    await pause_after(error, failures)
