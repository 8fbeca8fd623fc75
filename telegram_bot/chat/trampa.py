"""Confessing, accusing, and voting. The vote itself rides on the board."""

from engine import Accuse, Action, Confess, Vote
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.chat.moves import attend
from telegram_bot.screens.buttons import Tap, button, label, rows
from telegram_bot.store.jobs import Delete
from telegram_bot.store.records import Match, Status


def cheat(ctx: Context, _: str) -> None:
    match = ctx.game()
    seat = ctx.player(match)
    charge = (Tap.CHARGE, match.id, seat, _when(match, seat))
    others = [
        button(label(ctx.lang, "accuse", name=match.names[other]), *charge, other)
        for other in match.people
        if other != seat
    ]
    keys = [[button(label(ctx.lang, "confess"), *charge, seat)], *rows(others, 2)]
    ctx.post(ctx.say("replies.who_cheated", name=match.names[seat]), keys)


def tap_charge(ctx: Context, table: str, asker: str, when: str, charged: str) -> None:
    match, seat = _player(ctx, table)
    if seat != int(asker):
        raise ctx.refuse("not_yours")
    if when != _when(match, seat):
        raise ctx.refuse("old_button")
    _act(ctx, match, Confess(seat) if int(charged) == seat else Accuse(seat, int(charged)))
    if ctx.intent.message:
        ctx.store.outbox.put(match.chat, Delete(ctx.intent.message))


def tap_vote(ctx: Context, table: str, vote: str, guilty: str) -> None:
    match, seat = _player(ctx, table)
    if int(vote) != match.vote:
        raise ctx.refuse("old_vote")
    _act(ctx, match, Vote(seat, guilty == "1"))
    ctx.toast("voted")


def _when(match: Match, seat: int) -> str:
    """Changes with the round and with a lost die, so that one confession cannot cost two."""
    return f"{match.table.round}.{match.table.dice[seat]}"


def _player(ctx: Context, table: str) -> tuple[Match, int]:
    match = ctx.named_table(table)
    if match.status is not Status.PLAYING:
        raise ctx.refuse("not_begun")
    attend(ctx, match)
    return match, ctx.seat(match)


def _act(ctx: Context, match: Match, action: Action) -> None:
    flow = Flow(ctx.host, match)
    if refusal := flow.act(action):
        raise ctx.overrule(refusal, match)
    flow.publish()
