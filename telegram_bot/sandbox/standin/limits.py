"""Telegram's limits on sends and edits, as sliding windows."""

import math
from collections import defaultdict, deque

from telegram_bot.sandbox.standin.errors import too_many_requests


class Limits:
    def __init__(self) -> None:
        self._overall: deque[float] = deque(maxlen=30)
        self._chats: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=20))

    def spend(self, chat_id: int, now: float) -> None:
        """Count one write, or refuse it with 429. A refused write is not counted."""
        chat = self._chats[chat_id]
        windows = [(self._overall, 30, 1), (chat, 1, 1)]
        if chat_id < 0:
            windows.append((chat, 20, 60))
        free = max(
            (times[-count] + seconds for times, count, seconds in windows if len(times) >= count),
            default=now,
        )
        if free > now:
            raise too_many_requests(math.ceil(free - now))
        chat.append(now)
        self._overall.append(now)
