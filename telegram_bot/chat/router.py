"""One update, one transaction: which handler an intent goes to, and what if it fails."""

import logging
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from markupsafe import escape

from engine import Rule
from telegram_bot import metrics
from telegram_bot.chat import (
    club,
    coaching,
    forgetting,
    learning,
    leaving,
    lobby,
    looking,
    membership,
    menu,
    moves,
    questions,
    settings,
    trampa,
)
from telegram_bot.chat.context import AdminUnknown, Context, Refused, Throttled
from telegram_bot.chat.host import Host
from telegram_bot.chat.intents import read_update
from telegram_bot.screens.buttons import Tap
from telegram_bot.store.jobs import Answer, CheckAdmin, Intent, Kind
from telegram_bot.store.records import Pace
from telegram_bot.store.store import StorageError
from tutor import rulebook
from tutor.players import Level
from tutor.text import DEFAULT_LANGUAGE, plain, say

log = logging.getLogger(__name__)


def _call(move: str, ctx: Context, _: str) -> None:
    moves.type_move(ctx, move)


# By English name, as in `templates/*/commands.toml`.
COMMANDS: dict[str, Callable[[Context, str], None]] = {
    "start": menu.start,
    "help": menu.help_,
    "menu": menu.menu,
    "play": lobby.play,
    "join": lobby.join,
    "bot": lobby.add_computers,
    "begin": lobby.begin,
    "bid": moves.type_move,
    "doubt": partial(_call, "dudo"),
    "exact": partial(_call, "calzo"),
    "pass": partial(_call, "paso"),
    "obligar": moves.obligar,
    "direction": moves.direction,
    "resume": moves.resume,
    "dice": looking.dice,
    "table": looking.table,
    "leave": leaving.leave,
    "end": leaving.end,
    "why": questions.why,
    "rule": questions.question,
    "rules": questions.rules,
    "tutor": questions.tutor,
    "learn": learning.learn,
    "hint": coaching.hint,
    "review": coaching.review,
    "cheat": trampa.cheat,
    "settings": settings.settings,
    "ranking": club.ranking,
    "profile": club.profile,
    "forgetme": forgetting.forget_me,
}

# Asking to go, or to stop, does not bring a player back to a paused game.
_NOT_PRESENCE = ("leave", "end", "forgetme")


def _command(ctx: Context, name: str, text: str = "") -> None:
    if name not in _NOT_PRESENCE and (match := ctx.find_table()):
        moves.attend(ctx, match)
    COMMANDS[name](ctx, text)


def _command_at_table(ctx: Context, table: str, name: str) -> None:
    ctx.named_table(table)
    _command(ctx, name)


def _any(words: Iterable[str]) -> str:
    return "(" + "|".join(re.escape(word) for word in words) + ")"


_N = "([0-9]{1,9})"
_PAGES = ["", *Rule, *(f"#{section}" for section in rulebook.SECTIONS)]
# Callback data comes from the client: it must have this shape, and the handler checks the rest.
TAPS: dict[str, tuple[Callable[..., None], str]] = {
    Tap.MOVE: (moves.tap_move, f"{_N}:{_N}:(.+)"),
    Tap.PAGE: (moves.tap_page, f"{_N}:{_N}:{_N}"),
    Tap.AT_TABLE: (_command_at_table, f"{_N}:{_any(COMMANDS)}"),
    Tap.COMMAND: (_command, _any(COMMANDS)),
    Tap.PACE: (lobby.tap_pace, f"{_N}:{_any(Pace)}"),
    Tap.COMPUTER: (lobby.tap_computer, f"{_N}:{_N}:{_any([*Level, '-'])}"),
    Tap.WHY: (questions.tap_why, f"{_N}:{_N}"),
    Tap.REMATCH: (lobby.rematch, _N),
    Tap.RULES: (questions.tap_rules, f"{_any(_PAGES)}(:1)?"),
    Tap.LESSON: (learning.tap_lesson, "(.+)"),
    Tap.SETTING: (settings.tap_setting, rf"{_N}:(\w+):(\w*)"),
    Tap.CHARGE: (trampa.tap_charge, rf"{_N}:{_N}:([0-9.]+):{_N}"),
    Tap.VOTE: (trampa.tap_vote, f"{_N}:{_N}:([01])"),
    Tap.FORGET: (forgetting.tap_forget, "([0-9]{1,19}):([01])"),
}


def receive(host: Host, raw: dict[str, Any]) -> None:
    """Apply an update exactly once. It may be confirmed only after `Store.sync` has succeeded."""
    store, update = host.store, raw["update_id"]
    intent = None
    try:
        with (
            metrics.UPDATE_SECONDS.time(),
            host.throttle.tentatively(),
            store.transaction(durable=False),
        ):
            fresh = store.first_sight(update)
            if fresh and (intent := read_update(raw, host.me)):
                handle(host, intent)
        result = "applied" if fresh else "repeated"
    except StorageError:
        raise
    except Exception:
        log.exception("update %s failed and was rolled back", update)
        result = "failed"
        with store.transaction():
            store.first_sight(update)
            if intent:
                apologise(host, intent)
    log.debug("update %s %s", update, result)
    metrics.UPDATES.labels(result).inc()


def apologise(host: Host, intent: Intent) -> None:
    if intent.kind is Kind.TAP and intent.query:
        text = plain(say(intent.lang or DEFAULT_LANGUAGE, "refusals.failed"))
        host.store.outbox.put(intent.chat, Answer(intent.query, text, alert=True))


def handle(host: Host, intent: Intent) -> None:
    """Carry out an intent, inside a transaction. Every tap gets exactly one answer."""
    ctx = Context(host, intent)
    try:
        try:
            _route(ctx)
        except Refused as refusal:
            ctx.tell(str(refusal))
    except Throttled as throttled:
        text = plain(ctx.say("refusals.slow_down"))
        if ctx.tapped:
            ctx.tell(ctx.popup or text)
        elif throttled.warn:
            host.store.outbox.put(intent.chat, ctx.reply(escape(text)), chatter=True)
    except AdminUnknown:
        host.store.outbox.put(intent.chat, CheckAdmin(intent))
        return
    if ctx.tapped and intent.query:
        host.store.outbox.put(intent.chat, Answer(intent.query, ctx.popup, ctx.alert))


def _route(ctx: Context) -> None:
    intent = ctx.intent
    if ctx.private and intent.kind in (Kind.COMMAND, Kind.TEXT, Kind.TAP):
        _meet(ctx)
    match intent.kind:
        case Kind.TAP:
            handler, shape = TAPS.get(intent.verb, (None, ""))
            if handler is None or not (arguments := re.fullmatch(shape, intent.text)):
                raise ctx.refuse("old_button")
            handler(ctx, *arguments.groups(""))
        case Kind.COMMAND if intent.verb:
            _command(ctx, intent.verb, intent.text)
        case Kind.COMMAND if ctx.private:
            raise ctx.refuse("unknown_command")
        case Kind.TEXT:
            if not moves.plain_text(ctx) and ctx.private:
                questions.question(ctx, intent.text)
        case Kind.INLINE:
            questions.inline(ctx)
        case Kind.LEFT:
            membership.member_left(ctx)
        case Kind.MEMBERSHIP:
            membership.bot_status(ctx)
        case Kind.MIGRATED:
            membership.migrate(ctx.host, intent.chat, int(intent.text))


def _meet(ctx: Context) -> None:
    """Whoever writes in private can be written to, in the language that their Telegram uses."""
    chat, lang = ctx.chat, ctx.intent.lang
    if not chat.reachable or chat.client_lang != lang:
        chat.reachable, chat.client_lang = True, lang
        ctx.store.save_chat(chat)
