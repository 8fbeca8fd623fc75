"""Everything that happens with no update: deadlines, noticing downtime, and tidying up."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from telegram_bot.chat import recovery
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.intake import Intake
from telegram_bot.net.pacing import Pacer
from telegram_bot.store.store import StorageError
from telegram_bot.tables import timing
from telegram_bot.tables.commands import ClockSetBack, Tick
from telegram_bot.tables.model import Table
from telegram_bot.tables.repository import Damaged

PULSE_SECONDS = 1.0
TIDY_SECONDS = 5.0
# How long due tables are worked on before taps get their turn: under load, as long as taps took.
SLICE_SECONDS = (0.01, 0.05)
# A gap in service longer than this restarts the clocks.
BLIP_SECONDS = 5.0
# Telegram drops undelivered taps after about 150 s. A gap near that, or of a turn, reposts boards.
OUTAGE_SECONDS = (10, 120)
# Reposts take a third of the overall limit, and leave the rest to tables in play.
REPOST_GAP = 0.1
RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, runtime: Runtime, intake: Intake, pacer: Pacer) -> None:
        self._runtime = runtime
        self._store = runtime.store
        self._health = runtime.health
        self._intake = intake
        self._pacer = pacer
        self._wake = asyncio.Event()
        self._alive = self._store.mark("alive") or time.time()
        self._tidied = -math.inf
        self._clock_offset = time.time() - time.monotonic()
        self._outage = self._store.mark("outage")
        """When the last long downtime ended, until every board from before it is posted again."""
        self._unposted: set[int] = set(self._store.tables.open_ids() if self._outage else ())
        self._repost = asyncio.Event()
        self._retry_at: dict[Activity, float] = {}

    @property
    def idle(self) -> bool:
        """Whether no computer player is waiting to move."""
        due = self._store.tables.next_due()
        return due is None or due[1] > 0

    def wake(self) -> None:
        self._wake.set()

    async def run_deadlines(self) -> None:
        paused = 0.0
        while True:
            try:
                self._pulse()
                rest = self._run_due(min(max(paused, SLICE_SECONDS[0]), SLICE_SECONDS[1]))
                rest = min(rest, *map(self._run_activity, self._runtime.activities))
                self._tidy()
            except StorageError as error:
                self._health.note("storage", str(error))
                await asyncio.sleep(PULSE_SECONDS)
                continue
            self._wake.clear()
            # A real pause, however short, lets every tap that has arrived be answered first.
            paused = time.monotonic()
            await asyncio.sleep(0.002)
            paused = time.monotonic() - paused
            if rest > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(rest, PULSE_SECONDS)):
                        await self._wake.wait()

    def _run_due(self, seconds: float) -> float:
        """Work for one slice of time, and return the seconds until there is more to do."""
        until, worked = time.monotonic() + seconds, False
        while True:
            table, due = self._store.tables.next_due() or (0, math.inf)
            if (rest := due - time.time()) > 0 or time.monotonic() > until:
                break
            if due and (self._health.trouble or due > self._health.heard_until):
                # The player may well have moved: only the computer goes on.
                self._intake.hurry(due)
                rest = PULSE_SECONDS
                break
            self._for_table(table, self._tick)
            worked = True
        if worked:
            self._store.sync()
        return rest

    def _run_activity(self, activity: Activity) -> float:
        """Do one thing if it is due, and return the seconds until the next."""
        if (due := activity.due()) is None:
            return math.inf
        now = time.time()
        if (rest := max(due - now, self._retry_at.get(activity, 0) - time.monotonic())) > 0:
            return rest
        if self._health.trouble or due > self._health.heard_until:
            self._intake.hurry(due)
            return PULSE_SECONDS
        try:
            with self._store.transaction():
                activity.tick(now)
        except StorageError:
            raise
        except Damaged as damage:
            recovery.set_aside(self._runtime, damage.table)
        except Exception:
            log.exception("%s failed and was rolled back", type(activity).__name__)
            self._retry_at[activity] = time.monotonic() + RETRY_SECONDS
        return 0

    def _tick(self, table: Table) -> None:
        runtime, now = self._runtime, time.time()
        if not table.open:
            self._store.tables.postpone(table.id, None)
            if table.game is None:
                self._store.tables.delete(table.id)
            return
        # No clock runs out on a board that is about to be posted again.
        since = now if table.id in self._unposted else self._health.heard_since
        if runtime.tables.run(table, Tick(since, self._health.heard_until), now) is table:
            self._store.tables.postpone(table.id, timing.due(table))

    async def run_reposts(self) -> None:
        while True:
            while self._unposted:
                table, posted = next(iter(self._unposted)), True
                with suppress(StorageError):
                    posted = self._for_table(
                        table, partial(recovery.repost, self._runtime, self._outage)
                    )
                    self._unposted.discard(table)
                await asyncio.sleep(REPOST_GAP if posted and self._pacer.on else 0.001)
            self._outage = 0
            self._repost.clear()
            await self._repost.wait()

    def _for_table(self, table: int, work: Callable[[Table], object]) -> bool:
        """One table's fault must not stop the clocks of the others."""
        try:
            with self._store.transaction(durable=False):
                found = self._store.tables.get(table)
                return bool(found and work(found))
        except StorageError:
            raise
        except Damaged as damage:
            recovery.set_aside(self._runtime, damage.table)
        except Exception:
            log.exception("table %s failed and was rolled back", table)
            with self._store.transaction():
                self._store.tables.postpone(table, time.time() + RETRY_SECONDS)
        return False

    def _pulse(self) -> None:
        health, now = self._health, time.time()
        gap, offset = now - self._alive, now - time.monotonic()
        set_forward, self._clock_offset = offset - self._clock_offset > PULSE_SECONDS, offset
        if gap < -PULSE_SECONDS:
            self._set_back(-gap, now)
        if gap > BLIP_SECONDS or set_forward:
            # Noted at once: only by that note can the next start tell that the clock is back.
            health.heard_since, self._tidied = now, -math.inf
        if health.trouble:
            return
        if gap > min(max(self._runtime.live_seconds, OUTAGE_SECONDS[0]), OUTAGE_SECONDS[1]):
            self._outage, self._unposted = now, set(self._store.tables.open_ids())
            self._repost.set()
        self._alive = now

    def _set_back(self, seconds: float, now: float) -> None:
        """The host's clock has been set back, which would freeze every deadline for that long."""
        log.warning("the clock was set back by %.0f s", seconds)
        for table in self._store.tables.open_ids():
            self._for_table(
                table, lambda table: self._runtime.tables.run(table, ClockSetBack(), now)
            )
        with self._store.transaction():
            self._store.outbox.set_back(now)
        self._intake.hurry(0)
        health = self._health
        health.heard_since, health.heard_until = now, 0
        health.started, self._alive = min(health.started, now), now

    def _tidy(self) -> None:
        every = PULSE_SECONDS if "storage" in self._health.trouble else TIDY_SECONDS
        if (now := time.monotonic()) - self._tidied < every:
            return
        with self._store.transaction(durable=False):
            self._store.set_mark("alive", self._alive)
            self._store.set_mark("outage", self._outage)
            self._store.prune()
        if self._health.trouble.pop("storage", None):
            log.info("the database can be written again")
        self._runtime.prune()
        self._pacer.prune()
        self._tidied = now
