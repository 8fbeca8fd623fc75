"""Checks on what the bot sends: texts, keyboards, photos, commands and inline results."""

import hashlib
import io
import re
from collections.abc import Mapping
from typing import Any

from telegram_bot.sandbox.standin.errors import bad_request
from telegram_bot.sandbox.standin.formatting import parse
from telegram_bot.sandbox.standin.model import MESSAGE_LIMIT, Json, Keyboard, Photo, User
from tutor.text import length

CAPTION_LIMIT = 1024
PHOTO_BYTES = 10 * 1024 * 1024

_ACTIONS = (
    *("callback_data", "url", "copy_text", "web_app"),
    *("switch_inline_query", "switch_inline_query_current_chat", "switch_inline_query_chosen_chat"),
)
_STYLES = (None, "danger", "success", "primary")
_CHAT_KINDS = ("allow_user_chats", "allow_bot_chats", "allow_group_chats", "allow_channel_chats")
_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_START_PARAMETER = re.compile(r"[A-Za-z0-9_-]{1,64}")
_URL = re.compile(r"(https?|tg)://[^\s/]\S*")


def text(source: str, parse_mode: str | None, users: Mapping[int, User]) -> Json:
    """A message's `text`, `html` and `entities`."""
    fields = _parsed(source, parse_mode, users)
    if not fields["text"]:
        raise bad_request("text must be non-empty" if source else "message text is empty")
    if length(fields["text"]) > MESSAGE_LIMIT:
        raise bad_request("message is too long")
    return fields


def caption(source: str, parse_mode: str | None, users: Mapping[int, User]) -> Json:
    fields = _parsed(source, parse_mode, users)
    if length(fields["text"]) > CAPTION_LIMIT:
        raise bad_request("message caption is too long")
    return fields


def _parsed(source: str, parse_mode: str | None, users: Mapping[int, User]) -> Json:
    if len(source.encode()) > 2**15:
        raise bad_request("text is too long")
    visible, entities = parse(source, parse_mode, users)
    return {"text": visible, "html": source, "entities": entities}


def keyboard(markup: Json | None) -> Keyboard:
    """Telegram cuts some oversized keyboards short; here they are all refused, so as to show."""
    rows = (markup or {}).get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            if not _is_plain(button):
                _check_button(button)
    return [row for row in rows if row]


def _is_plain(button: Any) -> bool:
    """Whether it is a good callback button, as nearly all are. A quick test, for load runs."""
    try:
        return (
            0 < len(button["callback_data"].encode()) <= 64
            and len(button["text"].encode()) > 0
            and button.get("style") in _STYLES
        )
    except (KeyError, TypeError, AttributeError):
        return False


def _check_button(button: Any) -> None:
    if not _field(button, "text", "inline keyboard button"):
        raise bad_request("BUTTON_TEXT_INVALID")
    if button.get("style") not in _STYLES:
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    for action in _ACTIONS:
        if action in button and button.get("callback_data") != "":
            return _check_action(button, action)
    raise bad_request(
        "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
    )


def _check_action(button: Json, action: str) -> None:
    if action == "copy_text":
        if not 1 <= length(_field(button[action], "text", "CopyTextButton")) <= 256:
            raise bad_request("BUTTON_COPY_TEXT_INVALID")
    elif action == "web_app":
        web_app(button[action])
    elif action == "switch_inline_query_chosen_chat":
        chosen = button[action]
        if not isinstance(chosen, dict) or not isinstance(chosen.get("query", ""), str):
            raise bad_request("can't parse SwitchInlineQueryChosenChat")
        if not any(chosen.get(kind) for kind in _CHAT_KINDS):
            raise bad_request("at least one chat type must be allowed")
    else:
        value = _field(button, action, "inline keyboard button")
        if action == "callback_data" and len(value.encode()) > 64:
            raise bad_request("BUTTON_DATA_INVALID")
        if action == "url" and not _URL.fullmatch(value):
            raise bad_request("BUTTON_URL_INVALID")


def web_app(info: Any) -> None:
    """Telegram takes https alone. The sandbox's own page is let in too."""
    url = _field(info, "url", "WebAppInfo")
    if not url.startswith(("https://", "http://127.0.0.1:")):
        raise bad_request(f"Web App URL '{url}' is invalid: Only HTTPS links are allowed")


def photo(upload: object) -> Photo:
    from PIL import Image  # slow to import, and few runs send a photo

    if upload is None:
        raise bad_request("there is no photo in the request")
    if not isinstance(upload, bytes):
        raise bad_request("wrong file identifier/HTTP URL specified")
    if len(upload) > PHOTO_BYTES:
        raise bad_request(f"file of size {len(upload)} bytes is too big for a photo")
    try:
        with Image.open(io.BytesIO(upload), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            (width, height), mime = image.size, Image.MIME[str(image.format)]
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return Photo(upload, mime, width, height, hashlib.sha256(upload).hexdigest()[:32])


def commands(listed: list[Any]) -> list[Json]:
    if len(listed) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in listed:
        if not _COMMAND.fullmatch(_field(command, "command", "BotCommand")):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= length(_field(command, "description", "BotCommand").strip()) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return listed


def articles(results: list[Any], users: Mapping[int, User]) -> list[Json]:
    """Inline results as `id`, `title`, `description` and the `message` that each would send."""
    if len(results) > 50:
        raise bad_request("RESULTS_TOO_MUCH")
    found: dict[str, Json] = {}
    for result in results:
        kind, key, title = (
            _field(result, name, "inline query result") for name in ("type", "id", "title")
        )
        if kind != "article":
            raise bad_request(f'type "{kind}" is unsupported for the inline query result')
        if not 1 <= len(key.encode()) <= 64:
            raise bad_request("RESULT_ID_INVALID")
        if key in found:
            raise bad_request("RESULT_ID_DUPLICATE")
        if not title.strip():
            raise bad_request("ARTICLE_TITLE_EMPTY")
        content = result.get("input_message_content")
        source = _field(content, "message_text", "inline query result")
        message = text(source, content.get("parse_mode"), users)
        found[key] = {
            "id": key,
            "title": title,
            "description": result.get("description", ""),
            "message": message | {"keyboard": keyboard(result.get("reply_markup"))},
        }
    return list(found.values())


def results_button(button: Json | None) -> Json | None:
    if button is not None:
        _field(button, "text", "inline query results button")
        if not is_start_parameter(str(button.get("start_parameter", ""))):
            raise bad_request("unallowed characters in start_parameter are used")
    return button


def is_start_parameter(value: str) -> bool:
    return bool(_START_PARAMETER.fullmatch(value))


def _field(holder: Any, name: str, what: str) -> str:
    value = holder.get(name) if isinstance(holder, dict) else None
    if not isinstance(value, str):
        raise bad_request(f"can't parse {what}: Can't find field \"{name}\" of type String")
    return value
