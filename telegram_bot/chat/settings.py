"""/ajustes. Settings belong to the chat: a lobby follows them, and a running game keeps its own."""

from typing import Any

from msgspec.structs import replace

from engine import HouseRules
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.screens.settings import DONE, OPTIONS, current, panel
from telegram_bot.store.jobs import Page
from telegram_bot.store.records import Settings, Status


def settings(ctx: Context, _: str) -> None:
    ctx.chat.panel += 1
    page = _panel(ctx)
    ctx.post(page.text, page.keyboard)
    ctx.store.save_chat(ctx.chat)


def tap_setting(ctx: Context, serial: str, key: str, code: str) -> None:
    chat = ctx.chat
    if int(serial) != chat.panel or (key != DONE and code not in OPTIONS.get(key, ())):
        raise ctx.refuse("old_settings")
    last = ctx.store.tables.latest_at(chat.id, ctx.topic)
    if not (last and last.opener == ctx.user) and not ctx.admin:
        raise ctx.refuse("may_not_set")
    if key == DONE:
        chat.panel += 1
    else:
        value = OPTIONS[key][code]
        if current(chat, ctx.lang)[key] == value:
            raise ctx.refuse("already_so")
        _set(ctx, key, value)
    ctx.store.save_chat(chat)
    page = _panel(ctx, done=key == DONE)
    ctx.edit(page.text, page.keyboard)
    for match in ctx.store.tables.open_in(chat.id):
        if match.status is Status.LOBBY and key != DONE:
            match.settings = _with(match.settings, key, value)
        if key == "lang" or (match.status is Status.LOBBY and key not in (DONE, "tutor")):
            Flow(ctx.host, match).publish()


def _set(ctx: Context, key: str, value: Any) -> None:
    if key in ("rival", "tutor", "lang"):
        setattr(ctx.chat, key, value)
    if key == "tutor":
        ctx.chat.taught = []
    ctx.chat.settings = _with(ctx.chat.settings, key, value)


def _with(settings: Settings, key: str, value: Any) -> Settings:
    if key == "preset":
        return replace(settings, rules=value)
    if key in HouseRules.__struct_fields__:
        return replace(settings, rules=replace(settings.rules, **{key: value}))
    return replace(settings, **{key: value}) if key in Settings.__struct_fields__ else settings


def _panel(ctx: Context, done: bool = False) -> Page:
    match = ctx.find_table()
    running = match is not None and match.status is Status.PLAYING
    return panel(ctx.chat, ctx.lang, ctx.host.turn_seconds(ctx.chat.settings.pace), running, done)
