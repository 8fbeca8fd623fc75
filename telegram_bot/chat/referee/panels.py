"""A refereed game's live message in each chat: asking for it, drawing it, and noting its id."""

import time

from telegram_bot.chat import notices
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.screens.referee import Screen
from telegram_bot.store.jobs import Live
from telegram_bot.store.notices import Notice
from telegram_bot.store.referee import Sheet
from tutor.text import plain

KIND = "referee"


def decline(ctx: Context, macro: str, /, **values: object) -> Declined:
    return Declined(plain(ctx.say(f"referee.{macro}", **values)))


def language(runtime: Runtime, sheet: Sheet, chat: int) -> str:
    chats = runtime.store.chats
    keeper = chats.get(sheet.keeper).language() if sheet.keeper else None
    return chats.get(chat).language(chats.get(sheet.chat).language(keeper))


def refresh(runtime: Runtime, sheet: Sheet, chat: int) -> None:
    notices.refresh(runtime, chat, Live(KIND, sheet.id), chatter=chat < 0)


def changed(runtime: Runtime, sheet: Sheet, only: int | None = None) -> None:
    """Save the game, and redraw its panels or `only` the one in that chat."""
    for chat, panel in sheet.panels.items():
        if only in (None, chat):
            panel.page = ""
            refresh(runtime, sheet, chat)
    runtime.store.refereed.save(sheet, time.time())


def post(ctx: Context, sheet: Sheet) -> None:
    """Bring the panel to the bottom of this chat."""
    ctx.spend()
    panel = sheet.panels.setdefault(ctx.intent.chat, Notice())
    panel.topic = ctx.topic
    panel.post_anew()
    changed(ctx.runtime, sheet, only=ctx.intent.chat)


def show(ctx: Context, game: int) -> None:
    if sheet := ctx.store.refereed.get(game):
        post(ctx, sheet)


def turn_to(runtime: Runtime, sheet: Sheet, chat: int, page: str) -> None:
    sheet.panels[chat].page = page
    refresh(runtime, sheet, chat)
    runtime.store.refereed.save(sheet)


def draw(runtime: Runtime, chat: int, game: int) -> Call | None:
    sheet = runtime.store.refereed.get(game)
    if sheet is None or (panel := sheet.panels.get(chat)) is None:
        return None
    return notices.call(panel, Screen(language(runtime, sheet, chat), sheet).panel(panel.page))


def drawn(runtime: Runtime, chat: int, game: int, call: Call, result: Done | Failure) -> None:
    sheet = runtime.store.refereed.get(game)
    panel = sheet.panels.get(chat) if sheet else None
    notices.delivered(runtime, chat, Live(KIND, game), panel, call, result)
    if sheet:
        runtime.store.refereed.save(sheet)
