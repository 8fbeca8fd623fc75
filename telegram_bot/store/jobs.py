"""What the outbox can hold. Class and field names are part of the stored format."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from engine import Settled
from telegram_bot.tables.history import Fault

Style = Literal["danger", "success", "primary"]


class Button(Struct, frozen=True, omit_defaults=True):
    text: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    app: str | None = None
    """The address of a Mini App to open. It works in private chats alone."""


Keyboard = list[list[Button]]


class Page(Struct, frozen=True, omit_defaults=True):
    """A message: HTML and an inline keyboard."""

    text: str
    keyboard: Keyboard = []


class Kind(StrEnum):
    COMMAND = "command"
    TEXT = "text"
    MEDIA = "media"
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
    """A forum topic; or, negated, the channel post whose comments this is in."""
    thread: int | None = None
    """The first message of the chain of replies that this is in."""
    sent: float | None = None
    """When it was typed, by Telegram's clock."""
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
    """The first callback data among that message's buttons."""
    admin: bool | None = None
    """None until Telegram has been asked."""
    unchecked: bool = False
    """Telegram was asked whether the user is an admin, and could not tell."""


class _Job(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class RevealPicture(_Job, frozen=True):
    lang: str
    ruling: Settled
    names: tuple[str, ...]


class EndingPicture(_Job, frozen=True):
    lang: str
    places: tuple[tuple[int, str, int, Fault | None], ...]
    """Each as (seat, name, dice, fault)."""
    rounds: int
    won: bool


class BracketPicture(_Job, frozen=True):
    lang: str
    names: tuple[str, ...]
    rounds: tuple[tuple[tuple[tuple[int, ...], int, int], ...], ...]
    """Each table as its players, the first place first; how many went on; how many were away."""
    champion: int


class PointsPicture(_Job, frozen=True):
    lang: str
    names: tuple[str, ...]
    table: tuple[tuple[int, tuple[int | None, ...]], ...]
    """Each player with their points in each round, the champion first."""


class ChartPicture(_Job, frozen=True):
    lang: str
    season: int
    lines: tuple[tuple[str, tuple[tuple[int, int], ...]], ...]
    """Each name with its (game, points)."""


Picture = RevealPicture | EndingPicture | BracketPicture | PointsPicture | ChartPicture


class Send(_Job, frozen=True):
    page: Page
    topic: int = 0
    """As in `Intent`."""
    reply_to: int | None = None
    silent: bool = False
    otherwise: "Otherwise" = None
    table: int | None = None
    """Set if that table's players must see it (negated, a tournament's): it is kept
    until the bot may write there."""
    picture: Picture | None = None
    """Drawn when it is sent, with the page as its caption. The page can stand without it."""
    beat: float = 0
    """Seconds for which nothing should push it off the screen."""


# Where to send what, if a private chat turns out to be closed to the bot.
Otherwise = tuple[int, Send] | None


class Edit(_Job, frozen=True):
    message: int
    page: Page


class Board(_Job, frozen=True):
    """Bring a table's message in this chat up to date. It is drawn when it is sent."""

    table: int


class Live(_Job, frozen=True):
    """The same for a message of the club's: the activity of this `kind` draws it."""

    kind: str
    id: int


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
    url: str | None = None


class Article(Struct, frozen=True):
    title: str
    summary: str
    text: str
    keyboard: Keyboard = []


class AnswerInline(_Job, frozen=True):
    query: str
    articles: list[Article]


class CheckAdmin(_Job, frozen=True):
    """Ask whether the intent's user is an admin, and then handle the intent again."""

    intent: Intent


# Writes count against Telegram's limits, and go out in order, one at a time in each chat.
Write = Send | Edit | Board | Live | Review
Job = Write | Delete | Answer | AnswerInline | CheckAdmin


def table_of(job: Job) -> int | None:
    """The table that cannot be followed without this job; negated, the club's activity."""
    if isinstance(job, Live):
        return -job.id
    return job.table if isinstance(job, Send | Board) else None
