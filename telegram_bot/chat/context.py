"""One intent being handled: who asks, where, and the ways to answer."""

import time
from collections.abc import Callable

from markupsafe import Markup, escape

from engine import Refusal
from telegram_bot.chat import throttle
from telegram_bot.chat.host import Host, language
from telegram_bot.screens.buttons import private_link
from telegram_bot.store.jobs import Edit, Intent, Keyboard, Kind, Otherwise, Page, Send
from telegram_bot.store.records import Match, Status
from tutor import explain
from tutor.text import plain, say


class Refused(Exception):
    """The request is turned down, for the reason in this bare text."""


class Throttled(Exception):
    def __init__(self, warn: bool) -> None:
        self.warn = warn


class AdminUnknown(Exception):
    """The handler needs to know whether the sender is an admin. It has changed nothing yet."""


class Context:
    def __init__(self, host: Host, intent: Intent) -> None:
        self.host = host
        self.store = host.store
        self.intent = intent
        self.chat = host.store.chat(intent.chat)
        self.private = intent.chat > 0
        self.tapped = intent.kind is Kind.TAP
        self.topic = 0 if self.private else intent.topic
        self.popup = ""
        self.alert = False

    @property
    def lang(self) -> str:
        return language(self.chat, self.intent.lang)

    @property
    def user(self) -> int:
        """The sender's id. Anonymous admins have none of their own, except when they tap."""
        if self.intent.user is None:
            raise self.refuse("anonymous")
        return self.intent.user

    @property
    def name(self) -> str:
        return self.intent.name or plain(self.say("replies.nameless"))

    @property
    def admin(self) -> bool:
        if self.private:
            return True
        if self.intent.admin is None:
            raise AdminUnknown
        return self.intent.admin

    def say(self, key: str, /, **values: object) -> Markup:
        return say(self.lang, key, **values)

    def refuse(self, key: str, /, **values: object) -> Refused:
        return Refused(plain(self.say(f"refusals.{key}", **values)))

    def overrule(self, refusal: Refusal, match: Match) -> Refused:
        return Refused(explain.brief(self.lang, refusal, match.names))

    def find_table(self) -> Match | None:
        return self.store.tables.open_at(self.chat.id, self.topic)

    def table(self) -> Match:
        if match := self.find_table():
            return match
        raise self.refuse("no_table")

    def game(self) -> Match:
        match = self.table()
        if match.status is not Status.PLAYING:
            raise self.refuse("not_begun")
        return match

    def named_table(self, table: str) -> Match:
        """The open table that a button names, if it is this chat's."""
        match = self.store.tables.get(int(table))
        if match is None or not match.open:
            raise self.refuse("table_closed")
        if match.chat != self.chat.id:
            raise self.refuse("old_board")
        self.topic = match.topic
        return match

    def seat(self, match: Match) -> int:
        seat = match.seat_of(self.user)
        if seat is None:
            raise self.refuse("not_seated", begun=match.status is not Status.LOBBY)
        return seat

    def player(self, match: Match) -> int:
        """The sender's seat, if they are still in the game."""
        if (seat := self.seat(match)) not in match.people:
            raise self.refuse("is_out")
        return seat

    def spend(self, chat: int | None = None, edit: bool = False) -> None:
        """Charge the sender for a write. Edits replace each other, so they count only in a game."""
        chat = chat or self.chat.id
        if not self.host.config.pacing:
            return
        if chat < 0 and any(m.status is Status.PLAYING for m in self.store.tables.open_in(chat)):
            allowance = throttle.DURING_A_GAME
        elif edit:
            return
        else:
            allowance = throttle.IN_PRIVATE if chat > 0 else throttle.BETWEEN_GAMES
        verdict = self.host.throttle.spend(chat, self.intent.user, allowance, time.time())
        if verdict is not throttle.Verdict.ALLOW:
            raise Throttled(warn=verdict is throttle.Verdict.WARN and chat == self.chat.id)

    def repeats(self, request: str) -> bool:
        """Whether the chat has had this very answer within the minute."""
        pacing = self.host.config.pacing
        return pacing and self.host.throttle.repeats(self.chat.id, request, time.time())

    def reply(self, text: str, keyboard: Keyboard | None = None) -> Send:
        quoted = None if self.tapped or self.private else self.intent.message
        return Send(Page(text, keyboard or []), self.topic, quoted, silent=not self.private)

    def post(self, text: str, keyboard: Keyboard | None = None) -> None:
        """Answer with a new message."""
        self.spend()
        self.store.outbox.put(self.chat.id, self.reply(text, keyboard), chatter=not self.private)

    def edit(self, text: str, keyboard: Keyboard | None = None) -> None:
        """Answer by changing the message that was tapped."""
        if self.intent.message is None:
            raise self.refuse("old_button")
        job = Edit(self.intent.message, Page(text, keyboard or []))
        self.store.outbox.put(self.chat.id, job, f"edit:{job.message}", chatter=not self.private)

    def tell(self, text: str, alert: bool = True) -> None:
        """Answer in a few words of bare text: a pop-up for a tap, otherwise a reply."""
        if self.tapped:
            self.popup, self.alert = text, alert
        else:
            self.post(escape(text))

    def toast(self, key: str, /, **values: object) -> None:
        """A passing word for a tap whose effect shows elsewhere."""
        self.popup = plain(self.say(f"replies.{key}", **values))

    def invitation(self, start: str, keyboard: Keyboard | None = None) -> Send:
        """A reply that leads to the private chat, which a bot may not open itself."""
        link = private_link(plain(self.say("buttons.open_private")), self.host.bot, start)
        text = self.say("replies.open_private", what=start)
        return self.reply(text, [*(keyboard or []), [link]])

    def privately(self, invitation: Send, send: Callable[[str, Otherwise], None]) -> None:
        """Call `send(language, otherwise)` if the sender may be written to; else invite them."""
        person = self.chat if self.private else self.store.chat(self.user)
        if person.reachable:
            self.spend(person.id)
            otherwise = None if self.private else (self.chat.id, invitation)
            send(language(person, self.intent.lang), otherwise)
        else:
            self.post(invitation.page.text, invitation.page.keyboard)
