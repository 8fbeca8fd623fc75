"""A plan's clock: the news of a week's game, the reminder, and the lobby with its seats taken."""

import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import MAX_PLAYERS
from telegram_bot.chat import bells, displays, notices, opening
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.runtime import Runtime
from telegram_bot.chat.tournaments.organising import open_sign_up
from telegram_bot.club import plans
from telegram_bot.club.plans import Reply, Step
from telegram_bot.club.tournament import Stage, Tournament
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.screens import night as screens
from telegram_bot.screens.lobby import SHORT_DICE
from telegram_bot.store.jobs import Delete, Edit, Live, Page, Send
from telegram_bot.store.nights import Night
from telegram_bot.store.notices import Notice
from telegram_bot.store.places import Place, TableKind
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Join
from telegram_bot.tables.model import Lobby, Person, Settings, Table

KIND = "night"
DRAFT_SECONDS = 3600
LOBBY_SECONDS = 3600


def save(runtime: Runtime, night: Night) -> None:
    night.due = night.plan.due if night.plan.step else time.time() + DRAFT_SECONDS
    runtime.store.nights.save(night)
    notices.refresh(runtime, night.chat, Live(KIND, night.id))


def finish(runtime: Runtime, night: Night, how: str, again: bool = True) -> None:
    """Say how this week's ended, and go on to the next if there is one."""
    store, following = runtime.store, plans.next_week(night.plan, time.time()) if again else None
    page = screens.ended(night.plan, store.chats.get(night.chat).language(), how, following)
    if how != "cancelled" or len(night.plan.replying(Reply.YES, Reply.MAYBE)) > 1:
        store.outbox.put(night.chat, Send(page, night.notice.topic, silent=how == "missed"))
    elif not following and night.notice.message:
        store.outbox.put(night.chat, Edit(night.notice.message, page))
        night.notice.message = None
    if following:
        night.plan, night.notice.page = following, ""
        save(runtime, night)
    else:
        drop(runtime, night)


def drop(runtime: Runtime, night: Night) -> None:
    runtime.store.nights.delete(night.id)
    if night.notice.message:
        runtime.store.outbox.put(night.chat, Delete(night.notice.message))


class Nights(Activity):
    kind = KIND

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._store = runtime, runtime.store

    def draw(self, chat: int, id_: int) -> Call | None:
        if (night := self._store.nights.get(id_)) is None or night.chat != chat:
            return None
        page = screens.notice(night, self._store.chats.get(chat).language(), time.time())
        return notices.call(night.notice, page)

    def drawn(self, chat: int, id_: int, call: Call, result: Done | Failure) -> None:
        night = self._store.nights.get(id_)
        notice = night.notice if night and night.chat == chat else None
        notices.delivered(self._runtime, chat, Live(KIND, id_), notice, call, result)
        if night:
            self._store.nights.save(night)

    def due(self) -> float | None:
        due = self._store.nights.next_due()
        return due[1] if due else None

    def tick(self, now: float) -> None:
        due = self._store.nights.next_due()
        if (night := self._store.nights.get(due[0]) if due else None) is None:
            return
        plan = night.plan
        if plan.step is None:
            drop(self._runtime, night)
        elif now > plan.at + plans.LATE_SECONDS:
            finish(self._runtime, night, "missed")
        elif now >= plan.at:
            self._open(night)
        elif plan.step is Step.ANNOUNCE:
            night.plan = plans.announced(plan, now)
            night.notice.post_anew(rings=True)
            save(self._runtime, night)
        else:
            self._remind(night, now)

    def _remind(self, night: Night, now: float) -> None:
        """In private where that can be done, and by a mention where it cannot."""
        chats, unreached = self._store.chats, []
        lang = chats.get(night.chat).language()
        for guest in night.plan.replying(Reply.YES, Reply.MAYBE):
            if chats.has_opened(guest.user):
                person = chats.get(guest.user)
                page = screens.reminder(night, person.language(lang))
                self._store.outbox.put(guest.user, Send(page, silent=person.asleep(now)))
            else:
                unreached.append(guest)
        if unreached:
            text = screens.reminder_in_group(night.plan, lang, unreached)
            self._store.outbox.put(night.chat, Send(Page(text), night.notice.topic))
        night.plan = replace(night.plan, step=Step.OPEN)
        night.notice.post_anew()
        save(self._runtime, night)

    def _open(self, night: Night) -> None:
        """More than a table holds makes it a tournament."""
        runtime, chats, plan = self._runtime, self._store.chats, night.plan
        people = [Person(g.user, g.name, chats.get(g.user).quiet) for g in plan.replying(Reply.YES)]
        settings = chats.get(night.chat).settings
        if plan.short:
            settings = replace(settings, rules=replace(settings.rules, start_dice=SHORT_DICE))
        hosted = self._store.tournaments.open_in(night.chat)
        if not plan.tournament and len(people) <= MAX_PLAYERS:
            finish(runtime, replace(night), "opened")
            self._open_lobby(night, settings, people)
        elif hosted and hosted.tournament.stage is not Stage.SIGN_UP:
            finish(runtime, night, "blocked")
        else:
            finish(runtime, replace(night), "opened")
            going = any(person.user == plan.planner for person in people)
            draft = Tournament(plan.planner if going else None, settings)
            hosted = hosted or Hosted(draft, night.chat, Notice(night.notice.topic), night.title)
            open_sign_up(runtime, hosted, people, rings=False)

    def _open_lobby(self, night: Night, settings: Settings, people: Sequence[Person]) -> None:
        """The group's own lobby takes them, if it has one. A busy board sends them to private."""
        runtime = self._runtime
        at = opening.in_the_way(runtime, TableKind.BOARD, night.chat, night.notice.topic)
        if at is None or not at.table.in_lobby:
            kind = TableKind.PRIVATE if at or settings.pace.slow else TableKind.BOARD
            wait = None if settings.pace.slow else LOBBY_SECONDS
            draft = Table(0, Lobby(0), settings, club=night.chat, lobby_seconds=wait)
            where = Place(0, kind, night.chat, night.notice.topic, night.title)
            at = opening.place_table(runtime, draft, where)
        table, place = at
        for person in sorted(people, key=lambda person: person.user != night.plan.planner):
            if runtime.tables.has_room(person.user):
                with suppress(Refused):
                    table = runtime.run(table, Join(person))
        displays.show(runtime, place, night.chat)
        bells.ring(
            runtime, night.chat, night.title, place.code or "", [g.user for g in night.plan.guests]
        )

    def member_left(self, chat: int, user: int) -> None:
        self._store.bells.switch(chat, user, on=False)
        self._erase(
            user, [night for night in self._store.nights.naming(user) if night.chat == chat]
        )

    def forget(self, user: int) -> None:
        self._store.bells.forget(user)
        self._erase(user, self._store.nights.naming(user))

    def _erase(self, user: int, nights: Sequence[Night]) -> None:
        """A plan outlives its planner: an admin can still cancel it."""
        for night in nights:
            planner = None if night.plan.planner == user else night.plan.planner
            night.plan = replace(plans.without(night.plan, user), planner=planner)
            (save if night.plan.step else drop)(self._runtime, night)

    def shut_out(self, chat: int) -> None:
        for night in self._store.nights.all_in(chat):
            self._store.nights.delete(night.id)

    def upgraded(self, old: int, new: int) -> None:
        self._store.bells.move(old, new)
        for night in self._store.nights.all_in(old):
            night.chat, night.notice = new, Notice()
            save(self._runtime, night)
