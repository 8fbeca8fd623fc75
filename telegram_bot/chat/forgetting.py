"""/olvidarme. Logs name seats and never people, so the others' games replay without the person."""

import re

from markupsafe import escape

from telegram_bot.chat import displays
from telegram_bot.chat.context import Context
from telegram_bot.screens.buttons import Tap, button, label
from telegram_bot.store.jobs import CheckAdmin, Edit, Job, Send
from telegram_bot.tables.commands import Forget
from telegram_bot.tables.model import Table
from tutor.text import plain, say


def forget_me(ctx: Context, _: str) -> None:
    keys = [
        button(
            label(ctx.lang, "forget", yes=yes),
            Tap.FORGET,
            ctx.user,
            int(yes),
            style="danger" if yes else None,
        )
        for yes in (False, True)
    ]
    ctx.post(ctx.say("club.forget", name=ctx.name), [keys])


def tap_forget(ctx: Context, asker: str, yes: str) -> None:
    if int(asker) != ctx.user:
        raise ctx.decline("not_yours")
    # After a yes there is nothing left to keep, whatever a second tap says.
    if yes == "0" and ctx.store.knows(ctx.user):
        ctx.edit(ctx.say("club.kept"))
    else:
        _erase(ctx)


def _erase(ctx: Context) -> None:
    store, user, done = ctx.store, ctx.user, ctx.say("club.forgotten")
    store.tables.delete_damaged(user)
    for activity in ctx.runtime.activities:
        activity.forget(user)
    tables = store.tables.involving(user)
    _drop_unsent(ctx, user, tables)
    for table in tables:
        place = store.places.get(table.id)
        # Their private chat may be showing this table, or be called to its rematch.
        rematch = ctx.runtime.find(place.rematch) if place.rematch else None
        for shown in (place, rematch.place) if rematch else (place,):
            displays.remove(ctx.runtime, shown, user)
            store.places.save(shown)
        if table.solo:
            store.tables.delete(table.id)
        else:
            lang = store.chats.get(place.chat).language() if place.chat else ctx.lang
            ctx.run(table, Forget(user, plain(say(lang, "replies.nameless"))))
    store.forget(user)
    ctx.edit(done)


def _drop_unsent(ctx: Context, user: int, tables: list[Table]) -> None:
    """Messages still waiting that are for the person, or that name them."""
    names = {ctx.name, *(s.name for table in tables for s in table.seats if s.user == user)}
    words = "|".join(re.escape(word) for name in names for word in (name, escape(name)))
    naming = re.compile(rf"(?<!\w)({words})(?!\w)")
    near = {ctx.chat.id, *(t.club for t in tables), *(other for t in tables for other in t.users)}

    def tells(job: Job) -> bool:
        if isinstance(job, CheckAdmin):
            return job.intent.user == user
        if not isinstance(job, Send | Edit):
            return False
        labels = (key.text for row in job.page.keyboard for key in row)
        return bool(naming.search("\n".join((job.page.text, *labels))))

    for row in ctx.store.outbox.everything():
        if row.chat == user or (row.chat in near and tells(row.job)):
            ctx.store.outbox.done(row.id)
