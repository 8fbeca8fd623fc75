"""Reading a Telegram update into an `Intent`, or into nothing if it is not for the bot."""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace
from telegram import Chat, ChatMember, ChatMemberUpdated, Message, Update, User
from telegram.constants import ChatID

from telegram_bot.screens.names import tidy
from telegram_bot.store.jobs import Intent, Kind
from tutor.parse import fold
from tutor.text import LANGUAGES, data

MAX_TITLE = 40

_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(.*)", re.DOTALL)


# Taps are most of the traffic, and most of a tap is the bot's own board, which tells us nothing.
# These are the few fields that do; python-telegram-bot's classes would cost more than the move.


class Sender(Struct):
    id: int
    first_name: str = ""
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None


class _Chat(Struct):
    id: int
    title: str = ""


class _Tapped(Struct):
    message_id: int
    chat: _Chat
    message_thread_id: int | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False
    reply_to_message: "_Tapped | None" = None


class _Tap(Struct):
    id: str
    sender: Sender = field(name="from")
    data: str = ""
    message: _Tapped | None = None


@cache
def command_names() -> dict[str, str]:
    """Each name of a command, in any language, to its English name."""
    return {spec["name"]: key for lang in LANGUAGES for key, spec in data(lang, "commands").items()}


def read_update(raw: dict[str, Any], me: User) -> Intent | None:
    if query := raw.get("callback_query"):
        return _tap(msgspec.convert(query, _Tap))
    update = Update.de_json(raw)
    if update.message:
        return _message(update.message, me)
    if inline := update.inline_query:
        intent = Intent(Kind.INLINE, inline.from_user.id, text=inline.query, query=inline.id)
        return sent_by(intent, inline.from_user)
    return _membership(update.my_chat_member) if update.my_chat_member else None


def _tap(query: _Tap) -> Intent:
    verb, _, text = query.data.partition(":")
    intent = Intent(Kind.TAP, query.sender.id, verb, text, query=query.id)
    if message := query.message:
        title = tidy(message.chat.title, MAX_TITLE)
        intent = _placed(replace(intent, chat=message.chat.id, title=title), message)
    return sent_by(intent, query.sender)


def _at(chat: Chat, kind: Kind) -> Intent:
    return Intent(kind, chat.id, title=tidy(chat.title or "", MAX_TITLE))


def sent_by(intent: Intent, user: User | Sender) -> Intent:
    lang = (user.language_code or "").lower().partition("-")[0]
    name = tidy(user.first_name) or tidy(user.last_name or user.username or "")
    return replace(intent, user=user.id, name=name, lang=lang if lang in LANGUAGES else None)


def _placed(intent: Intent, message: Message | _Tapped) -> Intent:
    """Plain replies have a thread id too; it names a topic only in a topic message."""
    thread, answered = message.message_thread_id, message.reply_to_message
    if message.is_topic_message:
        return replace(intent, message=message.message_id, topic=thread or 0)
    topic = -answered.message_id if answered and answered.is_automatic_forward else 0
    return replace(intent, message=message.message_id, topic=topic, thread=thread)


def _message(message: Message, me: User) -> Intent | None:
    if message.migrate_to_chat_id:
        return Intent(Kind.MIGRATED, message.chat.id, text=str(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return Intent(Kind.MIGRATED, message.migrate_from_chat_id, text=str(message.chat.id))
    if gone := message.left_chat_member:
        if gone.id == me.id:
            return replace(_at(message.chat, Kind.MEMBERSHIP), verb="gone")
        return sent_by(_at(message.chat, Kind.LEFT), gone)
    if (
        message.via_bot
        or message.is_automatic_forward
        or (message.forward_origin and message.chat.id < 0)
    ):
        return None
    if not message.text and not (message.effective_attachment and message.chat.id > 0):
        return None

    intent = _placed(_at(message.chat, Kind.TEXT if message.text else Kind.MEDIA), message)
    intent = replace(intent, text=message.text or "", sent=message.date.timestamp())
    if message.sender_chat:
        intent = replace(intent, admin=message.sender_chat.id == message.chat.id)
    elif message.from_user and message.from_user.id == ChatID.ANONYMOUS_ADMIN:
        intent = replace(intent, admin=True)
    elif message.from_user and not message.from_user.is_bot:
        intent = sent_by(intent, message.from_user)
    else:
        return None

    answered = message.reply_to_message
    if answered and answered.from_user and answered.from_user.id == me.id:
        keys = answered.reply_markup.inline_keyboard if answered.reply_markup else ()
        first = next(
            (str(key.callback_data) for row in keys for key in row if key.callback_data), None
        )
        intent = replace(intent, reply_to=answered.message_id, reply_data=first)

    if command := _COMMAND.match(intent.text):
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
    intent = sent_by(_at(change.chat, Kind.MEMBERSHIP), change.from_user)
    return replace(intent, verb="added" if (before, after) == ("gone", "present") else after)
