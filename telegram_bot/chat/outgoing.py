"""The chat's side of delivery: drawing what must be fresh, and acting on what became of it."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from telegram_bot import pictures
from telegram_bot.chat import displays, invitees, membership, recovery, router
from telegram_bot.chat.runtime import Placed, Runtime
from telegram_bot.net.calls import Call, Done, Failure, Photo
from telegram_bot.screens import board, lobby
from telegram_bot.screens.reader import title
from telegram_bot.screens.rules import rule_buttons
from telegram_bot.store import jobs
from telegram_bot.store.jobs import Edit, EndingPicture, Page, RevealPicture, Send
from telegram_bot.store.outbox import Pending
from telegram_bot.store.places import TableKind
from telegram_bot.tables.commands import Close, Shown
from telegram_bot.tables.model import ComputerTurn, Ending
from telegram_bot.tables.repository import Damaged
from tutor import coach
from tutor.text import length, plain, say

CAPTION_LIMIT = 1024
# With more pictures than this waiting to be drawn, the text goes instead.
PICTURES_WAITING = 12

log = logging.getLogger(__name__)


class _Drawn(NamedTuple):
    """What a table's message was drawn from."""

    turn: int
    posts_asked: int
    prompts: int | None
    """The turn that it shows to the player who must move."""
    first_copy: bool


class Outgoing:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._painter = ThreadPoolExecutor(1, "pictures")
        self._painting = 0

    async def compose(self, row: Pending, behind: bool) -> Call | None:
        try:
            match job := row.job:
                case jobs.Board():
                    return self._board(row.chat, job.table)
                case jobs.Review():
                    return await self._review(row.chat, job)
                case Send(picture=picture) if picture and not behind:
                    return Call(job, await self._photo(picture, job.page))
                case _:
                    return Call(job)
        except Damaged as damage:
            recovery.set_aside(self._runtime, damage.table)
            return None

    def reported(self, row: Pending, call: Call | None, result: Done | Failure) -> None:
        runtime, chat, job = self._runtime, row.chat, row.job
        if isinstance(job, jobs.CheckAdmin):
            admin, unchecked = (
                isinstance(result, Done) and result.admin,
                isinstance(result, Failure),
            )
            router.handle(runtime, replace(job.intent, admin=admin, unchecked=unchecked))
        elif result is Failure.SHUT_OUT and isinstance(job, jobs.Write):
            membership.shut_out(runtime, chat)
            if isinstance(job, Send | jobs.Review) and job.otherwise:
                runtime.store.outbox.put(*job.otherwise, chatter=True)
        elif call and isinstance(job, jobs.Review):
            runtime.store.outbox.put(chat, Send(call.memo))
        elif call and isinstance(job, jobs.Board):
            self._board_reported(chat, runtime.find(job.table), call, result)

    def upgraded(self, old: int, new: int) -> None:
        membership.upgrade(self._runtime, old, new)

    def _board(self, chat: int, table_id: int) -> Call | None:
        """The table as it is now, unless this chat has no use for it."""
        runtime = self._runtime
        if (found := runtime.find(table_id)) is None:
            return None
        table, place = found
        display = place.displays.get(chat)
        elsewhere = chat < 0 and place.kind is TableKind.PRIVATE and not table.in_lobby
        if (
            display is None
            or display.shut
            or (isinstance(table.state, ComputerTurn) and not elsewhere)
        ):
            return None
        reader, live, prompts = runtime.reader(place, chat), runtime.live_seconds, None
        if table.in_lobby:
            page = lobby.lobby(
                table,
                place,
                reader,
                display.page,
                bot=runtime.bot,
                live=live,
                called=invitees.called_in_group(runtime, found),
                rematch=invitees.is_rematch(runtime, place),
                unopened=invitees.unopened(runtime, found),
            )
        elif elsewhere:
            page = board.elsewhere(table, place, reader, runtime.bot)
        else:
            page = board.board(table, place, reader, display.page, time.time(), live)
            if table.to_move and reader.user in (None, table.to_move):
                prompts = table.turn_number
        first_copy = not displays.maybe_shown(runtime, found, chat)
        if prompts is not None and display.prompted != prompts:
            runtime.prompts_sent[table.id, chat] = prompts
        drawn = _Drawn(table.turn_number, display.posts_asked, prompts, first_copy)
        if display.message is not None and display.posts_made == display.posts_asked:
            return Call(Edit(display.message, page), memo=drawn)
        silent = display.rings_on != table.turn_number
        return Call(Send(page, place.topic if chat < 0 else 0, silent=silent), memo=drawn)

    def _board_reported(
        self, chat: int, found: Placed | None, call: Call, result: Done | Failure
    ) -> None:
        runtime, drawn = self._runtime, call.memo
        display = found.place.displays.get(chat) if found else None
        if found is None or display is None:
            if isinstance(result, Done) and result.message and isinstance(call.job, Send):
                runtime.store.outbox.put(chat, jobs.Delete(result.message))
            return
        table, place = found
        if result is Failure.NO_TOPIC:
            runtime.run(table, Close(Ending.ABANDONED))
        elif isinstance(result, Failure):
            if isinstance(call.job, Edit):  # Most likely it has been deleted.
                displays.post(place, chat)
                displays.refresh(runtime, place, chat)
        else:
            assert result.message is not None
            posted = isinstance(call.job, Send)
            if isinstance(call.job, Send):
                displays.adopt(runtime, display, chat, result.message)
                display.posts_made = drawn.posts_asked
                if not call.job.silent and display.rings_on == drawn.turn:
                    display.rings_on = None
            if drawn.prompts is not None:
                runtime.prompts_sent.pop((table.id, chat), None)
                if display.prompted != drawn.prompts:
                    display.prompted = drawn.prompts
                    display.prompted_at = result.message if posted and drawn.first_copy else 0
                runtime.run(table, Shown(drawn.prompts))
        runtime.store.places.save(place)

    async def _photo(self, picture: RevealPicture | EndingPicture, caption: Page) -> Photo | None:
        if self._painting >= PICTURES_WAITING or length(plain(caption.text)) > CAPTION_LIMIT:
            return None
        self._painting += 1
        try:
            content = await asyncio.get_running_loop().run_in_executor(
                self._painter, _paint, picture
            )
        except Exception:
            log.exception("a picture could not be drawn, so its text goes alone")
            return None
        finally:
            self._painting -= 1
        return Photo(content, pictures.FILENAME)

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


@lru_cache(maxsize=16)
def _paint(picture: RevealPicture | EndingPicture) -> bytes:
    """Everyone at a private table gets the same one."""
    if isinstance(picture, RevealPicture):
        return pictures.reveal(picture.lang, picture.ruling, picture.names)
    places = [
        pictures.Place(name, dice, fault or "", seat) for seat, name, dice, fault in picture.places
    ]
    return pictures.ending(picture.lang, places, picture.rounds, picture.won)
