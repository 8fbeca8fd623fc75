"""Leaving a table, and ending its game. A button asks before it harms."""

import time
from enum import IntEnum

from telegram_bot.chat import choosing, voting
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import Tap, button, close, label
from telegram_bot.tables import motions
from telegram_bot.tables.commands import Leave
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Aim, Table


class Stake(IntEnum):
    """What leaving or ending would cost, as the question tells it."""

    LOBBY = 0
    GAME = 1
    LAST_PLACE = 2


def leave(ctx: Context, _: str) -> None:
    at = _table_meant(ctx, "leave")
    ctx.player(at.table)
    harmless = at.table.in_lobby and len(at.table.people) > 1
    if (ctx.tapped and not harmless) or _may_be_a_repeat(ctx, at):
        _ask_first(ctx, at, "leave")
    else:
        _leave(ctx, at)


def end(ctx: Context, _: str) -> None:
    at = _table_meant(ctx, "end")
    if at.table.fixture:
        raise ctx.explain(Reason.IN_TOURNAMENT)
    if not (_ends_alone(ctx, at.table) or ctx.admin or at.table.plays(ctx.intent.user)):
        raise ctx.for_admins(Reason.MAY_NOT_END)
    if ctx.tapped or _may_be_a_repeat(ctx, at):
        _ask_first(ctx, at, "end")
    else:
        _end(ctx, at)


def tap_sure(ctx: Context, what: str, asker: str, stake: str) -> None:
    """If there is more to lose than when the question was put, it is put again."""
    if int(asker) != ctx.user:
        raise ctx.decline("not_yours")
    at = _table_meant(ctx, what)
    if _stake(ctx, at.table, what) > int(stake):
        _ask_first(ctx, at, what)
    else:
        (_leave if what == "leave" else _end)(ctx, at)
    ctx.delete()


def _ends_alone(ctx: Context, table: Table) -> bool:
    return motions.ends_unaided(table, ctx.intent.user, time.time(), ctx.runtime.live_seconds)


def _table_meant(ctx: Context, name: str) -> Placed:
    """Nothing is guessed here: in a group it is the one that the group can see, if there is one."""
    if ctx.named and not ctx.named.table.open:
        raise ctx.decline("table_closed")
    if ctx.private:
        return choosing.choose(ctx, name)
    return choosing.choose(ctx, name, prefer=lambda at: not at.in_private)


def _may_be_a_repeat(ctx: Context, at: Placed) -> bool:
    """Sent twice in a group, the command that closed one table must not go on to an unseen one."""
    if ctx.private or ctx.intent.user is None:
        return False
    again = ctx.runtime.throttle.repeats(ctx.chat.id, f"leaving:{ctx.user}", time.monotonic())
    return again and at.in_private and not ctx.named


def _stake(ctx: Context, table: Table, what: str) -> Stake:
    if table.in_lobby:
        return Stake.LOBBY
    by_force = what == "end" and table.contested and not _ends_alone(ctx, table) and ctx.admin
    return Stake.LAST_PLACE if by_force and ctx.user in table.users else Stake.GAME


def _ask_first(ctx: Context, at: Placed, what: str) -> None:
    stake = _stake(ctx, at.table, what)
    text = ctx.say(
        f"replies.sure_to_{what}",
        name=ctx.name,
        table=choosing.label(ctx, at) if ctx.private or at.in_private else None,
        begun=stake is not Stake.LOBBY,
        forfeits=stake is Stake.LAST_PLACE,
    )
    sure = label(ctx.lang, "sure", what=what)
    yes = button(sure, Tap.SURE, at.table.id, what, ctx.user, stake, style="danger")
    ctx.post(text, [[close(ctx.lang, ctx.user, "rather_not"), yes]])


def _leave(ctx: Context, at: Placed) -> None:
    if ctx.run(at.table, Leave(ctx.user)).open and (ctx.private or at.in_private):
        ctx.confirm("left_table", table=choosing.label(ctx, at))
    else:
        ctx.toast("left")


def _end(ctx: Context, at: Placed) -> None:
    admin = not _ends_alone(ctx, at.table) and ctx.admin
    voting.ask(ctx, at.table, Aim.END, admin)
