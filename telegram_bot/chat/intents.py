"""Reading a Telegram update into an `Intent`, or into nothing if it is not for the bot."""

import re
from functools import cache
from typing import Any

from msgspec.structs import replace
from telegram import Chat, ChatMember, ChatMemberUpdated, Message, Update, User
from telegram.constants import ChatID

from telegram_bot.screens.names import tidy
from telegram_bot.store.jobs import Intent, Kind
from tutor.parse import fold
from tutor.text import LANGUAGES, data

# Edited messages are not among them: an edited command would be obeyed twice.
UPDATE_TYPES = ["message", "callback_query", "inline_query", "my_chat_member"]

MAX_TITLE = 40

_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(.*)", re.DOTALL)


@cache
def command_names() -> dict[str, str]:
    """Each name of a command, in any language, to its English name."""
    return {spec["name"]: key for lang in LANGUAGES for key, spec in data(lang, "commands").items()}


def read_update(raw: dict[str, Any], me: User) -> Intent | None:
    if tapped := raw.get("callback_query", {}).get("message"):
        # Most of a tap is the bot's own board, which is costly to decode and tells us nothing.
        kept = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
        tapped = {key: tapped[key] for key in kept if key in tapped}
        raw = {**raw, "callback_query": {**raw["callback_query"], "message": tapped}}
    update = Update.de_json(raw)
    if update.message:
        return _message(update.message, me)
    if query := update.callback_query:
        verb, _, text = (query.data or "").partition(":")
        intent = Intent(Kind.TAP, query.from_user.id)
        if query.message:
            intent = replace(_at(query.message.chat, Kind.TAP), message=query.message.message_id)
        if isinstance(query.message, Message):
            intent = replace(intent, topic=_topic(query.message))
        return replace(_by(intent, query.from_user), verb=verb, text=text, query=query.id)
    if inline := update.inline_query:
        intent = Intent(Kind.INLINE, inline.from_user.id, text=inline.query, query=inline.id)
        return _by(intent, inline.from_user)
    return _membership(update.my_chat_member) if update.my_chat_member else None


def _at(chat: Chat, kind: Kind) -> Intent:
    return Intent(kind, chat.id, title=tidy(chat.title or "", MAX_TITLE))


def _by(intent: Intent, user: User) -> Intent:
    lang = (user.language_code or "").lower().partition("-")[0]
    name = tidy(user.first_name) or tidy(user.last_name or user.username or "")
    return replace(intent, user=user.id, name=name, lang=lang if lang in LANGUAGES else None)


def _topic(message: Message) -> int:
    """Plain replies have a thread id too; it names a topic only in a topic message."""
    return (message.message_thread_id or 0) if message.is_topic_message else 0


def _message(message: Message, me: User) -> Intent | None:
    if message.migrate_to_chat_id:
        return Intent(Kind.MIGRATED, message.chat.id, text=str(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return Intent(Kind.MIGRATED, message.migrate_from_chat_id, text=str(message.chat.id))
    if gone := message.left_chat_member:
        if gone.id == me.id:
            return replace(_at(message.chat, Kind.MEMBERSHIP), verb="gone")
        return _by(_at(message.chat, Kind.LEFT), gone)
    if not message.text or message.via_bot or (message.forward_origin and message.chat.id < 0):
        return None

    intent = replace(_at(message.chat, Kind.TEXT), message=message.message_id)
    intent = replace(intent, topic=_topic(message), text=message.text)
    if message.sender_chat:
        intent = replace(intent, admin=message.sender_chat.id == message.chat.id)
    elif message.from_user and message.from_user.id == ChatID.ANONYMOUS_ADMIN:
        intent = replace(intent, admin=True)
    elif message.from_user and not message.from_user.is_bot:
        intent = _by(intent, message.from_user)
    else:
        return None

    answered = message.reply_to_message
    if answered and answered.from_user and answered.from_user.id == me.id:
        keys = answered.reply_markup.inline_keyboard if answered.reply_markup else ()
        first = str(keys[0][0].callback_data) if keys and keys[0] else None
        intent = replace(intent, reply_to=answered.message_id, reply_data=first)

    if command := _COMMAND.match(message.text):
        name, addressee, text = command.groups()
        if addressee and addressee.lower() != (me.username or "").lower():
            return None
        verb = command_names().get(fold(name), "")
        return replace(intent, kind=Kind.COMMAND, verb=verb, text=text.strip())
    return intent if intent.reply_to or intent.chat > 0 else None


def _membership(change: ChatMemberUpdated) -> Intent | None:
    def standing(member: ChatMember) -> str:
        if member.status in (member.LEFT, member.BANNED) or not getattr(member, "is_member", True):
            return "gone"
        return "present" if getattr(member, "can_send_messages", True) else "muted"

    before, after = standing(change.old_chat_member), standing(change.new_chat_member)
    if change.chat.type == Chat.CHANNEL:
        return None
    intent = _by(_at(change.chat, Kind.MEMBERSHIP), change.from_user)
    return replace(intent, verb="added" if (before, after) == ("gone", "present") else after)
