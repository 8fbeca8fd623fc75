"""Opening a table, sitting down, and beginning."""

import re

from msgspec.structs import replace

from engine import MAX_PLAYERS, MIN_PLAYERS
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.screens.names import unique
from telegram_bot.store.records import Match, Pace, Seat, Status
from tutor.parse import fold
from tutor.players import Level
from tutor.text import LANGUAGES, plain, say


def play(ctx: Context, text: str) -> None:
    """Open a table. One that is open already is never replaced: its board comes back instead."""
    if match := ctx.find_table():
        ctx.spend()
        Flow(ctx.host, match).publish(anew=True)
        ctx.toast("table_exists")
    elif ctx.private:
        _open(ctx, _levels(ctx, text) or [ctx.chat.rival])
    else:
        _open(ctx, [])


def rematch(ctx: Context, table: str) -> None:
    last = ctx.store.tables.get(int(table))
    if last is None or last.open or last.chat != ctx.chat.id:
        raise ctx.refuse("old_button")
    ctx.topic = last.topic
    if ctx.find_table():
        join(ctx, "")
    else:
        _open(ctx, [seat.level for seat in last.seats if seat.level], rematch_of=last.id)


def join(ctx: Context, _: str) -> None:
    match = _lobby(ctx)
    if match.seat_of(ctx.user) is not None:
        raise ctx.refuse("already_seated")
    _seat_sender(ctx, match)
    Flow(ctx.host, match).publish()
    ctx.toast("joined")


def add_computers(ctx: Context, text: str) -> None:
    match = _lobby(ctx)
    ctx.seat(match)
    for level in _levels(ctx, text) or [Level.NORMAL]:
        _seat_computer(ctx, match, level)
    Flow(ctx.host, match).publish()


def tap_computer(ctx: Context, table: str, seated: str, level: str) -> None:
    ctx.named_table(table)
    match = _lobby(ctx)
    ctx.seat(match)
    computers = [seat for seat in match.seats if seat.level]
    if len(computers) != int(seated):
        raise ctx.refuse("just_changed")
    if level != "-":
        _seat_computer(ctx, match, Level(level))
    elif computers:
        match.seats.remove(computers[-1])
        match.end_votes = []
    Flow(ctx.host, match).publish()


def tap_pace(ctx: Context, table: str, pace: str) -> None:
    ctx.named_table(table)
    match = _lobby(ctx)
    ctx.seat(match)
    if match.settings.pace is Pace(pace):
        raise ctx.refuse("already_so")
    match.settings = replace(match.settings, pace=Pace(pace))
    Flow(ctx.host, match).publish()


def begin(ctx: Context, _: str) -> None:
    match = _lobby(ctx)
    ctx.seat(match)
    if len(match.seats) < MIN_PLAYERS:
        raise ctx.refuse("too_few")
    _begin(ctx, match)


def _begin(ctx: Context, match: Match) -> None:
    match.end_votes = []
    flow = Flow(ctx.host, match)
    flow.begin()
    flow.publish()


def _open(ctx: Context, computers: list[Level], rematch_of: int | None = None) -> None:
    ctx.spend()
    chat = ctx.chat
    match = Match(0, chat.id, ctx.topic, ctx.intent.title, None, chat.settings)
    match.rematch_of = rematch_of
    if ctx.intent.user is not None:
        _seat_sender(ctx, match)
    for level in computers:
        _seat_computer(ctx, match, level)
    if chat.lang is None and not ctx.private:
        chat.lang = ctx.lang
        ctx.store.save_chat(chat)
    ctx.store.tables.add(match)
    if ctx.private:
        _begin(ctx, match)
    else:
        Flow(ctx.host, match).publish()


def _lobby(ctx: Context) -> Match:
    match = ctx.table()
    if match.status is not Status.LOBBY:
        raise ctx.refuse("already_begun")
    return match


def _sit(ctx: Context, match: Match, seat: Seat) -> None:
    if len(match.seats) >= MAX_PLAYERS:
        raise ctx.refuse("table_full", limit=MAX_PLAYERS)
    seat.name = unique(seat.name, match.names)
    match.seats.append(seat)


def _seat_sender(ctx: Context, match: Match) -> None:
    _sit(ctx, match, Seat(ctx.name, ctx.user, lang=ctx.intent.lang))
    match.opener = match.opener or ctx.user


def _seat_computer(ctx: Context, match: Match, level: Level) -> None:
    _sit(ctx, match, Seat(plain(ctx.say("lobby.computer", level=level)), level=level))


def _levels(ctx: Context, text: str) -> list[Level]:
    known = {
        fold(say(lang, "words.level", key=level)): level for lang in LANGUAGES for level in Level
    }
    words = re.findall(r"\w+", fold(text))
    if not all(word in known for word in words):
        raise ctx.refuse("unknown_level")
    return [known[word] for word in words]
