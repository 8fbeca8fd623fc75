"""Checking the signed data with which Telegram opens the page. It is never logged."""

import hmac
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec

from telegram_bot.chat.intents import Sender

LIFE_SECONDS = 24 * 3600


class _User(Sender):
    id: Annotated[int, msgspec.Meta(gt=0, lt=2**62)]


def sender(init_data: str, token: str, now: float) -> Sender | None:
    """Whom Telegram vouches for; nobody if the data is wrongly signed or over a day old."""
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, errors="strict")
        fields = dict(pairs)
        signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash")
        secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
        expected = hmac.digest(secret, signed.encode(), "sha256").hex()
        if not hmac.compare_digest(expected.encode(), fields["hash"].encode()):
            return None
        if now - int(fields["auth_date"]) > LIFE_SECONDS:
            return None
        return msgspec.json.decode(fields["user"], type=_User)
    except (KeyError, ValueError, msgspec.DecodeError):
        return None
