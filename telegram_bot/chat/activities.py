"""What outlasts a table in a group, such as a tournament, and the news that it must hear."""

from collections.abc import Collection, Iterable, Sequence

from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.tables.commands import Command
from telegram_bot.tables.events import Event
from telegram_bot.tables.model import Table


class Activity:
    """Each method but `due` and `draw` is called inside the transaction of what it tells."""

    kind = ""
    """As its `Live` jobs name it."""

    def draw(self, chat: int, id_: int) -> Call | None:
        """The call for a `Live` job, made just before it is sent; None if it is of no use now."""

    def drawn(self, chat: int, id_: int, call: Call, result: Done | Failure) -> None:
        """What became of that call, unless the chat has shut the bot out."""

    def hear(self, table: Table, events: Sequence[Event]) -> Iterable[Command] | None:
        """A listener of `Tables`, after the chat has presented the same events."""

    def due(self) -> float | None:
        """When it next needs a `tick`. This is asked after every commit."""

    def tick(self, now: float) -> None:
        """Do the first thing that is due. Whatever people sent before that has been heard."""

    def member_left(self, chat: int, user: int) -> None:
        """Called before they leave the group's tables."""

    def shut_out(self, chat: int) -> None:
        """A person has blocked the bot, or a group has removed it."""

    def upgraded(self, old: int, new: int) -> None:
        """A group has a new id, and none of its messages can be edited any more."""

    def forget(self, user: int) -> None:
        """Erase a person. Called before their seats are made anonymous."""

    def refereed(self, game: int, ranks: Sequence[int], missing: Collection[int]) -> None:
        """A game with real cups is final: each seat's place, and the seats that left."""

    def set_aside(self, table: int) -> None:
        """A table cannot be read, and has been closed with no event."""
