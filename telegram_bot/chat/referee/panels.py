"""A refereed game's live message in each chat: asking for it, drawing it, and noting its id."""

import time

from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.screens.referee import Screen
from telegram_bot.store.jobs import Delete, Edit, Live, Send
from telegram_bot.store.referee import Panel, Sheet
from tutor.text import plain

KIND = "referee"


def decline(ctx: Context, macro: str, /, **values: object) -> Declined:
    return Declined(plain(ctx.say(f"referee.{macro}", **values)))


def language(runtime: Runtime, sheet: Sheet, chat: int) -> str:
    chats = runtime.store.chats
    keeper = chats.get(sheet.keeper).language() if sheet.keeper else None
    return chats.get(chat).language(chats.get(sheet.chat).language(keeper))


def refresh(runtime: Runtime, sheet: Sheet, chat: int) -> None:
    """One that is still waiting is replaced, so quick taps cost one write."""
    runtime.store.outbox.put(chat, Live(KIND, sheet.id), f"{KIND}:{sheet.id}", chatter=chat < 0)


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
    panel = sheet.panels.setdefault(ctx.intent.chat, Panel())
    panel.topic, panel.posts_asked = ctx.topic, panel.posts_asked + 1
    changed(ctx.runtime, sheet, only=ctx.intent.chat)


def turn_to(runtime: Runtime, sheet: Sheet, chat: int, page: str) -> None:
    sheet.panels[chat].page = page
    refresh(runtime, sheet, chat)
    runtime.store.refereed.save(sheet)


def adopt(runtime: Runtime, sheet: Sheet, chat: int, message: int) -> Panel:
    """Make `message` the chat's one panel."""
    panel = sheet.panels.setdefault(chat, Panel())
    if panel.message not in (None, message):
        runtime.store.outbox.put(chat, Delete(panel.message))
    panel.message = message
    return panel


def draw(runtime: Runtime, chat: int, game: int) -> Call | None:
    sheet = runtime.store.refereed.get(game)
    if sheet is None or (panel := sheet.panels.get(chat)) is None:
        return None
    page = Screen(language(runtime, sheet, chat), sheet).panel(panel.page)
    if panel.message is not None and panel.posts_made == panel.posts_asked:
        return Call(Edit(panel.message, page))
    return Call(Send(page, panel.topic, silent=True), memo=panel.posts_asked)


def drawn(runtime: Runtime, chat: int, game: int, call: Call, result: Done | Failure) -> None:
    sheet = runtime.store.refereed.get(game)
    posted = result.message if isinstance(result, Done) and isinstance(call.job, Send) else None
    if sheet is None or chat not in sheet.panels:
        if posted:
            runtime.store.outbox.put(chat, Delete(posted))
        return
    if posted:
        adopt(runtime, sheet, chat, posted).posts_made = call.memo
    elif isinstance(result, Failure) and isinstance(call.job, Edit):  # Most likely deleted.
        sheet.panels[chat].posts_asked += 1
        refresh(runtime, sheet, chat)
    else:
        return
    runtime.store.refereed.save(sheet)
