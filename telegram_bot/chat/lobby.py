"""In a lobby: sitting down, computer players, its options, and beginning."""

import re

from msgspec.structs import replace

from engine import MIN_PLAYERS, START_DICE
from telegram_bot.chat import choosing, displays, invitees
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.chat.wishes import levels
from telegram_bot.screens.lobby import MAIN, OPTIONS, REMOVING, SHORT_DICE
from telegram_bot.store.places import TableKind
from telegram_bot.tables.commands import (
    AddComputer,
    Begin,
    Configure,
    Join,
    Leave,
    Remove,
    WaitForNext,
)
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Pace, Settings, Table
from tutor.parse import fold
from tutor.players import Level
from tutor.text import plain


def join(ctx: Context, _: str) -> None:
    """In private it takes up the rematch to which the sender has been called."""
    last = ctx.store.tables.last_finished(ctx.user) if ctx.private and not ctx.named else None
    rematch = last and invitees.newest_rematch(ctx.runtime, ctx.runtime.placed(last))
    if rematch and rematch.table.in_lobby:
        sit_down(ctx, rematch)
    else:
        sit_down(ctx, choosing.choose(ctx, "join", _in_lobby))


def sit_down(ctx: Context, at: Placed, by_link: bool = False) -> None:
    """A private table takes people only once the bot can write to them."""
    table, place = at
    seated = ctx.user in table.users
    if seated and ctx.private and (by_link or table.running):
        choosing.attend(ctx, at)
    elif table.running:
        if place.chat is None:
            raise ctx.explain(Reason.ALREADY_BEGUN)
        ctx.run(table, WaitForNext(ctx.person))
        raise ctx.decline("will_be_called")
    elif _must_open_private(ctx, at):
        _lead_to_seat(ctx, at)
        return
    else:
        ctx.run(table, Join(ctx.person))
        ctx.toast("joined")
    if ctx.private:
        displays.show(ctx.runtime, place, ctx.user)
        if seated and table.in_lobby:
            _refresh_all(ctx, at)


def add_computers(ctx: Context, text: str) -> None:
    table, place = _my_lobby(ctx, "bot")
    if ctx.intent.chat not in place.displays:
        displays.post(place, ctx.intent.chat)
    words = re.findall(r"\w+", fold(text))
    if not all(word in levels() for word in words):
        raise ctx.decline("unknown_level")
    for level in [levels()[word] for word in words] or [Level.NORMAL]:
        table = seat_computer(ctx, table, level)


def seat_computer(ctx: Context, table: Table, level: Level) -> Table:
    return ctx.run(table, AddComputer(level, plain(ctx.say("lobby.computer", level=level))))


def tap_computer(ctx: Context, seated: str, level: str) -> None:
    table = _my_lobby(ctx, "bot").table
    computers = [index for index, seat in enumerate(table.seats) if seat.level]
    if len(computers) != int(seated):
        raise ctx.decline("just_changed")
    if level != "-":
        seat_computer(ctx, table, Level(level))
    elif computers:
        ctx.run(table, Remove(computers[-1]))


def tap_remove(ctx: Context, user: str) -> None:
    table, place = to_change(ctx)
    if (seat := table.seat_of(int(user))) is None or int(user) == table.opener:
        raise ctx.decline("just_changed")
    for display in place.displays.values():
        display.page = MAIN
    ctx.run(table, Remove(seat))


def tap_pace(ctx: Context, pace: str) -> None:
    at = to_change(ctx)
    configure(ctx, at, replace(at.table.settings, pace=Pace(pace)))


def tap_option(ctx: Context, key: str, value: str) -> None:
    number = int(value)
    if key == "page":
        _turn_page(ctx, number)
    elif key == "private":
        at = to_change(ctx)
        kind = TableKind.PRIVATE if number else TableKind.BOARD
        if at.place.chat is None or kind is at.place.kind:
            raise ctx.decline("already_so")
        if kind is TableKind.BOARD and any(
            other.on_board for other in ctx.runtime.open_in(at.place.chat, at.place.topic)
        ):
            raise ctx.decline("board_is_taken")
        at.place.kind = kind
        _refresh_all(ctx, at)
    elif number in (SHORT_DICE, START_DICE):
        at = to_change(ctx)
        settings = at.table.settings
        configure(ctx, at, replace(settings, rules=replace(settings.rules, start_dice=number)))
    else:
        raise ctx.decline("old_button")


def configure(ctx: Context, at: Placed, settings: Settings) -> None:
    """A table that turns slow turns private, so as not to hold the group's board for days."""
    if settings.pace.slow and not at.table.settings.pace.slow and at.place.kind is TableKind.BOARD:
        at.place.kind = TableKind.PRIVATE
    ctx.run(at.table, Configure(settings))


def begin(ctx: Context, _: str) -> None:
    at = _my_lobby(ctx, "begin")
    if _must_open_private(ctx, at):
        _lead_to_seat(ctx, at)
    else:
        start(ctx, at)


def start(ctx: Context, at: Placed) -> None:
    """Whoever could not see a private game is not made to lose it, and is called to the next."""
    table, unopened = at.table, invitees.unopened(ctx.runtime, at)
    if unopened and len(table.seats) - len(unopened) < MIN_PLAYERS:
        raise ctx.decline("waiting_for_private", names=[person.name for person in unopened])
    for person in unopened:
        table = ctx.run(table, Leave(person.user))
    table = ctx.run(table, Begin())
    for person in unopened if at.place.chat else ():
        table = ctx.run(table, WaitForNext(person))


def _in_lobby(at: Placed) -> bool:
    return at.table.in_lobby


def _lobby(ctx: Context, name: str) -> Placed:
    at = choosing.choose(ctx, name, _in_lobby, lambda at: ctx.intent.chat in at.place.displays)
    if not at.table.in_lobby:
        raise ctx.explain(Reason.ALREADY_BEGUN)
    return at


def _my_lobby(ctx: Context, name: str) -> Placed:
    at = _lobby(ctx, name)
    ctx.seat(at.table)
    return at


def to_change(ctx: Context) -> Placed:
    at = _lobby(ctx, "table")
    if ctx.user != at.table.opener and not ctx.admin:
        raise ctx.for_admins("not_the_opener")
    return at


def _must_open_private(ctx: Context, at: Placed) -> bool:
    return at.place.kind is not TableKind.BOARD and not ctx.store.chats.has_opened(ctx.user)


def _lead_to_seat(ctx: Context, at: Placed) -> None:
    if at.place.code is None:  # A lobby that was stored before there were invitations.
        at.place.code = ctx.store.invitations.attach(at.table.id)
        ctx.store.places.save(at.place)
    ctx.lead_to_private("seat", at.place.code)


def _turn_page(ctx: Context, page: int) -> None:
    table, place = to_change(ctx) if page == REMOVING else _lobby(ctx, "table")
    if ctx.user not in table.users and page != REMOVING and not ctx.admin:
        raise ctx.explain(Reason.NOT_SEATED, table)
    display = place.displays.get(ctx.intent.chat)
    if display is None or page not in (MAIN, OPTIONS, REMOVING):
        raise ctx.decline("old_button")
    ctx.spend(edit=True)
    display.page = page
    displays.refresh(ctx.runtime, place, ctx.intent.chat)
    ctx.store.places.save(place)


def _refresh_all(ctx: Context, at: Placed) -> None:
    for chat in at.place.displays:
        displays.refresh(ctx.runtime, at.place, chat)
    ctx.store.places.save(at.place)
