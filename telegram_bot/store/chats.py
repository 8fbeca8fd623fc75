"""What is stored about a group or a person. Field names are part of the stored format."""

import logging

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from engine import Rule
from telegram_bot.codec import encode
from telegram_bot.tables.model import Settings
from telegram_bot.tables.quiet import QuietHours
from tutor.lessons import Progress
from tutor.players import Level
from tutor.text import DEFAULT_LANGUAGE

log = logging.getLogger(__name__)


class Chat(Struct, omit_defaults=True):
    """A group, or a person: a private chat has the id of its user."""

    id: int
    lang: str | None = None
    """Unset in a group before its first table, and in private unless the person chose one."""
    client_lang: str | None = None
    """The language of the person's own Telegram, when it last named one."""
    settings: Settings = Settings()
    rival: Level = Level.NORMAL
    tutor: bool = False
    taught: list[Rule] = []
    """Rules that tutor mode has already given in full."""
    pictures: bool = True
    lessons: Progress = Progress()
    quiet: QuietHours | None = None
    zone: str = "America/Santiago"
    """A group's time zone: that of its last planned game."""
    reachable: bool = True
    """False once Telegram has refused to let the bot write here."""

    def language(self, fallback: str | None = None) -> str:
        return self.lang or self.client_lang or fallback or DEFAULT_LANGUAGE

    def asleep(self, now: float) -> bool:
        """Whether these are the person's quiet hours."""
        return self.quiet is not None and self.quiet.after(now) > now


_CHAT = msgspec.json.Decoder(Chat)


class Chats:
    def __init__(self, db: Database) -> None:
        self._db = db

    def find(self, chat: int) -> Chat | None:
        select = "SELECT CAST(record AS BLOB) FROM chats WHERE id = ?"
        row = self._db.execute(select, (chat,)).fetchone()
        try:
            return _CHAT.decode(row[0]) if row else None
        except (msgspec.DecodeError, UnicodeError):
            log.error("a chat's record cannot be read, so it has the default settings")
            return None

    def get(self, chat: int) -> Chat:
        return self.find(chat) or Chat(chat)

    def has_opened(self, user: int) -> bool:
        """Whether the person is known to have a private chat that the bot may write to."""
        chat = self.find(user)
        return chat is not None and chat.reachable

    def save(self, chat: Chat) -> None:
        self._db.table("chats").insert({"id": chat.id, "record": encode(chat)}, replace=True)

    def delete(self, chat: int) -> None:
        self._db.table("chats").delete_where("id = ?", [chat])

    def current_id(self, chat: int) -> int:
        """A group that has become a supergroup goes by another id."""
        row = self._db.execute("SELECT new FROM upgrades WHERE old = ?", (chat,)).fetchone()
        return int(row[0]) if row else chat

    def upgrade(self, old: int, new: int) -> None:
        chat = self.find(old) or self.get(new)
        self.delete(old)
        self.save(msgspec.structs.replace(chat, id=new))
        self._db.table("upgrades").insert({"old": old, "new": new}, replace=True)
