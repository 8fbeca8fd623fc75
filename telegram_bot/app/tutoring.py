"""The tutor and the coach on the live table."""

import asyncio

import engine
from telegram_bot.app import lifted
from telegram_bot.app.context import LiveContext
from telegram_bot.app.visit import Message
from telegram_bot.chat import moves, questions, why
from telegram_bot.tables.events import Reason
from telegram_bot.tables.model import Paused
from tutor import coach, explain, rulebook
from tutor.parse import Unreadable
from tutor.text import plain


def check(ctx: LiveContext) -> None:
    """Why a move would be refused. It is never made, so a dimmed key cannot play by accident."""
    raise ctx.explain(_refusal(ctx), ctx.at.table)


def explain_ruling(ctx: LiveContext) -> Message:
    """A round by its id, a move that is not allowed, or else the latest of either."""
    at = ctx.at
    if isinstance(ctx.value, str):
        text = explain.full(ctx.lang, _refusal(ctx), at.table.names)
        return {"sheet": plain(text), "about": "why", "more": []}
    if ctx.value is None:
        ruled = why.latest(ctx, at)
    else:
        ruled = why.ruling_at(ctx, at, ctx.number(range(at.table.log_length)))
    if ruled is None:
        raise ctx.decline("no_ruling")
    text = explain.full(ctx.lang, ruled.ruling, at.table.names, ruled.moment.game.table)
    return {"sheet": plain(text), "about": "why", "more": _rules(ctx, ruled.ruling.rule)}


def ask(ctx: LiveContext) -> Message:
    if ctx.visit.table:
        ctx.named = ctx.at
    answer = questions.ask_tutor(ctx, ctx.text)
    questions.remember(ctx, answer)
    rules = answer.nearest or filter(None, [answer.rule])
    return {"sheet": plain(answer.text), "about": "ask", "more": _rules(ctx, *rules)}


def hint(ctx: LiveContext) -> Message:
    return {"sheet": coach.hint(ctx.lang, ctx.at.table.view(ctx.user)), "about": "hint", "more": []}


async def recap(ctx: LiveContext) -> Message:
    table, lang = ctx.at.table, ctx.lang
    rounds, log = list(lifted.rounds(ctx.store.tables, table)), ctx.store.tables.log(table.id)
    remarks = coach.Remarks("", {})
    if (seat := table.seat_of(ctx.user)) is not None:
        actions = [entry.action for entry in log]
        skip = {index for index, entry in enumerate(log) if entry.auto}
        remarks = await asyncio.to_thread(
            coach.remarks, lang, table.start(), actions, seat, table.names, skip
        )
    told = [
        {
            **lifted.describe(one, table.names, lang),
            "remarks": list(map(plain, remarks.by_round.get(lifted.round_number(one.before), []))),
        }
        for one in rounds
    ]
    return {"recap": told, "coach": plain(remarks.summary) or None}


def _refusal(ctx: LiveContext) -> engine.Refusal:
    table, said = ctx.at.table, moves.read(ctx.text)
    seat = ctx.seat(table)
    if isinstance(said, Unreadable):
        raise ctx.refuse("not_understood")
    if not table.running:
        raise ctx.explain(Reason.NOT_BEGUN if table.open else Reason.TABLE_CLOSED)
    if isinstance(table.state, Paused):
        raise ctx.explain(Reason.PAUSED)
    refusal = engine.apply(table.secret, moves.action_for(table.public, seat, said))
    if not isinstance(refusal, engine.Refusal):
        raise ctx.decline("just_changed")
    return refusal


def _rules(ctx: LiveContext, *rules: engine.Rule) -> list[tuple[str, str]]:
    """Each rule's title, and the rest of its page."""
    house = (ctx.named.table if ctx.named else ctx.chat).settings.rules
    pages = (plain(rulebook.full(ctx.lang, rule, house)) for rule in rules)
    return [
        (rulebook.title(ctx.lang, rule), page.partition("\n")[2].strip())
        for rule, page in zip(rules, pages, strict=True)
    ]
