"""Carrying out commands on stored tables, and telling whoever shows them."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from telegram_bot.tables import history, timing
from telegram_bot.tables.change import Conditions, Refused
from telegram_bot.tables.commands import Command, Join
from telegram_bot.tables.events import Ended, Event, Logged, Reason
from telegram_bot.tables.model import Lobby, Over, Table
from telegram_bot.tables.rating import Ratings
from telegram_bot.tables.repository import Damaged, Repository
from telegram_bot.tables.step import step

TABLES_A_PERSON = 20

Listener = Callable[[Table, Sequence[Event]], Iterable[Command] | None]
"""It changes the table that it hears of only through the commands that it returns."""

log = logging.getLogger(__name__)


class Tables:
    """Call it inside a transaction. Listeners run in that same one, so they too are all or none."""

    def __init__(self, repository: Repository, ratings: Ratings, conditions: Conditions) -> None:
        self._repository = repository
        self._ratings = ratings
        self.conditions = conditions
        self.listeners: list[Listener] = []
        self.on_save: Callable[[int], None] = lambda table: None
        """Hears of every change, even one with no event, such as a clock that starts."""

    def open(self, draft: Table, now: float) -> Table:
        """Store `draft` as a lobby, with an id of its own."""
        closes_at = now + timing.lobby_seconds(draft, self.conditions.live_seconds)
        return self._repository.add(replace(draft, state=Lobby(closes_at)))

    def run(self, table: Table, command: Command, now: float) -> Table:
        """The table after `command`. `Refused` means that nothing has changed."""
        result = step(table, command, now, self.conditions)
        if not isinstance(result, tuple):
            raise Refused(result)
        if isinstance(command, Join) and not self.has_room(command.person.user):
            raise Refused(Reason.TOO_MANY_TABLES)
        after, events = result
        if after is not table:
            self._repository.save(after, table)
            self.on_save(after.id)
        for event in events:
            if isinstance(event, Logged):
                self._repository.append(after.id, event.index, event.entry)
            elif isinstance(event, Ended):
                self._score(after)
        answers = [listener(after, events) for listener in self.listeners if events]
        for answer in chain.from_iterable(filter(None, answers)):
            with suppress(Refused):
                after = self.run(after, answer, now)
        return after

    def has_room(self, user: int) -> bool:
        """Whether a person may sit down at one more table."""
        return sum(table.plays(user) for table in self._repository.open_for(user)) < TABLES_A_PERSON

    def outcome(self, table: Table) -> history.Outcome:
        return history.outcome(table, self._repository.log(table.id))

    def score_an_old_game(self) -> bool:
        """Score the oldest game that finished before there were ratings; False if none is left."""
        if (oldest := self._ratings.take_unrated()) is None:
            return False
        try:
            if table := self._repository.get(oldest):
                self._score(table)
        except (Damaged, ValueError):
            log.exception("table %s does not replay, so it is not rated", oldest)
        return True

    def _score(self, table: Table) -> None:
        if isinstance(table.state, Over) and table.state.how.counts:
            self._ratings.score(table, self.outcome(table))
