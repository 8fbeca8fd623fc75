"""The doctor's checks with Telegram. They neither fetch updates nor change anything."""

import ssl
import time
from collections.abc import AsyncIterator, Iterator
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import aiohttp
import certifi
from telegram import Bot, User
from telegram.error import TelegramError

from telegram_bot.config import Config
from telegram_bot.hosting.findings import Finding, advice, fault, ok
from telegram_bot.hosting.reaching import cause_of

CLOCK_SLACK = 60
CLOCK_TIMEOUT = 10


async def check_telegram(bot: Bot, config: Config) -> AsyncIterator[Finding]:
    yield ok("bot", name=bot.first_name, username=bot.username)
    yield await _webhook(bot, config)
    for finding in _modes(bot.bot):
        yield finding
    yield _live_table(bot.bot, config)
    yield await _clock(config)


async def _webhook(bot: Bot, config: Config) -> Finding:
    try:
        info = await bot.get_webhook_info()
    except (TelegramError, KeyError, TypeError, AttributeError) as error:
        return fault("webhook_unknown", cause=cause_of(error, config))
    # A webhook's path often holds a secret, or the token itself.
    host, waiting = urlsplit(info.url).hostname, info.pending_update_count
    if not info.url:
        if config.webhook_url:
            return advice("webhook_unset")
        return advice("updates_waiting", count=waiting) if waiting else ok("polling")
    if info.url != config.webhook_url:
        return fault("webhook_left", host=host)
    if waiting and info.last_error_message:
        cause = cause_of(info.last_error_message, config)
        return fault("webhook_failing", host=host, count=waiting, cause=cause)
    return ok("webhook", host=host)


def _modes(me: User) -> Iterator[Finding]:
    if me.can_join_groups is False:
        yield advice("groups_off")
    yield (ok if me.supports_inline_queries else advice)(
        "inline", on=me.supports_inline_queries, username=me.username
    )
    private = not me.can_read_all_group_messages
    yield (ok if private else advice)("privacy", on=private)


def _live_table(me: User, config: Config) -> Finding:
    """Its address is not visited: whether this computer reaches it says little of a phone."""
    if config.app_url is None:
        return ok("no_app")
    host, port = config.app_listen
    return (ok if me.has_main_web_app else advice)(
        "app", url=config.app_url, host=host, port=port, main=me.has_main_web_app
    )


async def _clock(config: Config) -> Finding:
    """Compared with the `Date` of a reply, which python-telegram-bot does not pass on."""
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())
    local = urlsplit(config.api_url).hostname in ("127.0.0.1", "localhost", "::1")
    url, timeout = f"{config.api_url}/bot{config.token}/getMe", aiohttp.ClientTimeout(CLOCK_TIMEOUT)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=not local) as http,
            http.post(url, ssl=trust, allow_redirects=False) as reply,
        ):
            ahead = time.time() - parsedate_to_datetime(reply.headers["Date"]).timestamp()
    except (aiohttp.ClientError, TimeoutError, KeyError, ValueError):
        return advice("clock_unknown", now=time.strftime("%Y-%m-%d %H:%M %Z"))
    if abs(ahead) <= CLOCK_SLACK:
        return ok("clock")
    return fault("clock_wrong", minutes=round(abs(ahead) / 60), ahead=ahead > 0)
