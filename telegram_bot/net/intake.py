"""What polling and the webhook share: applying updates, and knowing that none is on its way."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from telegram_bot.health import Health
from telegram_bot.store.store import Store

# Edited messages are not among them: an edited command would be obeyed twice.
UPDATE_TYPES = ["message", "callback_query", "inline_query", "my_chat_member"]
# Where a webhook is fought over, a process younger than this gives way. The other needs up to 15 s
# to notice.
NEWCOMER_SECONDS = 45


class Intake:
    def __init__(
        self, store: Store, health: Health, receive: Callable[[dict[str, Any]], None]
    ) -> None:
        self._store = store
        self._receive = receive
        self._awaited = 0.0
        self._waiting: asyncio.Timeout | None = None
        self.health = health
        self.applied = 0
        self.started = asyncio.Event()
        """Set once the updates that waited for this process have had their chance."""
        self.on_heard: Callable[[], None] = lambda: None

    @property
    def deadline_waits(self) -> bool:
        """Whether a deadline is waiting to know that nobody moved before it."""
        return self._awaited > self.health.heard_until

    def apply(self, updates: Sequence[dict[str, Any]]) -> None:
        """Nothing is awaited until these are on the disk, so nothing is answered sooner."""
        for update in updates:
            self._receive(update)
        self._store.sync()
        self.applied += len(updates)

    def hurry(self, until: float) -> None:
        """Find out soon whether anything that was sent before that moment is still to come.

        0 calls that off.
        """
        self._awaited = max(self._awaited, until) if until else 0
        if self.deadline_waits and self._waiting and not self._waiting.expired():
            self._waiting.reschedule(0)

    def heard(self, began: float) -> None:
        """Nothing sent before `began`, a `time.monotonic()`, is still to come."""
        until = time.time() - (time.monotonic() - began)
        waited, self.health.heard_until = self.deadline_waits, until
        if waited:
            self.on_heard()

    @asynccontextmanager
    async def interruptible(self) -> AsyncIterator[None]:
        """A wait that `hurry` ends with `TimeoutError`."""
        try:
            async with asyncio.timeout(None) as self._waiting:
                yield
        finally:
            self._waiting = None
