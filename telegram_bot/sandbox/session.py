"""The sandbox's world: one group, its players and their private chats, kept in a file."""

import asyncio
import logging
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from telegram_bot.sandbox import store
from telegram_bot.sandbox.standin import Chat, NotPossible, People, User, World
from telegram_bot.sandbox.standin.model import Json
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, data

HISTORY = 200
MAX_PLAYERS = 30
MAX_NAME = 64

_FOREIGN_LANGUAGE = "en"  # for a browser that asks for none of ours
_log = logging.getLogger(__name__)


class Session:
    """Every change is written before the bot or the page hears of it, so no id is used twice."""

    def __init__(self, path: Path, *, limits: bool) -> None:
        self.world = World(limits=limits, history=HISTORY)
        self.people = People(self.world)
        self.version = secrets.randbits(40)  # a page left open tells one run from the next
        self.offered: dict[int, Json] = {}  # each player's last inline results, by id
        self.token = ""  # the stand-in's, which signs a Mini App's launch data
        self._path = path
        self._changed = asyncio.Event()
        self._read: dict[int, dict[int, int]] = {}
        self._unsaved = False
        self._visited = False
        if saved := store.load(path):
            self._resume(saved)
        else:
            self._begin()
        # In Telegram the bot greets a group on joining, and bare commands reach it from then on.
        self.group.bot_posted_last = True
        self.world.watch(lambda _: self._change())
        self.world.updates.on_push = self._save

    def player(self, user_id: int) -> User:
        if user_id not in self.world.users:
            raise NotPossible("no_player")
        return self.world.users[user_id]

    def chat(self, user: User, name: str) -> Chat:
        """A player's "group" or "private" chat."""
        return self.group if name == "group" else self.world.chats[user.id]

    def add_player(self, name: str, language: str) -> User:
        name = " ".join(name.split())
        if not 1 <= len(name) <= MAX_NAME:
            raise NotPossible("bad_name")
        if len(self.world.users) >= MAX_PLAYERS:
            raise NotPossible("too_many_players")
        user = self.people.add_user(name, _known(language))
        self._read[user.id] = {self.group.id: self.group.last_message_id}
        self.people.join(user, self.group)
        return user

    def visit(self, preferred: list[str]) -> None:
        """An unused sandbox takes the first of its first browser's languages that it speaks."""
        if self._visited or any(chat.last_message_id for chat in self.world.chats.values()):
            return
        codes = [tag.partition("-")[0].lower() for tag in preferred] or [DEFAULT_LANGUAGE]
        language = next((code for code in codes if code in LANGUAGES), _FOREIGN_LANGUAGE)
        words, first = data(language, "sandbox"), next(iter(self.world.users.values()))
        self.group.title = words["group_title"]
        self.chat(first, "private").title = words["first_player"]
        self.set_language(replace(first, first_name=words["first_player"]), language)

    def set_language(self, user: User, language: str) -> None:
        self.world.users[user.id] = replace(user, language_code=_known(language))
        self._visited = True
        self._change()

    def last_read(self, user: User, chat: Chat) -> int:
        return self._read.get(user.id, {}).get(chat.id, 0)

    def mark_read(self, user: User, chat: Chat) -> None:
        if self.last_read(user, chat) != chat.last_message_id:
            self._read.setdefault(user.id, {})[chat.id] = chat.last_message_id
            self._save()

    async def wait_past(self, version: int | None, seconds: float) -> None:
        if version == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def _resume(self, saved: store.Saved) -> None:
        self.group, self._read, self._visited = saved.group, saved.read, saved.visited
        self.world.users = {user.id: user for user in saved.users}
        self.world.chats = {chat.id: chat for chat in (saved.group, *saved.private_chats)}
        self.world.updates.restart_ids(saved.next_update_id)
        for chat in self.world.chats.values():
            photos = (message.photo for message in chat.messages.values() if message.photo)
            self.world.photos.update((photo.file_id, photo) for photo in photos if photo.file_id)

    def _begin(self) -> None:
        words = data(DEFAULT_LANGUAGE, "sandbox")
        first = self.people.add_user(words["first_player"], DEFAULT_LANGUAGE)
        self.group = self.people.add_group(words["group_title"], [first], supergroup=True)
        # The bot's database may outlive this file, and remembers the ids it has seen.
        self.world.updates.restart_ids(1 + secrets.randbelow(10**9))
        try:
            store.save(self._path, self._snapshot())
        except OSError as error:
            raise ValueError(self._cannot_write(error)) from None

    def _change(self) -> None:
        self._save()
        self.version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    def _save(self) -> None:
        try:
            store.save(self._path, self._snapshot())
        except OSError as error:
            if not self._unsaved:
                _log.warning(self._cannot_write(error))
            self._unsaved = True
        else:
            self._unsaved = False

    def _cannot_write(self, error: OSError) -> str:
        return f"cannot write the sandbox's chats to {self._path}: {error.strerror}"

    def _snapshot(self) -> store.Saved:
        users = list(self.world.users.values())
        private = [self.world.chats[user.id] for user in users]
        next_id = self.world.updates.next_id
        return store.Saved(
            "dudo-sandbox-1", next_id, users, self.group, private, self._read, self._visited
        )


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise NotPossible("bad_language")
    return language
