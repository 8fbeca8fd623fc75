"""Which of a chat's writes to try next, when some of them fail.

A failure may be the server's or the message's. Writes keep their order through an outage; a write
is set aside only once it has kept failing and one behind it has got through.
"""

from collections import Counter
from collections.abc import Sequence

from telegram_bot.net.api import backoff
from telegram_bot.store.jobs import Board, table_of
from telegram_bot.store.outbox import Pending

# After this many failures of a write, the one behind it is tried as well.
PATIENCE = 3
LONGEST_REST = 600
# Where the bot may not write, it tries again after this share of the time that it has waited.
SHUT_OUT_SHARE, SHORTEST_REST = 0.25, 2


class Line:
    def __init__(self) -> None:
        self._failures: Counter[int] = Counter()
        self._stepped_over: list[Pending] = []
        self._resting: dict[int, float] = {}
        self._rests: Counter[int] = Counter()
        self._not_before = 0.0
        self._postponed: dict[int, float] = {}
        self._shut_out: dict[int | None, tuple[float, float]] = {}
        """By table, since when its writes have been forbidden, and when to try them again."""
        self.timeouts: Counter[int] = Counter()

    def next(self, rows: Sequence[Pending], now: float) -> Pending | None:
        """The write to try, or None if it is too soon for any."""
        waiting = [row for row in rows if self._ready_at(row) <= now]
        stepped_over = {row.id for row in self._stepped_over}
        row = next((row for row in waiting if row.id not in stepped_over), None)
        if row is None and waiting:
            self._start_over(now + backoff(min(self._failures[r.id] for r in waiting)))
        return row if now >= self._not_before else None

    def wait(self, rows: Sequence[Pending], now: float) -> float:
        """Seconds until `next` will give a write."""
        return max(self._not_before, min(map(self._ready_at, rows))) - now

    def failed(self, row: Pending, now: float) -> None:
        self._failures[row.id] += 1
        if row.id in self._resting:
            self._rest(row, now)
        elif self._failures[row.id] < PATIENCE:
            self._start_over(now + backoff(self._failures[row.id]))
        else:
            self._stepped_over.append(row)

    def postpone(self, row: Pending, until: float) -> None:
        self._postponed[row.id] = until

    def forbidden(self, row: Pending, now: float) -> None:
        """The bot may not write there just now. The table's other writes wait with it, in order."""
        since, _ = self._shut_out.get(table_of(row.job), (now, now))
        rest = min(max((now - since) * SHUT_OUT_SHARE, SHORTEST_REST), LONGEST_REST)
        self._shut_out[table_of(row.job)] = since, now + rest

    def went_through(self, row: Pending, now: float) -> None:
        self._shut_out.pop(table_of(row.job), None)
        for other in self._stepped_over:
            self._rest(other, now)
        self._start_over(now)

    def lengthened(self) -> None:
        """A new write has come, which may well get through."""
        self._not_before = 0
        self._shut_out = {table: (since, 0) for table, (since, _) in self._shut_out.items()}

    def _ready_at(self, row: Pending) -> float:
        _, allowed = self._shut_out.get(table_of(row.job), (0, 0))
        return max(self._resting.get(row.id, 0), self._postponed.get(row.id, 0), allowed)

    def _start_over(self, at: float) -> None:
        self._stepped_over, self._not_before = [], at

    def _rest(self, row: Pending, now: float) -> None:
        """Each try costs the chat a write, so they grow rare. A table waits for its board."""
        self._rests[row.id] = rests = min(self._rests[row.id] + 1, 10)
        seconds = backoff(rests) if isinstance(row.job, Board) else min(2**rests, LONGEST_REST)
        self._resting[row.id] = now + seconds
