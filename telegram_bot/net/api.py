"""python-telegram-bot over aiohttp, which carries several times the calls of its default client."""

import asyncio
import ssl
import time
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from email.utils import mktime_tz, parsedate_tz
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import msgspec
from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from telegram_bot.codec import encode
from telegram_bot.config import Config
from telegram_bot.errors import HostError
from telegram_bot.health import Health

# Telegram may hold a call for 8 s, and has been seen to take 12. What times out may have arrived.
TIMEOUT = 30.0
BRIEF_TIMEOUT = 10.0
CONNECTIONS = 512
# At the start, a server that answers badly gets longer to recover than one that is not there.
GREETING_TRIES, GREETING_TRIES_UNREACHABLE = 7, 4
TOKEN_REJECTED = "the server rejected TELEGRAM_BOT_TOKEN; copy it again from @BotFather"
TOKEN_IN_USE = "another bot is already running with this token"


class Unreachable(NetworkError):
    """No connection could be made."""


class NotBotApi(NetworkError):
    """Something else answered, such as a proxy. Its 400 or 404 is no verdict of Telegram's."""


class _Reply(msgspec.Struct):
    ok: bool
    result: msgspec.Raw = msgspec.Raw()


class _Sent(msgspec.Struct):
    """All that the bot needs of a message that it sent. The rest is costly to decode."""

    message_id: int
    date: int
    chat: dict[str, Any]


_REPLY, _SENT = msgspec.json.Decoder(_Reply), msgspec.json.Decoder(_Sent)
_JSON = {"Content-Type": "application/json"}


class AiohttpRequest(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession, health: Health) -> None:
        self._session = session
        self._health = health

    @property
    def read_timeout(self) -> float:
        return BRIEF_TIMEOUT

    async def initialize(self) -> None:
        """The session is opened and closed by its owner."""

    async def shutdown(self) -> None:
        """The session is opened and closed by its owner."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else BRIEF_TIMEOUT
        content = _content(request_data or RequestData())
        try:
            async with self._session.request(
                method,
                url,
                data=content,
                headers=_JSON if isinstance(content, bytes) else None,
                timeout=aiohttp.ClientTimeout(seconds),
                allow_redirects=False,
            ) as response:
                status, body = response.status, await response.read()
                self._compare_clocks(response.headers.get("Date"))
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientConnectorError as error:
            raise Unreachable(str(error)) from None
        except (aiohttp.ClientError, ValueError) as error:
            # Not quoted: it may hold the URL, and so the token.
            raise NetworkError(type(error).__name__) from None
        if body.lstrip().startswith(b"{") and b'"ok"' in body:
            return status, body
        raise (NetworkError if status >= 500 or status == 429 else NotBotApi)(f"HTTP {status}")

    def _compare_clocks(self, date: str | None) -> None:
        if (moment := _read_date(date)) is not None:
            self._health.telegram_offset = moment - time.monotonic()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        if b'"message_id"' in payload:
            with suppress(msgspec.DecodeError):
                return {
                    "result": msgspec.structs.asdict(_SENT.decode(_REPLY.decode(payload).result))
                }
        return BaseRequest.parse_json_payload(payload)


class _PollRequest(AiohttpRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Each update stays plain JSON under `raw`, so that one that makes no sense fails alone."""
        reply = BaseRequest.parse_json_payload(payload)
        try:
            ids = [(update["update_id"], update) for update in reply.get("result", ())]
        except (KeyError, TypeError):
            raise TelegramError("the reply is not a list of updates") from None
        return reply | {
            "result": [{"update_id": n, "raw": raw} for n, raw in ids if type(n) is int]
        }


@lru_cache(maxsize=1)
def _read_date(header: str | None) -> float | None:
    parsed = parsedate_tz(header or "")
    return mktime_tz(parsed) if parsed else None


def _content(request: RequestData) -> bytes | aiohttp.FormData:
    if not request.contains_files:
        return encode(request.parameters).encode()
    form = aiohttp.FormData(request.json_parameters)
    for field, (name, content, mime) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=mime)
    return form


def backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row."""
    return min(15, 0.125 * 2.0 ** min(failures, 10))


def flood_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def pause_after(error: TelegramError, failures: int) -> None:
    await asyncio.sleep(flood_wait(error) if isinstance(error, RetryAfter) else backoff(failures))


def trusted_certificates() -> ssl.SSLContext:
    """The system's, and certifi's too: python.org's build for macOS starts out with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


@asynccontextmanager
async def connect(config: Config, health: Health | None = None) -> AsyncIterator[Bot]:
    """A bot whose token the server has accepted."""
    # It warns that `retry_after` will change type.
    warnings.filterwarnings("ignore", category=PTBUserWarning)
    url = urlsplit(config.api_url)
    local = url.hostname in ("127.0.0.1", "localhost", "::1") or proxy_bypass(url.hostname or "")
    proxy = None if local else getproxies().get(url.scheme)
    health = health or Health()
    tls = trusted_certificates() if url.scheme == "https" else True

    def session() -> aiohttp.ClientSession:
        pool = aiohttp.TCPConnector(limit=CONNECTIONS, ssl=tls)
        return aiohttp.ClientSession(
            connector=pool, proxy=proxy, cookie_jar=aiohttp.DummyCookieJar()
        )

    # Polling has connections of its own, so that it never waits behind deliveries.
    async with session() as calls, session() as polls:
        bot = Bot(
            config.token,
            base_url=lambda token: f"{config.api_url}/bot{token}",
            request=AiohttpRequest(calls, health),
            get_updates_request=_PollRequest(polls, health),
        )
        await _greet(bot, url.netloc.rpartition("@")[2])
        yield bot


async def _greet(bot: Bot, server: str) -> None:
    failures = 0
    while True:
        try:
            return await bot.initialize()
        except InvalidToken:
            raise HostError(TOKEN_REJECTED) from None
        except RetryAfter as error:
            await asyncio.sleep(flood_wait(error))
        except (NotBotApi, KeyError, TypeError, AttributeError):
            raise HostError(f"{server} is not a Bot API server; check DUDO_API_URL") from None
        except TelegramError as error:
            failures += 1
            tries = GREETING_TRIES_UNREACHABLE if isinstance(error, Unreachable) else GREETING_TRIES
            if failures >= tries or isinstance(error, TimedOut):
                cause = " ".join(error.message.partition(". Parsing")[0].split())
                cause = cause.replace(bot.token, "<token>")[:200]
                raise HostError(f"cannot reach the Bot API server at {server}: {cause}") from None
            await asyncio.sleep(backoff(failures))
