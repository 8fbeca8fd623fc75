"""Revancha: the same clock, rules, computer players and kind of table, and a call to the others."""

import time

from telegram_bot.chat import displays, invitees, lobby, opening
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.store.places import TableKind


def tap_rematch(ctx: Context) -> None:
    if (last := ctx.named) is None or last.table.open or last.table.fixture:
        raise ctx.decline("old_button")
    rematch(ctx, last)


def rematch(ctx: Context, last: Placed) -> Placed:
    """Whoever asks second joins the table of whoever asked first."""
    table, place = last
    computers = [seat.level for seat in table.seats if seat.level]
    newest = invitees.newest_rematch(ctx.runtime, last)
    blocking = place.chat and opening.in_the_way(ctx.runtime, place.kind, place.chat, place.topic)
    if table.solo:
        return opening.play_computer(ctx, table.settings, computers)
    if newest.table.open:
        lobby.sit_down(ctx, at := newest)
    elif place.chat and not ctx.store.chats.get(place.chat).reachable:
        at = opening.open_own(ctx, TableKind.INVITATION, table.settings, computers)
        _call(ctx, last, at)
    elif not blocking:
        at = opening.open_own(ctx, place.kind, table.settings, computers, place)
        _call(ctx, last, at)
    elif (blocking.place.kind, blocking.table.settings) == (place.kind, table.settings):
        lobby.sit_down(ctx, at := blocking)
    else:
        raise ctx.decline("other_table_open")
    return at


def _call(ctx: Context, last: Placed, at: Placed) -> None:
    """Those who play in private are called there; the group is rung only for the rest."""
    runtime, (table, place) = ctx.runtime, at
    place.previous, last.place.rematch, last.place.followed = last.table.id, table.id, True
    ctx.store.places.save(last.place)
    if ctx.private:
        displays.show(runtime, place, ctx.user)
    for person in invitees.called(runtime, at) if place.kind is not TableKind.BOARD else ():
        if ctx.store.chats.has_opened(person.user):
            asleep = ctx.store.chats.get(person.user).asleep(time.time())
            displays.show(runtime, place, person.user, None if asleep else table.turn_number)
    if place.chat:
        rings = place.kind is TableKind.BOARD or invitees.called_in_group(runtime, at)
        displays.show(runtime, place, place.chat, table.turn_number if rings else None)
