"""The referee among the club's activities."""

import time

from telegram_bot.chat.activities import Activity
from telegram_bot.chat.referee import panels
from telegram_bot.chat.runtime import Runtime
from telegram_bot.club.refereeing.game import Player
from telegram_bot.net.requests import Call, Done, Failure
from telegram_bot.store.notices import Notice
from telegram_bot.tables.names import unique
from telegram_bot.tables.timing import DAY, KEEP_IDLE_SECONDS
from tutor.text import plain, say


class Referee(Activity):
    kind = panels.KIND

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._records = runtime.store.refereed

    def draw(self, chat: int, id_: int) -> Call | None:
        return panels.draw(self._runtime, chat, id_)

    def drawn(self, chat: int, id_: int, call: Call, result: Done | Failure) -> None:
        panels.drawn(self._runtime, chat, id_, call, result)

    def due(self) -> float | None:
        oldest = self._records.oldest()
        return oldest[1] + KEEP_IDLE_SECONDS if oldest else None

    def tick(self, now: float) -> None:
        if oldest := self._records.oldest():
            self._records.delete(oldest[0])

    def upgraded(self, old: int, new: int) -> None:
        recent = {sheet.id for sheet in self._records.in_chat(old, since=time.time() - DAY)}
        for sheet in self._records.in_chat(old):
            sheet.chat = new
            if sheet.panels.pop(old, None) and sheet.id in recent and not sheet.game.closed:
                sheet.panels[new] = Notice()
                panels.refresh(self._runtime, sheet, new)
            self._records.save(sheet)

    def forget(self, user: int) -> None:
        for sheet in self._records.naming(user):
            if sheet.chat == user:
                self._records.delete(sheet.id)
                continue
            game = sheet.game
            sheet.panels.pop(user, None)
            if (seat := game.seat_of(user)) is not None:
                lang = panels.language(self._runtime, sheet, sheet.chat)
                name = unique(plain(say(lang, "replies.nameless")), game.names)
                game.players[seat] = Player(name, confirmed=game.players[seat].confirmed)
                game.drafts, game.version = [], game.version + 1
            if sheet.keeper == user:
                sheet.keeper = None
            self._records.save(sheet)
            for chat in sheet.panels if game.running else ():
                panels.refresh(self._runtime, sheet, chat)
