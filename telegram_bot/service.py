"""The running bot: its parts wired together, from the first update to a clean stop."""

import asyncio
import gc
import hashlib
import logging
import signal
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import gettempdir

from telegram_bot.chat.host import Host
from telegram_bot.chat.rating import score_old_games
from telegram_bot.config import Config
from telegram_bot.net import web
from telegram_bot.net.api import connect
from telegram_bot.net.calls import Calls
from telegram_bot.net.command_menu import publish_commands
from telegram_bot.net.delivery import Delivery
from telegram_bot.net.pacing import Pacer
from telegram_bot.net.polling import poll
from telegram_bot.store.outbox import Pending
from telegram_bot.store.store import Store
from telegram_bot.timekeeper import Timekeeper
from tutor import ask

DRAIN_SECONDS = 8

log = logging.getLogger(__name__)


async def run_bot(config: Config, store: Store) -> None:
    """Serve until SIGINT or SIGTERM, then deliver what can be delivered in a few seconds."""
    with store.transaction(durable=False):
        # Before the first update, whose id may be an old one used again.
        store.prune()
    score_old_games(store)
    # Modules live as long as the process: no collection need stall a tap by walking them.
    gc.freeze()
    task = asyncio.create_task(_serve(config, store))
    for signum in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signum, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


def token_lock(config: Config) -> Path:
    digest = hashlib.sha256(f"{config.api_url} {config.token}".encode()).hexdigest()
    return Path(gettempdir()) / f"dudo-{digest[:24]}.lock"


async def _serve(config: Config, store: Store) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(connect(config))
        host, pacer = Host(store, config, bot.bot), Pacer(config.pacing)
        if config.monitor_listen:
            await stack.enter_async_context(web.listening(web.monitor(host), config.monitor_listen))
        delivery, keeper = Delivery(Calls(bot, host), host, pacer), Timekeeper(host, pacer)
        stack.push_async_callback(delivery.stop)

        def committed(rows: list[Pending]) -> None:
            delivery.take(rows)
            keeper.wake()

        async def work() -> None:
            # Taps that waited go first, while the boards that they were made on still stand.
            await ready.wait()
            store.on_commit = committed
            delivery.take(store.outbox.everything())
            log.info("@%s is running; games are kept in %s", host.bot, config.db)
            await asyncio.gather(
                keeper.run_deadlines(),
                keeper.run_reposts(),
                publish_commands(bot),
                asyncio.to_thread(ask.warm),
            )

        ready = asyncio.Event()
        url = config.webhook_url
        intake = asyncio.create_task(
            web.serve_webhook(bot, host, url, ready.set) if url else poll(bot, host, ready.set)
        )
        worker = asyncio.create_task(work())
        try:
            done, _ = await asyncio.wait((intake, worker), return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except asyncio.CancelledError:
            intake.cancel()
            ready.set()
            until = time.monotonic() + DRAIN_SECONDS
            await asyncio.sleep(0.01)
            while not (delivery.idle and keeper.idle) and time.monotonic() < until:
                await asyncio.sleep(0.02)
            log.info("stopped")
        finally:
            store.on_commit = lambda rows: None
            for task in (intake, worker):
                task.cancel()
            await asyncio.gather(intake, worker, return_exceptions=True)
