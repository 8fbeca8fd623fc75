"""The tutor in the chat: free questions, the index of rules, and inline mode."""

from engine import HouseRules, Rule
from telegram_bot.chat import choosing, invitations
from telegram_bot.chat.context import Context
from telegram_bot.chat.intents import command_names
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens import rules as screens
from telegram_bot.store.jobs import AnswerInline, Article
from tutor import ask, rulebook
from tutor.parse import fold
from tutor.text import plain

INLINE_SUMMARY = 120


def question(ctx: Context, text: str) -> None:
    if not text.strip():
        rules(ctx, "")
        return
    at = table_asked_about(ctx)
    table = at.table if at and at.table.running else None
    answer = ask.answer(
        text,
        ctx.lang,
        rules=_house_rules(ctx),
        table=table.public if table else None,
        seat=table.seat_of(ctx.intent.user) if table else None,
        names=table.names if table else (),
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
    typed = fold(ctx.intent.text).strip(" /")
    if not typed or (
        len(typed) > 2
        and any(
            name.startswith(typed)
            for name, key in command_names().items()
            if key in ("challenge", "play")
        )
    ):
        articles.append(invitations.offer(ctx))
    if typed:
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


def table_asked_about(ctx: Context) -> Placed | None:
    """That of the message answered; else the sender's, or failing that the group's."""
    if ctx.named:
        return ctx.named
    user = ctx.intent.user
    near = choosing.narrow(
        choosing.nearby(ctx),
        lambda at: at.table.plays(user),
        lambda at: at.table.running,
        lambda at: at.on_board if not ctx.private else at.table.to_move == user,
    )
    return near[0] if len(near) == 1 else None


def _house_rules(ctx: Context) -> HouseRules:
    at = table_asked_about(ctx)
    return (at.table if at else ctx.chat).settings.rules
