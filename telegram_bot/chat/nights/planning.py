"""/noche and its buttons: a draft that shows what was understood, and then people's answers."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from msgspec.structs import replace

from telegram_bot.chat import zones
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.nights import dates
from telegram_bot.chat.nights.activity import drop, finish, save
from telegram_bot.chat.wishes import meanings
from telegram_bot.club import plans
from telegram_bot.club.plans import Guest, Plan, Reply
from telegram_bot.club.tournament import MOST
from telegram_bot.screens import night as screens
from telegram_bot.store.nights import Night
from telegram_bot.store.notices import Notice
from tutor.parse import fold
from tutor.text import plain

MAX_TEXT = 200
PLANS_A_GROUP = 5
_SWITCHES = ("weekly", "tournament", "short")


def night(ctx: Context, text: str) -> None:
    """With no words it shows what is planned, or else begins a plan by buttons."""
    if ctx.private:
        raise _refuse(ctx, "for_groups")
    planned = [one for one in ctx.store.nights.all_in(ctx.chat.id) if one.plan.step]
    cancelling = meanings("tournament").get(fold(text).strip(" .!")) == "cancel"
    if cancelling and not planned:
        raise _refuse(ctx, "none")
    if not cancelling and (text.strip() or not planned):
        _draft(ctx, text)
        return
    ctx.spend()
    for one in planned:
        one.notice.page = "cancel" if cancelling else ""
        one.notice.post_anew()
        save(ctx.runtime, one)


def reply(ctx: Context, text: str) -> None:
    """Its planner may answer a draft with its time. Anything else said to a plan is talk."""
    number = (ctx.intent.reply_data or "").split(":")[1]
    found = ctx.store.nights.get(int(number))
    if found and not found.plan.step and found.plan.planner == ctx.intent.user:
        _understand(ctx, found, text)
        ctx.spend(edit=True)
        save(ctx.runtime, found)


def _draft(ctx: Context, text: str) -> None:
    others = ctx.store.nights.all_in(ctx.chat.id)
    _check_room(ctx)
    draft = Night(
        Plan(ctx.user, ctx.chat.zone), ctx.chat.id, 0, Notice(ctx.topic), ctx.intent.title
    )
    _understand(ctx, draft, text)
    ctx.spend()
    ctx.settle_language()
    for other in others:
        if other.plan.planner == ctx.user and not other.plan.step:
            drop(ctx.runtime, other)
    save(ctx.runtime, draft)


def _understand(ctx: Context, draft: Night, text: str) -> None:
    if len(text) > MAX_TEXT:
        raise _refuse(ctx, "too_long", limit=MAX_TEXT)
    words, plan = fold(text).split(), draft.plan
    wished = [meanings("night").get(word.strip(",.:¡!")) for word in words]
    plan = replace(plan, **{switch: True for switch in _SWITCHES if switch in wished})
    with _troubles(ctx):
        plan = replace(plan, weekly=dates.weekly(" ".join(words)) or plan.weekly)
    words = [word for word, meaning in zip(words, wished, strict=True) if meaning is None]
    for size in (3, 2, 1):
        if zone := zones.find(" ".join(words[-size:]).strip("().")):
            words, plan = words[:-size], replace(plan, zone=zone)
            break
    rest = " ".join(words)
    if re.search(r"\w", rest):
        day = plan.wall.date() if plan.wall else draft.day
        with _troubles(ctx):
            when = dates.read(rest, ctx.lang, _now(plan), plan.zone, day)
        only = when.readings[0] if len(when.readings) == 1 else None
        plan, draft.day = replace(plan, wall=only), when.day
        draft.readings = [] if only else when.readings
    draft.plan = plan


def tap(ctx: Context, number: str, what: str, value: str) -> None:
    found = ctx.store.nights.get(int(number))
    # A reminder in private takes a guest's change of mind.
    invited = found and ctx.private and any(g.user == ctx.user for g in found.plan.guests)
    if found is None or not (found.chat == ctx.chat.id or (invited and what == "reply")):
        raise _refuse(ctx, "gone")
    if what == "reply" and found.plan.step:
        _answer(ctx, found, value)
    elif what == "another":
        _draft(ctx, "")
    else:
        if ctx.user != found.plan.planner and not ctx.admin:
            raise ctx.for_admins("not_the_planner")
        ctx.spend(edit=True)
        (_manage if found.plan.step else _edit)(ctx, found, what, value)


def _answer(ctx: Context, found: Night, value: str) -> None:
    """A button names its week, so that last week's cannot answer for this one."""
    said, _, week = value.partition("-")
    if said not in tuple(Reply) or week != screens.week(found.plan):
        raise _refuse(ctx, "gone")
    others = plans.without(found.plan, ctx.user)
    if said != Reply.NO and len(others.replying(Reply.YES, Reply.MAYBE)) >= MOST:
        raise _refuse(ctx, "full", limit=MOST)
    guest = Guest(ctx.user, ctx.name, Reply(said))
    if guest not in found.plan.guests:
        found.plan = plans.answer(found.plan, guest)
        save(ctx.runtime, found)
    ctx.toast("answered", reply=said)


def _manage(ctx: Context, found: Night, what: str, value: str) -> None:
    if what == "keys" and value in ("", "cancel"):
        found.notice.page = value
        save(ctx.runtime, found)
    elif what in ("cancel", "skip") and value == screens.week(found.plan):
        finish(ctx.runtime, found, "cancelled", again=what == "skip")
    elif what != "confirm":
        raise _refuse(ctx, "gone")


def _edit(ctx: Context, draft: Night, what: str, value: str) -> None:
    plan, draft.notice.page = draft.plan, ""
    if what == "discard":
        drop(ctx.runtime, draft)
        return
    if what == "confirm" and plan.wall:
        _confirm(ctx, draft, plan.wall)
    elif what in _SWITCHES:
        draft.plan = replace(plan, **{what: value == "1"})
    elif what == "keys" and value in ("", "zones"):
        draft.notice.page = value
    elif what == "zone" and zones.exists(value):
        draft.plan = replace(plan, zone=value)
    elif what == "day":
        draft.plan, draft.readings = replace(plan, wall=None), []
        draft.day = _stamp(ctx, value + "0000").date() if value else None
    elif what == "time":
        with _troubles(ctx):
            wall = dates.checked(_stamp(ctx, value), _now(plan), plan.zone)
        draft.plan, draft.readings = replace(plan, wall=wall), []
    else:
        raise ctx.decline("old_button")
    save(ctx.runtime, draft)


def _confirm(ctx: Context, draft: Night, wall: datetime) -> None:
    plan = draft.plan
    with _troubles(ctx):
        dates.checked(wall, _now(plan), plan.zone)
    _check_room(ctx)
    if any(
        other.plan.step and other.plan.at == plan.at
        for other in ctx.store.nights.all_in(draft.chat)
    ):
        raise _refuse(ctx, "already_planned")
    draft.plan = plans.answer(
        plans.announced(plan, time.time()), Guest(ctx.user, ctx.name, Reply.YES)
    )
    draft.notice.post_anew(rings=True)
    ctx.chat.zone = plan.zone
    ctx.store.chats.save(ctx.chat)


def _check_room(ctx: Context) -> None:
    if sum(bool(one.plan.step) for one in ctx.store.nights.all_in(ctx.chat.id)) >= PLANS_A_GROUP:
        raise _refuse(ctx, "too_many", limit=PLANS_A_GROUP)


def _now(plan: Plan) -> datetime:
    return plans.wall_clock(time.time(), plan.zone)


def _stamp(ctx: Context, value: str) -> datetime:
    try:
        return datetime.strptime(value, screens.STAMP)
    except ValueError:
        raise ctx.decline("old_button") from None


@contextmanager
def _troubles(ctx: Context) -> Iterator[None]:
    try:
        yield
    except dates.Unclear as unclear:
        raise _refuse(ctx, unclear.trouble) from None


def _refuse(ctx: Context, why: str, limit: int = 0) -> Declined:
    return Declined(plain(ctx.say("night.refusal", why=why, limit=limit)))
