"""One of each kind of message that the bot uses, sent to the host to see what Telegram refuses."""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from PIL import Image, ImageDraw
from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
    WebAppInfo,
)
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from telegram_bot.config import Config
from telegram_bot.hosting.findings import Finding, fault, ok
from telegram_bot.hosting.reaching import PATIENCE, cause_of
from telegram_bot.net.api import flood_wait
from tutor.text import plain, say

# No verb of the game's, so a running bot answers a tap as it does any old button.
INERT = "-"
TRIES = 3


async def send_samples(bot: Bot, config: Config, lang: str, user: int) -> AsyncIterator[Finding]:
    samples = _Samples(bot, config, lang, user)
    for kind, send in samples.kinds().items():
        try:
            await send()
        except TelegramError as error:
            cause = cause_of(error, config)
            if isinstance(error, Forbidden) or "chat not found" in cause.lower():
                yield fault("host_unreachable", user=user, username=bot.username, cause=cause)
                return
            yield fault("not_sent", kind=kind, cause=cause, refused=isinstance(error, BadRequest))
        else:
            yield ok("sent", kind=kind)


class _Samples:
    """Each kind stands alone, so that a refusal names what was refused."""

    def __init__(self, bot: Bot, config: Config, lang: str, user: int) -> None:
        self._bot, self._lang, self._user = bot, lang, user
        self._app_url = config.app_url
        self._gap, self._next_write = 1.0 if config.pacing else 0, 0.0

    def kinds(self) -> dict[str, Callable[[], Awaitable[object]]]:
        app = WebAppInfo(self._app_url) if self._app_url else None
        return {
            "formatting": lambda: self._send("formatting"),
            "quote": lambda: self._send("quote"),
            "mention": lambda: self._send("mention"),
            "date": lambda: self._send("date"),
            "silent": lambda: self._send("silent", disable_notification=True),
            "reply": self._reply,
            "callback": lambda: self._with_buttons("callback", callback_data=INERT),
            "link": lambda: self._with_buttons("link", url=f"https://t.me/{self._bot.username}"),
            "share": lambda: self._with_buttons("share", switch_inline_query=""),
            **({"app": lambda: self._with_buttons("app", web_app=app)} if app else {}),
            "styles": self._styles,
            "photo": self._photo,
            "edit": self._edit,
            "delete": self._delete,
        }

    def _text(self, kind: str) -> str:
        unix = int(time.time()) + 3600
        utc = time.strftime("%H:%M", time.gmtime(unix))
        return say(
            self._lang, "hosting_samples.text", kind=kind, user=self._user, unix=unix, utc=utc
        )

    def _button(self, label: str, **action: Any) -> InlineKeyboardButton:
        text = plain(say(self._lang, "hosting_samples.button", label=label))
        return InlineKeyboardButton(text, **action)

    def _keyboard(self) -> InlineKeyboardMarkup:
        return InlineKeyboardMarkup([[self._button("callback", callback_data=INERT)]])

    async def _write(self, method: Callable[..., Awaitable[Any]], **fields: Any) -> Any:
        """At a chat's pace, and again after a short flood wait."""
        for tries_left in reversed(range(TRIES)):
            await asyncio.sleep(self._next_write - time.monotonic())
            try:
                return await method(chat_id=self._user, **fields)
            except RetryAfter as error:
                if not tries_left or flood_wait(error) > PATIENCE:
                    raise
                await asyncio.sleep(flood_wait(error))
            finally:
                self._next_write = time.monotonic() + self._gap
        raise AssertionError("the last try returns or raises")

    async def _send(self, kind: str, **fields: Any) -> Message:
        text = self._text(kind)
        sent: Message = await self._write(
            self._bot.send_message, text=text, parse_mode="HTML", **fields
        )
        return sent

    async def _with_buttons(self, kind: str, **action: Any) -> None:
        await self._send(kind, reply_markup=InlineKeyboardMarkup([[self._button(kind, **action)]]))

    async def _styles(self) -> None:
        styles = ("danger", "success", "primary")
        row = [self._button(style, callback_data=INERT, style=style) for style in styles]
        await self._send("styles", reply_markup=InlineKeyboardMarkup([row]))

    async def _reply(self) -> None:
        asked = await self._send("question")
        await self._send("reply", reply_parameters=ReplyParameters(asked.message_id))

    async def _photo(self) -> None:
        caption = {"caption": self._text("photo"), "parse_mode": "HTML"}
        await self._write(
            self._bot.send_photo, photo=_die(), reply_markup=self._keyboard(), **caption
        )

    async def _edit(self) -> None:
        which = {"message_id": (await self._send("unedited")).message_id}
        text = self._text("edit")
        await self._write(self._bot.edit_message_text, text=text, parse_mode="HTML", **which)
        await self._write(
            self._bot.edit_message_reply_markup, reply_markup=self._keyboard(), **which
        )

    async def _delete(self) -> None:
        doomed = await self._send("delete")
        await self._write(self._bot.delete_message, message_id=doomed.message_id)


def _die() -> bytes:
    picture = Image.new("RGB", (1280, 720), "#1f5c3f")
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((440, 160, 840, 560), 64, "#fbf7ee")
    for step in (-105, 0, 105):
        pen.circle((640 + step, 360 + step), 40, "#222222")
    picture.reduce(2).save(png := io.BytesIO(), "PNG")
    return png.getvalue()
