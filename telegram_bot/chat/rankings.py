"""/ranking and /perfil."""

from telegram_bot.chat.context import Context
from telegram_bot.tables.skill import Standing

RIVALS_SHOWN = 5
RANKING_SHOWN = 20


def ranking(ctx: Context, _: str) -> None:
    if ctx.private:
        raise ctx.decline("ranking_is_for_groups")
    rows = _ranked(ctx)
    shown = [row for row in rows if row[0] <= RANKING_SHOWN or row[1].user == ctx.intent.user]
    ctx.post(ctx.say("club.ranking", rows=shown))


def profile(ctx: Context, _: str) -> None:
    """Rivals are named only in private: a group need not know whom else its members play."""
    totals = ctx.store.ratings.totals(ctx.user)
    here = next((row for row in _ranked(ctx) if row[1].user == ctx.user), None)
    rivals = [
        (seat.own_name or seat.name, rivalry)
        for rivalry in (ctx.store.ratings.rivalries(ctx.user)[:RIVALS_SHOWN] if ctx.private else ())
        if (table := ctx.store.tables.get(rivalry.latest_table))
        for seat in table.seats
        if seat.user == rivalry.rival
    ]
    ctx.post(ctx.say("club.profile", name=ctx.name, totals=totals, here=here, rivals=rivals))


def _ranked(ctx: Context) -> list[tuple[int, Standing]]:
    """With their places, best first."""
    standings = ctx.store.ratings.standings(ctx.chat.id)
    return list(enumerate(sorted(standings, key=lambda standing: -standing.points), 1))
