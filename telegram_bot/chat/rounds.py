"""Telling a game's rounds: the story that boards carry, each reveal, and the private dice."""

from markupsafe import Markup

import engine
from engine import Cheated, Event, Obligar, Play, Rule, Settled
from telegram_bot.chat.runtime import Runtime
from telegram_bot.screens import board
from telegram_bot.screens.dice import dice_page
from telegram_bot.screens.reader import Reader
from telegram_bot.screens.reveal import Reveal
from telegram_bot.store.jobs import RevealPicture, Send
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables.events import Logged
from telegram_bot.tables.model import Table
from tutor import explain

BEAT_SECONDS = 3

_CONVERSIONS = (Rule.ACES_HALVE, Rule.ACES_DOUBLE)


def follows(table: Table, place: Place, chat: int) -> bool:
    """A group is spared the play of its private tables."""
    spared = chat < 0 and place.kind is not TableKind.BOARD and not table.in_lobby
    return not spared and not place.displays[chat].shut


class Teller:
    """Tells the log entries of one step. `table` is the table after all of them."""

    def __init__(self, runtime: Runtime, table: Table, place: Place) -> None:
        self._runtime = runtime
        self._table = table
        self._place = place
        self._untaught: list[Event] = []

    def tell(self, logged: Logged) -> None:
        story, action = self._place.story, logged.entry.action
        if isinstance(action, Play | Obligar) and self._table.seats[action.seat].level is None:
            story.last_mover = action.seat
            story.result = None if isinstance(action, Play) else story.result
            if not logged.entry.auto:
                self._recent_was_read()
        if isinstance(action, Play):
            story.auto_plays += [story.plays] * logged.entry.auto
            story.plays += 1
        if isinstance(action, Obligar) and logged.entry.auto and action.form is None:
            story.remarks.append(logged.events[0])
        for event in logged.events:
            self._tell(event, logged.index)
            if _worth_a_why(event):
                story.ruling = logged.index

    def _tell(self, event: Event, index: int) -> None:
        story = self._place.story
        match event:
            case engine.Dealt():
                story.remarks_shown, story.plays, story.auto_plays, story.refusals = (
                    False,
                    0,
                    [],
                    {},
                )
                if event.round == self._table.public.round:
                    self._send_dice()
            case Settled() | Cheated():
                self._reveal(event, index)
                story.remarks, story.recent, story.result = [], [], event
                self._untaught.append(event)
            case engine.Acquitted() | engine.Left():
                story.remarks.append(event)
            case engine.Montado():
                story.remarks.append(event)
                story.recent.append(event)
            case engine.Obliged():
                story.recent.append(event)
                self._untaught.append(event)
            case engine.Raised() | engine.Passed() | engine.Rolled():
                story.recent.append(event)

    def _readers(self) -> list[Reader]:
        place = self._place
        return [
            self._runtime.reader(place, chat)
            for chat, display in place.displays.items()
            if follows(self._table, place, chat) and not display.one_turn
        ]

    def _recent_was_read(self) -> None:
        story = self._place.story
        for reader in self._readers() if story.recent else ():
            for event, _ in board.tips(self._table, story, reader):
                self._teach(reader, event.rule)
        story.recent = []

    def _reveal(self, ruling: Settled | Cheated, index: int) -> None:
        table, place = self._table, self._place
        reveal = Reveal(table, place, ruling, index)
        for reader in self._readers():
            page = reveal.page(reader, self._lesson(reader, ruling))
            picture = None
            if isinstance(ruling, Settled) and reader.chat.pictures:
                picture = RevealPicture(reader.lang, ruling, tuple(table.names))
            topic = 0 if reader.user else place.topic
            job = Send(page, topic, silent=True, table=table.id, picture=picture, beat=BEAT_SECONDS)
            self._runtime.store.outbox.put(reader.chat.id, job)

    def _send_dice(self) -> None:
        """To those who play on the group's board. A private seat shows the dice itself."""
        table, place = self._table, self._place
        if place.chat is None or place.kind is not TableKind.BOARD or not table.open:
            return
        group = self._runtime.reader(place, place.chat)
        for user in (table.seats[seat].user for seat in table.people):
            if user is None or (user in place.displays and not place.displays[user].one_turn):
                continue
            if (reader := self._runtime.reader(place, user)).chat.reachable:
                # Whoever has tutor mode to themselves is told here what the group was not.
                untaught = () if group.tutor else self._untaught
                lessons = [tip for event in untaught if (tip := self._lesson(reader, event))]
                job = Send(dice_page(table, place, reader, lessons), silent=True)
                self._runtime.store.outbox.put(user, job, f"dice:{table.id}")

    def _lesson(self, reader: Reader, event: Event) -> Markup | None:
        if not reader.tutor:
            return None
        return explain.tip(
            reader.lang, event, self._table.names, first=self._teach(reader, event.rule)
        )

    def _teach(self, reader: Reader, rule: Rule) -> bool:
        """Note that the chat has been given `rule` in full; False if it had been before."""
        if rule in reader.chat.taught:
            return False
        reader.chat.taught.append(rule)
        # Nothing is stored about someone who has not written to the bot.
        if self._runtime.store.chats.find(reader.chat.id):
            self._runtime.store.chats.save(reader.chat)
        return True


def _worth_a_why(event: Event) -> bool:
    """Whether /porque should now speak of this rather than of the ruling before."""
    if isinstance(event, engine.Raised):
        return event.rule in _CONVERSIONS
    if isinstance(event, engine.Obliged):
        return event.form is not None
    return isinstance(event, Settled | Cheated | engine.Passed | engine.Rolled)
