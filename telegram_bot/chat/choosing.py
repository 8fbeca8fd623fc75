"""Which table a request is about. When that is not clear, the sender is asked."""

from collections.abc import Callable, Sequence

from telegram_bot.chat.context import Context
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens.buttons import AT_A_TABLE, Tap, button
from telegram_bot.screens.reader import title
from telegram_bot.store.jobs import Button
from telegram_bot.tables.commands import Present
from tutor.text import plain

Test = Callable[[Placed], bool]


class Asked(Exception):
    """The sender has been asked which table they mean. Nothing else is to be done."""


def table_in(ctx: Context, data: str) -> Placed | None:
    """The table that callback data names, if this chat has anything to do with it."""
    verb, _, rest = data.partition(":")
    number = rest.partition(":")[0]
    if verb not in AT_A_TABLE or not (number.isascii() and number.isdigit() and len(number) < 10):
        return None
    if (at := ctx.runtime.find(int(number))) is None:
        return None
    chat = ctx.intent.chat
    if chat == at.place.chat:
        ctx.topic = at.place.topic
        return at
    return at if chat in at.table.users or chat in at.place.displays else None


def nearby(ctx: Context) -> list[Placed]:
    """The open tables of this group or topic; in private, those where the sender has a seat."""
    return (
        ctx.runtime.open_for(ctx.user)
        if ctx.private
        else ctx.runtime.open_in(ctx.intent.chat, ctx.topic)
    )


def narrow(options: list[Placed], *tests: Test) -> list[Placed]:
    """Apply each test in turn, unless it would leave nothing."""
    for test in tests:
        options = [at for at in options if test(at)] or options
    return options


def choose(
    ctx: Context, name: str, needs: Test | None = None, prefer: Test | None = None
) -> Placed:
    """The open table that command `name` is for.

    If none has what it `needs`, any is returned, and the command will say what is wrong with it.
    """
    if ctx.named and (ctx.tapped or ctx.named.table.open):
        if not ctx.named.table.open:
            raise ctx.decline("table_closed")
        return ctx.named
    if not (everything := nearby(ctx)):
        raise ctx.decline("not_playing" if ctx.private else "no_table")
    fitting = list(filter(needs, everything))
    options = narrow(
        fitting or everything,
        prefer or bool,
        lambda at: at.table.plays(ctx.intent.user),
        lambda at: ctx.private or not at.in_private,
    )
    if len(options) > 1 and fitting:
        ask_which(ctx, options, lambda text, at: button(text, Tap.AT_TABLE, at.table.id, name))
    return options[0]


def ask_which(
    ctx: Context, options: Sequence[Placed], key: Callable[[str, Placed], Button]
) -> None:
    ctx.post(ctx.say("tables.which"), [[key(label(ctx, at), at)] for at in options])
    raise Asked


def label(ctx: Context, at: Placed) -> str:
    """A table's name on a button."""
    if ctx.private:
        return plain(title(*at, ctx.runtime.reader(at.place, ctx.user)))
    return plain(ctx.say("tables.in_group", number=at.table.id, names=at.table.names))


def attend(ctx: Context, at: Placed) -> Placed:
    """A player has been heard from: they take back their seat, and a game that waited goes on."""
    seat = at.table.seat_of(ctx.intent.user)
    if seat is None or not at.table.running or not at.table.seats[seat].away:
        return at
    return Placed(ctx.run(at.table, Present(ctx.user)), at.place)


def game(ctx: Context, name: str, prefer: Test | None = None) -> Placed:
    """The running game that command `name` is for."""
    at = choose(ctx, name, lambda at: at.table.running, prefer)
    if not at.table.running:
        raise ctx.decline("not_begun")
    return attend(ctx, at)
