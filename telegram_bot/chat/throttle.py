"""Keeping requests that are not moves from using up a chat's writes."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

WINDOW = 60.0


class Allowance(NamedTuple):
    """Writes a minute, out of the 20 that Telegram gives a group."""

    member: int
    chat: int


DURING_A_GAME = Allowance(member=4, chat=7)
BETWEEN_GAMES = Allowance(member=8, chat=14)
IN_PRIVATE = Allowance(member=30, chat=30)


class Throttle:
    def __init__(self) -> None:
        self._spent: dict[int, list[tuple[float, int | None]]] = {}
        self._said: dict[tuple[int, str], float] = {}
        self._undo: list[Callable[[], object]] = []

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """Give back what an update spent if it is rolled back, so that its retry is not refused."""
        self._undo = []
        try:
            yield
        except BaseException:
            for undo in reversed(self._undo):
                undo()
            raise

    def spend(self, chat: int, user: int | None, allowance: Allowance, now: float) -> bool:
        """Take one write, if there is one left."""
        recent = self._spent[chat] = [s for s in self._spent.get(chat, ()) if s[0] > now - WINDOW]
        own = sum(spender == user for _, spender in recent)
        if own >= allowance.member or len(recent) >= allowance.chat:
            return False
        recent.append((now, user))
        self._undo.append(lambda: self._spent[chat].pop())
        return True

    def repeats(self, chat: int, what: str, now: float) -> bool:
        """Whether `what` was said in `chat` within the minute. If not, it counts as said now."""
        if self._said.get((chat, what), -math.inf) > now - WINDOW:
            return True
        self._said[chat, what] = now
        self._undo.append(partial(self._said.pop, (chat, what)))
        return False

    def prune(self, now: float) -> None:
        self._spent = {c: s for c, s in self._spent.items() if s and s[-1][0] > now - WINDOW}
        self._said = {key: at for key, at in self._said.items() if at > now - WINDOW}
