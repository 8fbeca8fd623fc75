"""One message from the page, one transaction: its handler, and what if that fails."""

import logging
from collections.abc import Callable
from functools import partial

import msgspec

from telegram_bot.app import acting, allowed, home, tutoring
from telegram_bot.app.context import LiveContext, Value
from telegram_bot.app.rooms import Rooms
from telegram_bot.app.visit import Message, Visit
from telegram_bot.chat import recovery
from telegram_bot.chat.context import Declined, Throttled
from telegram_bot.chat.runtime import Runtime
from telegram_bot.store.store import StorageError
from telegram_bot.tables.repository import Damaged
from tutor.text import data

Handler = Callable[[LiveContext], Message | None]

log = logging.getLogger(__name__)


class Request(msgspec.Struct):
    step: int | None = None
    move: str | None = None
    do: str = ""
    value: Value = None


_AT_HOME: dict[str, Handler] = {"play": home.play, "invite": home.invite}
_CHANGING: dict[str, Handler] = {
    "sit": acting.sit,
    "begin": acting.begin,
    "computer": acting.computer,
    "remove": acting.remove,
    "pace": acting.pace,
    "dice": acting.dice,
    "confess": acting.confess,
    "accuse": acting.accuse,
    "guilty": partial(acting.vote, True),
    "innocent": partial(acting.vote, False),
    "pause": acting.pause,
    "resume": acting.resume,
    "end": acting.end,
    "leave": acting.leave,
    "rematch": acting.rematch,
}
_ASKING: dict[str, Handler] = {
    "why": tutoring.explain_ruling,
    "ask": tutoring.ask,
    "hint": tutoring.hint,
}
_MUST_BE_OFFERED = {*_CHANGING, "hint", "taunt", "recap"}


class Requests:
    def __init__(self, runtime: Runtime, rooms: Rooms) -> None:
        self._runtime, self._rooms = runtime, rooms

    async def handle(self, visit: Visit, text: str | bytes) -> None:
        ctx = LiveContext(self._runtime, visit)
        try:
            reply = await self._route(ctx, _read(ctx, text))
        except Declined as declined:
            reply = {"refused": declined.text, "rule": declined.rule}
        except Throttled:
            reply = {"refused": ctx.refuse("slow_down").text, "rule": None}
        except Damaged as damage:
            recovery.set_aside(self._runtime, damage.table)
            reply = {"refused": ctx.decline("failed").text, "rule": None}
        except Exception as error:
            if isinstance(error, StorageError):
                self._runtime.health.note("storage", str(error))
            else:
                log.exception("a request from the live table failed and was rolled back")
            reply = {"refused": ctx.decline("failed").text, "rule": None}
        self._rooms.flush()
        if ctx.answer.url:
            visit.send({"open": ctx.answer.url})
        elif reply:
            visit.send(reply)

    async def _route(self, ctx: LiveContext, request: Request) -> Message | None:
        name, visit, rooms = request.do, ctx.visit, self._rooms
        ctx.step, ctx.value = request.step, request.value
        if request.move is not None:
            ctx.value = request.move
            return self._commit(acting.move, ctx)
        if name in _MUST_BE_OFFERED:
            _check_offered(ctx, name)
        if name in (*_ASKING, "recap") and not visit.questions.take():
            raise ctx.refuse("slow_down")
        if handler := _CHANGING.get(name) or (visit.table is None and _AT_HOME.get(name)):
            return self._commit(handler, ctx)
        if name in _ASKING:
            return _ASKING[name](ctx)
        match name:
            case "ping":
                return {"pong": True}
            case "recap":
                return await tutoring.recap(ctx)
            case "check":
                tutoring.check(ctx)
            case "look":
                rooms.look(visit, ctx.value is not False)
            case "replay":
                rooms.hold_clock(visit, ctx.at.table)
            case "taunt":
                taunt = ctx.number(range(len(data(ctx.lang, "live")["taunts"])))
                if not visit.taunts.take():
                    raise ctx.refuse("slow_down")
                rooms.tell(ctx.at.table.id, {"taunt": taunt, "seat": ctx.seat(ctx.at.table)})
            case _:
                raise ctx.refuse("not_understood")
        return None

    def _commit(self, handler: Handler, ctx: LiveContext) -> Message | None:
        """A refusal is kept, for `why` to explain."""
        runtime, refusal = self._runtime, None
        with runtime.throttle.tentatively(), runtime.store.transaction():
            if ctx.visit.table:
                ctx.named = runtime.find(ctx.visit.table)
            try:
                reply = handler(ctx)
            except Declined as declined:
                refusal = declined
        if refusal:
            raise refusal
        return reply


def _read(ctx: LiveContext, text: str | bytes) -> Request:
    try:
        return msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise ctx.refuse("not_understood") from None


def _check_offered(ctx: LiveContext, name: str) -> None:
    table = ctx.at.table
    if name not in allowed.requests(ctx.store, ctx.at, ctx.user):
        if table.open:
            ctx.player(table)
        raise ctx.decline("just_changed" if table.open else "table_closed")
