"""Opening a table: on the board, in private, against the computer, or as a rematch."""

import time

from msgspec.structs import replace

from telegram_bot.chat import calling, choosing, displays, lobby
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.chat.wishes import read_wishes
from telegram_bot.store.invitations import LIFE_SECONDS
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Begin, Join
from telegram_bot.tables.model import Lobby, Person, Settings, Table
from tutor.players import Level

TABLES_A_GROUP = 50


def play(ctx: Context, text: str) -> None:
    """One that is in the way is never replaced: its message comes back instead."""
    wishes = read_wishes(ctx, text)
    if ctx.private:
        if solo := next((at for at in choosing.nearby(ctx) if at.table.solo), None):
            _bring_back(ctx, solo)
        else:
            _open(ctx, TableKind.SOLO, wishes.settings, wishes.computers or [ctx.chat.rival])
        return
    kind = TableKind.PRIVATE if wishes.private else TableKind.BOARD
    if blocking := _in_the_way(ctx, kind):
        _bring_back(ctx, blocking)
    else:
        latest = ctx.store.places.latest_in(ctx.intent.chat, ctx.topic, TABLES_A_GROUP)
        last = next(
            (
                at
                for table in latest
                if (at := ctx.runtime.find(table)) and at.table.game and not at.table.open
            ),
            None,
        )
        _open(ctx, kind, wishes.settings, wishes.computers, last)


def challenge(ctx: Context, text: str) -> None:
    if not ctx.private:
        ctx.lead_to_private("challenge", "challenge")
    elif mine := invitation_lobby(ctx):
        _bring_back(ctx, mine)
    else:
        wishes = read_wishes(ctx, text)
        _open(ctx, TableKind.INVITATION, wishes.settings, wishes.computers)


def invitation_lobby(ctx: Context) -> Placed | None:
    """The lobby to which the sender is inviting people."""
    return next(
        (
            at
            for at in ctx.runtime.open_for(ctx.user)
            if at.table.in_lobby
            and at.place.kind is TableKind.INVITATION
            and at.table.opener == ctx.user
        ),
        None,
    )


def rematch(ctx: Context) -> None:
    """The same pace, rules, computer players and kind of table. Whoever asks second joins it."""
    last = ctx.named
    if last is None or last.table.open:
        raise ctx.decline("old_button")
    table, place = last
    newest = last
    while newest.place.rematch and (following := ctx.runtime.find(newest.place.rematch)):
        newest = following
    if newest.table.open and (ctx.private or newest.place.kind is TableKind.PRIVATE):
        lobby.sit_down(ctx, newest)
    elif table.solo and (solo := next((at for at in choosing.nearby(ctx) if at.table.solo), None)):
        _bring_back(ctx, solo)
    elif place.chat and (blocking := _in_the_way(ctx, place.kind, place)):
        lobby.sit_down(ctx, blocking)
    else:
        computers = [seat.level for seat in table.seats if seat.level]
        _open(ctx, place.kind, table.settings, computers, last, is_rematch=True)


def open_table(
    ctx: Context,
    kind: TableKind,
    settings: Settings,
    opener: Person | None,
    place: Place | None = None,
    code: str | None = None,
) -> Placed:
    """An empty lobby with its opener seated. `place` gives its group, if that is not this chat."""
    runtime, store = ctx.runtime, ctx.store
    in_group = kind in (TableKind.BOARD, TableKind.PRIVATE)
    chat = (place.chat if place else ctx.intent.chat) if in_group else None
    if chat and len(store.places.open_in(chat)) >= TABLES_A_GROUP:
        raise ctx.decline("group_full", limit=TABLES_A_GROUP)
    try:
        if opener:
            runtime.tables.check_room(opener.user)
    except Refused as refused:
        raise ctx.explain(refused.refusal) from None
    draft = Table(0, Lobby(0), settings, club=chat, solo=kind is TableKind.SOLO)
    if kind is TableKind.INVITATION:
        draft = replace(draft, lobby_seconds=LIFE_SECONDS)
    table = runtime.tables.open(draft, time.time())
    title = (ctx.intent.title or (place.title if place else "")) if chat else ""
    new = Place(table.id, kind, chat, place.topic if place else ctx.topic, title)
    if kind is not TableKind.SOLO:
        new.code = store.invitations.attach(table.id, code)
    store.places.add(new)
    return Placed(ctx.run(table, Join(opener)) if opener else table, new)


def _open(
    ctx: Context,
    kind: TableKind,
    settings: Settings,
    computers: list[Level],
    last: Placed | None = None,
    is_rematch: bool = False,
) -> None:
    ctx.spend()
    if not ctx.private and ctx.chat.lang is None:
        ctx.chat.lang = ctx.known_lang
        ctx.store.chats.save(ctx.chat)
    opener = None if ctx.intent.user is None else ctx.person
    table, place = open_table(
        ctx, kind, settings, opener, last.place if last and is_rematch else None
    )
    for level in computers:
        table = lobby.seat_computer(ctx, table, level)
    if last:
        _follow(ctx, last, place, is_rematch)
    if kind is TableKind.SOLO:
        ctx.run(table, Begin())
        return
    if place.chat:
        displays.show(ctx.runtime, place, place.chat, ring_on=table.turn_number)
    if ctx.private:
        displays.show(ctx.runtime, place, ctx.user)
    if is_rematch and kind is not TableKind.BOARD:
        for person in calling.called(ctx.runtime, Placed(table, place))[0]:
            chat = ctx.store.chats.get(person.user)
            if ctx.store.chats.has_opened(person.user):
                displays.show(
                    ctx.runtime,
                    place,
                    person.user,
                    None if chat.asleep(time.time()) else table.turn_number,
                )


def _follow(ctx: Context, last: Placed, place: Place, is_rematch: bool) -> None:
    """Latecomers are called to one game, and not to every lobby after it."""
    if is_rematch or not last.place.followed:
        place.previous = last.table.id
    last.place.followed = True
    if is_rematch:
        last.place.rematch = place.table
    ctx.store.places.save(last.place)


def _in_the_way(ctx: Context, kind: TableKind, home: Place | None = None) -> Placed | None:
    """A chat has one lobby at a time, and one board."""
    chat, topic = (home.chat or 0, home.topic) if home else (ctx.intent.chat, ctx.topic)
    blocking = [
        at
        for at in ctx.runtime.open_in(chat, topic)
        if at.table.in_lobby or kind is at.place.kind is TableKind.BOARD
    ]
    return next(iter(choosing.narrow(blocking, lambda at: at.table.in_lobby)), None)


def _bring_back(ctx: Context, at: Placed) -> None:
    ctx.spend()
    choosing.attend(ctx, at)
    displays.show(ctx.runtime, at.place, ctx.intent.chat)
    ctx.toast("table_exists")
