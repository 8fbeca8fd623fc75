"""Emptying the outbox: writes in order and paced, chat by chat; everything else at once.

It reports what became of each row to the row's `Author`, and decides only when to try again.
"""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol

from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError, TimedOut

from telegram_bot import metrics
from telegram_bot.net import requests
from telegram_bot.net.api import backoff, flood_wait, pause_after
from telegram_bot.net.line import LONGEST_REST, Line
from telegram_bot.net.pacing import Pacer
from telegram_bot.net.receipts import Receipts
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.store.jobs import Answer, Board, CheckAdmin, Delete, Edit, Send, Write, table_of
from telegram_bot.store.outbox import Pending
from telegram_bot.store.store import StorageError, Store

# How long a job that keeps failing is tried. A board is tried until it is replaced.
GIVE_UP_SECONDS = 24 * 3600
GIVE_UP_TABLE_SECONDS = 30 * 24 * 3600
GIVE_UP_ANSWER_SECONDS = 60
GIVE_UP_CHECK_SECONDS = 5
# A send that timed out has probably arrived, so it is made this often at most.
MOST_COPIES = 2
# Delivery is behind when a write has waited this long, or this many chats are waiting for theirs.
BEHIND_SECONDS, BEHIND_CHATS = 10, 60
ROWS_AT_A_TIME = 4

log = logging.getLogger(__name__)


class Author(Protocol):
    """Whoever queued the rows. All but `compose` are called inside a transaction."""

    async def compose(self, row: Pending, behind: bool) -> Call | None:
        """The call to make for a row, or None if it has been overtaken."""

    def reported(self, row: Pending, call: Call | None, result: Done | Failure) -> None: ...

    def upgraded(self, old: int, new: int) -> None: ...


class _Forbidden(TelegramError):
    """The row must be kept until the bot may write it."""


class Delivery:
    def __init__(self, bot: Bot, store: Store, pacer: Pacer, author: Author) -> None:
        self._bot = bot
        self._store = store
        self._pacer = pacer
        self._author = author
        self._tasks: set[asyncio.Task[None]] = set()
        self._lines: dict[int, tuple[Line, asyncio.Event]] = {}
        self._resting = 0
        self._last_found = 0
        self._receipts = Receipts(store)

    @property
    def idle(self) -> bool:
        return not self._tasks

    def start(self) -> None:
        """Take what waited for this process. It is behind: a first picture would hold boards up."""
        rows = self._store.outbox.everything()
        self._last_found = rows[-1].id if rows else 0
        self._spawn(self._take_gradually(rows))

    async def _take_gradually(self, rows: list[Pending]) -> None:
        """Taken together, every one would be drawn before the first had a connection."""
        for start in range(0, len(rows), ROWS_AT_A_TIME):
            self.take(rows[start : start + ROWS_AT_A_TIME])
            await asyncio.sleep(0.001)

    def take(self, rows: list[Pending]) -> None:
        """Start on rows that have been committed. Answers to taps go first."""
        for row in sorted(rows, key=lambda row: not isinstance(row.job, Answer)):
            if not isinstance(row.job, Write):
                self._spawn(self._at_once(row))
                continue
            if row.chat not in self._lines:
                self._lines[row.chat] = Line(), asyncio.Event()
                self._spawn(self._write_all(row.chat))
            line, lengthened = self._lines[row.chat]
            lengthened.set()
            if row.wait:
                line.postpone(row, time.monotonic() + row.wait)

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
        failures, began = 0, time.monotonic()
        while True:
            if isinstance(row.job, Delete):
                await self._pacer.unheld(row.chat)
            try:
                await self._attempt(row, time.monotonic() - began)
                return
            except TelegramError as error:
                failures += 1
                if isinstance(error, RetryAfter) and isinstance(row.job, Delete):
                    self._pacer.hold(row.chat, flood_wait(error))
                await pause_after(error, failures)

    async def _write_all(self, chat: int) -> None:
        line, lengthened = self._lines[chat]
        try:
            while rows := await self._writes(chat):
                if row := line.next(rows, now := time.monotonic()):
                    await self._write_one(row, line)
                    continue
                lengthened.clear()
                self._resting += 1
                with suppress(TimeoutError):
                    await asyncio.wait_for(lengthened.wait(), line.wait(rows, now))
                    line.lengthened()
                self._resting -= 1
        finally:
            del self._lines[chat]
            self._store.outbox.tried.pop(chat, None)

    async def _write_one(self, first: Pending, line: Line) -> None:
        chat, wrote, free = first.chat, False, self._pacer.free(first.chat)
        if line.timeouts[first.id]:
            await self._until_answering()
            free = False
        await self._pacer.acquire(chat)
        try:
            # After a wait it is chosen again, since it may have been replaced by a newer one.
            row = first if free else line.next(await self._writes(chat), time.monotonic())
            if row is None:
                return
            wrote, tried = True, self._store.outbox.tried
            tried[chat] = max(row.id, tried.get(chat, 0))
            try:
                last = line.timeouts[row.id] + 1 >= MOST_COPIES
                if wrote := await self._attempt(row, time.time() - row.rank, last):
                    line.went_through(row, time.monotonic())
            except RetryAfter as error:
                self._pacer.hold(chat, flood_wait(error))
            except _Forbidden:
                line.forbidden(row, time.monotonic())
            except TimedOut:
                line.timeouts[row.id] += 1
                if line.timeouts[row.id] >= MOST_COPIES:
                    line.postpone(row, time.monotonic() + LONGEST_REST)
            except TelegramError:
                line.failed(row, time.monotonic())
        finally:
            self._pacer.release(chat, wrote)

    async def _until_answering(self) -> None:
        """A second copy is not spent on a server that answers nothing."""
        for failures in count(1):
            try:
                await self._bot.get_me()
                return
            except TelegramError as error:
                await pause_after(error, failures)

    async def _writes(self, chat: int) -> list[Pending]:
        failures = count(1)
        while True:
            with suppress(StorageError):
                return self._store.outbox.writes(chat)
            await asyncio.sleep(backoff(next(failures)))

    async def _attempt(self, row: Pending, waited: float, last: bool = False) -> bool:
        """Deliver a row or drop it, and say whether that took a call. An error means: try again."""
        kind, call = type(row.job).__name__.lower(), None
        result: Done | Failure
        started = time.monotonic()
        try:
            late = waited > BEHIND_SECONDS or row.id <= self._last_found
            behind = late or len(self._lines) - self._resting > BEHIND_CHATS
            call = await self._author.compose(row, behind)
            result = await requests.make(self._bot, row.chat, call) if call else Done()
        except ChatMigrated as error:
            upgrade = partial(self._author.upgraded, row.chat, error.new_chat_id)
            await self._receipts.note(None, upgrade, durable=True)
            result = Failure.GIVEN_UP
        except TelegramError as error:
            result = _final(row, call, error, waited + time.monotonic() - started, last)
            # A closed private chat, or a message or tap that is gone, is everyday life.
            everyday = result is Failure.SHUT_OUT or not isinstance(row.job, Write)
            log.log(
                logging.DEBUG if everyday else logging.WARNING, "%s dropped: %s", kind, _why(error)
            )
        except StorageError:
            raise TelegramError("storage") from None
        except Exception:
            log.exception("%s dropped", kind)
            result = Failure.GIVEN_UP
        label = "dropped" if isinstance(result, Failure) else "sent" if call else "overtaken"
        metrics.delivered(kind, label)
        if isinstance(row.job, Send) and isinstance(result, Done):
            self._pacer.beat(row.chat, row.job.beat)
        report = partial(self._author.reported, row, call, result)
        await self._receipts.note(row.id, report, durable=isinstance(row.job, CheckAdmin))
        return call is not None


def _final(
    row: Pending, call: Call | None, error: TelegramError, waited: float, last: bool
) -> Failure:
    """Why the row is dropped. If it is to be tried again instead, this raises."""
    job, failure = row.job, requests.failure(row.chat, error)
    if isinstance(job, Board):
        patience = float("inf")
    elif isinstance(job, Write | Delete):
        patience = GIVE_UP_SECONDS if table_of(job) is None else GIVE_UP_TABLE_SECONDS
    else:
        patience = GIVE_UP_CHECK_SECONDS if isinstance(job, CheckAdmin) else GIVE_UP_ANSWER_SECONDS
    copied = last and isinstance(error, TimedOut) and not isinstance(job, Board | Edit)
    held = flood_wait(error) if isinstance(error, RetryAfter) and isinstance(job, CheckAdmin) else 0
    if waited + held > patience or copied:
        return failure or Failure.GIVEN_UP
    posting_board = isinstance(job, Board) and call is not None and isinstance(call.job, Send)
    if (failure is Failure.MUTED and table_of(job)) or (
        failure is Failure.REJECTED and posting_board
    ):
        error = _Forbidden(_why(error))
    elif failure:
        return failure
    kind = type(job).__name__.lower()
    metrics.delivered(kind, "flood" if isinstance(error, RetryAfter) else "retried")
    log.info("%s will be tried again: %s", kind, type(error).__name__)
    raise error


def _why(error: TelegramError) -> str:
    """Telegram's own description, short of any part that quotes the message."""
    return error.message.partition('"')[0].partition(". Parsing")[0]
