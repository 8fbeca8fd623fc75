"""What the page draws for one player in one chat."""

from telegram_bot.sandbox.session import Session
from telegram_bot.sandbox.standin import Chat, Message, User
from telegram_bot.sandbox.standin.model import Json


def screen(session: Session, user: User, chat: Chat) -> Json:
    private = session.chat(user, "private")
    return {
        "version": session.version,
        "bot": session.world.bot,
        "title": session.group.title,
        "me": user.id,
        "menuButton": session.world.menu_button,
        "started": private.bot_status != "left",
        "players": [_player(session, player) for player in session.world.users.values()],
        "messages": [_message(message, chat) for message in chat.messages.values()],
    }


def _player(session: Session, user: User) -> Json:
    in_group = _unread(session, user, session.group)
    in_private = _unread(session, user, session.chat(user, "private"))
    return {
        "id": user.id,
        "name": user.first_name,
        "language": user.language_code,
        "news": {
            "group": _badge(user, in_group),
            "private": _badge(user, in_private),
            # What is meant for this player, and not for the whole group.
            "own": _badge(user, in_private + [one for one in in_group if user.id in one.mentions]),
        },
    }


def _badge(user: User, unread: list[Message]) -> Json:
    return {
        "count": len(unread),
        "rang": not all(message.silent for message in unread),
        "mentioned": any(user.id in one.mentions for one in unread if one.chat_id != user.id),
    }


def _unread(session: Session, user: User, chat: Chat) -> list[Message]:
    seen = session.last_read(user, chat)
    return [
        message
        for message in chat.messages.values()
        if message.id > seen and message.sender.id != user.id and not message.service
    ]


def _message(message: Message, chat: Chat) -> Json:
    replied, photo = chat.messages.get(message.reply_to or 0), message.photo
    return {
        "id": message.id,
        "date": message.date,
        "sender": message.sender,
        "text": message.text,
        "entities": message.entities,
        "keyboard": message.keyboard,
        "edited": message.edit_date is not None,
        "silent": message.silent,
        "withheld": message.withheld,
        "viaBot": message.via_bot,
        "joined": "new_chat_members" in message.service,
        "reply": replied and {"name": replied.sender.first_name, "text": replied.text[:120]},
        "photo": photo
        and {"url": f"/photo/{chat.id}/{message.id}", "width": photo.width, "height": photo.height},
    }
