"""/olvidarme. Logs name seats and never people, so the others' games replay without the person."""

import re

from markupsafe import escape

from telegram_bot.chat.context import Context
from telegram_bot.chat.host import language
from telegram_bot.chat.leaving import unseat
from telegram_bot.screens.buttons import Tap, button, label
from telegram_bot.screens.names import unique
from telegram_bot.store.jobs import CheckAdmin, Edit, Job, Send
from telegram_bot.store.records import Match, Seat
from tutor.text import plain, say


def forget_me(ctx: Context, _: str) -> None:
    keys = [
        button(label(ctx.lang, "forget", yes=yes), Tap.FORGET, ctx.user, int(yes))
        for yes in (True, False)
    ]
    ctx.post(ctx.say("club.forget", name=ctx.name), [keys])


def tap_forget(ctx: Context, asker: str, yes: str) -> None:
    if int(asker) != ctx.user:
        raise ctx.refuse("not_yours")
    if yes == "1":
        _erase(ctx, ctx.user)
    ctx.edit(ctx.say("club.forgotten" if yes == "1" else "club.kept"))


def _erase(ctx: Context, user: int) -> None:
    store = ctx.store
    for match in store.tables.all_in(user):
        store.tables.delete(match)
    matches = store.tables.all_for(user)
    _drop_unsent(ctx, user, matches)
    for match in matches:
        seat = match.seat_of(user)
        assert seat is not None
        nobody = plain(say(language(store.chat(match.chat)), "replies.nameless"))
        match.seats[seat] = Seat(unique(nobody, match.names))
        if match.opener == user:
            match.opener = None
        store.tables.save_place(match)
        if match.open:
            unseat(ctx.host, match, seat)
    store.forget(user)


def _drop_unsent(ctx: Context, user: int, matches: list[Match]) -> None:
    """Messages still waiting that are for the person, or that name them."""
    names = {ctx.name, *(s.name for match in matches for s in match.seats if s.user == user)}
    words = "|".join(re.escape(word) for name in names for word in (name, escape(name)))
    naming = re.compile(rf"(?<!\w)({words})(?!\w)")
    near = {ctx.chat.id, *(m.chat for m in matches), *(s.user for m in matches for s in m.seats)}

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
