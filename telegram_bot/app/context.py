"""A request from the page, dressed as a tap in the person's private chat."""

from telegram_bot.app.visit import Message, Visit
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Placed, Runtime
from tutor.text import plain

Value = bool | int | str | list[str] | None

# The chat's refusals that speak of messages and commands, and what the page says instead.
_REWORDED = {
    "turn_over": "turn_over",
    "paused": "paused",
    "too_few": "too_few",
    "no_ruling": "no_ruling",
    "just_changed": "just_changed",
    "table_closed": "over",
    "not_seated": "onlooker",
}


class LiveContext(Context):
    def __init__(self, runtime: Runtime, visit: Visit) -> None:
        super().__init__(runtime, visit.intent)
        self.visit = visit
        self.step: int | None = None
        self.value: Value = None

    @property
    def lang(self) -> str:
        return self.visit.lang

    @property
    def at(self) -> Placed:
        self.named = self.named or self.runtime.find(self.visit.table or 0)
        if self.named is None:
            raise self.refuse("no_table")
        return self.named

    @property
    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refuse("not_understood")
        return self.value

    def number(self, *among: range) -> int:
        if type(self.value) is not int or not all(self.value in span for span in among):
            raise self.refuse("not_understood")
        return self.value

    def refuse(self, key: str) -> Declined:
        return Declined(plain(self.say(f"live.{key}")))

    def decline(self, key: str, /, **values: object) -> Declined:
        return self.refuse(_REWORDED[key]) if key in _REWORDED else super().decline(key, **values)

    def go(self, at: Placed) -> Message:
        return {"go": at.place.code}
