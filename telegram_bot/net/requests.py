"""One job as one call to Telegram, and the kinds of refusal that it can meet."""

from enum import Enum, auto
from typing import Any, NamedTuple

from telegram import (
    Bot,
    ChatMember,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest, Forbidden, InvalidToken, TelegramError

from telegram_bot.net.api import TIMEOUT
from telegram_bot.store import jobs
from telegram_bot.store.jobs import Keyboard, Page


class Photo(NamedTuple):
    content: bytes
    filename: str


class Call(NamedTuple):
    """A job that is ready to go. `memo` is its author's, and comes back with the report."""

    job: jobs.Send | jobs.Edit | jobs.Delete | jobs.Answer | jobs.AnswerInline | jobs.CheckAdmin
    photo: Photo | None = None
    memo: Any = None


class Done(NamedTuple):
    message: int | None = None
    admin: bool = False


class Failure(Enum):
    """Why trying again at once would not help."""

    SHUT_OUT = auto()
    """The person has blocked the bot or never opened its chat, or the group has removed it."""
    MUTED = auto()
    NO_TOPIC = auto()
    REJECTED = auto()
    GIVEN_UP = auto()


_MUTED = ("rights", "write_forbidden", "topic_closed", "restricted", "send_plain_forbidden")
_REMOVED = ("kicked", "not a member", "deleted")


def failure(chat: int, error: TelegramError) -> Failure | None:
    """None if the error may pass."""
    said = error.message.lower()
    if isinstance(error, Forbidden) or "chat not found" in said:
        gone = chat > 0 or any(words in said for words in _REMOVED)
        return Failure.SHUT_OUT if gone else Failure.MUTED
    # `BadRequest` is a subclass of `NetworkError`, and an unknown method arrives as `InvalidToken`.
    if isinstance(error, BadRequest):
        if any(words in said for words in _MUTED):
            return Failure.MUTED
        gone = "thread not found" in said or "topic_deleted" in said
        return Failure.NO_TOPIC if gone else Failure.REJECTED
    return (
        Failure.REJECTED if isinstance(error, InvalidToken) and "unauthorized" not in said else None
    )


async def make(bot: Bot, chat: int, call: Call) -> Done:
    match job := call.job:
        case jobs.Answer():
            await bot.answer_callback_query(job.query, job.text or None, job.alert or None, job.url)
        case jobs.Send():
            return Done(await _send(bot, chat, job, call.photo))
        case jobs.Delete():
            await bot.delete_message(chat, job.message)
        case jobs.Edit():
            await _edit(bot, chat, job)
            return Done(job.message)
        case jobs.AnswerInline():
            results = [_article(str(index), article) for index, article in enumerate(job.articles)]
            # Not to be kept: one of them may be an invitation, which is good for one table.
            await bot.answer_inline_query(job.query, results, cache_time=0, is_personal=True)
        case jobs.CheckAdmin():
            member = await bot.get_chat_member(chat, job.intent.user or 0)
            return Done(admin=member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER))
    return Done()


async def _send(bot: Bot, chat: int, job: jobs.Send, photo: Photo | None) -> int:
    # A channel post's comments are not a topic: one gets there by replying to the post.
    quoted = job.reply_to or max(-job.topic, 0)
    options: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "message_thread_id": job.topic if job.topic > 0 else None,
        "disable_notification": job.silent or None,
        "reply_parameters": ReplyParameters(quoted, allow_sending_without_reply=True)
        if quoted
        else None,
        "read_timeout": TIMEOUT,
    }
    text = str.__str__(job.page.text)
    if photo:
        try:
            sent = await bot.send_photo(
                chat,
                photo.content,
                text,
                filename=photo.filename,
                api_kwargs=_markup(job.page.keyboard),
                **options,
            )
            return sent.message_id
        except (BadRequest, Forbidden):
            pass  # A group may forbid photos alone, and the words stand without it.
    return (await bot.send_message(chat, text, api_kwargs=_extras(job.page), **options)).message_id


async def _edit(bot: Bot, chat: int, job: jobs.Edit) -> None:
    try:
        await bot.edit_message_text(
            str.__str__(job.page.text),
            chat,
            job.message,
            parse_mode=ParseMode.HTML,
            read_timeout=TIMEOUT,
            api_kwargs=_extras(job.page),
        )
    except BadRequest as error:
        if "not modified" not in error.message.lower():
            raise


def _article(key: str, article: jobs.Article) -> InlineQueryResultArticle:
    markup = _markup(article.keyboard).get("reply_markup")
    return InlineQueryResultArticle(
        key,
        article.title,
        InputTextMessageContent(str.__str__(article.text), ParseMode.HTML),
        InlineKeyboardMarkup.de_json(markup) if markup else None,
        description=article.summary,
    )


def _extras(page: Page) -> dict[str, Any]:
    return _markup(page.keyboard) | {"link_preview_options": {"is_disabled": True}}


def _markup(keyboard: Keyboard) -> dict[str, Any]:
    """Plain JSON: building a board's keyboard as objects would take much of a move's time."""

    def key(button: jobs.Button) -> dict[str, object]:
        action: dict[str, object] = {"callback_data": button.data}
        if button.url or button.app:
            action = {"url": button.url} if button.url else {"web_app": {"url": button.app}}
        return {"text": button.text, **action, **({"style": button.style} if button.style else {})}

    rows = [[key(button) for button in row] for row in keyboard]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}
