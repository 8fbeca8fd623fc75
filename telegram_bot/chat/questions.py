"""The tutor in the chat: free questions, the index of rules, and inline mode."""

import re

from engine import HouseRules, Refusal, Rule
from telegram_bot.chat import choosing, invitations, why
from telegram_bot.chat.context import Context
from telegram_bot.chat.intents import command_names
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens import rules as screens
from telegram_bot.screens.buttons import Tap
from telegram_bot.store.jobs import AnswerInline, Article
from tutor import ask, rulebook
from tutor.parse import fold
from tutor.text import LANGUAGES, data, plain

INLINE_SUMMARY = 120


def question(ctx: Context, text: str) -> None:
    if text.strip():
        _post(ctx, ask_tutor(ctx, text))
    else:
        rules(ctx, "")


def plain_text(ctx: Context) -> None:
    """In a group, only a question put to a ruling or to the tutor is answered, and no banter."""
    text, answered = ctx.intent.text, ctx.intent.reply_data or ""
    to_a_ruling = answered.startswith((f"{Tap.WHY}:", f"{Tap.WHY_NOT}:"))
    if ctx.private:
        question(ctx, text)
    elif (to_a_ruling or screens.answers_the_tutor(answered)) and _asks(text):
        answer = ask_tutor(ctx, text)
        if answer.understood and not (to_a_ruling and answer.nearest):
            _post(ctx, answer)


def _asks(text: str) -> bool:
    """On a phone, the question mark is often left out."""
    openings = (words for lang in LANGUAGES for words in data(lang, "options")["questions"]["open"])
    said = " ".join(re.findall(r"\w+", re.sub(r"\d+", "0", fold(text))))
    return "?" in text or any(f"{said} ".startswith(f"{words} ") for words in openings)


def tap_not_that(ctx: Context, asker: str, numbers: str) -> None:
    if int(asker) not in (0, ctx.user):
        raise ctx.decline("not_yours")
    ctx.spend(edit=True)
    ctx.runtime.readings.drop((ctx.chat.id, ctx.user))
    page = screens.other_rules(ctx.lang, numbers)
    ctx.edit(page.text, page.keyboard)


def ask_tutor(ctx: Context, text: str) -> ask.Answer:
    """The tutor is given the public table and nothing secret, wherever the question is asked."""
    at, replied, user = table_asked_about(ctx), why.replied_to(ctx), ctx.intent.user
    table = at.table if at and at.table.running else None
    refused = why.own_refusal(ctx, at) if at else None
    return ask.answer(
        text,
        ctx.lang,
        rules=(at.table if at else ctx.chat).settings.rules,
        table=table.public if table else None,
        seat=at.table.seat_of(user) if at else None,
        names=at.table.names if at else (),
        refusal=refused.ruling if refused and isinstance(refused.ruling, Refusal) else None,
        ruling=replied.ruling if replied else None,
        latest=why.last_round(ctx, at) if at else None,
        previous=ctx.runtime.readings.get((ctx.chat.id, user or 0)),
    )


def _post(ctx: Context, answer: ask.Answer) -> None:
    ctx.post(answer.text, screens.after_answer(ctx.lang, answer, ctx.intent.user or 0))
    remember(ctx, answer)


def remember(ctx: Context, answer: ask.Answer) -> None:
    if answer.reading and ctx.intent.user:
        ctx.runtime.readings.keep((ctx.chat.id, ctx.intent.user), answer.reading)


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
        offered = answer.nearest if answer.understood or answer.nearest else offered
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
        lambda at: at.table.seat_of(user) in at.place.story.refusals,
    )
    return near[0] if len(near) == 1 else None


def _house_rules(ctx: Context) -> HouseRules:
    at = table_asked_about(ctx)
    return (at.table if at else ctx.chat).settings.rules
