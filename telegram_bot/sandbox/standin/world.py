"""Users, chats and messages, with no knowledge of HTTP."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from telegram_bot.sandbox.standin import wire
from telegram_bot.sandbox.standin.limits import Limits
from telegram_bot.sandbox.standin.model import Change, Chat, Json, Message, Photo, Query, User
from telegram_bot.sandbox.standin.updates import TAP_SECONDS, Updates

BOT = User(7_000_000_001, True, "Dudo", username="dudo_sandbox_bot")

Watcher = Callable[[Change], None]


class World:
    """`history` bounds the messages kept per chat; `limits` switches Telegram's rate limits on."""

    def __init__(self, *, limits: bool = False, history: int | None = None) -> None:
        self.bot = BOT
        self.privacy = True  # this and the next two are the bot's settings in @BotFather
        self.inline = True
        self.main_app = False
        self.limits = Limits() if limits else None
        self.skipped = 0.0  # add to it to age messages and updates
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.commands: dict[str, list[Json]] = {}  # by `menu_key`
        self.menu_button: Json | None = None  # of every private chat, if it opens a page
        self.descriptions: dict[tuple[str, str], str] = {}  # by field and language
        self.photos: OrderedDict[str, Photo] = OrderedDict()  # the latest, by `file_id`
        self.queries: OrderedDict[str, Query] = OrderedDict()
        self.updates = Updates(self.now)
        self._history = history
        self._watchers: dict[int | None, list[Watcher]] = {}

    def now(self) -> float:
        return time.time() + self.skipped

    def watch(self, watcher: Watcher, chat_id: int | None = None) -> None:
        """Call `watcher` for each message sent, edited or deleted in one chat, or in all."""
        self._watchers.setdefault(chat_id, []).append(watcher)

    def post(self, chat: Chat, sender: User, **fields: Any) -> Message:
        chat.last_message_id += 1
        message = Message(chat.id, chat.last_message_id, int(self.now()), sender, **fields)
        chat.messages[message.id] = message
        if self._history and len(chat.messages) > self._history:
            del chat.messages[next(iter(chat.messages))]
        return self._tell("sent", message)

    def edit(self, message: Message, **fields: Any) -> Message:
        edited = replace(message, edit_date=int(self.now()), **fields)
        self.chats[message.chat_id].messages[message.id] = edited
        return self._tell("edited", edited)

    def delete(self, message: Message) -> None:
        self._tell("deleted", self.chats[message.chat_id].messages.pop(message.id))

    def ask(self, kind: Literal["callback_query", "inline_query"], body: Json) -> Query:
        """Send the bot a query that it may answer once."""
        self.expire_queries()
        query = Query(str(secrets.randbits(63)), kind, self.now())
        self.queries[query.id] = query
        self.updates.push(kind, {"id": query.id, **body})
        return query

    def expire_queries(self) -> None:
        oldest = self.now() - TAP_SECONDS
        while self.queries and next(iter(self.queries.values())).asked < oldest:
            self.queries.popitem(last=False)

    def as_json(self, message: Message) -> Json:
        return wire.message(message, self.chats[message.chat_id], self.bot)

    def menu(self, chat: Chat, user: User) -> list[Json]:
        """The commands that a user is offered in a chat: the narrowest scope that has any."""
        scopes = [f"chat {chat.id}", "all_private_chats", "default"]
        if chat.type != "private":
            scopes = [
                f"chat_member {chat.id} {user.id}",
                f"chat_administrators {chat.id}",
                f"chat {chat.id}",
                *("all_chat_administrators", "all_group_chats", "default"),
            ]
        for scope in scopes:
            if "administrators" in scope and user.id not in chat.admins:
                continue
            for language in ((user.language_code or "")[:2], ""):
                if found := self.commands.get(menu_key(scope, language)):
                    return found
        return []

    def _tell(self, kind: Literal["sent", "edited", "deleted"], message: Message) -> Message:
        for key in (message.chat_id, None):
            for watcher in self._watchers.get(key, ()):
                watcher(Change(kind, message))
        return message


def menu_key(scope: str, language: str) -> str:
    return f"{scope}/{language}"


def placement(chat: Chat, replied: Message | None, topic: int | None) -> Json:
    """A new message's `reply_to`, `thread` and `in_topic`. A reply goes where its original is."""
    if replied is None:
        return {"thread": topic, "in_topic": topic is not None}
    thread = (replied.thread or replied.id) if chat.type == "supergroup" else None
    return {"reply_to": replied.id, "thread": thread, "in_topic": replied.in_topic}
