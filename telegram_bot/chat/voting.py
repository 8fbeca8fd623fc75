"""Asking for what takes a majority: a pause, going on, or the end."""

from telegram_bot.chat import choosing
from telegram_bot.chat.context import Context
from telegram_bot.tables import motions
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Ask, Withdraw
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Aim, Paused, Table


def pause(ctx: Context, _: str) -> None:
    """Typed, it asks for whichever of pausing and going on is not so yet."""
    table = choosing.game(ctx, "pause").table
    ask(ctx, table, Aim.RESUME if _agreed_pause(table) and not ctx.tapped else Aim.PAUSE)


def resume(ctx: Context, _: str) -> None:
    """Any sign of life gives a player their seat back. An agreed pause takes a majority too."""
    table = choosing.game(ctx, "resume", lambda at: isinstance(at.table.state, Paused)).table
    ctx.player(table)
    if _agreed_pause(table):
        ask(ctx, table, Aim.RESUME)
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
    else:
        ask(ctx, choosing.game(ctx, "pause").table, Aim(aim))


def _agreed_pause(table: Table) -> bool:
    return isinstance(table.state, Paused) and table.state.agreed


def ask(ctx: Context, table: Table, aim: Aim, admin: bool = False) -> None:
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
