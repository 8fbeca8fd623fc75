"""Reaching Telegram while a person waits for the answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

from telegram import Bot

from telegram_bot.config import Config
from telegram_bot.errors import HostError
from telegram_bot.net.api import TOKEN_REJECTED, connect

PATIENCE = 30


class Rejected(HostError):
    """The server knows no such token."""


class NotReached(HostError):
    """Nothing was learnt about the token."""


@asynccontextmanager
async def reach(config: Config) -> AsyncIterator[Bot]:
    """`connect`, which would sit out a flood wait of any length, with a limit."""
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(PATIENCE):
                bot = await stack.enter_async_context(connect(config))
        except TimeoutError:
            server = urlsplit(config.api_url).hostname
            raise NotReached(f"no answer from {server} in {PATIENCE} s") from None
        except HostError as error:
            raise (Rejected if str(error) == TOKEN_REJECTED else NotReached)(str(error)) from None
        yield bot


def cause_of(error: Exception | str, config: Config) -> str:
    """What a server said, on one line, and without the token."""
    text = " ".join(str(error).replace(config.token.partition(":")[2], "<token>").split())
    return "".join(filter(str.isprintable, text))[:200]
