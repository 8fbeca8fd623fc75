"""A table's events as messages, in the transaction that made them: who sees what, and who is rung.

Nothing makes a sound but a lobby's call, a nudge to whoever must act, and a slow game's result.
"""

import time
from collections.abc import Sequence

import engine
from telegram_bot.chat import displays, endings, rounds
from telegram_bot.chat.runtime import Runtime
from telegram_bot.store.jobs import Page, Send
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables import events as told
from telegram_bot.tables.events import Event
from telegram_bot.tables.model import ComputerTurn, Table
from tutor.text import say

# A board that is its last mover's again waits this long, so that a double tap cannot land on it.
DOUBLE_TAP_SECONDS = 0.8


def present(runtime: Runtime, table: Table, events: Sequence[Event]) -> None:
    place = runtime.store.places.get(table.id)
    began, wait = False, 0.0
    nudged: set[int] = set()
    teller = rounds.Teller(runtime, table, place)
    for event in events:
        match event:
            case told.Logged():
                teller.tell(event)
                _after_entry(runtime, table, place, event)
            case told.TurnBegan():
                _new_turn(table, place)
                if runtime.config.pacing and place.story.last_mover == table.public.turn:
                    wait = DOUBLE_TAP_SECONDS
            case told.Nudge(user) if not runtime.looks(table.id, user):
                nudged.add(nudge(runtime, table, place, user))
            case told.Began():
                _seat_in_private(runtime, table, place)
                began = True
            case told.Seated(user):
                _welcome_guest(runtime, table, place, user)
            case told.Unseated(user, removed):
                _see_off(runtime, table, place, user, removed)
            case told.MotionMade() | told.PauseBegan():
                _post_all(table, place)
            case told.Ended(asker):
                endings.tell(runtime, table, place, asker)
    if table.open and not isinstance(table.state, ComputerTurn):
        # The computer's moves ride in the board of the next person to act.
        only_nudged = all(isinstance(event, told.Nudge) for event in events)
        for chat in nudged if only_nudged else _watching(runtime, table, place):
            displays.refresh(runtime, place, chat, wait)
        place.story.remarks_shown = True
    if began and place.chat and place.kind is TableKind.PRIVATE and not table.fixture:
        displays.refresh(runtime, place, place.chat)
    runtime.store.places.save(place)


def nudge(runtime: Runtime, table: Table, place: Place, user: int) -> int:
    """Ring the player in private, or else on the group's board. Returns the chat."""
    if place.chat and place.kind is TableKind.BOARD:
        if not runtime.store.chats.get(user).reachable:
            displays.post(place, place.chat, table.turn_number)
            return place.chat
        if user not in place.displays:
            displays.post(place, user).one_turn = True
    displays.post(place, user, table.turn_number)
    return user


def _watching(runtime: Runtime, table: Table, place: Place) -> list[int]:
    """The chats that follow every change, that of the player on turn first."""
    for chat, display in list(place.displays.items()):
        if display.one_turn and table.turn_number not in (display.rings_on, display.prompted):
            displays.remove(runtime, place, chat)
    chats = [chat for chat in place.displays if rounds.follows(table, place, chat)]
    return sorted(chats, key=lambda chat: chat != table.to_move)


def _new_turn(table: Table, place: Place) -> None:
    for chat, display in place.displays.items():
        display.page = 0
        if chat == table.to_move or (chat == place.chat and place.kind is TableKind.BOARD):
            displays.post(place, chat)
    if table.to_move and place.kind is not TableKind.BOARD and table.to_move not in place.displays:
        displays.post(place, table.to_move)


def _post_all(table: Table, place: Place) -> None:
    for chat in place.displays:
        if rounds.follows(table, place, chat):
            displays.post(place, chat)


def _after_entry(runtime: Runtime, table: Table, place: Place, logged: told.Logged) -> None:
    for event in logged.events:
        if isinstance(event, engine.Settled | engine.Cheated | engine.Accused):
            _post_all(table, place)
        elif isinstance(event, engine.Out | engine.Left) and table.open:
            displays.remove(runtime, place, table.seats[event.seat].user or 0)


def _seat_in_private(runtime: Runtime, table: Table, place: Place) -> None:
    """As the game begins, its players get their seats, and whoever was only called is let be."""
    private = place.kind is not TableKind.BOARD
    for chat in list(place.displays):
        if chat > 0 and not (private and chat in table.users):
            displays.remove(runtime, place, chat)
    for user in table.users if private else ():
        displays.post(place, user)
    for display in place.displays.values():
        display.page, display.rings_on = 0, None


def _welcome_guest(runtime: Runtime, table: Table, place: Place, user: int) -> None:
    """Whoever invited has put their phone away: they hear of the first guest."""
    first = len(table.users) == 2 and user != table.opener
    if first and table.opener and place.kind is TableKind.INVITATION:
        asleep = runtime.store.chats.get(table.opener).asleep(time.time())
        spared = asleep or runtime.looks(table.id, table.opener)
        displays.post(place, table.opener, None if spared else table.turn_number)


def _see_off(runtime: Runtime, table: Table, place: Place, user: int, removed: bool) -> None:
    if removed and user in place.displays:
        text = say(runtime.reader(place, user).lang, "lobby.removed", number=table.id)
        runtime.store.outbox.put(user, Send(Page(text), silent=True))
    if table.open:
        displays.remove(runtime, place, user)
