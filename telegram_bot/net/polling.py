"""Long polling. An update is confirmed, by the next call's offset, only once it is committed."""

import asyncio
import logging
import math
import time
from contextlib import nullcontext
from typing import Any

from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from telegram_bot.errors import HostError
from telegram_bot.net.api import (
    TOKEN_IN_USE,
    TOKEN_REJECTED,
    backoff,
    flood_wait,
    pause_after,
)
from telegram_bot.net.intake import NEWCOMER_SECONDS, UPDATE_TYPES, Intake
from telegram_bot.store.store import StorageError

POLL_SECONDS = 25
UPDATES_A_POLL = 100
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
        self.found_a_webhook = False

    def lost_to_a_webhook(self) -> bool:
        """One that was left behind stays removed. One that comes back is a running bot's."""
        return self.found_a_webhook and time.monotonic() - self._started < NEWCOMER_SECONDS

    def lost(self) -> bool:
        now = time.monotonic()
        if now - self._last > CONTEST_GAP:
            self._until = now + min(1 + 2 * (now - self._started), HOLD_OUT_SECONDS)
        self._last = now
        return now > self._until


async def poll(bot: Bot, intake: Intake) -> None:
    """Run until cancelled."""
    health = intake.health
    offset: int | None = None
    seconds, failures, contest = 0, 0, _Contest()
    while True:
        try:
            seconds = 0 if intake.deadline_waits else seconds
            began = time.monotonic()
            if (updates := await _fetch(bot, intake, offset, seconds)) is None:
                continue
            # Ids may start again lower after a quiet week, so a spent offset is not kept.
            offset = None
            for start in range(0, len(updates), UPDATES_A_SYNC):
                intake.apply(batch := updates[start : start + UPDATES_A_SYNC])
                offset = batch[-1]["update_id"] + 1
                await asyncio.sleep(0)
        except InvalidToken:
            raise HostError(TOKEN_REJECTED) from None
        except RetryAfter as error:
            health.trouble["telegram"] = "flood wait"
            await asyncio.sleep(flood_wait(error))
        except Conflict as error:
            webhook = "webhook" in error.message.lower()
            if contest.lost_to_a_webhook() if webhook else contest.lost():
                raise HostError(TOKEN_IN_USE) from None
            if webhook and await _drop_webhook(bot) and not health.heard_until:
                contest.found_a_webhook = True
            await asyncio.sleep(CONFLICT_PAUSE)
        except (TelegramError, StorageError) as error:
            failures += 1
            if isinstance(error, StorageError):
                health.note("storage", str(error))
            else:
                health.note("telegram", type(error).__name__)
            await asyncio.sleep(min(backoff(failures), 5))
            seconds = 0
        else:
            health.trouble.pop("telegram", None)
            seconds, failures = POLL_SECONDS, 0
            if len(updates) < UPDATES_A_POLL:
                intake.heard(began)
        intake.started.set()


async def _fetch(
    bot: Bot, intake: Intake, offset: int | None, seconds: int
) -> list[dict[str, Any]] | None:
    """None if a long poll was cut short, because a deadline needs one that begins after it."""
    try:
        async with intake.interruptible() if seconds else nullcontext():
            updates = await bot.get_updates(offset, UPDATES_A_POLL, seconds, UPDATE_TYPES)
    except TimeoutError:
        return None
    return [update.api_kwargs["raw"] for update in updates]


async def _drop_webhook(bot: Bot) -> bool:
    try:
        await bot.delete_webhook()
    except TelegramError as error:
        log.warning("cannot remove this bot's webhook (%s)", type(error).__name__)
        await pause_after(error, failures=4)
        return False
    log.info("removed this bot's webhook, in order to poll")
    return True
