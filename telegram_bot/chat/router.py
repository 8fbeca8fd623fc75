"""One update, one transaction: what is done around every handler, and what if one fails."""

import logging
import re
import time
from contextlib import nullcontext
from typing import Any

from markupsafe import escape
from msgspec.structs import replace

from telegram_bot import metrics
from telegram_bot.chat import choosing, membership, moves, questions, recovery, referee
from telegram_bot.chat.context import AdminUnknown, Context, Declined, Throttled
from telegram_bot.chat.intents import read_update
from telegram_bot.chat.routes import EXPIRING, REPLIES, TAPS, run_command
from telegram_bot.chat.runtime import Runtime
from telegram_bot.screens.buttons import AT_A_TABLE, Tap
from telegram_bot.store.jobs import Answer, CheckAdmin, Intent, Kind
from telegram_bot.store.store import StorageError
from telegram_bot.tables.repository import Damaged
from tutor.text import DEFAULT_LANGUAGE, plain, say

# A command that opens, starts or stops a game is not obeyed once it has waited this long.
STALE_SECONDS = 600

log = logging.getLogger(__name__)


def receive(runtime: Runtime, raw: dict[str, Any]) -> None:
    """Apply an update exactly once. It may be confirmed only after `Store.sync` has succeeded."""
    store, update, started = runtime.store, raw["update_id"], time.perf_counter()
    intent, result = None, "applied"
    try:
        with runtime.throttle.tentatively(), store.transaction(durable=False):
            if not store.first_sight(update):
                result = "repeated"
            elif intent := read_update(raw, runtime.me):
                handle(runtime, intent)
    except StorageError:
        raise
    except Damaged as damage:
        recovery.set_aside(runtime, damage.table)
        receive(runtime, raw)
        return
    except Exception:
        log.exception("update %s failed and was rolled back", update)
        result = "failed"
        with store.transaction():
            store.first_sight(update)
            if intent and intent.kind is Kind.TAP and intent.query:
                text = plain(say(intent.lang or DEFAULT_LANGUAGE, "refusals.failed"))
                store.outbox.put(intent.chat, Answer(intent.query, text, alert=True))
    log.debug("update %s %s", update, result)
    metrics.UPDATE_SECONDS.observe(time.perf_counter() - started)
    metrics.UPDATES.labels(result).inc()


def handle(runtime: Runtime, intent: Intent) -> None:
    """Carry out an intent, inside a transaction. Every tap gets exactly one answer."""
    ctx, outbox = Context(runtime, _located(runtime, intent)), runtime.store.outbox
    try:
        # Only with pacing on can a request be throttled, and so have to be undone.
        with runtime.store.tentatively() if runtime.config.pacing else nullcontext():
            _route_or_decline(ctx)
    except Throttled as throttled:
        text = plain(ctx.say("refusals.slow_down"))
        if ctx.tapped or ctx.must_move:
            ctx.tell(ctx.answer.text if ctx.answer.alert else text)
        elif throttled.warn and not ctx.repeats("warning"):
            # That is a write too, so a chat hears it once a minute.
            outbox.put(ctx.intent.chat, ctx.reply(escape(text)), chatter=True)
    except AdminUnknown:
        outbox.put(ctx.intent.chat, CheckAdmin(ctx.intent))
        return
    if ctx.tapped and intent.query:
        outbox.put(ctx.intent.chat, ctx.answer)


def _located(runtime: Runtime, intent: Intent) -> Intent:
    """Buttons in a group from before its upgrade still work, and replies stay in their comments."""
    if intent.chat > 0 or intent.kind is Kind.MIGRATED:
        return intent
    if (chat := runtime.store.chats.current_id(intent.chat)) != intent.chat:
        # That the bot is no longer in the old chat says nothing of the new one.
        return (
            intent if intent.kind is Kind.MEMBERSHIP else replace(intent, chat=chat, message=None)
        )
    if (
        intent.thread
        and not intent.topic
        and runtime.store.places.latest_in(chat, -intent.thread, 1)
    ):
        return replace(intent, topic=-intent.thread)
    return intent


def _route_or_decline(ctx: Context) -> None:
    try:
        _route(ctx)
    except Declined as declined:
        ctx.tell(declined.text, declined.keyboard)
    except choosing.Asked:
        pass


def _route(ctx: Context) -> None:
    intent = ctx.intent
    if intent.kind in (Kind.COMMAND, Kind.TEXT, Kind.TAP) and intent.verb != Tap.FORGET:
        if ctx.private:
            membership.meet(ctx)
        elif intent.verb != Tap.MOVE and not ctx.chat.reachable:
            # Word of the bot's removal may have come after word of its return.
            membership.let_in(ctx)
    if intent.reply_data:
        ctx.named = choosing.table_in(ctx, intent.reply_data)
    match intent.kind:
        case Kind.TAP:
            _tap(ctx)
        case Kind.COMMAND if intent.verb in EXPIRING and _stale(ctx):
            if not ctx.runtime.throttle.repeats(intent.chat, "stale", time.monotonic()):
                raise ctx.decline("stale")
        case Kind.COMMAND if intent.verb:
            run_command(ctx, intent.verb, intent.text)
        case Kind.COMMAND if ctx.private:
            raise ctx.decline("unknown_command")
        case Kind.TEXT if answer := REPLIES.get((intent.reply_data or "").partition(":")[0]):
            answer(ctx, intent.text)
        case Kind.TEXT:
            if not referee.plain_text(ctx) and not moves.plain_text(ctx):
                questions.plain_text(ctx)
        case Kind.MEDIA if ctx.private:
            raise ctx.decline("only_text")
        case Kind.INLINE:
            questions.inline(ctx)
        case Kind.LEFT:
            membership.member_left(ctx)
        case Kind.MEMBERSHIP:
            membership.bot_status(ctx)
        case Kind.MIGRATED:
            membership.upgrade(ctx.runtime, intent.chat, int(intent.text))


def _tap(ctx: Context) -> None:
    verb, text = ctx.intent.verb, ctx.intent.text
    handler, shape = TAPS.get(verb, (None, ""))
    if verb in AT_A_TABLE:
        ctx.named = choosing.table_in(ctx, f"{verb}:{text}")
        if ctx.named is None:
            raise ctx.decline("old_button")
        text = text.partition(":")[2]
    if handler is None or not (arguments := re.fullmatch(shape, text)):
        raise ctx.decline("old_button")
    handler(ctx, *arguments.groups(""))


def _stale(ctx: Context) -> bool:
    now = ctx.runtime.health.telegram_time()
    return now - (ctx.intent.sent or now) > STALE_SECONDS
