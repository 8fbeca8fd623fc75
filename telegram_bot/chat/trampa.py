"""Confessing, accusing, and voting. The vote itself rides on the board."""

from engine import Accuse, Confess, Vote
from engine.trampa import accusable
from telegram_bot.chat import choosing
from telegram_bot.chat.context import Context
from telegram_bot.screens.buttons import Tap, button, close, label, rows
from telegram_bot.tables.commands import Act
from telegram_bot.tables.model import Table


def cheat(ctx: Context, _: str) -> None:
    table = choosing.game(ctx, "cheat").table
    seat = ctx.player(table)
    charge = (Tap.CHARGE, table.id, seat, _when(table, seat))
    others = [
        button(label(ctx.lang, "accuse", name=table.names[other]), *charge, other)
        for other in accusable(table.public, seat)
    ]
    confess = button(label(ctx.lang, "confess"), *charge, seat, style="danger")
    text = ctx.say("replies.who_cheated", name=table.names[seat], may_accuse=bool(others))
    ctx.post(text, [[confess], *rows(others, 2), [close(ctx.lang, ctx.user)]])


def tap_charge(ctx: Context, asker: str, when: str, charged: str) -> None:
    table = choosing.game(ctx, "cheat").table
    seat, accused = ctx.seat(table), int(charged)
    if seat != int(asker):
        raise ctx.decline("not_yours")
    if when != _when(table, seat):
        raise ctx.decline("old_button")
    action = (
        Confess(seat, keeps_obligar=True)
        if accused == seat
        else Accuse(seat, accused, keeps_obligar=True)
    )
    ctx.run(table, Act(ctx.user, action))
    ctx.delete()


def tap_vote(ctx: Context, ballot: str, guilty: str) -> None:
    table = choosing.game(ctx, "cheat").table
    if int(ballot) != table.ballot_number:
        raise ctx.decline("old_vote")
    ctx.run(table, Act(ctx.user, Vote(ctx.seat(table), guilty == "1")))
    ctx.toast("voted")


def _when(table: Table, seat: int) -> str:
    """Changes with the round and with a lost die, so that one confession cannot cost two."""
    return f"{table.public.round}.{table.public.dice[seat]}"
