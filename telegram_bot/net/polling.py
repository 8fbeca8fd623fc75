"""Long polling. An update is confirmed, by the next call's offset, only once it is committed."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from telegram_bot.chat.host import Host
from telegram_bot.chat.intents import UPDATE_TYPES
from telegram_bot.chat.router import receive
from telegram_bot.errors import HostError
from telegram_bot.net.api import TIMEOUT, TOKEN_REJECTED, backoff, flood_wait
from telegram_bot.store.store import StorageError

POLL_SECONDS = 25
# Two pollers cut each other off in turn. The one that has run for less than this gives way.
NEWCOMER_SECONDS = 30
CONFLICTS_A_MINUTE = 6

log = logging.getLogger(__name__)


async def poll(bot: Bot, host: Host, caught_up: Callable[[], None]) -> None:
    """Run until cancelled. `caught_up` is called after each batch."""
    offset: int | None = None
    seconds, failures, started = 0, 0, time.monotonic()
    conflicts: list[float] = []
    while True:
        try:
            updates = await _fetch(bot, offset, seconds)
            # Ids may start again lower after a quiet week, so a spent offset is not kept.
            offset = None
            for update in updates:
                receive(host, update)
                offset = update["update_id"] + 1
                await asyncio.sleep(0)
        except (InvalidToken, EndPointNotFound):
            raise HostError(TOKEN_REJECTED) from None
        except RetryAfter as error:
            host.trouble["telegram"] = "flood wait"
            await asyncio.sleep(flood_wait(error))
        except Conflict as error:
            now = time.monotonic()
            conflicts = [*(at for at in conflicts if at > now - 60), now]
            limit = 2 if now - started < NEWCOMER_SECONDS else CONFLICTS_A_MINUTE
            if "webhook" in error.message.lower() and len(conflicts) < CONFLICTS_A_MINUTE:
                await _drop_webhook(bot)
            elif len(conflicts) >= limit:
                raise HostError("another bot is already running with this token") from None
            await asyncio.sleep(backoff(len(conflicts)))
        except (TelegramError, StorageError) as error:
            failures += 1
            if isinstance(error, StorageError):
                host.trouble["storage"] = str(error)
                log.error("cannot write to the database (%s); the update waits", error)
            else:
                host.trouble["telegram"] = type(error).__name__
                log.warning("cannot fetch updates (%s); trying again", type(error).__name__)
            await asyncio.sleep(min(backoff(failures), 5))
            seconds = 0
        else:
            host.trouble.clear()
            seconds, failures = POLL_SECONDS, 0
        caught_up()


async def _fetch(bot: Bot, offset: int | None, seconds: int) -> list[dict[str, Any]]:
    """Updates as plain JSON, so that one that cannot be parsed fails alone."""
    fields = {"offset": offset, "timeout": seconds, "allowed_updates": UPDATE_TYPES}
    try:
        updates = await bot.do_api_request("getUpdates", fields, read_timeout=seconds + TIMEOUT)
        return [update for update in updates if type(update["update_id"]) is int]
    except (KeyError, TypeError):
        raise TelegramError("the reply is not a list of updates") from None


async def _drop_webhook(bot: Bot) -> None:
    try:
        await bot.delete_webhook()
        log.info("removed this bot's webhook, in order to poll")
    except TelegramError as error:
        log.warning("cannot remove this bot's webhook (%s)", type(error).__name__)
