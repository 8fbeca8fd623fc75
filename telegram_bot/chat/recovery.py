"""Putting tables right after a long downtime, or after damage to their records."""

import logging

from telegram_bot.chat import displays, rounds
from telegram_bot.chat.runtime import Runtime
from telegram_bot.screens.buttons import command
from telegram_bot.store.jobs import Page, Send
from telegram_bot.store.places import TableKind
from telegram_bot.tables import timing
from telegram_bot.tables.commands import Hidden
from telegram_bot.tables.model import Table, Turn
from telegram_bot.tables.repository import Damaged
from tutor.text import say

log = logging.getLogger(__name__)


def repost(runtime: Runtime, outage: float, table: Table) -> bool:
    """Taps were lost until `outage`: give a live turn from before it a new board and clock."""
    turn = table.state
    if not isinstance(turn, Turn) or table.solo or table.settings.pace.slow:
        return False
    if turn.deadline >= timing.deadline(table, outage, runtime.live_seconds):
        return False
    runtime.run(table, Hidden())
    place = runtime.store.places.get(table.id)
    for chat in place.displays:
        if chat == table.to_move or (chat < 0 and rounds.follows(table, place, chat)):
            displays.post(place, chat)
            displays.refresh(runtime, place, chat)
    runtime.store.places.save(place)
    return True


def set_aside(runtime: Runtime, table: int) -> None:
    """Close a table that cannot be read, in a transaction of its own, and tell its players."""
    store = runtime.store
    log.error("table %s cannot be read and is set aside", table)
    with store.transaction():
        if home := store.places.home(table):
            group, topic = home
            in_private = [] if _on_a_board(runtime, table) else store.tables.users(table)
            for chat in filter(None, (group, *filter(store.chats.has_opened, in_private))):
                lang = store.chats.get(chat).language()
                page = Page(say(lang, "ending.damaged", number=table), [[command(lang, "play")]])
                store.outbox.put(chat, Send(page, topic if chat < 0 else 0, silent=True))
            store.places.close(table)
        store.tables.set_aside(table)
        for activity in runtime.activities:
            activity.set_aside(table)


def _on_a_board(runtime: Runtime, table: int) -> bool:
    try:
        return runtime.store.places.get(table).kind is TableKind.BOARD
    except Damaged:
        return False
