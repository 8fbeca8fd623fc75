"""One outbox job as one call to Telegram, and what its result or refusal means for the store.

Each function returns the bookkeeping to do, in the transaction that takes the job off the outbox.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from telegram import Bot, ChatMember, InlineQueryResultArticle, InputTextMessageContent
from telegram.constants import ParseMode
from telegram.error import BadRequest, Forbidden, TelegramError

from telegram_bot.chat import boards, membership, router
from telegram_bot.chat.host import Host
from telegram_bot.screens.rules import rule_buttons
from telegram_bot.store import jobs
from telegram_bot.store.jobs import Job, Page
from tutor import coach

Bookkeeping = Callable[[], object] | None


class NothingToWrite(Exception):
    """The job has been overtaken, and cost no write."""

    def __init__(self, bookkeeping: Bookkeeping = None) -> None:
        self.bookkeeping = bookkeeping


class Calls:
    def __init__(self, bot: Bot, host: Host) -> None:
        self._bot = bot
        self._host = host

    async def make(self, chat: int, job: Job) -> Bookkeeping:
        bot = self._bot
        match job:
            case jobs.Answer():
                await bot.answer_callback_query(job.query, job.text or None, job.alert or None)
            case jobs.Board():
                return await self._board(chat, job)
            case jobs.Delete():
                await bot.delete_message(chat, job.message)
            case jobs.Send():
                await self._send(chat, job)
            case jobs.Edit():
                await self._edit(chat, job.message, job.page)
            case jobs.Review():
                return await self._review(chat, job)
            case jobs.AnswerInline():
                results = [
                    InlineQueryResultArticle(
                        str(index),
                        article.title,
                        InputTextMessageContent(article.text, ParseMode.HTML),
                        description=article.summary,
                    )
                    for index, article in enumerate(job.articles)
                ]
                await bot.answer_inline_query(job.query, results, is_personal=True)
            case jobs.CheckAdmin():
                member = await bot.get_chat_member(chat, job.intent.user or 0)
                admin = member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER)
                return partial(router.handle, self._host, replace(job.intent, admin=admin))
        return None

    def refused(self, chat: int, job: Job, error: TelegramError) -> None:
        """The bookkeeping for a job that Telegram will never take."""
        host, store = self._host, self._host.store
        gone = isinstance(error, Forbidden) or "chat not found" in error.message.lower()
        if isinstance(job, jobs.CheckAdmin):
            router.handle(host, replace(job.intent, admin=False))
        elif gone and isinstance(job, jobs.Write) and (chat > 0 or _removed(error)):
            membership.shut_out(host, chat)
            if isinstance(job, jobs.Send | jobs.Review) and job.otherwise:
                store.outbox.put(*job.otherwise, chatter=True)
        elif isinstance(job, jobs.Board) and (match := store.tables.get(job.table)):
            boards.suspend(host, match)

    async def _board(self, chat: int, job: jobs.Board) -> Bookkeeping:
        drawn = boards.draw(self._host, job.table)
        if drawn is None:
            raise NothingToWrite(partial(boards.skipped, self._host, job.table))
        if (message := drawn.edit) is None:
            message = await self._send(
                chat, jobs.Send(drawn.page, drawn.topic, silent=drawn.silent)
            )
        else:
            try:
                await self._edit(chat, message, drawn.page)
            except BadRequest:
                return partial(boards.lost, self._host, job.table)
        return partial(boards.delivered, self._host, chat, job.table, drawn, message)

    async def _review(self, chat: int, job: jobs.Review) -> Bookkeeping:
        tables = self._host.store.tables
        if (match := tables.get(job.table)) is None:
            raise NothingToWrite
        log = tables.log(match)
        review = await asyncio.to_thread(
            coach.review,
            job.lang,
            match.start(),
            [entry.action for entry in log],
            job.seat,
            match.names,
            {index for index, entry in enumerate(log) if entry.auto},
        )
        # The words are worth sending even if the picture is refused.
        with suppress(BadRequest):
            await self._bot.send_photo(
                chat,
                review.picture,
                str(review.caption),
                parse_mode=ParseMode.HTML,
                filename="dudo.png",
            )
        page = Page(review.text, rule_buttons(job.lang, review.rules, fresh=True))
        return partial(self._host.store.outbox.put, chat, jobs.Send(page, otherwise=job.otherwise))

    # Boards go as plain JSON: building and parsing their keyboards as objects would cost more than
    # the rest of a move.

    async def _send(self, chat: int, job: jobs.Send) -> int:
        fields = _fields(chat, job.page) | {
            "message_thread_id": job.topic or None,
            "disable_notification": job.silent or None,
        }
        if job.reply_to:
            quoted = {"message_id": job.reply_to, "allow_sending_without_reply": True}
            fields["reply_parameters"] = quoted
        return int((await self._bot.do_api_request("sendMessage", fields))["message_id"])

    async def _edit(self, chat: int, message: int, page: Page) -> None:
        try:
            fields = _fields(chat, page) | {"message_id": message}
            await self._bot.do_api_request("editMessageText", fields)
        except BadRequest as error:
            if "not modified" not in error.message.lower():
                raise


def _removed(error: TelegramError) -> bool:
    return any(word in error.message.lower() for word in ("kicked", "not a member", "deleted"))


def _fields(chat: int, page: Page) -> dict[str, Any]:
    keys = [
        [
            {"text": key.text, "url": key.url}
            if key.url
            else {"text": key.text, "callback_data": key.data}
            for key in row
        ]
        for row in page.keyboard
    ]
    return {
        "chat_id": chat,
        "text": str.__str__(page.text),
        "parse_mode": ParseMode.HTML,
        "link_preview_options": {"is_disabled": True},
        "reply_markup": {"inline_keyboard": keys} if keys else None,
    }
