"""What every transaction of a running bot shares."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup
from telegram import User

from telegram_bot.chat.activities import Activity
from telegram_bot.chat.memory import Memory
from telegram_bot.chat.throttle import Throttle
from telegram_bot.config import Config
from telegram_bot.health import Health
from telegram_bot.screens.live import Door
from telegram_bot.screens.reader import Reader
from telegram_bot.store.chats import Chat
from telegram_bot.store.places import Place, TableKind
from telegram_bot.store.store import Store
from telegram_bot.tables.commands import Command
from telegram_bot.tables.model import Table
from telegram_bot.tables.service import Tables
from tutor.ask import Reading

READING_SECONDS = 600
PANEL_SECONDS = 3600


class Placed(NamedTuple):
    """A table, with where it is shown."""

    table: Table
    place: Place

    @property
    def on_board(self) -> bool:
        """Whether it is being played on a group's board."""
        return self.place.kind is TableKind.BOARD and self.table.running

    @property
    def in_private(self) -> bool:
        """Whether it is being played where no group sees it."""
        return self.place.kind is not TableKind.BOARD and self.table.running


@dataclass
class Runtime:
    store: Store
    tables: Tables
    config: Config
    me: User
    health: Health
    activities: list[Activity] = field(default_factory=list)
    throttle: Throttle = field(default_factory=Throttle)
    prompts_sent: dict[tuple[int, int], int] = field(default_factory=dict)
    """By (table, chat), a turn whose message has gone out with no word yet of its arrival."""
    readings: Memory[tuple[int, int], Reading] = field(
        default_factory=lambda: Memory(READING_SECONDS)
    )
    """By (chat, user), what the tutor made of their last question."""
    panels: Memory[tuple[int, int], dict[str, Markup]] = field(
        default_factory=lambda: Memory(PANEL_SECONDS)
    )
    """By (chat, message), who changed what on a settings message."""
    looks: Callable[[int, int], bool] = lambda table, user: False
    """Whether a person has this table before their eyes, on the live table."""

    @property
    def bot(self) -> str:
        return self.me.username or ""

    @property
    def live_seconds(self) -> float:
        return self.config.turn_seconds

    @property
    def door(self) -> Door | None:
        """The way to the live table, if the host has turned it on."""
        url = self.config.app_url
        return Door(url, self.bot, bool(self.me.has_main_web_app)) if url else None

    def run(self, table: Table, command: Command) -> Table:
        return self.tables.run(table, command, time.time())

    def find(self, table: int) -> Placed | None:
        found = self.store.tables.get(table)
        return self.placed(found) if found else None

    def by_code(self, code: str) -> Placed | None:
        invitation = self.store.invitations.find(code, time.time())
        return self.find(invitation.table_id) if invitation and invitation.table_id else None

    def placed(self, table: Table) -> Placed:
        return Placed(table, self.store.places.get(table.id))

    def open_in(self, chat: int, topic: int | None = None) -> list[Placed]:
        return [
            found for table in self.store.places.open_in(chat, topic) if (found := self.find(table))
        ]

    def open_for(self, user: int) -> list[Placed]:
        return [self.placed(table) for table in self.store.tables.open_for(user)]

    def reader(self, place: Place, chat: int) -> Reader:
        """A person who has never named a language reads that of the table's group."""
        record = self.store.chats.get(chat)
        if chat < 0:
            return Reader(record, record.language(), _tutored(place, record))
        group = self.store.chats.get(place.chat) if place.chat else None
        tutor = record.tutor or (group is not None and _tutored(place, group))
        return Reader(record, record.language(group.language() if group else None), tutor)

    def prune(self) -> None:
        for kept in (self.throttle, self.readings, self.panels):
            kept.prune(time.monotonic())


def _tutored(place: Place, group: Chat) -> bool:
    return group.tutor if place.tutor is None else place.tutor
