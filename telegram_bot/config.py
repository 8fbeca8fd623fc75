"""The host's settings, from the environment or a `.env` file in the working directory."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from telegram_bot.errors import HostError

HOW_TO_GET_A_TOKEN = (
    "To play on Telegram, send /newbot to @BotFather and put its token in TELEGRAM_BOT_TOKEN."
)
MAX_TURN_SECONDS = 7 * 24 * 3600
MAX_SEND_RATE = 10_000

Address = tuple[str, int]


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    db: Path = field(default_factory=lambda: user_data_path("dudo", appauthor=False) / "dudo.db")
    api_url: str = "https://api.telegram.org"
    pacing: bool = True
    send_rate: int = 30
    turn_seconds: float = 90
    log_level: str = "INFO"
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    webhook_listen: Address = ("127.0.0.1", 8080)
    monitor_listen: Address | None = None


def _matching(pattern: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError
        return text

    return read


def _url(text: str) -> str:
    parts = urlsplit(_matching(r"[^\s#]+")(text))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    parts.hostname.encode("idna")
    return text


def _switch(text: str) -> bool:
    return _matching("on|off")(text.lower()) == "on"


def _seconds(text: str) -> float:
    if not 0 < float(text) <= MAX_TURN_SECONDS:
        raise ValueError
    return float(text)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not least <= int(text) <= most:
            raise ValueError
        return int(text)

    return read


def _address(text: str) -> Address:
    host, _, port = text.rpartition(":")
    if not 0 < int(port) < 65536:
        raise ValueError
    host.encode("idna")
    return host.strip("[]") or "127.0.0.1", int(port)


# name: (field of Config, reader, what it must be)
SETTINGS: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "TELEGRAM_BOT_TOKEN": (
        "token",
        _matching(r"[0-9]+:[A-Za-z0-9_-]+"),
        "a token from @BotFather, such as 123456:ABC-def",
    ),
    "DUDO_DB": ("db", lambda text: Path(text).expanduser(), "a file's path"),
    "DUDO_API_URL": (
        "api_url",
        lambda text: _url(_matching("[^?]+")(text)).rstrip("/"),
        "an http or https URL",
    ),
    "DUDO_PACING": ("pacing", _switch, "on or off"),
    "DUDO_SEND_RATE": (
        "send_rate",
        _whole(1, MAX_SEND_RATE),
        f"a whole number of messages a second, from 1 to {MAX_SEND_RATE}",
    ),
    "DUDO_TURN_SECONDS": (
        "turn_seconds",
        _seconds,
        f"a number of seconds above 0 and up to {MAX_TURN_SECONDS}",
    ),
    "DUDO_LOG_LEVEL": (
        "log_level",
        lambda text: _matching("DEBUG|INFO|WARNING|ERROR")(text.upper()),
        "debug, info, warning or error",
    ),
    "DUDO_WEBHOOK_URL": ("webhook_url", _url, "an https URL"),
    "DUDO_WEBHOOK_SECRET": (
        "webhook_secret",
        _matching(r"[A-Za-z0-9_-]{1,256}"),
        "up to 256 letters, digits, _ and -",
    ),
    "DUDO_WEBHOOK_LISTEN": ("webhook_listen", _address, "PORT or HOST:PORT"),
    "DUDO_MONITOR_LISTEN": ("monitor_listen", _address, "PORT or HOST:PORT"),
}


def load_config(defaults: Mapping[str, str] | None = None) -> Config:
    """The environment wins over `.env`, and that over `defaults`. An empty value is unset."""
    given = {**_dotenv(), **os.environ}
    values = {}
    for name, (key, read, expected) in SETTINGS.items():
        if text := (given.get(name) or "").strip() or (defaults or {}).get(name):
            try:
                values[key] = read(_matching(r"[^\0\r\n]+")(text))
            except (ValueError, RuntimeError):
                # The value is left out: it may be a secret, even under the wrong name.
                raise HostError(f"{name} must be {expected}") from None
    return Config(**values)


def _dotenv() -> dict[str, str | None]:
    path = Path(".env")
    if not path.is_file():
        return {}
    try:
        utf16 = path.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff")
        return dotenv_values(path, encoding="utf-16" if utf16 else "utf-8-sig")
    except OSError as error:
        raise HostError(f"cannot read .env: {error.strerror}") from None
    except UnicodeError:
        raise HostError("cannot read .env: save it as UTF-8") from None
