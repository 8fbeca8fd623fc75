"""Opening a table: on the board, in private, by invitation, or against the computer."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from engine import MIN_PLAYERS
from telegram_bot.chat import bells, choosing, displays, invitees, lobby
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.chat.wishes import read_wishes
from telegram_bot.store.invitations import LIFE_SECONDS
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables import timing
from telegram_bot.tables.commands import Begin, Close, Join, Leave
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Ending, Lobby, Person, Settings, Table
from tutor.players import Level

TABLES_A_GROUP = 50


def play(ctx: Context, text: str) -> None:
    """One that is in the way is never replaced: its message comes back instead."""
    wishes = read_wishes(ctx, text)
    if ctx.private:
        play_computer(ctx, wishes.settings, wishes.computers or [ctx.chat.rival])
        return
    kind = TableKind.PRIVATE if wishes.private else TableKind.BOARD
    if not wishes.settings.pace.slow:
        _clear_idle_lobby(ctx)
    if blocking := in_the_way(ctx.runtime, kind, ctx.chat.id, ctx.topic):
        bring_back(ctx, blocking)
        return
    at = open_own(ctx, kind, wishes.settings, wishes.computers)
    invitees.call_latecomers(ctx.runtime, at.place)
    displays.show(ctx.runtime, at.place, ctx.chat.id, ring_on=at.table.turn_number)
    bells.ring(ctx.runtime, ctx.chat.id, at.place.title, at.place.code or "", at.table.users)


def play_computer(ctx: Context, settings: Settings, computers: Sequence[Level]) -> Placed:
    if solo := next((at for at in choosing.nearby(ctx) if at.table.solo), None):
        bring_back(ctx, solo)
        return solo
    table, place = open_own(ctx, TableKind.SOLO, settings, computers)
    return Placed(ctx.run(table, Begin()), place)


def challenge(ctx: Context, text: str) -> None:
    """With a lobby open already, it shows that one, changed as the words ask."""
    if not ctx.private:
        ctx.lead_to_private("challenge", "challenge")
        return
    wishes = read_wishes(ctx, text)
    if mine := invitation_lobby(ctx):
        if text and wishes.settings != mine.table.settings:
            lobby.configure(ctx, mine, wishes.settings)
        ctx.spend()
    else:
        for table, place in choosing.nearby(ctx):
            if table.in_lobby and place.chat is None and table.users == [ctx.user]:
                ctx.run(table, Leave(ctx.user))  # A rematch that nobody has taken up.
        mine = open_own(ctx, TableKind.INVITATION, wishes.settings, wishes.computers)
    displays.show(ctx.runtime, mine.place, ctx.user)


def invitation_lobby(ctx: Context) -> Placed | None:
    """The lobby to which the sender is inviting anyone with its link."""
    for at in ctx.runtime.open_for(ctx.user):
        table, place = at
        if table.in_lobby and table.opener == ctx.user and not (place.chat or place.previous):
            return at
    return None


def open_own(
    ctx: Context,
    kind: TableKind,
    settings: Settings,
    computers: Sequence[Level],
    home: Place | None = None,
) -> Placed:
    """A lobby with the sender seated, not yet shown."""
    ctx.spend()
    ctx.settle_language()
    opener = None if ctx.intent.user is None else ctx.person
    table, place = open_table(ctx, kind, settings, opener, home)
    for level in computers:
        table = lobby.seat_computer(ctx, table, level)
    return Placed(table, place)


def open_table(
    ctx: Context,
    kind: TableKind,
    settings: Settings,
    opener: Person | None,
    home: Place | None = None,
    code: str | None = None,
) -> Placed:
    """It belongs to the group of `home`, or else to this chat if that is a group."""
    tables, store = ctx.runtime.tables, ctx.store
    here = (None, 0, "") if ctx.private else (ctx.chat.id, ctx.topic, ctx.intent.title)
    chat, topic, title = (home.chat, home.topic, here[2] or home.title) if home else here
    if chat and len(store.places.open_in(chat)) >= TABLES_A_GROUP:
        raise ctx.decline("group_full", limit=TABLES_A_GROUP)
    if opener and not tables.has_room(opener.user):
        raise ctx.explain(Reason.TOO_MANY_TABLES)
    draft = Table(0, Lobby(0), settings, club=chat, solo=kind is TableKind.SOLO)
    if kind is TableKind.INVITATION:
        draft = replace(draft, lobby_seconds=LIFE_SECONDS)
    table, place = place_table(ctx.runtime, draft, Place(0, kind, chat, topic, title, code))
    return Placed(ctx.run(table, Join(opener)) if opener else table, place)


def place_table(runtime: Runtime, draft: Table, where: Place) -> Placed:
    """Store an empty lobby and its place, which get their id here. It is not yet shown."""
    table = runtime.tables.open(draft, time.time())
    code = runtime.store.invitations.attach(table.id, where.code)
    runtime.store.places.add(place := replace(where, table=table.id, code=code))
    return Placed(table, place)


def in_the_way(runtime: Runtime, kind: TableKind, chat: int, topic: int) -> Placed | None:
    """A chat has one lobby at a time, and one board."""
    blocking = [
        at
        for at in runtime.open_in(chat, topic)
        if at.table.in_lobby or kind is at.place.kind is TableKind.BOARD
    ]
    return next(iter(choosing.narrow(blocking, lambda at: at.table.in_lobby)), None)


def bring_back(ctx: Context, at: Placed) -> None:
    ctx.spend()
    choosing.attend(ctx, at)
    displays.show(ctx.runtime, at.place, ctx.intent.chat)
    ctx.toast("table_exists")


def _clear_idle_lobby(ctx: Context) -> None:
    """A slow lobby waits for a day, which must not keep the group from a live game tonight."""
    live = ctx.runtime.live_seconds
    for at in choosing.nearby(ctx):
        if at.place.kind is TableKind.PRIVATE and timing.long_idle(at.table, time.time(), live):
            absent = len(invitees.unopened(ctx.runtime, at))
            if len(at.table.seats) - absent >= MIN_PLAYERS and len(at.table.people) > absent:
                lobby.start(ctx, at)
            else:
                ctx.run(at.table, Close(Ending.ABANDONED))
