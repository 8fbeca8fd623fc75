"""The two ways updates reach the bot: long polling and a webhook."""

import asyncio
import ipaddress
import random
import re
import time
from contextlib import suppress

import aiohttp
import msgspec
from yarl import URL

from telegram_bot.sandbox.standin.errors import ApiError, bad_request
from telegram_bot.sandbox.standin.model import Json
from telegram_bot.sandbox.standin.updates import Updates

_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")
_LONGEST_POLL = 50
_CONNECTIONS = 40  # Telegram's default for a webhook
_GATHER = 0.02  # seconds within which updates may overtake each other
_STAGGER = 0.005


class Delivery:
    """With `shuffle`, a webhook gets updates that come together at once and never in order.

    While `held`, it gets none, and no error says so.
    """

    def __init__(self, updates: Updates) -> None:
        self.connections = 0  # calls of getUpdates and setWebhook: a sign that the bot is up
        self.shuffle = False
        self.held = False
        self._random = random.Random(0)
        self._updates = updates
        self._webhook: asyncio.Task[None] | None = None
        self._url = ""
        self._last_error: Json = {}

    async def get_updates(self, params: Json) -> list[Json]:
        if self._webhook:
            raise ApiError(
                409,
                "Conflict: can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first",
            )
        self._connect(params)
        self._updates.confirm(params.get("offset", 0))
        limit = min(max(params.get("limit", 100), 1), 100)
        return await self._updates.fetch(limit, min(params.get("timeout", 0), _LONGEST_POLL))

    async def set_webhook(self, params: Json) -> bool:
        url, secret = params.get("url", ""), params.get("secret_token", "")
        if url and not _is_loopback(url):
            raise bad_request("bad webhook: the stand-in delivers to loopback addresses only")
        if not _SECRET.fullmatch(secret):
            raise bad_request("secret token contains unallowed characters")
        await self.delete_webhook(params)
        if url:
            self._connect(params)
            self._updates.interrupt(ApiError(409, "Conflict: terminated by setWebhook request"))
            self._webhook = asyncio.create_task(self._deliver(url, secret))
            self._url, self._last_error = url, {}
        return True

    async def get_webhook_info(self, _: Json) -> Json:
        return {
            "url": self._url if self._webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": self._updates.pending,
            **self._last_error,
        }

    async def delete_webhook(self, params: Json) -> bool:
        if task := self._webhook:
            self._webhook = None
            task.cancel()
            await asyncio.wait([task])
        if params.get("drop_pending_updates"):
            self._updates.clear()
        return True

    def _connect(self, params: Json) -> None:
        self.connections += 1
        self._updates.allowed = params.get("allowed_updates", self._updates.allowed)

    async def _deliver(self, url: str, secret: str) -> None:
        """Post each update until it gets a 2xx."""
        headers = {"Content-Type": "application/json"}
        if secret:
            headers["X-Telegram-Bot-Api-Secret-Token"] = secret
        failures = 0
        async with aiohttp.ClientSession(
            headers=headers, timeout=aiohttp.ClientTimeout(60)
        ) as http:
            while True:
                posts = (
                    self._post(http, url, update, delay=place * _STAGGER)
                    for place, update in enumerate(await self._next_batch())
                )
                failures = 0 if all(await asyncio.gather(*posts)) else failures + 1
                if failures:
                    self._last_error = {
                        "last_error_date": int(time.time()),
                        "last_error_message": "Wrong response from the webhook",
                    }
                    await asyncio.sleep(0.025 * 2 ** min(failures, 5))

    async def _next_batch(self) -> list[Json]:
        first = await self._updates.fetch(1, _LONGEST_POLL)
        if not self.shuffle:
            return first
        await asyncio.sleep(_GATHER)
        ordered = await self._updates.fetch(_CONNECTIONS, 0)
        shuffled = self._random.sample(ordered, len(ordered))
        return ordered[::-1] if shuffled == ordered else shuffled

    async def _post(
        self, http: aiohttp.ClientSession, url: str, update: Json, delay: float
    ) -> bool:
        await asyncio.sleep(delay)
        while self.held:
            await asyncio.sleep(_GATHER)
        with suppress(aiohttp.ClientError, TimeoutError):
            body = msgspec.json.encode(update)
            async with http.post(url, data=body, allow_redirects=False) as response:
                if 200 <= response.status < 300:
                    self._updates.acknowledge(update)
                    return True
        return False


def _is_loopback(address: str) -> bool:
    try:
        url = URL(address)
        return url.scheme in ("http", "https") and (
            url.host == "localhost" or ipaddress.ip_address(url.host or "").is_loopback
        )
    except ValueError:
        return False
