"""A table's live message on its way out: drawn just before it is sent, and noted just after."""

import time
from typing import NamedTuple

from telegram_bot.chat import displays, invitees
from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.screens import board, live, lobby
from telegram_bot.screens.reader import Reader
from telegram_bot.store.jobs import Delete, Edit, Page, Send
from telegram_bot.tables.commands import Close, Shown
from telegram_bot.tables.model import ComputerTurn, Ending


class _Drawn(NamedTuple):
    """What the message was drawn from."""

    turn: int
    posts_asked: int
    prompts: bool
    """It shows the turn to the player who must move."""
    first_copy: bool


def draw(runtime: Runtime, chat: int, table_id: int) -> Call | None:
    """The table as it is now, unless this chat has no use for it."""
    at = runtime.find(table_id)
    display = at.place.displays.get(chat) if at else None
    if at is None or display is None or display.shut:
        return None
    table, place = at
    reader = runtime.reader(place, chat)
    if (page := _page(runtime, at, reader, display.page)) is None:
        return None
    page = live.offer(runtime.door, page, place, reader)
    prompts = table.to_move is not None and (chat == table.to_move or (chat < 0 and at.on_board))
    first_copy = not displays.maybe_shown(runtime, at, chat)
    if prompts and display.prompted != table.turn_number:
        runtime.prompts_sent[table.id, chat] = table.turn_number
    drawn = _Drawn(table.turn_number, display.posts_asked, prompts, first_copy)
    if display.message is not None and display.posts_made == display.posts_asked:
        return Call(Edit(display.message, page), memo=drawn)
    silent = display.rings_on != table.turn_number
    return Call(Send(page, place.topic if chat < 0 else 0, silent=silent), memo=drawn)


def reported(
    runtime: Runtime, chat: int, table_id: int, call: Call, result: Done | Failure
) -> None:
    at = runtime.find(table_id)
    if at is None or chat not in at.place.displays:
        if isinstance(result, Done) and result.message and isinstance(call.job, Send):
            runtime.store.outbox.put(chat, Delete(result.message))
        return
    if result is Failure.NO_TOPIC and at.in_private:
        del at.place.displays[chat]
    elif result is Failure.NO_TOPIC:
        # Deleting the topic must be no way out of a loss.
        runtime.run(at.table, Close(Ending.STOPPED if at.table.contested else Ending.ABANDONED))
    elif isinstance(result, Done):
        _arrived(runtime, at, chat, call, result.message or 0)
    elif isinstance(call.job, Edit):  # Most likely it has been deleted.
        displays.post(at.place, chat)
        displays.refresh(runtime, at.place, chat)
    runtime.store.places.save(at.place)


def _page(runtime: Runtime, at: Placed, reader: Reader, page: int) -> Page | None:
    if at.table.in_lobby:
        return lobby.lobby(
            *at,
            reader,
            page,
            bot=runtime.bot,
            live=runtime.live_seconds,
            called=invitees.called_in_group(runtime, at),
            rematch=invitees.is_rematch(runtime, at.place),
            unopened=invitees.unopened(runtime, at),
        )
    if not reader.user and at.in_private:
        return board.elsewhere(*at, reader, runtime.bot)
    if isinstance(at.table.state, ComputerTurn):
        return None
    return board.board(*at, reader, page, time.time(), runtime.live_seconds)


def _arrived(runtime: Runtime, at: Placed, chat: int, call: Call, message: int) -> None:
    """The copy before it goes, and the turn's clock starts."""
    display, drawn = at.place.displays[chat], call.memo
    if posted := isinstance(call.job, Send):
        displays.adopt(runtime, display, chat, message)
        display.posts_made = drawn.posts_asked
    if isinstance(call.job, Send) and not call.job.silent and display.rings_on == drawn.turn:
        display.rings_on = None
    if drawn.prompts:
        runtime.prompts_sent.pop((at.table.id, chat), None)
        if display.prompted != drawn.turn:
            display.prompted = drawn.turn
            display.prompted_at = message if posted and drawn.first_copy else 0
        runtime.run(at.table, Shown(drawn.turn))
