"""What is worth remembering for a few minutes, and not worth storing."""

import time
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memory(Generic[Key, Value]):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._kept: dict[Key, tuple[float, Value]] = {}

    def get(self, key: Key) -> Value | None:
        until, value = self._kept.get(key, (0, None))
        return value if until > time.monotonic() else None

    def keep(self, key: Key, value: Value) -> None:
        self._kept[key] = time.monotonic() + self._seconds, value

    def drop(self, key: Key) -> None:
        self._kept.pop(key, None)

    def prune(self, now: float) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if kept[0] > now}
