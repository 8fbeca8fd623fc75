"""The queue of updates that the bot has not confirmed."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from telegram_bot.sandbox.standin.errors import ApiError
from telegram_bot.sandbox.standin.model import Json

TAP_SECONDS = 150
_MESSAGE_SECONDS = 24 * 3600
_RECENT = 1000


class Updates:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.next_id = 1
        self.allowed: list[str] = []  # empty means every kind
        self.recent: deque[Json] = deque(maxlen=_RECENT)
        self.on_push: Callable[[], None] = lambda: None  # runs before the bot can see the update
        self._clock = clock
        self._queue: deque[tuple[float, Json]] = deque()  # with the time each one expires
        self._repeats: list[Json] = []
        self._repeats_served = 0
        self._poll: asyncio.Future[ApiError | None] | None = None

    @property
    def pending(self) -> int:
        """How many the bot has yet to confirm."""
        return len(self._queue) + len(self._repeats)

    def push(self, kind: str, body: Json) -> None:
        if self.allowed and kind not in self.allowed:
            return
        update = {"update_id": self.next_id, kind: body}
        self.next_id += 1
        life = TAP_SECONDS if kind.endswith("_query") else _MESSAGE_SECONDS
        self._queue.append((self._clock() + life, update))
        self.recent.append(update)
        self.on_push()
        self.interrupt()

    def redeliver(self, update: Json | None = None) -> None:
        """Deliver an update (by default the last) once more, whatever the bot has confirmed."""
        self._repeats.append(update or self.recent[-1])
        self.interrupt()

    def restart_ids(self, first: int) -> None:
        """Number updates from `first`, as Telegram may after a quiet week."""
        if self.pending:
            raise ValueError("update ids restart only when no update is pending")
        self.next_id = first

    def clear(self) -> None:
        self._queue.clear()
        self._repeats.clear()
        self._repeats_served = 0

    def interrupt(self, error: ApiError | None = None) -> None:
        """End the waiting poll, if there is one: with `error`, or with what there is."""
        if self._poll and not self._poll.done():
            self._poll.set_result(error)

    def confirm(self, offset: int) -> None:
        if offset < 0:
            while len(self._queue) > -offset:
                self._queue.popleft()
        elif offset > 0:
            del self._repeats[: self._repeats_served]
            self._repeats_served = 0
            # An offset from the future dates from before the ids restarted, and is ignored.
            if offset <= self.next_id + 10:
                while self._queue and self._queue[0][1]["update_id"] < offset:
                    self._queue.popleft()

    def acknowledge(self, update: Json) -> None:
        """Confirm one update alone, as a webhook's 200 does."""
        if update in self._repeats[: self._repeats_served]:
            self._repeats_served -= 1
            self._repeats.remove(update)
        elif entry := next((entry for entry in self._queue if entry[1] is update), None):
            self._queue.remove(entry)

    async def fetch(self, limit: int, seconds: float) -> list[Json]:
        """The first updates, waiting up to `seconds` for one. An older poll gets 409."""
        self.interrupt(
            ApiError(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        )
        if (batch := self._first(limit)) or seconds <= 0:
            return batch
        poll = self._poll = asyncio.get_running_loop().create_future()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if error := await poll:
                    raise error
        return self._first(limit)

    def _first(self, limit: int) -> list[Json]:
        now = self._clock()
        while self._queue and self._queue[0][0] < now:
            self._queue.popleft()
        repeats = self._repeats[:limit]
        self._repeats_served = len(repeats)
        alive = (update for expires, update in self._queue if expires >= now)
        return [*repeats, *islice(alive, limit - len(repeats))]
