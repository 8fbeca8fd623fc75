"""Why something was ruled or refused: /porque, and the buttons that ask the same."""

from typing import NamedTuple

from markupsafe import Markup

import engine
from engine import Cheated, Settled
from telegram_bot import seal
from telegram_bot.chat import choosing, moves
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import Tap, command
from telegram_bot.screens.rules import the_rule
from telegram_bot.store.places import TableKind
from telegram_bot.tables import history
from tutor import explain
from tutor.parse import Unreadable

RECENT_TABLES = 10


class Ruled(NamedTuple):
    """A ruling or a refusal, with the table and the moment of it."""

    at: Placed
    moment: history.Moment
    ruling: explain.Ruling


def explain_last(ctx: Context) -> None:
    """The ruling that the message answers; else the sender's last refusal, or the last ruling."""
    ruled = replied_to(ctx)
    if ruled is None and (at := _table_meant(ctx)):
        ruled = latest(ctx, at)
    if ruled is None:
        raise ctx.decline("no_ruling")
    _post(ctx, ruled)


def latest(ctx: Context, at: Placed) -> Ruled | None:
    index = at.place.story.ruling
    refused = own_refusal(ctx, at, newest=True)
    return refused or (None if index is None else ruling_at(ctx, at, index))


def last_round(ctx: Context, at: Placed) -> Settled | Cheated | None:
    """The call, or the trampa, that ended it."""
    if at.table.game is None:
        return None
    actions = (entry.action for entry in ctx.store.tables.log(at.table.id))
    events = [event for *_, made in engine.replay(at.table.start(), actions) for event in made]
    return next((event for event in events[::-1] if isinstance(event, Settled | Cheated)), None)


def tap_why(ctx: Context, *_: str) -> None:
    """The short reason in a pop-up, and the whole of it in the chat, once for all who tap."""
    data = f"{ctx.intent.verb}:{ctx.intent.text}"
    if (ruled := _named_by(ctx, data)) is None:
        raise ctx.decline("old_button")
    ctx.tell(explain.brief(ctx.lang, ruled.ruling, ruled.at.table.names))
    if not ctx.repeats(data):
        _post(ctx, ruled)


def replied_to(ctx: Context) -> Ruled | None:
    return _named_by(ctx, ctx.intent.reply_data or "")


def own_refusal(ctx: Context, at: Placed, newest: bool = False) -> Ruled | None:
    """The sender's last refusal in this round; with `newest`, only if no ruling has come since."""
    story, seat = at.place.story, at.table.seat_of(ctx.intent.user)
    if seat is None or seat not in story.refusals:
        return None
    index, action = story.refusals[seat]
    if newest and index < (story.ruling or 0):
        return None
    moment = _moment(ctx, at, index)
    refusal = engine.apply(moment.game, action)
    return Ruled(at, moment, refusal) if isinstance(refusal, engine.Refusal) else None


def _named_by(ctx: Context, data: str) -> Ruled | None:
    verb, *parts = data.split(":")
    at = ctx.named
    if at is None or verb not in (Tap.WHY, Tap.WHY_NOT) or int(parts[1]) >= at.table.log_length:
        return None
    index = int(parts[1])
    if verb == Tap.WHY:
        return ruling_at(ctx, at, index)
    seat, said, moment = int(parts[2]), moves.read(parts[3]), _moment(ctx, at, index)
    if isinstance(said, Unreadable) or seat >= len(at.table.seats):
        return None
    refusal = engine.apply(moment.game, moves.action_for(moment.game.table, seat, said))
    return Ruled(at, moment, refusal) if isinstance(refusal, engine.Refusal) else None


def _moment(ctx: Context, at: Placed, index: int) -> history.Moment:
    return history.moment(at.table, ctx.store.tables.log(at.table.id), index)


def ruling_at(ctx: Context, at: Placed, index: int) -> Ruled | None:
    """An entry's ruling: its first event, or the verdict that its vote brought."""
    moment = _moment(ctx, at, index)
    verdicts = [event for event in moment.events if isinstance(event, Settled | Cheated)]
    return next((Ruled(at, moment, event) for event in verdicts or moment.events), None)


def _table_meant(ctx: Context) -> Placed | None:
    """A game in play, or else the last one that was played."""
    if ctx.named:
        return ctx.named
    runtime, user = ctx.runtime, ctx.intent.user
    if any(at.table.running if ctx.private else at.on_board for at in choosing.nearby(ctx)):
        return choosing.choose(
            ctx,
            "why",
            lambda at: at.table.running if ctx.private else at.on_board,
            lambda at: at.table.seat_of(user) in at.place.story.refusals,
        )
    if ctx.private:
        last = ctx.store.tables.last_finished(ctx.user)
        return runtime.placed(last) if last else None
    recent = map(runtime.find, ctx.store.places.latest_in(ctx.chat.id, ctx.topic, RECENT_TABLES))
    return next(
        (at for at in recent if at and at.table.game and at.place.kind is TableKind.BOARD), None
    )


def _post(ctx: Context, ruled: Ruled) -> None:
    table, ruling = ruled.at.table, ruled.ruling
    text: Markup = explain.full(ctx.lang, ruling, table.names, ruled.moment.game.table)
    if isinstance(ruling, Settled):
        proof = seal.proof(ruled.moment.salt, ruling.cups)
        text = ctx.say("reveal.proven", text=text, proof=proof, seal=seal.seal(proof))
    if ctx.private:
        text = ctx.say("tables.about", title=choosing.label(ctx, ruled.at), text=text)
    back = [command(ctx.lang, "table", table.id)] if ctx.private and table.open else []
    ctx.post(text, [[*back, the_rule(ctx.lang, ruling.rule)]])
