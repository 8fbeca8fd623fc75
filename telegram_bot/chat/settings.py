"""/ajustes and /tutor. A group's settings are its admins'; an opener changes their own table."""

from typing import Any

from msgspec.structs import replace

from engine import HouseRules
from telegram_bot.chat import choosing, displays, lobby
from telegram_bot.chat.context import Context
from telegram_bot.chat.rounds import follows
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.settings import DONE, OPTIONS, current, panel, value_label
from telegram_bot.store.jobs import Page
from telegram_bot.tables.model import Settings

_OF_THE_CHAT = ("rival", "tutor", "pictures", "lang")


def settings(ctx: Context, _: str) -> None:
    page = _panel(ctx, ctx.intent.user or 0)
    ctx.post(page.text, page.keyboard)


def tap_setting(ctx: Context, owner: str, key: str, code: str) -> None:
    """Each button names the value that it sets: any panel works, and a second tap does nothing."""
    if key == DONE and int(owner) not in (0, ctx.user) and not ctx.private and not ctx.admin:
        raise ctx.decline("not_yours")
    if key != DONE:
        if code not in OPTIONS.get(key, ()):
            raise ctx.decline("old_button")
        _change(ctx, key, OPTIONS[key][code])
    page = _panel(ctx, int(owner), done=key == DONE)
    ctx.edit(page.text, page.keyboard)


def tutor(ctx: Context, _: str) -> None:
    """Typed, it switches. A button must not, so that of an old menu only turns it on."""
    at = _own_table(ctx)
    on = ctx.runtime.reader(at.place, ctx.chat.id).tutor if at else ctx.chat.tutor
    _set_tutor(ctx, ctx.tapped or not on)


def tap_tutor(ctx: Context, on: str) -> None:
    _set_tutor(ctx, on == "1")


def _set_tutor(ctx: Context, on: bool) -> None:
    at, chat = _own_table(ctx), ctx.chat
    whole_chat = ctx.private or ctx.admin
    if not whole_chat and not (at and at.table.opener == ctx.intent.user):
        raise ctx.for_admins("may_not_tutor")
    if on == (ctx.runtime.reader(at.place, chat.id).tutor if at else chat.tutor):
        raise ctx.decline("already_so")
    ctx.post(
        ctx.say(
            "replies.tutor_mode",
            on=on,
            private=ctx.private,
            name=ctx.name,
            one_table=not whole_chat,
        )
    )
    chat.tutor, chat.taught = on if whole_chat else chat.tutor, []
    ctx.store.chats.save(chat)
    if at:
        at.place.tutor = None if whole_chat else on
        ctx.store.places.save(at.place)
    for near in choosing.nearby(ctx) if ctx.private else ():
        if near.table.solo:
            displays.show(ctx.runtime, near.place, chat.id)


def _own_table(ctx: Context) -> Placed | None:
    """The group's table, on the board or in its lobby."""
    near = [] if ctx.private else choosing.nearby(ctx)
    shown = [at for at in near if not at.in_private]
    return next(iter(choosing.narrow(shown, lambda at: at.table.opener == ctx.intent.user)), None)


def _lobby(ctx: Context) -> Placed | None:
    """The lobby that follows this chat's panel."""
    lobbies = (at for at in choosing.nearby(ctx) if at.table.in_lobby)
    if ctx.private:
        lobbies = (at for at in lobbies if at.place.chat is None and at.table.opener == ctx.user)
    return next(lobbies, None)


def _change(ctx: Context, key: str, value: Any) -> None:
    chat, at = ctx.chat, _lobby(ctx)
    whole_chat = ctx.private or ctx.admin
    if not whole_chat and (key in _OF_THE_CHAT or at is None or at.table.opener != ctx.user):
        raise ctx.for_admins("may_not_set")
    shown = at.table.settings if at else chat.settings
    scopes = (shown, chat.settings) if whole_chat else (shown,)
    if all(current(chat, settings, ctx.lang)[key] == value for settings in scopes):
        raise ctx.decline("already_so")
    ctx.spend(edit=True)
    if whole_chat:
        if key in _OF_THE_CHAT:
            setattr(chat, key, value)
        chat.settings = _with(chat.settings, key, value)
        chat.taught = [] if key == "tutor" else chat.taught
        ctx.store.chats.save(chat)
    if at and (new := _with(shown, key, value)) != shown:
        lobby.configure(ctx, at, new)
    for table, place in choosing.nearby(ctx) if key == "lang" else ():
        if chat.id in place.displays and follows(table, place, chat.id):
            displays.refresh(ctx.runtime, place, chat.id)
    if not ctx.private:
        _note(ctx, key, _with(shown, key, value), one_table=not whole_chat)


def _note(ctx: Context, key: str, settings: Settings, one_table: bool) -> None:
    message = ctx.chat.id, ctx.intent.message or 0
    now = current(ctx.chat, settings, ctx.lang)
    what = value_label(ctx.lang, key, now, settings.rules, ctx.runtime.live_seconds)
    line = ctx.say("settings.changed", name=ctx.name, what=what, one_table=one_table)
    ctx.runtime.panels.keep(message, (ctx.runtime.panels.get(message) or {}) | {key: line})


def _with(settings: Settings, key: str, value: Any) -> Settings:
    if key == "preset":
        return replace(settings, rules=replace(value, start_dice=settings.rules.start_dice))
    if key in HouseRules.__struct_fields__:
        return replace(settings, rules=replace(settings.rules, **{key: value}))
    return replace(settings, **{key: value}) if key in Settings.__struct_fields__ else settings


def _panel(ctx: Context, owner: int, done: bool = False) -> Page:
    at = _lobby(ctx)
    changes = ctx.runtime.panels.get((ctx.chat.id, ctx.intent.message or 0)) or {}
    return panel(
        ctx.chat,
        at.table.settings if at else ctx.chat.settings,
        ctx.lang,
        owner=owner,
        live=ctx.runtime.live_seconds,
        running=any(near.table.running for near in choosing.nearby(ctx)),
        changes=list(changes.values()),
        done=done,
    )
