"""/avisame: a private word when a group opens a table."""

import re
import time
from collections.abc import Collection

from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Runtime
from telegram_bot.chat.wishes import meanings
from telegram_bot.screens import night as screens
from telegram_bot.store.jobs import Send
from tutor.parse import fold

# Nobody is rung twice by one group within this time.
GAP_SECONDS = 600


def notify(ctx: Context, text: str) -> None:
    if ctx.private:
        raise ctx.decline("bell_is_for_groups")
    on = "off" not in map(meanings("quiet").get, re.findall(r"\w+", fold(text)))
    if ctx.tapped:
        tap(ctx, str(ctx.chat.id), "1")
        return
    ctx.store.bells.switch(ctx.chat.id, ctx.user, on)
    unopened = on and not ctx.store.chats.has_opened(ctx.user)
    page = screens.bell(ctx.lang, ctx.name, ctx.chat.id, on, ctx.runtime.bot if unopened else None)
    ctx.post(page.text, page.keyboard)


def tap(ctx: Context, group: str, on: str) -> None:
    """It is switched on only from inside the group."""
    chat = ctx.store.chats.current_id(int(group)) if ctx.private else ctx.chat.id
    if ctx.private and on == "1":
        raise ctx.decline("bell_is_for_groups")
    ctx.store.bells.switch(chat, ctx.user, on == "1")
    if on == "1" and not ctx.store.chats.has_opened(ctx.user):
        ctx.lead_to_private("bell", screens.BELL_LINK)
    else:
        ctx.toast("bell", on=on == "1")


def arrive(ctx: Context, _: str) -> None:
    ctx.post(ctx.say("night.bell_ready"))


def ring(
    runtime: Runtime,
    chat: int,
    title: str,
    start: str,
    spared: Collection[int | None],
    tournament: bool = False,
) -> None:
    """`start` is the link that takes a seat."""
    store, now = runtime.store, time.time()
    for user in store.bells.quiet_for(chat, GAP_SECONDS, now):
        person = store.chats.find(user)
        if user not in spared and person and person.reachable and not person.asleep(now):
            lang = person.language(store.chats.get(chat).language())
            page = screens.rung(lang, title, chat, runtime.bot, start, tournament)
            store.outbox.put(user, Send(page), f"bell:{chat}", chatter=True)
            store.bells.rung(chat, user, now)
