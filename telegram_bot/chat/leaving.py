"""Leaving a table, and ending its game."""

from engine import Leave
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.chat.host import Host
from telegram_bot.screens.buttons import command
from telegram_bot.store.jobs import Page
from telegram_bot.store.records import Match, Status
from tutor.text import say


def leave(ctx: Context, _: str) -> None:
    match = ctx.table()
    unseat(ctx.host, match, ctx.player(match))
    ctx.toast("left")


def unseat(host: Host, match: Match, seat: int | None) -> None:
    """Take a person out of an open table, if they are in it. With no people left, it closes."""
    if seat is None or seat not in match.people:
        return
    flow, user = Flow(host, match), match.seats[seat].user
    if match.status is Status.PLAYING:
        flow.act(Leave(seat))
    else:
        del match.seats[seat]
        match.end_votes = []
        if not match.people:
            page = Page(say(flow.lang, "lobby.emptied"), [[command(flow.lang, "play")]])
            flow.close(Status.CANCELLED, page)
    if match.opener == user:
        match.opener = match.seats[match.people[0]].user if match.people else None
    flow.publish()


def end(ctx: Context, _: str) -> None:
    """For the opener, an admin, more than half of the people playing, or anyone once paused."""
    match, user = ctx.table(), ctx.intent.user
    seat, needed = match.seat_of(user), len(match.people) // 2 + 1
    votes = {voter for voter in (*match.end_votes, seat) if voter in match.people}
    opener = user is not None and user == match.opener
    if opener or match.paused or len(votes) >= needed or ctx.admin:
        flow = Flow(ctx.host, match)
        text = ctx.say("lobby.ended", name=ctx.intent.name, begun=match.status is Status.PLAYING)
        flow.close(Status.CANCELLED, Page(text, [[command(ctx.lang, "play")]]))
        flow.publish()
    elif seat is None or seat not in match.people:
        raise ctx.refuse("may_not_end")
    elif seat in match.end_votes:
        raise ctx.refuse("asked_to_end", votes=len(votes), needed=needed)
    else:
        match.end_votes.append(seat)
        ctx.store.tables.save(match)
        text = ctx.say("replies.wants_to_end", name=ctx.name, votes=len(votes), needed=needed)
        ctx.post(text, [[command(ctx.lang, "end", match.id)]])
