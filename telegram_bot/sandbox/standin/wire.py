"""The world's values as the Bot API's JSON objects."""

from telegram_bot.sandbox.standin.model import Chat, Json, MediaKind, Message, Photo, User

ANONYMOUS_ADMIN = User(1087968824, True, "Group", username="GroupAnonymousBot")
TELEGRAM = User(777000, False, "Telegram")  # forwards a channel's posts to its discussion group

_FILE = {"file_id": "theirs", "file_unique_id": "theirs"}
_SQUARE = {"width": 512, "height": 512}
MEDIA: dict[MediaKind, object] = {
    "photo": [_FILE | _SQUARE],
    "voice": _FILE | {"duration": 3, "mime_type": "audio/ogg"},
    "sticker": _FILE | _SQUARE | {"type": "regular", "is_animated": False, "is_video": False},
    "document": _FILE | {"file_name": "cacho.pdf", "mime_type": "application/pdf"},
}

_ADMIN_RIGHTS = (
    *("can_manage_chat", "can_delete_messages", "can_manage_video_chats", "can_restrict_members"),
    *("can_promote_members", "can_change_info", "can_invite_users", "can_post_stories"),
    *("can_edit_stories", "can_delete_stories"),
)
_MEMBER_RIGHTS = (
    *("can_send_messages", "can_send_audios", "can_send_documents", "can_send_photos"),
    *("can_send_videos", "can_send_video_notes", "can_send_voice_notes", "can_send_polls"),
    *("can_send_other_messages", "can_add_web_page_previews", "can_react_to_messages"),
    *("can_edit_tag", "can_change_info", "can_invite_users", "can_pin_messages"),
    "can_manage_topics",
)
_STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"can_be_edited": False, "is_anonymous": False}
    | dict.fromkeys(_ADMIN_RIGHTS, True),
    "restricted": {"is_member": True, "until_date": 0} | dict.fromkeys(_MEMBER_RIGHTS, False),
    "kicked": {"until_date": 0},
}


def chat(value: Chat) -> Json:
    name = "first_name" if value.type == "private" else "title"
    body: Json = {"id": value.id, "type": value.type, name: value.title}
    if value.is_forum:
        body["is_forum"] = True
    return body


def member(user: User, status: str) -> Json:
    return {"status": status, "user": user, **_STATUS_FIELDS.get(status, {})}


def message(value: Message, where: Chat, bot: User, *, nested: bool = False) -> Json:
    body: Json = {
        "message_id": value.id,
        "date": value.date,
        "chat": chat(where),
        "from": value.sender,
        **value.service,
        **value.extra,
    }
    # In a topic, a message that answers nothing is a reply to the topic's first message.
    replied = None if nested else where.messages.get(value.reply_to or value.topic or 0)
    optional = {
        "caption" if value.photo else "text": value.text,
        "caption_entities" if value.photo else "entities": value.entities,
        "photo": value.photo and [_photo_size(value.photo)],
        "reply_markup": value.keyboard and {"inline_keyboard": value.keyboard},
        "reply_to_message": replied and message(replied, where, bot, nested=True),
        "message_thread_id": value.thread,
        "is_topic_message": value.in_topic,
        "edit_date": value.edit_date,
        "via_bot": value.via_bot and bot,
        "sender_chat": value.sender.id == ANONYMOUS_ADMIN.id and body["chat"],
    }
    return body | {name: item for name, item in optional.items() if item}


def channel_origin(group: Chat, date: int) -> Json:
    """What marks a group's next message as a post from the channel that it discusses."""
    channel = {"id": group.id - 10**9, "type": "channel", "title": group.title}
    post = {"type": "channel", "chat": channel, "message_id": group.last_message_id + 1}
    return {
        "sender_chat": channel,
        "is_automatic_forward": True,
        "forward_origin": post | {"date": date},
    }


def _photo_size(photo: Photo) -> Json:
    key = photo.file_id
    return {"file_id": key, "file_unique_id": key, "width": photo.width, "height": photo.height}
