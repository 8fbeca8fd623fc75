"""A board's passage through delivery: drawn just before it is sent, and noted just after."""

import time
from typing import NamedTuple

from telegram_bot.chat.host import KEEP_PAUSED_SECONDS, Host, language
from telegram_bot.screens import board
from telegram_bot.store.jobs import Board, Delete, Page
from telegram_bot.store.records import Match, Seat, Status


class Drawn(NamedTuple):
    page: Page
    topic: int
    edit: int | None
    """The message to change, or None to post a new one."""
    silent: bool
    wanted: int
    step: int


def draw(host: Host, table: int) -> Drawn | None:
    """The board as it is now, or None if no person is waiting for one."""
    match = host.store.tables.get(table)
    if match is None or not match.open or match.computer_to_move:
        return None
    chat = host.store.chat(match.chat)
    lang, clock = language(chat), host.clock(match)
    if match.status is Status.LOBBY:
        page = board.lobby(match, lang, host.bot, clock, _called(host, match))
    else:
        page = board.board(match, chat, lang, None if match.private else clock)
    edit = match.board if match.posted == match.wanted else None
    return Drawn(page, match.topic, edit, match.paused, match.wanted, match.step)


def _called(host: Host, match: Match) -> list[Seat]:
    last = host.store.tables.get(match.rematch_of) if match.rematch_of else None
    return [s for s in (last.seats if last else ()) if s.user and match.seat_of(s.user) is None]


def delivered(host: Host, chat: int, table: int, drawn: Drawn, message: int) -> None:
    """The board is in the chat: the one before it goes, and the turn's clock starts."""
    match = host.store.tables.get(table)
    if match is None or match.chat != chat:
        host.store.outbox.put(chat, Delete(message))
        return
    now = time.time()
    current = drawn.step == match.step
    if drawn.edit is None:
        adopt(host, match, message)
        match.posted, match.board_at = drawn.wanted, now
        match.floor = message - 1 if current else message
    if current and match.status is Status.PLAYING and match.deadline is None:
        # Nobody waits for someone who plays the computer in private.
        match.deadline = now + (KEEP_PAUSED_SECONDS if match.private else host.clock(match))
    host.store.tables.save(match)


def adopt(host: Host, match: Match, message: int | None) -> None:
    """Make `message` the table's one board."""
    if match.board is not None and match.board != message:
        host.store.outbox.put(match.chat, Delete(match.board))
    match.board = message


def skipped(host: Host, table: int) -> None:
    """There was nothing to draw. If that is because the table has closed, its board goes."""
    match = host.store.tables.get(table)
    if match and not match.open:
        adopt(host, match, None)
        host.store.tables.save(match)


def lost(host: Host, table: int) -> None:
    """The board cannot be edited, most likely because it was deleted: post another."""
    if match := host.store.tables.get(table):
        match.wanted += 1
        host.store.tables.save(match)
        host.store.outbox.put(match.chat, Board(table), f"board:{table}")


def suspend(host: Host, match: Match) -> None:
    """The bot cannot write here. Stop the clock until it can, or until a player is heard from."""
    if match.status is Status.PLAYING:
        match.paused, match.deadline = True, time.time() + KEEP_PAUSED_SECONDS
        host.store.tables.save(match)
