"""The screen behind the private chat's menu button: my tables, and ways to a new one."""

from engine import MAX_PLAYERS
from telegram_bot.app.context import LiveContext
from telegram_bot.app.visit import Message
from telegram_bot.chat import choosing, looking, membership, opening
from tutor.players import Level
from tutor.text import plain


def screen(ctx: LiveContext) -> Message:
    mine = sorted(
        ctx.runtime.open_for(ctx.user), key=lambda at: looking.urgency(at.table, ctx.user)
    )
    if last := ctx.store.tables.last_finished(ctx.user):
        mine.append(ctx.runtime.placed(last))
    rows = [
        {
            "code": at.place.code,
            "title": choosing.label(ctx, at),
            "status": plain(
                looking.status(ctx, at.table, timed=False)
                if at.table.open
                else ctx.say("live.finished")
            ),
            "mine": at.table.to_move == ctx.user,
            "over": not at.table.open,
            "solo": at.table.solo,
        }
        for at in mine
        if at.place.code
    ]
    return {"home": rows, "lang": ctx.lang}


def play(ctx: LiveContext) -> Message:
    levels = ctx.value
    if not (isinstance(levels, list) and 0 < len(levels) < MAX_PLAYERS and {*levels} <= {*Level}):
        raise ctx.refuse("not_understood")
    membership.meet(ctx)
    return ctx.go(opening.play_computer(ctx, ctx.chat.settings, list(map(Level, levels))))


def invite(ctx: LiveContext) -> Message:
    membership.meet(ctx)
    opening.challenge(ctx, "")
    mine = opening.invitation_lobby(ctx)
    assert mine is not None
    return ctx.go(mine)
