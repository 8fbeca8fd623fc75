"""Leaving a table, and asking to end, pause or resume its game. A button asks before it harms."""

import time

from telegram_bot.chat import choosing
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import Tap, button, close, label
from telegram_bot.tables import motions
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Ask, Leave, Withdraw
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Aim, Paused, Table
from tutor.text import plain


def leave(ctx: Context, _: str) -> None:
    at = choosing.choose(ctx, "leave", lambda at: at.table.plays(ctx.user))
    ctx.player(at.table)
    if ctx.tapped and (at.table.running or len(at.table.people) == 1):
        _ask_first(ctx, at, "leave")
    else:
        _leave(ctx, at)


def end(ctx: Context, _: str) -> None:
    at = choosing.choose(ctx, "end")
    if not ctx.tapped:
        _end(ctx, at)
    elif at.table.plays(ctx.user) or _ends_alone(ctx, at.table) or ctx.admin:
        _ask_first(ctx, at, "end")
    else:
        raise ctx.for_admins(Reason.MAY_NOT_END)


def tap_sure(ctx: Context, what: str, asker: str) -> None:
    if int(asker) != ctx.user:
        raise ctx.decline("not_yours")
    (_leave if what == "leave" else _end)(ctx, choosing.choose(ctx, what))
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
        ctx.toast("resumed")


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


def _ask_first(ctx: Context, at: Placed, what: str) -> None:
    table = at.table
    forfeits = (
        what == "end"
        and table.contested
        and ctx.user in table.users
        and not _ends_alone(ctx, table)
        and ctx.admin
    )
    text = ctx.say(
        f"replies.sure_to_{what}",
        name=ctx.name,
        table=choosing.label(ctx, at) if ctx.private else None,
        begun=table.running,
        forfeits=forfeits,
    )
    yes = button(
        label(ctx.lang, "sure", what=what), Tap.SURE, table.id, what, ctx.user, style="danger"
    )
    ctx.post(text, [[close(ctx.lang, ctx.user, "rather_not"), yes]])


def _leave(ctx: Context, at: Placed) -> None:
    table = ctx.run(at.table, Leave(ctx.user))
    if ctx.private and table.open:
        ctx.post(
            ctx.say("tables.about", title=choosing.label(ctx, at), text=ctx.say("replies.left"))
        )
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
    if after.motion(aim):
        if table.motion(aim) is None:
            ctx.spend()  # A new motion posts the board again.
        ctx.toast("voted")
        hidden = not ctx.private and not ctx.runtime.placed(after).on_board and not after.in_lobby
        if ctx.intent.unchecked or (hidden and not ctx.tapped):
            votes, needed = motions.count(after, aim)
            ctx.tell(
                plain(
                    ctx.say(
                        "replies.vote_counted",
                        votes=votes,
                        needed=needed,
                        unchecked=ctx.intent.unchecked,
                    )
                )
            )
