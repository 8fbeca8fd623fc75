"""What the outbox can hold. Class and field names are part of the stored format."""

from enum import StrEnum

from msgspec import Struct


class Button(Struct, frozen=True, omit_defaults=True):
    text: str
    data: str | None = None
    url: str | None = None


Keyboard = list[list[Button]]


class Page(Struct, frozen=True, omit_defaults=True):
    """A message: HTML and an inline keyboard."""

    text: str
    keyboard: Keyboard = []


class Kind(StrEnum):
    COMMAND = "command"
    TEXT = "text"
    TAP = "tap"
    INLINE = "inline"
    LEFT = "left"
    MIGRATED = "migrated"
    MEMBERSHIP = "membership"


class Intent(Struct, frozen=True, omit_defaults=True):
    """What an update asks of the bot."""

    kind: Kind
    chat: int
    verb: str = ""
    text: str = ""
    """What follows the verb, or a whole plain message."""
    topic: int = 0
    title: str = ""
    user: int | None = None
    """None for someone who writes as the group or as a channel."""
    name: str = ""
    lang: str | None = None
    message: int | None = None
    """The message that was typed or tapped."""
    query: str | None = None
    reply_to: int | None = None
    """The bot's message that this one answers."""
    reply_data: str | None = None
    """The callback data of that message's first button."""
    admin: bool | None = None
    """None until Telegram has been asked."""


class _Job(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Send(_Job, frozen=True):
    page: Page
    topic: int = 0
    reply_to: int | None = None
    silent: bool = False
    otherwise: "Otherwise" = None


# Where to send what, if a private chat turns out to be closed to the bot.
Otherwise = tuple[int, Send] | None


class Edit(_Job, frozen=True):
    message: int
    page: Page


class Board(_Job, frozen=True):
    """Bring a table's board up to date. It is drawn when it is sent, so it is never stale."""

    table: int


class Review(_Job, frozen=True):
    """A game's review, worked out when it is sent: first the picture, then the words."""

    table: int
    seat: int
    lang: str
    otherwise: Otherwise = None


class Delete(_Job, frozen=True):
    message: int


class Answer(_Job, frozen=True):
    query: str
    text: str = ""
    alert: bool = False


class Article(Struct, frozen=True):
    title: str
    summary: str
    text: str


class AnswerInline(_Job, frozen=True):
    query: str
    articles: list[Article]


class CheckAdmin(_Job, frozen=True):
    """Ask whether the intent's user is an admin, and then handle the intent again."""

    intent: Intent


# Writes count against Telegram's limits, and go out in order, one at a time in each chat.
Write = Send | Edit | Board | Review
Job = Write | Delete | Answer | AnswerInline | CheckAdmin
