"""The Bot API's methods on chats and queries. Each takes decoded parameters."""

import re
from collections.abc import Callable
from functools import partial

from telegram_bot.sandbox.standin import content, wire
from telegram_bot.sandbox.standin.errors import bad_request, forbidden
from telegram_bot.sandbox.standin.model import Answer, Chat, Json, Message
from telegram_bot.sandbox.standin.world import World, menu_key, placement
from tutor.text import POPUP_LIMIT, length

_DELETE_SECONDS = 48 * 3600
_PHOTOS_KEPT = 200
_DESCRIPTIONS = {
    "description": (512, "BOT_DESC_INVALID"),
    "short_description": (120, "BOT_SHARETEXT_INVALID"),
}
_SCOPE_FIELDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("default", "all_private_chats", "all_group_chats"), ()),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


def get_me(world: World, _: Json) -> Json:
    return {
        "id": world.bot.id,
        "is_bot": True,
        "first_name": world.bot.first_name,
        "username": world.bot.username,
        "can_join_groups": True,
        "can_read_all_group_messages": not world.privacy,
        "supports_inline_queries": world.inline,
        "has_main_web_app": world.main_app,
    }


def set_my_commands(world: World, params: Json) -> bool:
    scope, language = params.get("scope", {"type": "default"}), _language(params)
    fields = _SCOPE_FIELDS.get(str(scope.get("type")))
    if fields is None or not all(name in scope for name in fields):
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    key = menu_key(" ".join(str(scope[name]) for name in ("type", *fields)), language)
    world.commands[key] = content.commands(params.get("commands", []))
    return True


def set_chat_menu_button(world: World, params: Json) -> bool:
    button = params.get("menu_button", {})
    if opens_a_page := button.get("type") == "web_app":
        content.web_app(button.get("web_app"))
    world.menu_button = button if opens_a_page else None
    return True


def set_description(field: str, world: World, params: Json) -> bool:
    text = params.get(field, "")
    limit, refusal = _DESCRIPTIONS[field]
    if length(text) > limit:
        raise bad_request(refusal)
    world.descriptions[field, _language(params)] = text
    return True


def get_description(field: str, world: World, params: Json) -> Json:
    return {field: world.descriptions.get((field, _language(params)), "")}


def send_message(world: World, params: Json) -> Json:
    fields = content.text(params.get("text", ""), params.get("parse_mode"), world.users)
    return _send(world, params, fields, "text messages")


def send_photo(world: World, params: Json) -> Json:
    upload = params.get("photo")
    if isinstance(upload, str) and upload.startswith("attach://"):
        upload = params.get(upload.removeprefix("attach://"))
    fields = content.caption(params.get("caption", ""), params.get("parse_mode"), world.users)
    known = world.photos.get(upload) if isinstance(upload, str) else None
    photo = known or content.photo(upload)
    world.photos[photo.file_id] = photo
    world.photos.move_to_end(photo.file_id)
    if len(world.photos) > _PHOTOS_KEPT:
        world.photos.popitem(last=False)
    return _send(world, params, fields | {"photo": photo}, "photos")


def edit_message_text(world: World, params: Json) -> Json | bool:
    fields = content.text(params.get("text", ""), params.get("parse_mode"), world.users)
    return _edit(world, params, fields, "text")


def edit_message_caption(world: World, params: Json) -> Json | bool:
    fields = content.caption(params.get("caption", ""), params.get("parse_mode"), world.users)
    return _edit(world, params, fields, "caption")


def edit_message_reply_markup(world: World, params: Json) -> Json | bool:
    return _edit(world, params, {}, None)


def delete_message(world: World, params: Json) -> bool:
    chat = _chat(world, params)
    message = chat.messages.get(params.get("message_id", 0))
    if message is None:
        raise bad_request("message to delete not found")
    _delete(world, chat, [message])
    return True


def delete_messages(world: World, params: Json) -> bool:
    """Those not found are skipped. One that may not be deleted saves them all."""
    chat, ids = _chat(world, params), params.get("message_ids", [])
    if not ids or not all(isinstance(one, int) for one in ids):
        raise bad_request("message identifiers are not specified")
    if len(ids) > 100:
        raise bad_request("too many message identifiers specified")
    _delete(world, chat, [chat.messages[one] for one in sorted(set(ids)) if one in chat.messages])
    return True


def answer_callback_query(world: World, params: Json) -> bool:
    answer = Answer(params.get("text", ""), params.get("show_alert", False), params.get("url"))
    if length(answer.text) > POPUP_LIMIT:
        raise bad_request("MESSAGE_TOO_LONG")
    if answer.url:
        link, _, parameter = answer.url.removeprefix("https://").partition("?start=")
        if link.lower() != f"t.me/{world.bot.username}" or not content.is_start_parameter(
            parameter
        ):
            raise bad_request("URL_INVALID")
    return _answer(world, params, "callback_query", answer)


def answer_inline_query(world: World, params: Json) -> bool:
    results = content.articles(params.get("results", []), world.users)
    answer = Answer(results=results, button=content.results_button(params.get("button")))
    return _answer(world, params, "inline_query", answer)


def get_chat_member(world: World, params: Json) -> Json:
    chat = _chat(world, params)
    if params.get("user_id") == world.bot.id:
        return wire.member(world.bot, chat.bot_status)
    if chat.hides_members and chat.bot_status != "administrator":
        raise bad_request("CHAT_ADMIN_REQUIRED")
    user = world.users.get(params.get("user_id", 0))
    if user is None:
        raise bad_request("PARTICIPANT_ID_INVALID")
    if user.id in chat.admins:
        return wire.member(user, "creator" if user.id == chat.owner else "administrator")
    return wire.member(user, "member" if user.id in chat.members else "left")


METHODS: dict[str, Callable[[World, Json], object]] = {
    "getMe": get_me,
    "setMyCommands": set_my_commands,
    "setChatMenuButton": set_chat_menu_button,
    "setMyDescription": partial(set_description, "description"),
    "getMyDescription": partial(get_description, "description"),
    "setMyShortDescription": partial(set_description, "short_description"),
    "getMyShortDescription": partial(get_description, "short_description"),
    "sendMessage": send_message,
    "sendPhoto": send_photo,
    "editMessageText": edit_message_text,
    "editMessageCaption": edit_message_caption,
    "editMessageReplyMarkup": edit_message_reply_markup,
    "deleteMessage": delete_message,
    "deleteMessages": delete_messages,
    "answerCallbackQuery": answer_callback_query,
    "answerInlineQuery": answer_inline_query,
    "getChatMember": get_chat_member,
}


def _language(params: Json) -> str:
    language: str = params.get("language_code", "")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise bad_request("invalid language code specified")
    return language


def _chat(world: World, params: Json) -> Chat:
    """The chat that a call names, if the bot may use it."""
    if "chat_id" not in params:
        raise bad_request("chat_id is empty")
    chat = world.chats.get(params["chat_id"])
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        raise bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to
        )
    match chat.type, chat.bot_status:
        case "private", "left":
            raise forbidden("bot can't initiate conversation with a user")
        case "private", "kicked":
            raise forbidden("bot was blocked by the user")
        case kind, "left":
            raise forbidden(f"bot is not a member of the {kind} chat")
        case kind, "kicked":
            raise forbidden(f"bot was kicked from the {kind} chat")
    return chat


def _send(world: World, params: Json, fields: Json, what: str) -> Json:
    keyboard = content.keyboard(params.get("reply_markup"))
    chat = _chat(world, params)
    _check_web_apps(chat.id, keyboard)
    if chat.bot_status == "restricted" or ("photo" in fields and not chat.photos_allowed):
        raise bad_request(f"not enough rights to send {what} to the chat")
    topic = params.get("message_thread_id") or None
    if topic is not None and topic not in chat.topics:  # other threads are reached by replying
        raise bad_request("message thread not found")
    place = placement(chat, _replied(chat, params), topic)
    if place["in_topic"] and not chat.topics.get(place["thread"]):
        raise bad_request("TOPIC_CLOSED")
    _spend(world, chat.id)
    chat.bot_posted_last = True
    silent = params.get("disable_notification", False)
    message = world.post(chat, world.bot, keyboard=keyboard, silent=silent, **fields, **place)
    return world.as_json(message)


def _check_web_apps(chat_id: int, keyboard: list[list[Json]]) -> None:
    if chat_id < 0 and any("web_app" in button for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")


def _replied(chat: Chat, params: Json) -> Message | None:
    reply = params.get("reply_parameters", params)
    wanted = reply.get("reply_to_message_id" if reply is params else "message_id")
    if not wanted:
        return None
    replied = chat.messages.get(wanted) if isinstance(wanted, int) else None
    if replied is None and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return replied


def _edit(world: World, params: Json, fields: Json, part: str | None) -> Json | bool:
    fields["keyboard"] = content.keyboard(params.get("reply_markup"))
    inline = params.get("inline_message_id")
    message = _inline_message(world, inline) if inline else _own_message(world, params)
    _check_web_apps(message.chat_id, fields["keyboard"])
    if part and part != ("caption" if message.photo else "text"):
        raise bad_request(f"there is no {part} in the message to edit")
    if all(getattr(message, name) == value for name, value in fields.items() if name != "html"):
        raise bad_request(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    _spend(world, message.chat_id)
    edited = world.edit(message, **fields)
    return True if inline else world.as_json(edited)


def _delete(world: World, chat: Chat, messages: list[Message]) -> None:
    may_delete_any = chat.type == "private" or chat.bot_status == "administrator"
    for message in messages:
        if message.sender != world.bot and not may_delete_any:
            raise bad_request("message can't be deleted")
        if world.now() - message.date > _DELETE_SECONDS:
            raise bad_request("message can't be deleted for everyone")
    for message in messages:
        world.delete(message)


def _own_message(world: World, params: Json) -> Message:
    chat = _chat(world, params)
    message = chat.messages.get(params.get("message_id", 0))
    if message is None:
        raise bad_request("message to edit not found")
    if message.sender != world.bot:
        raise bad_request("message can't be edited")
    if chat.bot_status == "restricted":
        raise bad_request("CHAT_WRITE_FORBIDDEN")
    return message


def _inline_message(world: World, key: str) -> Message:
    found = re.fullmatch(r"(-?[0-9]{1,18}):([0-9]{1,18})", key)
    if found and (chat := world.chats.get(int(found[1]))):
        message = chat.messages.get(int(found[2]))
        if message and message.via_bot:
            return message
    raise bad_request("MESSAGE_ID_INVALID")


def _spend(world: World, chat_id: int) -> None:
    if world.limits:
        world.limits.spend(chat_id, world.now())


def _answer(world: World, params: Json, kind: str, answer: Answer) -> bool:
    world.expire_queries()
    query = world.queries.get(params.get(f"{kind}_id", ""))
    if query is None or query.kind != kind:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    del world.queries[query.id]
    query.answer = answer
    query.answered.set()
    return True
