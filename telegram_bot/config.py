"""The host's settings, from the environment or a `.env` file in the working directory."""

import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from telegram_bot import envfile
from telegram_bot.errors import BadSetting

TOKEN = "TELEGRAM_BOT_TOKEN"
MAX_TURN_SECONDS = 7 * 24 * 3600
MAX_SEND_RATE = 10_000
MAX_BACKUPS = 1000

Address = tuple[str, int]


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    db: Path = field(default_factory=lambda: user_data_path("dudo", appauthor=False) / "dudo.db")
    backups: int = 7
    backup_dir: Path | None = None
    api_url: str = "https://api.telegram.org"
    pacing: bool = True
    send_rate: int = 30
    turn_seconds: float = 90
    log_level: str = "INFO"
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    webhook_listen: Address = ("127.0.0.1", 8080)
    monitor_listen: Address | None = None
    app_url: str | None = None
    app_listen: Address = ("127.0.0.1", 8081)


def _matching(pattern: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError
        return text

    return read


def _token(text: str) -> str:
    # Telegram's URLs put "bot" before it, and it gets copied along.
    return _matching(r"[0-9]+:[A-Za-z0-9_-]+")(text.removeprefix("bot"))


def _path(text: str) -> Path:
    """With `~`, `$HOME` and Windows' `%APPDATA%` filled in, unless a file is really so named."""
    if sys.getfilesystemencoding() == "ascii":
        text = os.fsdecode(text.encode("utf-8", "surrogateescape"))
    path = Path(text).expanduser()
    return path if os.path.exists(path) else Path(os.path.expandvars(path))


def _url(text: str) -> str:
    parts = urlsplit(_matching(r"[^\s#]+")(text))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    parts.hostname.encode("idna")
    return text


def _app_url(text: str) -> str:
    return _url(_matching(r"(?i:https)://[^?/]+(/[^?]*)?/app")(text))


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
    TOKEN: (
        "token",
        _token,
        "a token from @BotFather, such as 123456:ABC-def",
    ),
    "DUDO_DB": ("db", _path, "a file's path"),
    "DUDO_BACKUPS": (
        "backups",
        lambda text: 0 if text.lower() == "off" else _whole(0, MAX_BACKUPS)(text),
        f"off, or how many daily backups to keep, up to {MAX_BACKUPS}",
    ),
    "DUDO_BACKUP_DIR": ("backup_dir", _path, "a folder's path"),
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
    "DUDO_APP_URL": ("app_url", _app_url, "an https URL that ends in /app"),
    "DUDO_APP_LISTEN": ("app_listen", _address, "PORT or HOST:PORT"),
}


def load_config(defaults: Mapping[str, str] | None = None, *, without: str = "") -> Config:
    """The environment wins over `.env`, and that over `defaults`. An empty value is unset."""
    names = SETTINGS.keys() - {without}
    given = {**(defaults or {}), **given_settings(names)}
    return Config(
        **{
            key: read_setting(name, given[name])
            for name, (key, _, _) in SETTINGS.items()
            if name in names and name in given
        }
    )


def given_settings(names: Collection[str]) -> dict[str, str]:
    """What `.env` and the environment say, unchecked. Other programs' names come too."""
    return {
        name: text
        for source in (envfile.read(envfile.location(), names), os.environ)
        for name, value in source.items()
        if (text := envfile.unquoted(value))
    }


def read_setting(name: str, text: str) -> Any:
    _, read, expected = SETTINGS[name]
    try:
        return read(_matching(r"[^\0\r\n]+")(text))
    except (ValueError, RuntimeError):
        # The value is left out: it may be a secret, even under the wrong name.
        raise BadSetting(name, f"{name} must be {expected}") from None


def misnamed_env_file() -> Path | None:
    """What Notepad or Finder made of a file that was meant to be called `.env`."""
    return next(filter(os.path.isfile, map(Path, (".env.txt", "env.txt", ".env.rtf", "env"))), None)


def how_to_get_a_token() -> str:
    if misnamed := misnamed_env_file():
        return f"{misnamed} is not read: rename it to .env, or run `dudo setup`."
    return "To play on Telegram, run `dudo setup`: it helps you get a token from @BotFather."
