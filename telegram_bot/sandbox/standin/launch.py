"""The signed data with which Telegram opens a Mini App."""

import hmac
import time
from urllib.parse import quote, urlencode

import msgspec

from telegram_bot.sandbox.standin.model import User


def init_data(token: str, user: User, code: str | None = None, at: float | None = None) -> str:
    fields = {
        "user": msgspec.json.encode(user).decode(),
        "auth_date": str(int(time.time() if at is None else at)),
        "signature": "only-for-third-parties",
        **({"start_param": code} if code else {}),
    }
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    digest = hmac.digest(key, signed.encode(), "sha256").hex()
    return urlencode({**fields, "hash": digest}, quote_via=quote)
