"""/ranking with its seasons, and /perfil."""

import time

from telegram_bot.chat.activities import Activity
from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Runtime
from telegram_bot.screens import ranking as screens
from telegram_bot.store.jobs import Send
from telegram_bot.tables.seasons import Season

RIVALS_SHOWN = 5


def ranking(ctx: Context, _: str) -> None:
    if ctx.private:
        raise ctx.decline("ranking_is_for_groups")
    seasons = ctx.store.ratings.seasons
    known = seasons.of(ctx.chat.id)
    latest = known[-1] if known else None
    page = screens.ranking(
        ctx.lang, latest, seasons.ranking(latest) if latest else [], ctx.intent.user
    )
    ctx.post(page.text, page.keyboard)


def tap(ctx: Context, number: str, what: str) -> None:
    seasons = ctx.store.ratings.seasons
    known = seasons.of(ctx.chat.id)
    if (season := next((one for one in known if one.id == int(number)), None)) is None:
        raise ctx.decline("old_button")
    rows = seasons.ranking(season)
    if what in ("ask", "close"):
        if not season.open:
            raise ctx.decline("season_closed")
        if not ctx.admin:
            raise ctx.for_admins("may_not_close_season")
    if what == "chart":
        if ctx.repeats(f"chart:{season.id}:{sum(row.games for _, row in rows)}"):
            raise ctx.decline("just_sent")
        ctx.spend()
        job = screens.chart(ctx.lang, season, rows, seasons.courses(season), ctx.topic)
        ctx.store.outbox.put(ctx.chat.id, job, chatter=True)
        return
    if what == "rivals":
        page = screens.rivals(
            ctx.lang, season, rows, ctx.name, seasons.head_to_head(season, ctx.user)
        )
        ctx.post(page.text, page.keyboard)
        return
    ctx.spend(edit=True)
    if what == "close":
        season = close(ctx.runtime, season, ctx.topic)
    if what in ("show", "close"):
        page = screens.ranking(ctx.lang, season, rows, ctx.user)
    elif what == "ask":
        page = screens.sure_to_close(ctx.lang, season, rows)
    else:
        page = screens.seasons(
            ctx.lang, [(one, seasons.ranking(one)) for one in known[-screens.SEASONS_SHOWN :]]
        )
    ctx.edit(page.text, page.keyboard)


def close(runtime: Runtime, season: Season, topic: int = 0) -> Season:
    """Name its champion. The next one begins with the next game."""
    seasons, group = runtime.store.ratings.seasons, runtime.store.chats.get(season.club)
    season = seasons.close(season, time.time())
    if (rows := seasons.ranking(season)) and group.reachable:
        lang = group.language()
        picture = screens.picture(lang, season, rows, seasons.courses(season))
        page = screens.champion(lang, season, rows)
        job = Send(page, topic, silent=True, picture=picture if group.pictures else None)
        runtime.store.outbox.put(season.club, job)
    return season


class SeasonEnds(Activity):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._seasons = runtime, runtime.store.ratings.seasons

    def due(self) -> float | None:
        season = self._seasons.next_to_end()
        return season.ends if season else None

    def tick(self, now: float) -> None:
        if season := self._seasons.next_to_end():
            close(self._runtime, season)


def profile(ctx: Context, _: str) -> None:
    """Rivals are named only in private: a group need not know whom else its members play."""
    ratings = ctx.store.ratings
    season = next((one for one in ratings.seasons.of(ctx.chat.id) if one.open), None)
    rows = ratings.seasons.ranking(season) if season else []
    rivals = []
    for rivalry in ratings.rivalries(ctx.user)[:RIVALS_SHOWN] if ctx.private else ():
        table = ctx.store.tables.get(rivalry.latest_table)
        seats = (s for s in (table.seats if table else ()) if s.user == rivalry.rival)
        name = next((seat.own_name or seat.name for seat in seats), ratings.name(rivalry.rival))
        rivals.append((name, rivalry))
    here = next((row for row in rows if row[1].user == ctx.user), None)
    totals = ratings.totals(ctx.user)
    ctx.post(ctx.say("club.profile", name=ctx.name, totals=totals, here=here, rivals=rivals))
