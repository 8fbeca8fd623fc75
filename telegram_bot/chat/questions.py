"""The tutor in the chat: why, free questions, the index of rules, and tutor mode."""

from markupsafe import Markup

from engine import Cheated, Event, HouseRules, Refusal, Rule, Settled, check
from telegram_bot import seal
from telegram_bot.chat import history, looking
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow
from telegram_bot.screens import rules as screens
from telegram_bot.screens.buttons import Tap
from telegram_bot.store.jobs import AnswerInline, Article
from telegram_bot.store.records import Match, Status
from tutor import ask, explain, rulebook
from tutor.text import plain

INLINE_SUMMARY = 120


def why(ctx: Context, text: str) -> None:
    """Explain the last ruling, or the reveal that this command answers."""
    verb, _, arguments = (ctx.intent.reply_data or "").partition(":")
    if verb == Tap.WHY:
        match, seq = _revealed(ctx, *arguments.split(":"))
        refused = None
    elif text:
        question(ctx, text)
        return
    else:
        last = ctx.store.tables.latest_played_at(ctx.chat.id, ctx.topic)
        if last is None or last.ruling is None:
            raise ctx.refuse("no_ruling")
        match, seq, refused = last, last.ruling, last.refused
    moment = history.moment(match, ctx.store.tables.log(match), seq)
    ruling = check(moment.table, refused.seat, refused.move) if refused else _ruling(moment)
    assert ruling is not None
    ctx.post(_explained(ctx, match, ruling, moment))


def tap_why(ctx: Context, table: str, entry: str) -> None:
    """The short reason in a pop-up, and the whole of it in the chat, once for all who tap."""
    match, seq = _revealed(ctx, table, entry)
    moment = history.moment(match, ctx.store.tables.log(match), seq)
    ruling = _ruling(moment)
    if not isinstance(ruling, Settled):
        raise ctx.refuse("old_button")
    ctx.tell(explain.brief(ctx.lang, ruling, match.names))
    if not ctx.repeats(f"why:{match.id}:{seq}"):
        ctx.post(_explained(ctx, match, ruling, moment))


def question(ctx: Context, text: str) -> None:
    if not text.strip():
        rules(ctx, "")
        return
    match = _game_asked_about(ctx)
    answer = ask.answer(
        text,
        ctx.lang,
        rules=_house_rules(ctx),
        table=match.table if match else None,
        seat=match.seat_of(ctx.intent.user) if match else None,
        names=match.names if match else (),
    )
    ctx.post(answer.text, screens.after_answer(ctx.lang, answer))


def rules(ctx: Context, text: str) -> None:
    if text:
        question(ctx, text)
    else:
        page = screens.page(ctx.lang, "", _house_rules(ctx))
        ctx.post(page.text, page.keyboard)


def tap_rules(ctx: Context, key: str, fresh: str = "") -> None:
    """Turn the page in place, or, for a button under something worth keeping, in a new message."""
    page = screens.page(ctx.lang, key, _house_rules(ctx))
    if fresh:
        ctx.post(page.text, page.keyboard)
    else:
        ctx.spend(edit=True)
        ctx.edit(page.text, page.keyboard)


def inline(ctx: Context) -> None:
    lang, articles, offered = ctx.lang, [], tuple(Rule)
    if ctx.intent.text.strip():
        answer = ask.answer(ctx.intent.text, lang)
        said = plain(answer.text)
        text = ctx.say("help.asked", question=ctx.intent.text[:256], answer=answer.text)
        articles.append(
            Article(said.partition("\n")[0][:INLINE_SUMMARY], said[:INLINE_SUMMARY], text)
        )
        offered = answer.nearest if answer.rule or answer.nearest else offered
    articles += [
        Article(rulebook.title(lang, rule), rulebook.brief(lang, rule), rulebook.full(lang, rule))
        for rule in offered
    ]
    assert ctx.intent.query is not None
    ctx.store.outbox.put(ctx.chat.id, AnswerInline(ctx.intent.query, articles))


def tutor(ctx: Context, _: str) -> None:
    """Switch tutor mode for this group, or in private for oneself."""
    text = ctx.say("replies.tutor_mode", on=not ctx.chat.tutor, private=ctx.private)
    ctx.post(text)
    ctx.chat.tutor, ctx.chat.taught = not ctx.chat.tutor, []
    ctx.store.save_chat(ctx.chat)
    if ctx.private and (match := ctx.find_table()):
        Flow(ctx.host, match).publish(anew=True)


def _revealed(ctx: Context, table: str, entry: str) -> tuple[Match, int]:
    match = ctx.store.tables.get(int(table))
    if match is None or ctx.chat.id not in (match.chat, match.former_chat):
        raise ctx.refuse("old_button")
    if not 0 <= int(entry) < match.seq:
        raise ctx.refuse("old_button")
    return match, int(entry)


def _ruling(moment: history.Moment) -> Event:
    """An entry's ruling: its first event, or the verdict that its vote brought."""
    verdicts = (e for e in moment.events if isinstance(e, Settled | Cheated))
    return next(verdicts, moment.events[0])


def _explained(
    ctx: Context, match: Match, ruling: Event | Refusal, moment: history.Moment
) -> Markup:
    text = explain.full(ctx.lang, ruling, match.names, moment.table)
    if not isinstance(ruling, Settled):
        return text
    proof = seal.proof(moment.salt, ruling.cups)
    return ctx.say("reveal.proven", text=text, proof=proof, seal=seal.seal(proof))


def _game_asked_about(ctx: Context) -> Match | None:
    """The game here; in private, failing that, the only one that the sender is playing."""
    match = ctx.find_table()
    if match is None and ctx.private and len(games := looking.playing(ctx)) == 1:
        return games[0]
    return match if match and match.status is Status.PLAYING else None


def _house_rules(ctx: Context) -> HouseRules:
    return (ctx.find_table() or ctx.chat).settings.rules
