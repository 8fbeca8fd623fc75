"""What users do, and the updates that the bot gets for it."""

from typing import Any

from telegram_bot.sandbox.standin import wire
from telegram_bot.sandbox.standin.errors import NotPossible
from telegram_bot.sandbox.standin.formatting import detect
from telegram_bot.sandbox.standin.model import (
    MESSAGE_LIMIT,
    BotStatus,
    Chat,
    Json,
    MediaKind,
    Message,
    Query,
    User,
)
from telegram_bot.sandbox.standin.world import World, placement
from tutor.text import length

_OTHER_BOT = User(7_000_000_002, True, "Other", username="other_bot")


class People:
    def __init__(self, world: World) -> None:
        self.world = world

    def add_user(self, name: str, language: str | None = "es", **profile: str) -> User:
        """A user who has never written to the bot. Their private chat has their id."""
        user = User(100_001 + len(self.world.users), False, name, language_code=language, **profile)
        self.world.users[user.id] = user
        self.world.chats[user.id] = Chat(user.id, "private", name, "left", {user.id})
        return user

    def add_group(
        self, title: str, members: list[User], *, supergroup: bool = False, forum: bool = False
    ) -> Chat:
        """A group that the bot is already in, with no rights. The first member owns it."""
        owner, number = members[0].id, 1 + len(self.world.chats)
        chat = Chat(
            -number, "group", title, "member", {user.id for user in members}, owner, {owner}
        )
        if supergroup or forum:
            chat.id, chat.type, chat.is_forum = -(10**12) - number, "supergroup", forum
        self.world.chats[chat.id] = chat
        return chat

    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        anonymous: bool = False,
    ) -> Message:
        """Type a message. Its `withheld` tells whether privacy mode kept it from the bot."""
        self._enter(user, chat)
        if anonymous and user.id not in chat.admins:
            raise NotPossible("not_admin")
        if topic is not None and topic not in chat.topics:
            raise NotPossible("no_topic")
        fields = _typed(text) | placement(chat, reply_to, topic)
        return self._write(chat, wire.ANONYMOUS_ADMIN if anonymous else user, reply_to, fields)

    def send_media(
        self, user: User, chat: Chat, kind: MediaKind, *, reply_to: Message | None = None
    ) -> Message:
        """Send a message that has no text."""
        self._enter(user, chat)
        fields = {"extra": {kind: wire.MEDIA[kind]}} | placement(chat, reply_to, None)
        return self._write(chat, user, reply_to, fields)

    def channel_post(self, chat: Chat, text: str = "¿Un cacho?") -> Message:
        """A channel's post, forwarded to its discussion group. Comments are replies under it.

        The bot too comments by replying: Telegram takes `message_thread_id` for topics only.
        """
        if chat.type != "supergroup" or chat.is_forum:
            raise NotPossible("not_a_discussion_group")
        origin = wire.channel_origin(chat, int(self.world.now()))
        return self._write(chat, wire.TELEGRAM, None, _typed(text) | {"extra": origin})

    def edit(self, message: Message, text: str) -> Message:
        chat = self.world.chats[message.chat_id]
        edited = self.world.edit(self._current(message), **_typed(text))
        if self._reaches_bot(chat, edited.text, chat.messages.get(message.reply_to or 0)):
            self._notify(chat, "edited_message", edited)
        return edited

    def delete(self, message: Message) -> None:
        """Delete any message. The bot is never told."""
        self.world.delete(self._current(message))

    def tap(self, user: User, message: Message, data: str) -> Query:
        """Send callback data, which a client may make up. A deleted message is inaccessible."""
        chat = self.world.chats[message.chat_id]
        body: Json = {"from": user, "chat_instance": str(chat.id), "data": data}
        if message.via_bot:
            body["inline_message_id"] = f"{chat.id}:{message.id}"
        elif current := chat.messages.get(message.id):
            body["message"] = self.world.as_json(current)
        else:
            body["message"] = {"chat": wire.chat(chat), "message_id": message.id, "date": 0}
        return self.world.ask("callback_query", body)

    def inline_query(self, user: User, chat: Chat, text: str) -> Query:
        if not self.world.inline:
            raise NotPossible("no_inline_mode")
        kind = "sender" if chat.type == "private" else chat.type
        body = {"from": user, "query": text[:256], "offset": "", "chat_type": kind}
        return self.world.ask("inline_query", body)

    def choose(self, user: User, chat: Chat, result: Json) -> Message:
        """Send one of the `results` that an inline query was answered with."""
        self._enter(user, chat)
        return self._post(chat, user, via_bot=True, **result["message"])

    def join(self, user: User, chat: Chat) -> None:
        chat.members.add(user.id)
        self._post(chat, user, service={"new_chat_members": [user]})

    def leave(self, user: User, chat: Chat, *, announce: bool = True) -> None:
        self._enter(user, chat)
        chat.members.remove(user.id)
        chat.admins.discard(user.id)
        if announce:
            self._post(chat, user, service={"left_chat_member": user})

    def set_bot_status(
        self, user: User, chat: Chat, status: BotStatus, *, announce: bool = True
    ) -> None:
        """Remove or block ("kicked"), mute ("restricted"), promote or restore ("member")."""
        old, chat.bot_status = chat.bot_status, status
        if not announce:
            return
        self._announce_status(user, chat, old)
        if chat.type != "private" and old in ("kicked", "left") and _has_bot(chat):
            self._post(chat, user, service={"new_chat_members": [self.world.bot]})

    def upgrade(self, chat: Chat, *, announce: bool = True) -> Chat:
        """Make a group a supergroup. Unannounced, the bot learns of it only from a refused send."""
        if chat.type != "group" or chat.migrated_to or chat.owner is None:
            raise NotPossible("not_a_group")
        owner = self.world.users[chat.owner]
        new = self.add_group(chat.title, [owner], supergroup=True)
        new.members, new.admins = set(chat.members), set(chat.admins)
        new.bot_status, chat.migrated_to = chat.bot_status, new.id
        new.photos_allowed = chat.photos_allowed
        if announce:
            if _has_bot(new):
                self._announce_status(owner, new, "left")
            self._post(chat, owner, service={"migrate_to_chat_id": new.id})
            self._post(new, wire.ANONYMOUS_ADMIN, service={"migrate_from_chat_id": chat.id})
        return new

    def add_topic(self, user: User, chat: Chat, name: str) -> int:
        if not chat.is_forum:
            raise NotPossible("not_a_forum")
        topic = chat.last_message_id + 1
        chat.topics[topic] = True
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        return self._post(chat, user, service=created, thread=topic, in_topic=True).id

    def other_bot_says(self, chat: Chat, text: str) -> Message:
        """After this, bare commands go to the other bot until ours posts again."""
        chat.bot_posted_last = False
        return self.world.post(chat, _OTHER_BOT, **_typed(text))

    def _enter(self, user: User, chat: Chat) -> None:
        if user.id not in chat.members or chat.migrated_to:
            raise NotPossible("not_member")
        if chat.type == "private" and chat.bot_status == "kicked":
            raise NotPossible("blocked")

    def _current(self, message: Message) -> Message:
        if current := self.world.chats[message.chat_id].messages.get(message.id):
            return current
        raise NotPossible("gone")

    def _reaches_bot(self, chat: Chat, text: str, replied: Message | None) -> bool:
        if chat.type == "private" or chat.bot_status == "administrator" or not self.world.privacy:
            return True
        if replied and replied.sender.id == self.world.bot.id:
            return True
        marked = detect(text)
        if not marked or marked[0].offset or marked[0].type != "bot_command":
            return False
        _, _, addressee = text[: marked[0].length].partition("@")
        return addressee.lower() == self.world.bot.username if addressee else chat.bot_posted_last

    def _announce_status(self, user: User, chat: Chat, old: BotStatus) -> None:
        change = {
            "chat": wire.chat(chat),
            "from": user,
            "date": int(self.world.now()),
            "old_chat_member": wire.member(self.world.bot, old),
            "new_chat_member": wire.member(self.world.bot, chat.bot_status),
        }
        self.world.updates.push("my_chat_member", change)

    def _write(self, chat: Chat, sender: User, replied: Message | None, fields: Json) -> Message:
        if chat.bot_status == "left" and chat.type == "private":
            chat.bot_status = "member"
        withheld = not self._reaches_bot(chat, fields.get("text", ""), replied)
        return self._post(chat, sender, withheld=withheld, **fields)

    def _post(self, chat: Chat, sender: User, **fields: Any) -> Message:
        message = self.world.post(chat, sender, **fields)
        if not message.withheld:
            self._notify(chat, "message", message)
        return message

    def _notify(self, chat: Chat, kind: str, message: Message) -> None:
        if _has_bot(chat):
            self.world.updates.push(kind, self.world.as_json(message))


def _has_bot(chat: Chat) -> bool:
    return chat.bot_status not in ("kicked", "left")


def _typed(text: str) -> Json:
    text = text.strip()
    if not text:
        raise NotPossible("empty")
    if length(text) > MESSAGE_LIMIT:
        raise NotPossible("too_long")
    return {"text": text, "entities": detect(text)}
