"""Who is at which live table: they hear of every change, and looking counts as being there."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine import Cheated, Settled
from telegram_bot.app import home, lifted
from telegram_bot.app.context import LiveContext
from telegram_bot.app.screen import Screens
from telegram_bot.app.visit import Closing, Message, Visit
from telegram_bot.chat import choosing, displays, presenter, recovery
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.runtime import Runtime
from telegram_bot.store.store import StorageError
from telegram_bot.tables import events as told
from telegram_bot.tables import timing
from telegram_bot.tables.commands import Command, Hidden, Shown
from telegram_bot.tables.model import Table, Turn, UnshownTurn
from telegram_bot.tables.repository import Damaged

SOCKETS_A_PERSON = 8
# The longest that the page takes over a reveal, and for how many in a row a clock waits.
REVEAL_SECONDS, MOST_REVEALS = 10, 2
# Whoever was spared a ring for looking gets it once they have been gone for this long.
GONE_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass
class Room:
    table: Table
    """As its visitors last saw it."""
    last: lifted.Lifted | None
    visits: list[Visit] = field(default_factory=list)
    revealing_until: float = 0
    held_turn: int | None = None
    """The turn whose clock has already waited for a replay."""

    @property
    def reveal_left(self) -> float:
        return max(0, self.revealing_until - time.monotonic())


class Rooms(Activity):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rooms: dict[int, Room] = {}
        self._visits: dict[int, list[Visit]] = {}
        self._stale: set[int] = set()
        self._stale_homes: set[Visit] = set()
        self._unrung: dict[tuple[int, int], int] = {}
        """By (table, user), the turn for which a ring was spared."""

    @property
    def visits(self) -> list[Visit]:
        return [visit for own in self._visits.values() for visit in own]

    def enter(self, visit: Visit, table: Table | None) -> None:
        own = self._visits.setdefault(visit.user, [])
        own.append(visit)
        for oldest in own[:-SOCKETS_A_PERSON]:
            oldest.close(Closing.TOO_MANY_SOCKETS)
        if table is None:
            self._stale_homes.add(visit)
        else:
            if table.id not in self._rooms:
                *_, last = None, *lifted.rounds(self._runtime.store.tables, table)
                self._rooms[table.id] = Room(table, last)
            visit.table = table.id
            self._rooms[table.id].visits.append(visit)
            self.look(visit, True)
        self.flush()

    def leave(self, visit: Visit) -> None:
        if visit not in self._visits.get(visit.user, ()):
            return
        self._stale_homes.discard(visit)
        self._visits[visit.user].remove(visit)
        if not self._visits[visit.user]:
            del self._visits[visit.user]
        if visit.table:
            self.look(visit, False)
            self._rooms[visit.table].visits.remove(visit)
            if not self._rooms[visit.table].visits:
                del self._rooms[visit.table]

    def looks(self, table: int, user: int) -> bool:
        return any(v.table == table and v.looking for v in self._visits.get(user, ()))

    def look(self, visit: Visit, looking: bool) -> None:
        """Whoever looks takes their seat back, and has seen their turn."""
        visit.looking = looking
        if (number := visit.table) is None:
            return
        self.touch(number)
        if looking:
            with self._changing():
                if at := self._runtime.find(number):
                    table = choosing.attend(LiveContext(self._runtime, visit), at).table
                    if isinstance(table.state, UnshownTurn) and table.to_move == visit.user:
                        self._runtime.run(table, Shown(table.turn_number))
        elif (number, visit.user) in self._unrung:
            asyncio.get_running_loop().call_later(GONE_SECONDS, self._ring, number, visit.user)

    def hold_clock(self, visit: Visit, table: Table) -> None:
        """A live clock waits for a replay of the last reveal, once a turn."""
        room, turn, pace = self._rooms[table.id], table.state, table.settings.pace
        if not isinstance(turn, Turn) or table.to_move != visit.user or table.solo or pace.slow:
            return
        if room.last and room.held_turn != table.turn_number:
            room.held_turn = table.turn_number
            began = turn.deadline - timing.turn_seconds(pace, self._runtime.live_seconds)
            later = Shown(table.turn_number, began + REVEAL_SECONDS - time.time())
            with self._changing():
                self._runtime.run(self._runtime.run(table, Hidden()), later)

    def tell(self, table: int, message: Message) -> None:
        for visit in self._rooms[table].visits:
            visit.send(message)

    def touch(self, table: int) -> None:
        """It may have changed. That is told once the transaction, if there is one, is over."""
        if table in self._rooms:
            self._flush_soon()
            self._stale.add(table)

    def hear(self, table: Table, events: Sequence[told.Event]) -> list[Command]:
        room, mover = self._rooms.get(table.id), table.to_move
        answers: list[Command] = []
        for event in events if self._visits else ():
            if isinstance(event, told.Seated | told.Unseated | told.Began):
                self._touch_others(table)
            elif isinstance(event, told.Nudge) and self.looks(table.id, event.user):
                self._unrung[table.id, event.user] = table.turn_number
            elif room and isinstance(event, told.Logged) and any(map(_ends_round, event.events)):
                wait = min(room.reveal_left + REVEAL_SECONDS, MOST_REVEALS * REVEAL_SECONDS)
                room.revealing_until = time.monotonic() + wait
            elif room and isinstance(event, told.TurnBegan) and self.looks(table.id, mover or 0):
                answers.append(Shown(table.turn_number, room.reveal_left))
        for user in table.users:
            for visit in self._visits.get(user, ()):
                if visit.table is None:
                    self._flush_soon()
                    self._stale_homes.add(visit)
        return answers

    def forget(self, user: int) -> None:
        for visit in self._visits.get(user, ()):
            self.touch(visit.table or 0)

    def set_aside(self, table: int) -> None:
        self.touch(table)

    def flush(self) -> None:
        while self._stale or self._stale_homes:
            if self._stale_homes:
                with self._showing([visit := self._stale_homes.pop()]):
                    visit.send(home.screen(LiveContext(self._runtime, visit)))
            elif room := self._rooms.get(self._stale.pop()):
                with self._showing(room.visits):
                    self._show(room)

    @contextmanager
    def _showing(self, visits: list[Visit]) -> Iterator[None]:
        """One table's fault must not keep the others from being shown."""
        try:
            yield
        except Exception as error:
            log.exception("a live table could not be shown")
            for visit in visits:
                visit.close(Closing.TROUBLE)
            if isinstance(error, Damaged):
                recovery.set_aside(self._runtime, error.table)

    def _flush_soon(self) -> None:
        if not self._stale and not self._stale_homes:
            asyncio.get_running_loop().call_soon(self.flush)

    def _show(self, room: Room) -> None:
        if (at := self._runtime.find(room.table.id)) is None:
            for visit in room.visits:
                visit.close(Closing.NO_TABLE)
            return
        table, screens = at.table, Screens(self._runtime, at)
        ended = list(lifted.rounds(self._runtime.store.tables, table, since=room.table))
        room.table, room.last = table, ended[-1] if ended else room.last
        here = [i for i, seat in enumerate(table.seats) if self.looks(table.id, seat.user or 0)]
        passing = {"clock": screens.clock, "here": here}
        for visit in room.visits:
            screen = screens.of(visit.user, visit.lang)
            before, visit.told = visit.told, (screen, screens.deadline, here)
            if before is None or before[0] != screen:
                news = ended if before else filter(None, [room.last])
                rounds = [screens.round(one, visit.lang) for one in news]
                visit.send(screen | passing | {"lifted": rounds})
            elif before != visit.told:
                visit.send(passing)

    def _touch_others(self, table: Table) -> None:
        """A finished table shows its rematch, and its players' next table in a tournament."""
        self.touch(self._runtime.store.places.get(table.id).previous or 0)
        for user in table.users:
            for visit in self._visits.get(user, ()):
                self.touch(visit.table or 0)

    def _ring(self, number: int, user: int) -> None:
        if self.looks(number, user):
            return
        turn = self._unrung.pop((number, user), None)
        with self._changing():
            at = self._runtime.find(number)
            if at and (at.table.turn_number, at.table.to_move) == (turn, user):
                displays.refresh(self._runtime, at.place, presenter.nudge(self._runtime, *at, user))
                self._runtime.store.places.save(at.place)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A transaction that nobody asked for, so nobody is told if the disk refuses it."""
        try:
            with self._runtime.store.transaction(durable=False):
                yield
        except StorageError as error:
            self._runtime.health.note("storage", str(error))


def _ends_round(event: object) -> bool:
    return isinstance(event, Settled | Cheated)
