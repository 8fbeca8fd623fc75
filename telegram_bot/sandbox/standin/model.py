"""The values that the stand-in's world is made of."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

Json = dict[str, Any]
Keyboard = list[list[Json]]
BotStatus = Literal["member", "administrator", "restricted", "kicked", "left"]
MediaKind = Literal["photo", "voice", "sticker", "document"]

MESSAGE_LIMIT = 4096


class User(msgspec.Struct, frozen=True, omit_defaults=True):
    """Has the shape of the Bot API's `User`."""

    id: int
    is_bot: bool
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None


class Entity(msgspec.Struct, frozen=True, omit_defaults=True):
    """Has the shape of the Bot API's `MessageEntity`: offsets count UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user: User | None = None
    unix_time: int | None = None
    date_time_format: str | None = None


class Photo(msgspec.Struct, frozen=True):
    content: bytes
    mime: str
    width: int
    height: int
    file_id: str = ""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """A message at one moment; an edit makes a new value. With a photo, `text` is the caption."""

    chat_id: int
    id: int
    date: int
    sender: User
    text: str = ""
    html: str = ""  # as the bot wrote it, before parsing
    entities: tuple[Entity, ...] = ()
    keyboard: Keyboard = []
    photo: Photo | None = None
    reply_to: int | None = None
    thread: int | None = None  # a topic, or the root of a chain of replies
    in_topic: bool = False
    edit_date: int | None = None
    silent: bool = False
    via_bot: bool = False
    withheld: bool = False  # privacy mode kept it from the bot
    service: Json = {}
    extra: Json = {}  # more of the Bot API's fields: a voice note, a channel post's origin

    @property
    def topic(self) -> int | None:
        return self.thread if self.in_topic else None

    @property
    def buttons(self) -> list[str]:
        """The labels, row after row."""
        return [button["text"] for row in self.keyboard for button in row]

    @property
    def mentions(self) -> list[int]:
        """The ids of the users it mentions."""
        return [entity.user.id for entity in self.entities if entity.user]

    def button(self, label: str) -> Json:
        for row in self.keyboard:
            for button in row:
                if button["text"] == label:
                    return button
        raise LookupError(f"no button {label!r} among {self.buttons}")


class Chat(msgspec.Struct, omit_defaults=True):
    """In a private chat the bot is "left" until the user writes, and "kicked" while blocked."""

    id: int
    type: Literal["private", "group", "supergroup"]
    title: str
    bot_status: BotStatus
    members: set[int] = set()
    owner: int | None = None
    admins: set[int] = set()
    is_forum: bool = False
    topics: dict[int, bool] = {}  # whether each is open
    photos_allowed: bool = True
    hides_members: bool = False
    migrated_to: int | None = None
    bot_posted_last: bool = False  # of all the bots in the group
    last_message_id: int = 0
    messages: dict[int, Message] = {}


class Change(msgspec.Struct, frozen=True):
    """What watchers of a chat are told."""

    kind: Literal["sent", "edited", "deleted"]
    message: Message


class Answer(msgspec.Struct, frozen=True):
    """The bot's answer to a tap (`text`, `alert`, `url`) or an inline query (the rest)."""

    text: str = ""
    alert: bool = False
    url: str | None = None
    results: list[Json] = []
    button: Json | None = None


@dataclass(slots=True)
class Query:
    """A tap or an inline query on its way to the bot."""

    id: str
    kind: Literal["callback_query", "inline_query"]
    asked: float
    answer: Answer | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self) -> Answer:
        while self.answer is None:
            await self.answered.wait()
        return self.answer
