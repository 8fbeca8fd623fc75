"""What a person does at a table from the page. The chat's own handlers carry it out."""

from msgspec.structs import replace

from engine import START_DICE, Accuse, Confess, Vote
from telegram_bot.app.allowed import DECLINE
from telegram_bot.app.context import LiveContext
from telegram_bot.app.visit import Message
from telegram_bot.chat import choosing, invitees, lobby, moves, voting
from telegram_bot.chat import rematch as rematches
from telegram_bot.screens.lobby import SHORT_DICE
from telegram_bot.tables.commands import Act, Leave, Remove
from telegram_bot.tables.model import Aim, Pace
from tutor.parse import Choice
from tutor.players import Level


def move(ctx: LiveContext) -> None:
    said = Choice.DECLINE if ctx.text == DECLINE else moves.read(ctx.text)
    moves.make(ctx, choosing.attend(ctx, ctx.at), said, _step(ctx))


def sit(ctx: LiveContext) -> None:
    lobby.sit_down(ctx, ctx.at)


def begin(ctx: LiveContext) -> None:
    lobby.begin(ctx, "")


def computer(ctx: LiveContext) -> None:
    if ctx.text not in tuple(Level):
        raise ctx.decline("unknown_level")
    lobby.seat_computer(ctx, ctx.at.table, Level(ctx.text))


def remove(ctx: LiveContext) -> None:
    """By name, since seats are numbered anew as people come and go."""
    table = ctx.at.table
    if ctx.text not in table.names or (seat := table.names.index(ctx.text)) == ctx.seat(table):
        raise ctx.decline("just_changed")
    ctx.run(table, Remove(seat))


def pace(ctx: LiveContext) -> None:
    if ctx.text not in tuple(Pace):
        raise ctx.decline("unknown_clock")
    lobby.tap_pace(ctx, ctx.text)


def dice(ctx: LiveContext) -> None:
    settings = ctx.at.table.settings
    rules = replace(settings.rules, start_dice=ctx.number(range(SHORT_DICE, START_DICE + 1)))
    lobby.configure(ctx, ctx.at, replace(settings, rules=rules))


def confess(ctx: LiveContext) -> None:
    table = ctx.at.table
    ctx.run(table, Act(ctx.user, Confess(ctx.seat(table), keeps_obligar=True), _step(ctx)))


def accuse(ctx: LiveContext) -> None:
    table = ctx.at.table
    charge = Accuse(ctx.seat(table), ctx.number(range(len(table.seats))), keeps_obligar=True)
    ctx.run(table, Act(ctx.user, charge))


def vote(guilty: bool, ctx: LiveContext) -> None:
    table = ctx.at.table
    if ctx.number() != table.ballot_number:
        raise ctx.decline("old_vote")
    ctx.run(table, Act(ctx.user, Vote(ctx.seat(table), guilty)))


def pause(ctx: LiveContext) -> None:
    voting.pause(ctx, "")


def resume(ctx: LiveContext) -> None:
    voting.resume(ctx, "")


def end(ctx: LiveContext) -> None:
    voting.ask(ctx, ctx.at.table, Aim.END)


def leave(ctx: LiveContext) -> None:
    ctx.run(ctx.at.table, Leave(ctx.user))


def rematch(ctx: LiveContext) -> Message:
    newest = invitees.newest_rematch(ctx.runtime, ctx.at)
    if newest.table.open and ctx.user in newest.table.users:
        return ctx.go(newest)
    return ctx.go(rematches.rematch(ctx, ctx.at))


def _step(ctx: LiveContext) -> int:
    if ctx.step is None:
        raise ctx.refuse("no_step")
    return ctx.step
