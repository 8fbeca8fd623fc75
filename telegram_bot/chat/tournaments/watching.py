"""Following a tournament's table from the private chat, as an onlooker sees it."""

from telegram_bot.chat import displays, referee
from telegram_bot.chat.context import Context
from telegram_bot.chat.tournaments import running
from telegram_bot.screens import tournament as screens
from telegram_bot.store.jobs import Keyboard
from telegram_bot.store.tournaments import Hosted


def tap(ctx: Context, hosted: Hosted, what: str, again: bool) -> None:
    if not ctx.private:
        ctx.lead_to_private("watch", screens.LINK + hosted.code)
    elif what == "unwatch":
        running.stop_watching(ctx.runtime, hosted, ctx.user)
        ctx.delete()
    elif hosted.tournament.place_of(ctx.user) is None:
        # A number can be guessed, so a stranger must come by the group's link.
        raise ctx.decline("watch_from_group")
    elif again:
        ctx.edit(*_choices(ctx, hosted))
    else:
        offer(ctx, hosted)


def offer(ctx: Context, hosted: Hosted) -> None:
    """Whoever is playing gets their own seat instead."""
    heat = hosted.tournament.heat_of(ctx.user)
    if heat and hosted.tournament.cups:
        referee.show(ctx, heat.game or 0)
    elif (at := ctx.runtime.find(heat.game or 0) if heat else None) and at.table.plays(ctx.user):
        displays.show(ctx.runtime, at.place, ctx.user)
    else:
        ctx.post(*_choices(ctx, hosted))


def _choices(ctx: Context, hosted: Hosted) -> tuple[str, Keyboard]:
    heats = [] if hosted.tournament.cups else hosted.tournament.under_way
    found = filter(None, (ctx.runtime.find(heat.game or 0) for heat in heats))
    tables = [
        (place.code, table.fixture.number, [table.names[seat] for seat in table.public.alive])
        for table, place in found
        if table.fixture and place.code
    ]
    page = screens.tables_to_watch(hosted, ctx.lang, tables)
    return page.text, page.keyboard


def tap_table(ctx: Context, code: str) -> None:
    at = ctx.runtime.by_code(code) if ctx.private else None
    fixture = at.table.fixture if at and at.table.open else None
    hosted = ctx.store.tournaments.get(fixture.tournament) if fixture else None
    if at is None or hosted is None:
        raise ctx.decline("table_ended")
    ctx.spend()
    running.stop_watching(ctx.runtime, hosted, ctx.user)
    displays.show(ctx.runtime, at.place, ctx.user)
