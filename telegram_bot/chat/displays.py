"""A table's live messages: opening, refreshing and removing each chat's. Save the place after."""

from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.store.jobs import Board, Delete
from telegram_bot.store.notices import Notice
from telegram_bot.store.places import Display, Place
from telegram_bot.tables.model import UnshownTurn


def refresh(runtime: Runtime, place: Place, chat: int, wait: float = 0) -> None:
    """One that is still waiting to be sent is replaced, so only the latest state costs a write."""
    outbox, key = runtime.store.outbox, f"board:{place.table}"
    # Private seats wait long under load, and then putting each again is most of a move's commit.
    if chat < 0 or wait or not outbox.ends_with(chat, key):
        outbox.put(chat, Board(place.table), key, wait=wait)


def post(place: Place, chat: int, ring_on: int | None = None) -> Display:
    """Have the chat's next refresh post the message anew, at the bottom; silently, unless rung."""
    if display := place.displays.get(chat):
        display.posts_asked, display.shut = display.posts_asked + 1, False
    else:
        display = place.displays[chat] = Display()
    if ring_on is not None:
        display.rings_on = ring_on
    return display


def show(runtime: Runtime, place: Place, chat: int, ring_on: int | None = None) -> None:
    """Post the table in a chat now, and keep it up to date there."""
    post(place, chat, ring_on).one_turn = False
    refresh(runtime, place, chat)
    runtime.store.places.save(place)


def adopt(runtime: Runtime, display: Display | Notice, chat: int, message: int) -> None:
    """Make `message` the chat's one live message."""
    if display.message is not None and display.message != message:
        runtime.store.outbox.put(chat, Delete(display.message))
    display.message = message


def remove(runtime: Runtime, place: Place, chat: int) -> None:
    display = place.displays.pop(chat, None)
    runtime.prompts_sent.pop((place.table, chat), None)
    if display and display.message is not None:
        runtime.store.outbox.put(chat, Delete(display.message))


def maybe_shown(runtime: Runtime, at: Placed, chat: int) -> bool:
    """Whether this turn may be in the chat with no word of its arrival, even from a past run."""
    state = at.table.state
    before_start = isinstance(state, UnshownTurn) and state.since < runtime.health.started
    return before_start or runtime.prompts_sent.get((at.table.id, chat)) == at.table.turn_number
