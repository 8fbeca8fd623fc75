"""Emptying the outbox: writes in order and paced, chat by chat; everything else at once."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from telegram_bot import metrics
from telegram_bot.chat import membership
from telegram_bot.chat.host import Host
from telegram_bot.net.api import backoff, flood_wait, pause_after
from telegram_bot.net.calls import Bookkeeping, Calls, NothingToWrite
from telegram_bot.net.line import Line
from telegram_bot.net.pacing import Pacer
from telegram_bot.store.jobs import Answer, AnswerInline, Board, CheckAdmin, Delete, Write
from telegram_bot.store.outbox import Pending
from telegram_bot.store.store import StorageError

# How long a job that keeps failing is tried. A board is tried until it is replaced.
GIVE_UP_SECONDS = 24 * 3600
GIVE_UP_ANSWER_SECONDS = 60

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, calls: Calls, host: Host, pacer: Pacer) -> None:
        self._calls = calls
        self._host = host
        self._store = host.store
        self._pacer = pacer
        self._tasks: set[asyncio.Task[None]] = set()
        self._working: dict[int, asyncio.Event] = {}

    @property
    def idle(self) -> bool:
        return not self._tasks

    def take(self, rows: list[Pending]) -> None:
        """Start on rows that have been committed. Answers to taps go first."""
        for row in sorted(rows, key=lambda row: not isinstance(row.job, Answer)):
            if not isinstance(row.job, Write):
                self._spawn(self._at_once(row))
            elif row.chat in self._working:
                self._working[row.chat].set()
            else:
                self._working[row.chat] = asyncio.Event()
                self._spawn(self._write_all(row.chat))

    async def stop(self) -> None:
        """Whatever is cut short stays in the outbox for the next start."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _at_once(self, row: Pending) -> None:
        failures = 0
        while True:
            if isinstance(row.job, Delete):
                await self._pacer.unheld(row.chat)
            try:
                await self._attempt(row)
                return
            except TelegramError as error:
                failures += 1
                if isinstance(error, RetryAfter) and isinstance(row.job, Delete):
                    self._pacer.hold(row.chat, flood_wait(error))
                await pause_after(error, failures)

    async def _write_all(self, chat: int) -> None:
        line, lengthened = Line(), self._working[chat]
        try:
            while rows := await self._writes(chat):
                if line.next(rows, now := time.monotonic()):
                    await self._write_one(chat, line)
                    continue
                lengthened.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(lengthened.wait(), line.wait(rows, now))
                    line.lengthened()
        finally:
            del self._working[chat]

    async def _write_one(self, chat: int, line: Line) -> None:
        await self._pacer.acquire(chat)
        wrote = False
        try:
            # Chosen after the wait, in which it may have been replaced by a newer one.
            if row := line.next(await self._writes(chat), time.monotonic()):
                wrote = True
                try:
                    if wrote := await self._attempt(row):
                        line.went_through(time.monotonic())
                except RetryAfter as error:
                    self._pacer.hold(chat, flood_wait(error))
                except TelegramError:
                    line.failed(row, time.monotonic())
        finally:
            self._pacer.release(chat, wrote)

    async def _writes(self, chat: int) -> list[Pending]:
        failures = 0
        while True:
            try:
                return self._store.outbox.writes(chat)
            except StorageError:
                failures += 1
                await asyncio.sleep(backoff(failures))

    async def _attempt(self, row: Pending) -> bool:
        """Deliver a row or drop it, and say whether that took a call. An error means: try again."""
        chat, job, kind = row.chat, row.job, type(row.job).__name__.lower()
        result = "sent"
        try:
            after = await self._calls.make(chat, job)
        except NothingToWrite as nothing:
            after, result = nothing.bookkeeping, "overtaken"
        except ChatMigrated as error:
            await self._commit(
                None, partial(membership.migrate, self._host, chat, error.new_chat_id)
            )
            after, result = None, "moved"
        except TelegramError as error:
            if not _final(row, error):
                flood = isinstance(error, RetryAfter)
                metrics.DELIVERIES.labels(kind, "flood" if flood else "retried").inc()
                log.info("%s will be tried again: %s", kind, type(error).__name__)
                raise
            # A closed private chat, or a message or tap that is gone, is everyday life.
            everyday = isinstance(error, Forbidden) or not isinstance(job, Write)
            log.log(
                logging.DEBUG if everyday else logging.WARNING, "%s dropped: %s", kind, _why(error)
            )
            after, result = partial(self._calls.refused, chat, job, error), "dropped"
        except Exception:
            log.exception("%s dropped", kind)
            fault = TelegramError("internal error")
            after, result = partial(self._calls.refused, chat, job, fault), "dropped"
        metrics.DELIVERIES.labels(kind, result).inc()
        await self._commit(row, after)
        return result != "overtaken"

    async def _commit(self, row: Pending | None, after: Bookkeeping) -> None:
        """Note what was done, for as long as the disk takes, rather than send it again."""
        failures = 0
        while True:
            try:
                with self._store.transaction(
                    durable=row is None or isinstance(row.job, CheckAdmin)
                ):
                    if row:
                        self._store.outbox.done(row.id)
                    if after:
                        after()
                return
            except StorageError:
                failures += 1
                await asyncio.sleep(backoff(failures))
            except Exception:
                log.exception("a delivery could not be noted")
                if after is None:
                    raise
                after = None


def _final(row: Pending, error: TelegramError) -> bool:
    # `BadRequest` is a subclass of `NetworkError`, and an unknown method arrives as `InvalidToken`.
    missing = isinstance(error, InvalidToken) and "unauthorized" not in error.message.lower()
    if isinstance(error, BadRequest | Forbidden) or missing:
        return True
    brief = isinstance(row.job, Answer | AnswerInline | CheckAdmin)
    limit = GIVE_UP_ANSWER_SECONDS if brief else GIVE_UP_SECONDS
    return not isinstance(row.job, Board) and time.time() - row.rank > limit


def _why(error: TelegramError) -> str:
    """Telegram's own description, short of any part that quotes the message."""
    return error.message.partition('"')[0].partition(". Parsing")[0]
