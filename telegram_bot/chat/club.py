"""/ranking and /perfil."""

from telegram_bot.chat.context import Context
from telegram_bot.chat.rating import points
from telegram_bot.store.club import Standing

RANKING_SHOWN = 20


def ranking(ctx: Context, _: str) -> None:
    if ctx.private:
        raise ctx.refuse("ranking_is_for_groups")
    rows = _ranked(ctx)
    shown = [row for row in rows if row[0] <= RANKING_SHOWN or row[1].user == ctx.intent.user]
    ctx.post(ctx.say("club.ranking", rows=shown))


def profile(ctx: Context, _: str) -> None:
    totals = ctx.store.club.totals(ctx.user)
    here = next((row for row in _ranked(ctx) if row[1].user == ctx.user), None)
    ctx.post(ctx.say("club.profile", name=ctx.name, totals=totals, here=here))


def _ranked(ctx: Context) -> list[tuple[int, Standing, int]]:
    """(place, standing, points), best first."""
    best = sorted(ctx.store.club.standings(ctx.chat.id), key=points, reverse=True)
    return [(place, standing, points(standing)) for place, standing in enumerate(best, 1)]
