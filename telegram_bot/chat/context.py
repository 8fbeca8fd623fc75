"""One intent being handled: who asks, where, and the ways to answer."""

import time
from collections.abc import Callable
from functools import cached_property

from markupsafe import Markup, escape

import engine
from telegram_bot.chat import throttle
from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.screens.buttons import private_link
from telegram_bot.store.chats import Chat
from telegram_bot.store.jobs import (
    Answer,
    Delete,
    Edit,
    Intent,
    Keyboard,
    Kind,
    Otherwise,
    Page,
    Send,
)
from telegram_bot.tables.change import Refused
from telegram_bot.tables.commands import Command
from telegram_bot.tables.events import Reason, Refusal
from telegram_bot.tables.model import Person, Table
from telegram_bot.tables.service import TABLES_A_PERSON
from tutor import explain
from tutor.text import plain, say

_LIMITS = {Reason.TABLE_FULL: engine.MAX_PLAYERS, Reason.TOO_MANY_TABLES: TABLES_A_PERSON}


class Declined(Exception):
    """The request is turned down, for the reason in this bare text."""

    def __init__(
        self, text: str, keyboard: Keyboard | None = None, rule: engine.Rule | None = None
    ) -> None:
        self.text, self.keyboard, self.rule = text, keyboard, rule


class Throttled(Exception):
    """The chat has had its share of writes. Whatever the request did is rolled back."""

    def __init__(self, warn: bool) -> None:
        self.warn = warn


class AdminUnknown(Exception):
    """The handler needs to know whether the sender is an admin. It has changed nothing yet."""


class Context:
    def __init__(self, runtime: Runtime, intent: Intent) -> None:
        self.runtime = runtime
        self.store = runtime.store
        self.intent = intent
        self.private = intent.chat > 0
        self.tapped = intent.kind is Kind.TAP
        self.topic = 0 if self.private else intent.topic
        self.named: Placed | None = None
        """The table of the button that was tapped, or of the message that is answered."""
        self.answer = Answer(intent.query or "")

    @cached_property
    def chat(self) -> Chat:
        return self.store.chats.get(self.intent.chat)

    @property
    def known_lang(self) -> str | None:
        chat, intent = self.chat, self.intent
        if lang := chat.lang or chat.client_lang or intent.lang:
            return lang
        return self.store.chats.get(intent.user).client_lang if intent.user else None

    @property
    def lang(self) -> str:
        return self.chat.language(self.known_lang)

    @property
    def user(self) -> int:
        """The sender's id. Anonymous admins have none of their own, except when they tap."""
        if self.intent.user is None:
            raise self.decline("anonymous")
        return self.intent.user

    @property
    def name(self) -> str:
        return self.intent.name or plain(self.say("replies.nameless"))

    @property
    def person(self) -> Person:
        return Person(self.user, self.name, self.store.chats.get(self.user).quiet)

    @property
    def must_move(self) -> bool:
        """Whether a game here waits for the sender, who is therefore always answered."""
        user = self.intent.user
        if user is None:
            return False
        tables = (
            self.runtime.open_for(user)
            if self.private
            else self.runtime.open_in(self.intent.chat, self.topic)
        )
        return any(at.table.to_move == user and (self.private or at.on_board) for at in tables)

    @property
    def admin(self) -> bool:
        """Whether the sender is known to be an admin of this group."""
        if self.private:
            return False
        if self.intent.admin is None:
            raise AdminUnknown
        return self.intent.admin

    def settle_language(self) -> None:
        """A group takes that of whoever opens its first game."""
        if not self.private and self.chat.lang is None:
            self.chat.lang = self.known_lang
            self.store.chats.save(self.chat)

    def say(self, key: str, /, **values: object) -> Markup:
        return say(self.lang, key, **values)

    def decline(self, key: str, /, **values: object) -> Declined:
        return Declined(plain(self.say(f"refusals.{key}", **values)))

    def for_admins(self, key: str) -> Declined:
        """An admin whom Telegram could not vouch for is not told that they are none."""
        return self.decline("admin_unchecked" if self.intent.unchecked else key)

    def explain(self, refusal: Refusal, table: Table | None = None) -> Declined:
        if isinstance(refusal, engine.Refusal):
            assert table is not None
            return Declined(explain.brief(self.lang, refusal, table.names), rule=refusal.rule)
        if refusal is Reason.NOT_SEATED:
            return self.decline(refusal, begun=table is not None and not table.in_lobby)
        return self.decline(refusal, **({"limit": _LIMITS[refusal]} if refusal in _LIMITS else {}))

    def run(self, table: Table, command: Command) -> Table:
        try:
            return self.runtime.run(table, command)
        except Refused as refused:
            raise self.explain(refused.refusal, table) from None

    def seat(self, table: Table) -> int:
        seat = table.seat_of(self.user)
        if seat is None:
            raise self.explain(Reason.NOT_SEATED, table)
        return seat

    def player(self, table: Table) -> int:
        """The sender's seat, if they are in the lobby or still have dice."""
        if (seat := self.seat(table)) not in table.people:
            raise self.explain(Reason.IS_OUT)
        return seat

    def spend(self, chat: int | None = None, edit: bool = False) -> None:
        """Charge the sender for a write. Edits replace each other, so they count only in a game."""
        chat = chat or self.intent.chat
        if not self.runtime.config.pacing:
            return
        if chat < 0 and any(at.on_board for at in self.runtime.open_in(chat)):
            allowance = throttle.DURING_A_GAME
        elif edit:
            return
        else:
            allowance = throttle.IN_PRIVATE if chat > 0 else throttle.BETWEEN_GAMES
        if not self.runtime.throttle.spend(chat, self.intent.user, allowance, time.monotonic()):
            raise Throttled(warn=chat == self.intent.chat)

    def repeats(self, request: str) -> bool:
        """Whether the chat has had this very answer within the minute."""
        pacing = self.runtime.config.pacing
        return pacing and self.runtime.throttle.repeats(self.intent.chat, request, time.monotonic())

    def reply(self, text: str, keyboard: Keyboard | None = None) -> Send:
        quoted = None if self.tapped or self.private else self.intent.message
        return Send(Page(text, keyboard or []), self.topic, quoted, silent=not self.private)

    def post(self, text: str, keyboard: Keyboard | None = None) -> None:
        """Answer with a new message."""
        self.spend()
        self.store.outbox.put(
            self.intent.chat, self.reply(text, keyboard), chatter=not self.private
        )

    def edit(self, text: str, keyboard: Keyboard | None = None) -> None:
        """Answer by changing the message that was tapped."""
        if self.intent.message is None:
            raise self.decline("old_button")
        job = Edit(self.intent.message, Page(text, keyboard or []))
        self.store.outbox.put(
            self.intent.chat, job, f"edit:{job.message}", chatter=not self.private
        )

    def delete(self) -> None:
        """Take away the message that was tapped."""
        if self.tapped and self.intent.message:
            self.store.outbox.put(self.intent.chat, Delete(self.intent.message))

    def tell(self, text: str, keyboard: Keyboard | None = None) -> None:
        """Answer in a few words of bare text: a pop-up for a tap, otherwise a reply."""
        if self.tapped:
            self.answer = Answer(self.answer.query, text, alert=True)
        elif self.must_move:
            # Their clock is running. A newer answer replaces one that is still waiting.
            job = self.reply(escape(text), keyboard)
            self.store.outbox.put(self.intent.chat, job, f"refusal:{self.intent.user}")
        else:
            self.post(escape(text), keyboard)

    def toast(self, key: str, /, **values: object) -> None:
        """A passing word for a tap whose effect shows elsewhere."""
        self.answer = Answer(self.answer.query, plain(self.say(f"replies.{key}", **values)))

    def confirm(self, key: str, /, **values: object) -> None:
        """For an effect that does not show in this chat: a passing word, or else a reply."""
        if self.tapped:
            self.toast(key, **values)
        else:
            self.post(self.say(f"replies.{key}", **values))

    def way_to_private(self, what: str, start: str, keyboard: Keyboard | None = None) -> Send:
        """A reply that leads to the private chat, which a bot may not open itself."""
        link = private_link(plain(self.say("buttons.open_private")), self.runtime.bot, start)
        return self.reply(self.say("replies.open_private", what=what), [*(keyboard or []), [link]])

    def lead_to_private(self, what: str, start: str) -> None:
        """A tap goes straight there, and costs the group no message."""
        page = self.way_to_private(what, start).page
        if self.tapped:
            self.answer = Answer(self.answer.query, url=page.keyboard[0][0].url)
        else:
            self.post(page.text, page.keyboard)

    def privately(self, otherwise: Send, send: Callable[[str, Otherwise], None]) -> None:
        """Call `send(language, otherwise)` if the sender may be written to; else post that."""
        person = self.chat if self.private else self.store.chats.get(self.user)
        if person.reachable:
            self.spend(person.id)
            lang = person.language(self.intent.lang or self.lang)
            send(lang, None if self.private else (self.intent.chat, otherwise))
        else:
            self.post(otherwise.page.text, otherwise.page.keyboard)
