"""What tournaments hear from the rest of the bot, and do when their time comes."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress

from telegram_bot.chat import notices
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.runtime import Runtime
from telegram_bot.chat.tournaments import running
from telegram_bot.club import competing
from telegram_bot.club.competing import Objected
from telegram_bot.club.tournament import Heat, Stage
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.screens import tournament as screens
from telegram_bot.store.jobs import Live
from telegram_bot.store.notices import Notice
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables import history
from telegram_bot.tables.events import Ended, Event
from telegram_bot.tables.model import Table
from tutor.text import plain, say


class Tournaments(Activity):
    kind = running.KIND

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._records = runtime, runtime.store.tournaments

    def draw(self, chat: int, id_: int) -> Call | None:
        runtime, hosted = self._runtime, self._records.get(id_)
        if hosted is None or hosted.chat != chat:
            return None
        chats, signing = runtime.store.chats, hosted.tournament.stage is Stage.SIGN_UP
        users = (one.user for one in hosted.tournament.entrants if signing)
        unopened = {user for user in users if user and not chats.has_opened(user)}
        lang = chats.get(chat).language()
        page = screens.notice(hosted, lang, runtime.bot, runtime.live_seconds, unopened)
        return notices.call(hosted.notice, page)

    def drawn(self, chat: int, id_: int, call: Call, result: Done | Failure) -> None:
        hosted = self._records.get(id_)
        notice = hosted.notice if hosted and hosted.chat == chat else None
        notices.delivered(self._runtime, chat, Live(self.kind, id_), notice, call, result)
        if hosted:
            self._records.save(hosted)

    def hear(self, table: Table, events: Sequence[Event]) -> None:
        if table.fixture is None or not any(isinstance(event, Ended) for event in events):
            return
        if found := _playing([self._records.get(table.fixture.tournament)], table.id, cups=False):
            outcome = self._runtime.tables.outcome(table)
            ranks = [rank for _, rank in sorted(history.ranks(table, outcome).items())]
            running.take_result(self._runtime, *found, ranks, outcome.faults)

    def refereed(self, game: int, ranks: Sequence[int], missing: Collection[int]) -> None:
        if found := _playing(self._records.all_open(), game, cups=True):
            running.take_result(self._runtime, *found, ranks, missing)

    def set_aside(self, table: int) -> None:
        if found := _playing(self._records.all_open(), table, cups=False):
            hosted, heat = found
            hosted.due = time.time()
            running.save(self._runtime, hosted, competing.play_again(hosted.tournament, heat))

    def due(self) -> float | None:
        due = self._records.next_due()
        return due[1] if due else None

    def tick(self, now: float) -> None:
        due = self._records.next_due()
        if (hosted := self._records.get(due[0]) if due else None) is None:
            return
        if hosted.tournament.stage is Stage.SIGN_UP:
            running.cancel(self._runtime, hosted)
        elif not hosted.tournament.under_way:
            running.advance(self._runtime, hosted)
        elif hosted.tournament.cups:
            running.call_round(self._runtime, hosted)
        else:
            running.start_round(self._runtime, hosted)

    def member_left(self, chat: int, user: int) -> None:
        if hosted := self._records.open_in(chat):
            self._take_out(hosted, user)

    def shut_out(self, chat: int) -> None:
        """One that has begun goes on in private."""
        hosted = self._records.open_in(chat)
        if hosted and hosted.tournament.stage is Stage.SIGN_UP:
            running.cancel(self._runtime, hosted)

    def upgraded(self, old: int, new: int) -> None:
        for hosted in self._records.all_in(old):
            hosted.chat, hosted.notice = new, Notice()
            self._records.save(hosted)
            if hosted.tournament.open:
                notices.refresh(self._runtime, new, Live(self.kind, hosted.id))

    def forget(self, user: int) -> None:
        """The name goes first, since their leaving may end a table and have its result told."""
        for hosted in self._records.naming(user):
            lang = self._runtime.store.chats.get(hosted.chat).language()
            alias = plain(say(lang, "replies.nameless"))
            hosted.tournament = competing.rename(hosted.tournament, user, alias)
            self._take_out(hosted, user)
        for hosted in self._records.naming(user):
            hosted.tournament = competing.forget(hosted.tournament, user)
            self._records.save(hosted)

    def _take_out(self, hosted: Hosted, user: int) -> None:
        hosted.tournament = competing.hand_over(hosted.tournament, user)
        self._records.save(hosted)
        with suppress(Objected):
            running.take_out(self._runtime, hosted, user)


def _playing(among: Sequence[Hosted | None], game: int, cups: bool) -> tuple[Hosted, Heat] | None:
    found = (
        (hosted, heat)
        for hosted in among
        if hosted and hosted.tournament.cups == cups
        for heat in hosted.tournament.under_way
        if heat.game == game
    )
    return next(found, None)
