"""Staying under Telegram's limits: 1 write a second in a chat, 20 a minute in a group, and the
host's rate in all.

Writes are timed from their reply, the latest moment at which Telegram can have counted them.
"""

import asyncio
import time
from collections import deque

CHAT_GAP = 1.02
GROUP_WRITES, GROUP_WINDOW = 20, 60.5
# A group that has spent a burst is slowed to this gap, rather than stopped for most of a minute.
LONGEST_GAP = 4.5
# With pacing off, this leaves connections free for answers to taps.
UNPACED_WRITES = 256


def next_write(recent: deque[float], group: bool) -> float:
    """The earliest time for a chat's next write, given the times of its last ones."""
    if not recent:
        return 0
    earliest = recent[-1] + CHAT_GAP
    if group:
        for back, at in enumerate(reversed(recent), 1):
            earliest = max(earliest, at + GROUP_WINDOW - (GROUP_WRITES - back) * LONGEST_GAP)
    return earliest


class Pacer:
    def __init__(self, on: bool, rate: int) -> None:
        self.on = on
        # Each chat has one write under way at most, and waiters are served in order: that is fair.
        self._slots = asyncio.Semaphore(rate if on else UNPACED_WRITES)
        self._recent: dict[int, deque[float]] = {}
        self._held: dict[int, float] = {}
        self._beats: dict[int, float] = {}

    def hold(self, chat: int, seconds: float) -> None:
        """Obey a 429, in that chat alone."""
        self._held[chat] = max(self._held.get(chat, 0), time.monotonic() + seconds)

    def beat(self, chat: int, seconds: float) -> None:
        """Leave the chat's last message where it is for a moment."""
        if self.on and seconds:
            self._beats[chat] = time.monotonic() + seconds

    def free(self, chat: int) -> bool:
        """Whether `acquire` is sure to return at once."""
        return not self.on and chat not in self._held and not self._slots.locked()

    async def unheld(self, chat: int) -> None:
        while (wait := self._held.get(chat, 0) - time.monotonic()) > 0:
            await asyncio.sleep(wait)

    async def acquire(self, chat: int) -> None:
        if chat in self._recent:
            earliest = max(next_write(self._recent[chat], chat < 0), self._beats.pop(chat, 0))
            await asyncio.sleep(earliest - time.monotonic())
        while True:
            await self.unheld(chat)
            await self._slots.acquire()
            if self._held.get(chat, 0) <= time.monotonic():
                return
            self._slots.release()

    def release(self, chat: int, wrote: bool) -> None:
        if wrote and self.on:
            self._recent.setdefault(chat, deque(maxlen=GROUP_WRITES)).append(time.monotonic())
            asyncio.get_running_loop().call_later(CHAT_GAP, self._slots.release)
        else:
            self._slots.release()

    def prune(self) -> None:
        now = time.monotonic()
        self._recent = {c: at for c, at in self._recent.items() if at[-1] > now - GROUP_WINDOW}
        self._held = {chat: until for chat, until in self._held.items() if until > now}
        self._beats = {chat: until for chat, until in self._beats.items() if until > now}
