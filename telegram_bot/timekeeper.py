"""Everything that happens with no update: deadlines, noticing downtime, and tidying up."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress

from telegram_bot.chat import clock
from telegram_bot.chat.host import Host
from telegram_bot.logs import note_trouble
from telegram_bot.net.pacing import Pacer
from telegram_bot.store.store import StorageError

PULSE_SECONDS = 1.0
TIDY_SECONDS = 5.0
# How long due tables are worked on before taps get their turn.
SLICE_SECONDS = 0.01
# A gap in service longer than this restarts the clocks.
BLIP_SECONDS = 5.0
# Telegram drops undelivered taps after about 150 s. A gap near that, or of a turn, reposts boards.
OUTAGE_SECONDS = (10, 120)
# Reposts take a third of the overall limit, and leave the rest to tables in play.
REPOST_GAP = 0.1
RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, host: Host, pacer: Pacer) -> None:
        self._host = host
        self._store = host.store
        self._pacer = pacer
        self._wake = asyncio.Event()
        self._outage = asyncio.Event()
        self._alive = self._store.mark("alive") or time.time()
        self._tidied = 0.0
        host.outage = self._store.mark("outage")
        self._pulse()
        if host.outage:
            self._outage.set()

    @property
    def idle(self) -> bool:
        """Whether no computer player is waiting to move."""
        due = self._store.tables.next_due()
        return due is None or due[1] > 0

    def wake(self) -> None:
        self._wake.set()

    async def run_deadlines(self) -> None:
        while True:
            self._pulse()
            try:
                rest = self._run_due()
                self._tidy()
            except StorageError as error:
                note_trouble(self._host.trouble, "storage", str(error))
                await asyncio.sleep(PULSE_SECONDS)
                continue
            self._wake.clear()
            # A real pause, however short, lets every tap that has arrived be answered first.
            await asyncio.sleep(0.001)
            if rest > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(rest, PULSE_SECONDS)):
                        await self._wake.wait()

    def _run_due(self) -> float:
        """Work for one slice of time, and return the seconds until there is more to do."""
        until, worked = time.monotonic() + SLICE_SECONDS, False
        while True:
            table, due = self._store.tables.next_due() or (0, math.inf)
            if due and self._host.trouble:
                # The player may well have moved: only the computer goes on.
                due = math.inf
            if (rest := due - time.time()) > 0 or time.monotonic() > until:
                break
            self._for_table(table, clock.run_due)
            worked = True
        if worked:
            self._store.sync()
        return rest

    async def run_reposts(self) -> None:
        while await self._outage.wait():
            self._outage.clear()
            for table in self._store.tables.open_ids():
                try:
                    posted = self._for_table(table, clock.repost)
                except StorageError:
                    posted = True
                    self._outage.set()
                await asyncio.sleep(REPOST_GAP if posted and self._host.config.pacing else 0.001)
            if not self._outage.is_set():
                self._host.outage = 0

    def _for_table(self, table: int, work: Callable[[Host, int], object]) -> bool:
        """One table's fault must not stop the clocks of the others."""
        try:
            with self._store.transaction(durable=False):
                return bool(work(self._host, table))
        except StorageError:
            raise
        except Exception:
            log.exception("table %s failed and was rolled back", table)
            with self._store.transaction():
                self._store.tables.postpone(table, time.time() + RETRY_SECONDS)
            return False

    def _pulse(self) -> None:
        host, now = self._host, time.time()
        gap = now - self._alive
        if gap > BLIP_SECONDS:
            host.online_since = now
        if host.trouble:
            return
        if gap > min(max(host.config.turn_seconds, OUTAGE_SECONDS[0]), OUTAGE_SECONDS[1]):
            host.outage = now
            self._outage.set()
        self._alive = now

    def _tidy(self) -> None:
        now = time.time()
        every = PULSE_SECONDS if "storage" in self._host.trouble else TIDY_SECONDS
        if abs(now - self._tidied) < every:
            return
        with self._store.transaction(durable=False):
            self._store.set_mark("alive", self._alive)
            self._store.set_mark("outage", self._host.outage)
            self._store.prune()
        if self._host.trouble.pop("storage", None):
            log.info("the database can be written again")
        self._host.throttle.prune(now)
        self._pacer.prune()
        self._tidied = now
