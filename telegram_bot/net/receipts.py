"""Noting what has been delivered. Whatever finishes at the same moment shares one transaction."""

import asyncio
import logging
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from telegram_bot.net.api import backoff
from telegram_bot.store.store import StorageError, Store

log = logging.getLogger(__name__)


class _Receipt(NamedTuple):
    row: int | None
    report: Callable[[], None] | None
    durable: bool
    noted: asyncio.Event


class Receipts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[_Receipt] = []

    async def note(self, row: int | None, report: Callable[[], None] | None, durable: bool) -> None:
        """Take a row off the outbox, for as long as the disk takes, rather than send it again."""
        self._waiting.append(receipt := _Receipt(row, report, durable, asyncio.Event()))
        if len(self._waiting) > 1:
            await receipt.noted.wait()
            return
        await asyncio.sleep(0)
        batch, self._waiting = self._waiting, []
        await self._commit(batch)

    async def _commit(self, batch: list[_Receipt]) -> None:
        for failures in count(1):
            try:
                with self._store.transaction(any(receipt.durable for receipt in batch)):
                    for receipt in batch:
                        if receipt.row is not None:
                            self._store.outbox.done(receipt.row)
                        if receipt.report:
                            receipt.report()
                break
            except StorageError:
                await asyncio.sleep(backoff(failures))
            except Exception:
                await self._commit_apart(batch)
                break
        for receipt in batch:
            receipt.noted.set()

    async def _commit_apart(self, batch: list[_Receipt]) -> None:
        """One report that fails must not undo the others, nor have its row sent again."""
        if len(batch) > 1:
            for receipt in batch:
                await self._commit([receipt])
            return
        log.exception("a delivery could not be noted")
        if batch[0].report:
            await self._commit([batch[0]._replace(report=None)])
