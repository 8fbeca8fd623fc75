"""The order in which a chat's writes are tried, in simulated time."""

import pytest

from telegram_bot.net.line import Line
from telegram_bot.store.jobs import Page, Send
from telegram_bot.store.outbox import Pending


def deliver(count, fails, until=86_400):
    """The tries made on `count` writes, as (time, id, whether it went through)."""
    line, now, tries = Line(), 0.0, []
    rows = [Pending(n, -1, 0, Send(Page("x"))) for n in range(count)]
    while rows and now < until:
        if (row := line.next(rows, now)) is None:
            assert line.wait(rows, now) > 0
            now += line.wait(rows, now) + 1e-6
            continue
        tries.append((now, row.id, not fails(row.id, now)))
        if tries[-1][2]:
            rows.remove(row)
            line.went_through(row, now)
        else:
            line.failed(row, now)
    return tries


@pytest.mark.parametrize("seconds", [0.1, 1, 3, 7, 20, 100, 3600])
def test_writes_keep_their_order_through_an_outage(seconds):
    tries = deliver(4, lambda _, now: now < seconds)
    assert [row for _, row, through in tries if through] == [0, 1, 2, 3]
    assert tries[-1][0] <= seconds + 16


def test_hopeless_writes_are_overtaken_and_then_rarely_tried():
    tries = deliver(4, lambda row, _: row in (0, 2))
    assert [row for now, row, through in tries if through and now < 10] == [1, 3]
    assert sum(3600 < now < 7200 for now, _, _ in tries) <= 12
