"""The running bot: its parts wired together, from the first update to a clean stop."""

import asyncio
import gc
import hashlib
import logging
import signal
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import gettempdir

from aiohttp.web import Application, RouteDef, get
from telegram import Bot

from telegram_bot import pictures
from telegram_bot.app.server import PATH, LiveTable, Mount
from telegram_bot.chat import router
from telegram_bot.chat.nights import Nights
from telegram_bot.chat.outgoing import Outgoing
from telegram_bot.chat.presenter import present
from telegram_bot.chat.rankings import SeasonEnds
from telegram_bot.chat.referee import Referee
from telegram_bot.chat.runtime import Runtime
from telegram_bot.chat.tournaments import Tournaments
from telegram_bot.config import Config
from telegram_bot.health import Health
from telegram_bot.hosting.backups import keep_backing_up
from telegram_bot.net import web
from telegram_bot.net.api import connect
from telegram_bot.net.command_menu import publish_commands, publish_menu_button
from telegram_bot.net.delivery import Delivery
from telegram_bot.net.intake import Intake
from telegram_bot.net.pacing import Pacer
from telegram_bot.net.polling import poll
from telegram_bot.store.outbox import Pending
from telegram_bot.store.store import StorageError, Store
from telegram_bot.tables.change import Conditions
from telegram_bot.tables.service import Tables
from telegram_bot.timekeeper import Timekeeper
from tutor import ask
from tutor.parse import parse_move
from tutor.text import load

DRAIN_SECONDS = 8
# What is not needed for a move waits this long, so that the first boards go out undisturbed.
WARM_AFTER_SECONDS = 1
GAME_PAGES = ("board", "buttons", "notes", "reveal", "dice", "tables", "replies")

log = logging.getLogger(__name__)


async def run_bot(config: Config, store: Store, mount: Mount | None = None) -> None:
    """Serve until SIGINT or SIGTERM, then deliver what can be delivered in a few seconds."""
    with store.transaction(durable=False):
        # Before the first update, whose id may be an old one used again.
        store.prune()
    tables = Tables(store.tables, store.ratings, Conditions(config.turn_seconds))
    unscored = True
    while unscored:
        with store.transaction(durable=False):
            unscored = tables.score_an_old_game()
    load(*GAME_PAGES)
    parse_move("1 as")  # The first use compiles its patterns.
    # Modules live as long as the process: no collection need stall a tap by walking them.
    gc.freeze()
    task = asyncio.create_task(_serve(config, store, tables, mount))
    for signum in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signum, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


def token_lock(config: Config) -> Path:
    digest = hashlib.sha256(f"{config.api_url} {config.token}".encode()).hexdigest()
    return Path(gettempdir()) / f"dudo-{digest[:24]}.lock"


async def _serve(config: Config, store: Store, tables: Tables, mount: Mount | None) -> None:
    async with AsyncExitStack() as stack:
        health, pacer = Health(), Pacer(config.pacing, config.send_rate)
        bot = await stack.enter_async_context(connect(config, health))
        runtime = Runtime(store, tables, config, bot.bot, health)
        runtime.activities += [Tournaments(runtime), Nights(runtime), Referee(runtime)]
        runtime.activities.append(SeasonEnds(runtime))
        beside_webhook = await _open_live_table(stack, runtime, mount)
        tables.listeners += [partial(present, runtime), *(a.hear for a in runtime.activities)]
        if config.monitor_listen:
            monitor = web.monitor(store, health, config.db)
            await stack.enter_async_context(web.listening(monitor, config.monitor_listen))
        intake = Intake(store, health, partial(router.receive, runtime))
        delivery = Delivery(bot, store, pacer, Outgoing(runtime))
        keeper = Timekeeper(runtime, intake, pacer)
        intake.on_heard = keeper.wake
        stack.push_async_callback(delivery.stop)

        def committed(rows: list[Pending]) -> None:
            delivery.take(rows)
            keeper.wake()

        async def work() -> None:
            # Taps that waited go first, while the boards that they were made on still stand.
            await intake.started.wait()
            store.on_commit = committed
            delivery.start()
            log.info("@%s is running; games are kept in %s", runtime.bot, config.db)
            await asyncio.gather(
                keeper.run_deadlines(),
                keeper.run_reposts(),
                publish_commands(bot),
                _set_menu_button(bot, store, config.app_url),
                _warm_up(),
                keep_backing_up(config),
            )

        url = config.webhook_url
        listener = asyncio.create_task(
            web.serve_webhook(bot, intake, config, url, beside_webhook)
            if url
            else poll(bot, intake)
        )
        worker = asyncio.create_task(work())
        try:
            done, _ = await asyncio.wait((listener, worker), return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except asyncio.CancelledError:
            listener.cancel()
            intake.started.set()
            until = time.monotonic() + DRAIN_SECONDS
            await asyncio.sleep(0.01)
            while not (delivery.idle and keeper.idle) and time.monotonic() < until:
                await asyncio.sleep(0.02)
            log.info("stopped")
        finally:
            store.on_commit = lambda rows: None
            for task in (listener, worker):
                task.cancel()
            await asyncio.gather(listener, worker, return_exceptions=True)


async def _open_live_table(
    stack: AsyncExitStack, runtime: Runtime, mount: Mount | None
) -> list[RouteDef]:
    """Returns the routes that the webhook's listener must serve, if the two share an address."""
    config = runtime.config
    if config.app_url is None:
        return []
    live = LiveTable(runtime, config.app_url)
    runtime.activities.append(live.rooms)
    routes, shared = [get(PATH, live.handle)], config.app_listen == config.webhook_listen
    if mount:
        mount.handler = live.handle
    elif not (shared and config.webhook_url):
        app = Application()
        app.add_routes(routes)
        await stack.enter_async_context(web.listening(app, config.app_listen))
    stack.push_async_callback(live.stop)
    return routes if shared else []


async def _set_menu_button(bot: Bot, store: Store, app_url: str | None) -> None:
    """A button that the host set by hand is left alone while the live table is off."""
    if (app_url or store.mark("menu_button")) and await publish_menu_button(bot, app_url):
        with suppress(StorageError), store.transaction(durable=False):
            store.set_mark("menu_button", time.time() if app_url else 0)


async def _warm_up() -> None:
    await asyncio.sleep(WARM_AFTER_SECONDS)
    for warm in (pictures.warm, ask.warm):
        await asyncio.to_thread(warm)
