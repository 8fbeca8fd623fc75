"""The coach in the chat: a hint now, and a review afterwards."""

from telegram_bot.chat import choosing
from telegram_bot.chat.context import Context
from telegram_bot.chat.looking import whisper
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import command
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Otherwise, Page, Review
from telegram_bot.store.store import Store
from telegram_bot.tables.model import Table
from tutor import coach
from tutor.text import say


def hint(ctx: Context, _: str) -> None:
    table, place = at = choosing.game(ctx, "hint", lambda at: at.table.to_move == ctx.user)
    ctx.player(table)
    if not gives_hints(ctx.store, at, ctx.user):
        raise ctx.decline("hints_off")

    def page(reader: Reader) -> Page:
        text = coach.hint(reader.lang, table.view(ctx.user))
        named = say(reader.lang, "tables.about", title=title(table, place, reader), text=text)
        return Page(named, [[command(reader.lang, "table", table.id)]])

    if ctx.tapped:
        ctx.tell(coach.hint(ctx.lang, table.view(ctx.user)))
    else:
        whisper(ctx, at, "hint", page)


def gives_hints(store: Store, at: Placed, user: int) -> bool:
    """Turning hints off in a chat's settings holds at once for its games."""
    table, place = at
    home = store.chats.get(place.chat or user) if place.chat or table.solo else None
    return table.settings.hints and (home is None or home.settings.hints)


def review(ctx: Context, _: str) -> None:
    """A player who is out need not wait for the end."""
    table = ctx.named.table if ctx.named else _last_played(ctx)
    if table is None or table.game is None:
        raise ctx.decline("nothing_to_review")
    if ctx.user not in table.users:
        raise ctx.decline("not_your_game")
    if table.open and table.plays(ctx.user):
        raise ctx.decline("still_playing")
    number, seat = table.id, ctx.seat(table)

    def send(lang: str, otherwise: Otherwise) -> None:
        ctx.store.outbox.put(ctx.user, Review(number, seat, lang, otherwise), f"review:{number}")
        if not ctx.private:
            ctx.toast("sent_privately")

    ctx.privately(ctx.way_to_private("review", f"review{number}"), send)


def _last_played(ctx: Context) -> Table | None:
    out = [t for t in ctx.store.tables.open_for(ctx.user) if t.running and not t.plays(ctx.user)]
    finished = ctx.store.tables.last_finished(ctx.user)
    return max([*out, *filter(None, [finished])], key=lambda table: table.id, default=None)
