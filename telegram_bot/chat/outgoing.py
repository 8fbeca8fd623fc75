"""The chat's side of delivery: drawing what must be fresh, and acting on what became of it."""

import asyncio

from msgspec.structs import replace

from telegram_bot.chat import drawing, membership, recovery, router
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.painter import Painter
from telegram_bot.chat.runtime import Runtime
from telegram_bot.net.requests import Call, Done, Failure, Photo
from telegram_bot.screens.reader import title
from telegram_bot.screens.rules import rule_buttons
from telegram_bot.store import jobs
from telegram_bot.store.jobs import Page, Send
from telegram_bot.store.outbox import Pending
from telegram_bot.tables.repository import Damaged
from tutor import coach
from tutor.text import say


class Outgoing:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._painter = Painter()

    async def compose(self, row: Pending, behind: bool) -> Call | None:
        try:
            match job := row.job:
                case jobs.Board():
                    return drawing.draw(self._runtime, row.chat, job.table)
                case jobs.Live():
                    return await self._live(row.chat, job)
                case jobs.Review():
                    return await self._review(row.chat, job)
                case Send(picture=picture) if picture and not behind:
                    return Call(job, await self._painter.paint(picture, job.page))
                case _:
                    return Call(job)
        except Damaged as damage:
            recovery.set_aside(self._runtime, damage.table)
            return None

    def reported(self, row: Pending, call: Call | None, result: Done | Failure) -> None:
        runtime, chat, job = self._runtime, row.chat, row.job
        if isinstance(job, jobs.CheckAdmin):
            unchecked = isinstance(result, Failure)
            admin = isinstance(result, Done) and result.admin
            router.handle(runtime, replace(job.intent, admin=admin, unchecked=unchecked))
        elif result is Failure.SHUT_OUT and isinstance(job, jobs.Write):
            membership.shut_out(runtime, chat)
            if isinstance(job, Send | jobs.Review) and job.otherwise:
                runtime.store.outbox.put(*job.otherwise, chatter=True)
        elif call and isinstance(job, jobs.Review):
            runtime.store.outbox.put(chat, Send(call.memo))
        elif call and isinstance(job, jobs.Board):
            drawing.reported(runtime, chat, job.table, call, result)
        elif call and isinstance(job, jobs.Live):
            self._author(job).drawn(chat, job.id, call, result)

    def upgraded(self, old: int, new: int) -> None:
        membership.upgrade(self._runtime, old, new)

    def _author(self, job: jobs.Live) -> Activity:
        return next(activity for activity in self._runtime.activities if activity.kind == job.kind)

    async def _live(self, chat: int, job: jobs.Live) -> Call | None:
        call = self._author(job).draw(chat, job.id)
        if call and isinstance(send := call.job, Send) and send.picture:
            return call._replace(photo=await self._painter.paint(send.picture, send.page))
        return call

    async def _review(self, chat: int, job: jobs.Review) -> Call | None:
        """First the picture. Its words follow when that is reported."""
        runtime = self._runtime
        if (found := runtime.find(job.table)) is None:
            return None
        table, entries = found.table, runtime.store.tables.log(job.table)
        name = title(*found, runtime.reader(found.place, chat)._replace(lang=job.lang))
        review = await asyncio.to_thread(
            coach.review,
            job.lang,
            table.start(),
            [entry.action for entry in entries],
            job.seat,
            table.names,
            {index for index, entry in enumerate(entries) if entry.auto},
        )
        caption, words = (
            say(job.lang, "tables.about", title=name, text=t) for t in (review.caption, review.text)
        )
        memo = Page(words, rule_buttons(job.lang, review.rules, fresh=True))
        return Call(Send(Page(caption)), Photo(review.picture, "dudo.png"), memo)
