"""A call's parameters, decoded alike from a query string, a form, JSON or multipart."""

from typing import Any

import msgspec
from aiohttp import web

from telegram_bot.sandbox.standin.errors import ApiError, bad_request
from telegram_bot.sandbox.standin.model import Json

_INTEGERS = {
    *("chat_id", "message_id", "message_thread_id", "reply_to_message_id", "user_id"),
    *("offset", "limit", "timeout"),
}
_FLAGS = {
    *("show_alert", "disable_notification", "drop_pending_updates", "is_personal"),
    "allow_sending_without_reply",
}
_STRUCTURES: dict[str, type] = {
    **dict.fromkeys(("reply_markup", "reply_parameters", "link_preview_options"), dict),
    **dict.fromkeys(("scope", "button", "menu_button"), dict),
    **dict.fromkeys(("allowed_updates", "commands", "results", "message_ids"), list),
}


async def read(request: web.Request) -> Json:
    raw: Json = dict(request.query)
    try:
        if request.content_type == "application/json":
            raw |= msgspec.json.decode(await request.read() or b"{}", type=dict)
        else:
            for name, value in (await request.post()).items():
                if isinstance(value, web.FileField):
                    with value.file:
                        raw[name] = value.file.read()
                else:
                    raw[name] = value
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    except (ValueError, LookupError, RecursionError, msgspec.DecodeError):
        raise bad_request("can't parse the request's body") from None
    return {name: _decode(name, value) for name, value in raw.items() if value is not None}


def _decode(name: str, value: Any) -> object:
    if name in _FLAGS:
        return str(value).lower() in ("true", "yes", "1")
    try:
        if name in _INTEGERS:
            return int(float(value)) if name == "timeout" else int(value)
        if kind := _STRUCTURES.get(name):
            return msgspec.convert(
                msgspec.json.decode(value) if isinstance(value, str) else value, kind
            )
    except (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError):
        reason = "chat not found" if name == "chat_id" else f"can't parse {name}"
        raise bad_request(reason) from None
    is_upload = isinstance(value, bytes) and name not in ("text", "caption")
    return value if is_upload else str(value)
