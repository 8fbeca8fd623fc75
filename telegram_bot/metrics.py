"""What the bot counts about itself. Nothing is served unless DUDO_MONITOR_LISTEN is set."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("dudo_updates", "Updates received", ["result"])
UPDATE_SECONDS = Histogram(
    "dudo_update_seconds",
    "Time to apply and commit one update",
    buckets=(0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 0.5),
)
DELIVERIES = Counter("dudo_deliveries", "Attempts to deliver an outbox row", ["job", "result"])
OPEN_TABLES = Gauge("dudo_open_tables", "Lobbies and running games")
OUTBOX = Gauge("dudo_outbox_rows", "Outbox rows not yet delivered")


@cache
def _deliveries(job: str, result: str) -> Counter:
    return DELIVERIES.labels(job, result)


def delivered(job: str, result: str) -> None:
    _deliveries(job, result).inc()
