"""Whom a table's message is for, and what the table is called there."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from telegram_bot.store.chats import Chat
from telegram_bot.store.places import Place
from telegram_bot.tables.model import Table
from tutor.text import say

RIVALS_NAMED = 2


class Reader(NamedTuple):
    chat: Chat
    lang: str
    tutor: bool

    @property
    def user(self) -> int | None:
        """None for a group, which may be shown nothing secret."""
        return self.chat.id if self.chat.id > 0 else None


def title(table: Table, place: Place, reader: Reader) -> Markup:
    """A person may be at many tables, so every private message names its own."""
    if table.fixture:
        return say(reader.lang, "tables.in_tournament", group=place.title, fixture=table.fixture)
    rivals = tuple(seat.name for seat in table.seats if seat.user and seat.user != reader.user)
    return _title(reader.lang, table.id, place.title, table.solo, rivals)


@lru_cache(maxsize=4096)
def _title(lang: str, number: int, group: str, solo: bool, rivals: tuple[str, ...]) -> Markup:
    return say(
        lang,
        "tables.title",
        number=number,
        group=group,
        solo=solo,
        rivals=list(rivals[:RIVALS_NAMED]),
        more=len(rivals[RIVALS_NAMED:]),
    )
