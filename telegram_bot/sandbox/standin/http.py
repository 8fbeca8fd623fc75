"""The bot's side of the stand-in, at `URL/bot<token>/<method>`, with faults on demand."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable
from typing import Literal

import msgspec
from aiohttp import web

from telegram_bot.sandbox.standin import params as parameters
from telegram_bot.sandbox.standin.content import PHOTO_BYTES
from telegram_bot.sandbox.standin.delivery import Delivery
from telegram_bot.sandbox.standin.errors import ApiError, too_many_requests
from telegram_bot.sandbox.standin.methods import METHODS
from telegram_bot.sandbox.standin.model import Json
from telegram_bot.sandbox.standin.world import World


class Fault(msgspec.Struct, frozen=True):
    """How one call goes wrong. With `after`, it takes effect first and only its reply is lost.

    With "hang", no reply comes until the caller gives up. With "slow", the call takes effect at
    once and its true reply comes `seconds` later.
    """

    kind: Literal[400, 429, 502, "drop", "hang", "slow"]
    after: bool = False
    retry_after: int = 1
    seconds: float = 12


class Call(msgspec.Struct, frozen=True):
    """A finished call. `time` is when it arrived; `status` is 0 for a dropped connection."""

    method: str
    params: Json
    status: int
    time: float
    error: str = ""


class StandIn:
    """`latency` (seconds a call), `fault` and `log` may be changed while it runs."""

    def __init__(self, world: World, *, latency: float = 0, log: bool = True) -> None:
        self.world = world
        self.token = f"{world.bot.id}:{secrets.token_urlsafe(26)}"
        self.url = ""
        self.latency = latency
        self.fault: Callable[[str, Json], Fault | None] | None = None
        self.log = log
        self.calls: list[Call] = []
        self.busy = 0  # calls under way, other than polls
        self.delivery = Delivery(world.updates)
        self._released = -math.inf
        self._waiting = {
            "getUpdates": self.delivery.get_updates,
            "setWebhook": self.delivery.set_webhook,
            "deleteWebhook": self.delivery.delete_webhook,
            "getWebhookInfo": self.delivery.get_webhook_info,
        }
        self._names = {name.lower(): name for name in (*METHODS, *self._waiting)}
        app = web.Application(client_max_size=2 * PHOTO_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def start(self, port: int = 0) -> str:
        """Listen on loopback, and return the URL."""
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self.url

    async def stop(self) -> None:
        await self.delivery.delete_webhook({})
        self.world.updates.interrupt()
        await self._runner.cleanup()

    def release(self) -> None:
        """End the wait of every call that is slow or hanging just now."""
        self._released = time.monotonic()

    async def _handle(self, request: web.Request) -> web.Response:
        asked = request.match_info["method"]
        method = self._names.get(asked.lower(), asked)
        counted = method != "getUpdates"
        self.busy += counted
        try:
            return await self._respond(request, method)
        except ConnectionError:  # the caller died while sending
            return web.Response(status=400)
        finally:
            self.busy -= counted

    async def _respond(self, request: web.Request, method: str) -> web.Response:
        arrived, fault = time.time(), None
        params: Json = {}
        body: Json = {}
        try:
            if not secrets.compare_digest(
                request.match_info["token"].encode(errors="replace"), self.token.encode()
            ):
                raise ApiError(401, "Unauthorized")
            params = await parameters.read(request)
            await self._travel()
            fault = self.fault(method, params) if self.fault else None
            if fault is None or fault.after or fault.kind == "slow":
                body = {"ok": True, "result": await self._call(method, params)}
        except ApiError as error:
            body = _failure(error)
        await self._travel()
        if fault and fault.kind in ("hang", "slow"):
            await self._hold(request, fault.seconds if fault.kind == "slow" else math.inf)
        if fault and fault.kind != "slow":
            body = _failure(_fault_error(fault))
        status = body.get("error_code", 200)
        if self.log:
            self.calls.append(Call(method, params, status, arrived, body.get("description", "")))
        if status == 0 and request.transport:
            request.transport.abort()
        encoded = msgspec.json.encode(body)
        return web.Response(status=status or 502, body=encoded, content_type="application/json")

    async def _call(self, method: str, params: Json) -> object:
        if method in METHODS:
            return METHODS[method](self.world, params)
        if method in self._waiting:
            return await self._waiting[method](params)
        raise ApiError(404, "Not Found")

    async def _travel(self) -> None:
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    async def _hold(self, request: web.BaseRequest, seconds: float) -> None:
        """Wait that long, or until the caller gives up, or until `release`."""
        began = time.monotonic()
        while request.transport and self._released < began:
            if (left := began + seconds - time.monotonic()) <= 0:
                return
            await asyncio.sleep(min(left, 0.05))


def _fault_error(fault: Fault) -> ApiError:
    if fault.kind == 400:
        return ApiError(400, "Bad Request: refused")
    if fault.kind == 429:
        return too_many_requests(fault.retry_after)
    return ApiError(502, "Bad Gateway") if fault.kind == 502 else ApiError(0, "dropped")


def _failure(error: ApiError) -> Json:
    body: Json = {"ok": False, "error_code": error.code, "description": error.description}
    return body | {"parameters": error.parameters} if error.parameters else body
