"""The coach in the chat: a hint now, and a review afterwards."""

from markupsafe import escape

from engine import view
from telegram_bot.chat.context import Context
from telegram_bot.chat.looking import games_meant, whisper
from telegram_bot.store.jobs import Otherwise, Page, Review
from tutor import coach


def hint(ctx: Context, _: str) -> None:
    games = games_meant(ctx)
    on_turn = [match for match in games if match.table.turn == match.seat_of(ctx.user)]
    match = (on_turn or games)[0]
    if not (match.settings.hints and ctx.store.chat(match.chat).settings.hints):
        raise ctx.refuse("hints_off")
    seen = view(match.game, ctx.seat(match))
    if ctx.tapped:
        ctx.tell(coach.hint(ctx.lang, seen))
    else:
        whisper(ctx, match, "hint", lambda lang: Page(escape(coach.hint(lang, seen))))


def review(ctx: Context, _: str) -> None:
    match = ctx.store.tables.last_played(ctx.user)
    if match is None:
        raise ctx.refuse("nothing_to_review")
    seat = ctx.seat(match)

    def send(lang: str, otherwise: Otherwise) -> None:
        ctx.store.outbox.put(ctx.user, Review(match.id, seat, lang, otherwise), "review")
        if not ctx.private:
            ctx.toast("sent_privately")

    ctx.privately(ctx.invitation("review"), send)
