"""Listening for HTTP: the webhook, and the health check with its metrics."""

import asyncio
import hmac
import json
import logging
import os
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from telegram import Bot
from telegram.error import BadRequest, InvalidToken, TelegramError

from telegram_bot import metrics
from telegram_bot.config import Address, Config
from telegram_bot.errors import HostError
from telegram_bot.health import Health
from telegram_bot.net.api import TOKEN_IN_USE, TOKEN_REJECTED, pause_after
from telegram_bot.net.intake import NEWCOMER_SECONDS, UPDATE_TYPES, Intake
from telegram_bot.store.store import StorageError, Store

MAX_BODY = 256 * 1024
# After a restart, every live table's sockets come back at once.
BACKLOG = 2048
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
WATCH_SECONDS, SHORTEST_WATCH_SECONDS = 15, 0.2
CATCH_UP_SECONDS = 3
RECENT_ERROR_SECONDS = 120

log = logging.getLogger(__name__)


@asynccontextmanager
async def listening(app: web.Application, address: Address) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address, backlog=BACKLOG).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise HostError(f"cannot listen on {address[0]} port {address[1]}: {cause}") from None
        yield
    finally:
        await runner.cleanup()


async def serve_webhook(
    bot: Bot, intake: Intake, config: Config, url: str, beside: Sequence[web.RouteDef] = ()
) -> None:
    """Run until cancelled. The webhook stays set, so Telegram keeps updates over a restart."""
    health = intake.health
    secret = config.webhook_secret or secrets.token_urlsafe(32)

    async def take(request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, secret.encode()):
            raise web.HTTPForbidden(text="wrong secret token")
        if (request.content_length or 0) > MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
        try:
            update = json.loads(await request.read())
            if type(update["update_id"]) is not int or abs(update["update_id"]) >= 2**63:
                raise ValueError
        except (ValueError, KeyError, TypeError, RecursionError):
            raise web.HTTPBadRequest(text="the body is not a JSON update") from None
        try:
            intake.apply([update])
        except StorageError as error:
            health.note("storage", str(error))
            raise web.HTTPServiceUnavailable(text="not stored") from None
        health.trouble.pop("telegram", None)
        return web.Response()

    app = web.Application(client_max_size=MAX_BODY)
    app.add_routes(beside)
    # Any path: a reverse proxy may rewrite it, and the secret is what guards the door.
    app.router.add_post("/{path:.*}", take)
    async with listening(app, config.webhook_listen):
        await _register(bot, url, secret)
        intake.started.set()
        await _watch(bot, intake, url, secret)


async def _watch(bot: Bot, intake: Intake, url: str, secret: str) -> None:
    """A webhook that gets nothing cannot tell silence from a fault, so Telegram is asked."""
    health, pause, started = intake.health, 1, time.monotonic()
    while True:
        await asyncio.sleep(SHORTEST_WATCH_SECONDS)
        with suppress(TimeoutError):
            async with intake.interruptible():
                await asyncio.sleep(0 if intake.deadline_waits else pause)
        began, applied = time.monotonic(), intake.applied
        pause = 1 if "telegram" in health.trouble else min(2 * pause, WATCH_SECONDS)
        try:
            info = await bot.get_webhook_info()
        except (BadRequest, InvalidToken) as error:
            if "unauthorized" in error.message.lower():
                raise HostError(TOKEN_REJECTED) from None
            intake.heard(began)
            continue
        except TelegramError as error:
            health.note("telegram", type(error).__name__)
            await pause_after(error, failures=1)
            pause = 1
            continue
        if info.url != url:
            if began - started < NEWCOMER_SECONDS:
                raise HostError(f"{TOKEN_IN_USE}: it took over the webhook")
            log.warning("something else removed or replaced this bot's webhook; setting it again")
            await _register(bot, url, secret)
            continue
        failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
        failed_ago = health.telegram_time() - failed_at
        if info.pending_update_count and failed_ago < RECENT_ERROR_SECONDS:
            health.note("telegram", f"webhook: {info.last_error_message}")
        else:
            health.trouble.pop("telegram", None)
            # A busy bot may never find the queue empty: it is through once that many have come.
            with suppress(TimeoutError):
                async with asyncio.timeout(CATCH_UP_SECONDS):
                    while intake.applied < applied + info.pending_update_count:
                        await asyncio.sleep(SHORTEST_WATCH_SECONDS)
                    intake.heard(began)


async def _register(bot: Bot, url: str, secret: str) -> None:
    failures = 0
    while True:
        try:
            await bot.set_webhook(url, allowed_updates=UPDATE_TYPES, secret_token=secret)
            return
        except (BadRequest, InvalidToken) as error:
            raise HostError(f"the server refused DUDO_WEBHOOK_URL: {error.message}") from None
        except TelegramError as error:
            failures += 1
            log.warning("cannot set the webhook (%s); trying again", type(error).__name__)
            await pause_after(error, failures)


def monitor(store: Store, health: Health, db: Path) -> web.Application:
    opened = db.stat()

    async def check(_: web.Request) -> web.Response:
        trouble = {str(part): cause for part, cause in health.trouble.items()}
        if not (db.exists() and os.path.samestat(db.stat(), opened)):
            trouble["storage"] = "the database file has been deleted or replaced"
        state = {"ok": not trouble, **trouble}
        if not trouble and (damaged := store.tables.count_damaged()):
            state["tables_set_aside"] = damaged
        return web.json_response(state, status=503 if trouble else 200)

    async def report(_: web.Request) -> web.Response:
        metrics.OPEN_TABLES.set(len(store.tables.open_ids()))
        metrics.OUTBOX.set(store.outbox.size())
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", check), web.get("/metrics", report)])
    return app
