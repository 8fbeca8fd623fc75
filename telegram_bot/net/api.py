"""python-telegram-bot over aiohttp, which carries several times the calls of its default client."""

import asyncio
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from telegram_bot.config import Config
from telegram_bot.errors import HostError

TIMEOUT = 10.0
CONNECTIONS = 128
# At the start, a server that answers badly gets longer to recover than one that is not there.
GREETING_TRIES, GREETING_TRIES_UNREACHABLE = 7, 4
TOKEN_REJECTED = "the server rejected TELEGRAM_BOT_TOKEN; copy it again from @BotFather"
TOKEN_IN_USE = "another bot is already running with this token"


class Unreachable(NetworkError):
    """No connection could be made."""


class NotBotApi(NetworkError):
    """Something else answered, such as a proxy. Its 400 or 404 is no verdict of Telegram's."""


class AiohttpRequest(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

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
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        if request_data and request_data.contains_files:
            for field, (name, content, mime) in request_data.multipart_data.items():
                form.add_field(field, content, filename=name, content_type=mime)
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        try:
            async with self._session.request(
                method,
                url,
                data=form,
                timeout=aiohttp.ClientTimeout(seconds),
                allow_redirects=False,
            ) as response:
                status, body = response.status, await response.read()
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


def backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row."""
    return min(15, 0.125 * 2.0 ** min(failures, 10))


def flood_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def pause_after(error: TelegramError, failures: int) -> None:
    await asyncio.sleep(flood_wait(error) if isinstance(error, RetryAfter) else backoff(failures))


@asynccontextmanager
async def connect(config: Config) -> AsyncIterator[Bot]:
    """A bot whose token the server has accepted."""
    # It warns that `retry_after` will change type, and that `do_api_request` has typed twins.
    warnings.filterwarnings("ignore", category=PTBUserWarning)
    url = urlsplit(config.api_url)
    local = url.hostname in ("127.0.0.1", "localhost", "::1") or proxy_bypass(url.hostname or "")
    proxy = None if local else getproxies().get(url.scheme)
    pool = aiohttp.TCPConnector(limit=CONNECTIONS)
    # Polling has connections of its own, so that it never waits behind deliveries.
    async with (
        aiohttp.ClientSession(connector=pool, proxy=proxy) as calls,
        aiohttp.ClientSession(proxy=proxy) as polls,
    ):
        bot = Bot(
            config.token,
            base_url=lambda token: f"{config.api_url}/bot{token}",
            request=AiohttpRequest(calls),
            get_updates_request=AiohttpRequest(polls),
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
