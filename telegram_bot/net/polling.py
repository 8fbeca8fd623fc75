"""Long polling. An update is confirmed, by the next call's offset, only once it is committed."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from typing import Any

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from telegram_bot.chat.host import Host
from telegram_bot.chat.intents import UPDATE_TYPES
from telegram_bot.chat.router import receive
from telegram_bot.errors import HostError
from telegram_bot.logs import note_trouble
from telegram_bot.net.api import (
    TIMEOUT,
    TOKEN_IN_USE,
    TOKEN_REJECTED,
    backoff,
    flood_wait,
    pause_after,
)
from telegram_bot.store.store import StorageError

POLL_SECONDS = 25
UPDATES_A_SYNC = 20
# Two pollers cut each other off in turn. Each holds out for longer the longer it has been polling,
# up to this, so the newcomer is the one to give way.
HOLD_OUT_SECONDS = 20
CONFLICT_PAUSE = 0.25
# A conflict this long after the last one begins a new contest.
CONTEST_GAP = 10

log = logging.getLogger(__name__)


class _Contest:
    """Whether to give way to another process that uses this token."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._last = self._until = -math.inf

    def lost(self) -> bool:
        now = time.monotonic()
        if now - self._last > CONTEST_GAP:
            self._until = now + min(1 + 2 * (now - self._started), HOLD_OUT_SECONDS)
        self._last = now
        return now > self._until


async def poll(bot: Bot, host: Host, caught_up: Callable[[], None]) -> None:
    """Run until cancelled. `caught_up` is called after each batch."""
    offset: int | None = None
    seconds, failures, contest = 0, 0, _Contest()
    while True:
        try:
            updates = await _fetch(bot, offset, seconds)
            # Ids may start again lower after a quiet week, so a spent offset is not kept.
            offset = None
            for start in range(0, len(updates), UPDATES_A_SYNC):
                # Nothing is awaited until these are on the disk, so nothing is answered sooner.
                for update in (batch := updates[start : start + UPDATES_A_SYNC]):
                    receive(host, update)
                host.store.sync()
                offset = batch[-1]["update_id"] + 1
                await asyncio.sleep(0)
        except (InvalidToken, EndPointNotFound):
            raise HostError(TOKEN_REJECTED) from None
        except RetryAfter as error:
            host.trouble["telegram"] = "flood wait"
            await asyncio.sleep(flood_wait(error))
        except Conflict as error:
            contested = "webhook" not in error.message.lower() or await _drop_webhook(bot)
            if contested and contest.lost():
                raise HostError(TOKEN_IN_USE) from None
            await asyncio.sleep(CONFLICT_PAUSE)
        except (TelegramError, StorageError) as error:
            failures += 1
            if isinstance(error, StorageError):
                note_trouble(host.trouble, "storage", str(error))
            else:
                note_trouble(host.trouble, "telegram", type(error).__name__)
            await asyncio.sleep(min(backoff(failures), 5))
            seconds = 0
        else:
            host.trouble.pop("telegram", None)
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


async def _drop_webhook(bot: Bot) -> bool:
    try:
        await bot.delete_webhook()
    except TelegramError as error:
        log.warning("cannot remove this bot's webhook (%s)", type(error).__name__)
        await pause_after(error, failures=4)
        return False
    log.info("removed this bot's webhook, in order to poll")
    return True
