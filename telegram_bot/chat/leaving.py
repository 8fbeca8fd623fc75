"""Leaving a table, and asking to end, pause or resume its game. A button asks before it harms."""

import time
from enum import IntEnum

from telegram_bot.chat import choosing
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import Tap, button, close, label
from telegram_bot.tables import motions
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Ask, Leave, Withdraw
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Aim, Paused, Table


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


def pause(ctx: Context, _: str) -> None:
    """Typed, it asks for whichever of pausing and going on is not so yet."""
    table = choosing.game(ctx, "pause").table
    _ask(ctx, table, Aim.RESUME if _agreed_pause(table) and not ctx.tapped else Aim.PAUSE)


def resume(ctx: Context, _: str) -> None:
    """Any sign of life gives a player their seat back. An agreed pause takes a majority too."""
    table = choosing.game(ctx, "resume", lambda at: isinstance(at.table.state, Paused)).table
    ctx.player(table)
    if _agreed_pause(table):
        _ask(ctx, table, Aim.RESUME)
    else:
        ctx.confirm("resumed")


def tap_motion(ctx: Context, aim: str, yes: str) -> None:
    if yes == "0":
        table = choosing.choose(ctx, "table").table
        motion = table.motion(Aim(aim))
        if motion is None or ctx.player(table) not in motion.seats:
            raise ctx.decline("no_vote_to_withdraw")
        ctx.run(table, Withdraw(ctx.user, Aim(aim)))
        ctx.toast("withdrawn")
    elif aim == Aim.END:
        end(ctx, "")
    else:
        _ask(ctx, choosing.game(ctx, "pause").table, Aim(aim))


def _agreed_pause(table: Table) -> bool:
    return isinstance(table.state, Paused) and table.state.agreed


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
    _ask(ctx, at.table, Aim.END, admin)


def _ask(ctx: Context, table: Table, aim: Aim, admin: bool = False) -> None:
    name = "" if ctx.intent.user is None else ctx.name
    try:
        after = ctx.runtime.run(table, Ask(ctx.intent.user, aim, admin, name))
    except Refused as refused:
        if refused.refusal is Reason.MAY_NOT_END:
            raise ctx.for_admins(Reason.MAY_NOT_END) from None
        if refused.refusal is Reason.ALREADY_ASKED:
            votes, needed = motions.count(table, aim)
            raise ctx.decline(Reason.ALREADY_ASKED, votes=votes, needed=needed) from None
        raise ctx.explain(refused.refusal, table) from None
    at = ctx.runtime.placed(after)
    unseen = after.open and (ctx.user not in at.place.displays if ctx.private else at.in_private)
    if after.motion(aim):
        if table.motion(aim) is None:
            ctx.spend()  # A new motion posts the board again.
        votes, needed = motions.count(after, aim)
        say = ctx.confirm if unseen or ctx.intent.unchecked else ctx.toast
        say("vote_counted", votes=votes, needed=needed, unchecked=ctx.intent.unchecked)
    elif unseen:
        ctx.confirm("carried", paused=aim is Aim.PAUSE)
