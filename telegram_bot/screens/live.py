"""The button that opens a table as the live table."""

from typing import NamedTuple

from telegram_bot.screens.buttons import start_url
from telegram_bot.screens.reader import Reader
from telegram_bot.store.jobs import Button, Page
from telegram_bot.store.places import Place
from tutor.text import plain, say

LINK = "live"
"""What the `start` of a link begins with, before the table's code."""
ROWS, KEYS_A_ROW = 4, 4


class Door(NamedTuple):
    url: str
    bot: str
    main_app: bool
    """Whether the host has told @BotFather of the page, so that a link can open it."""


def button(door: Door, code: str, reader: Reader, text: str) -> Button:
    """Telegram opens a page from a group only by a link, or by way of the private chat."""
    if reader.user:
        return Button(text, app=f"{door.url}?startapp={code}")
    if door.main_app:
        return Button(text, url=f"https://t.me/{door.bot}?startapp={code}")
    return Button(text, url=start_url(door.bot, LINK + code))


def offer(door: Door | None, page: Page, place: Place, reader: Reader, key: str = "open") -> Page:
    """`page` with that button, in a row of its own if there is room for one."""
    if door is None or place.code is None:
        return page
    *rows, last = page.keyboard
    roomy = len(page.keyboard) < ROWS and len(last) > 1
    if not roomy and len(last) >= KEYS_A_ROW:
        return page
    text = plain(say(reader.lang, f"live.{key}", roomy=roomy))
    extra = button(door, place.code, reader, text)
    return Page(page.text, [*rows, last, [extra]] if roomy else [*rows, [*last, extra]])
