"""What a player asks to see: their dice, a table again, or all their tables."""

from collections.abc import Callable

from engine import Phase
from telegram_bot.chat import choosing, displays
from telegram_bot.chat.context import Context, Declined
from telegram_bot.chat.runtime import Placed
from telegram_bot.screens import live
from telegram_bot.screens.buttons import Tap, button, command
from telegram_bot.screens.dice import dice_page, popup
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Otherwise, Page, Send
from telegram_bot.store.places import TableKind
from telegram_bot.tables.model import Paused, Table, Turn
from tutor.text import plain


def table(ctx: Context, _: str) -> None:
    def first(at: Placed) -> bool:
        return at.table.to_move == ctx.user if ctx.private else at.place.kind is TableKind.BOARD

    show(ctx, choosing.choose(ctx, "table", prefer=first))


def show(ctx: Context, at: Placed) -> None:
    choosing.attend(ctx, at)
    if not ctx.private and at.in_private and ctx.user in at.table.users:
        ctx.lead_to_private("table", f"table{at.table.id}")
        return
    ctx.spend()
    displays.show(ctx.runtime, at.place, ctx.intent.chat)


def live_table(ctx: Context, code: str) -> None:
    """The button that a group could not be given."""
    at, door = ctx.runtime.by_code(code), ctx.runtime.door
    if at is None or door is None:
        raise Declined(plain(ctx.say("live.no_table")))
    reader = ctx.runtime.reader(at.place, ctx.user)
    key = live.button(door, code, reader, plain(ctx.say("live.open", roomy=True)))
    ctx.post(ctx.say("live.this_way", title=title(*at, reader)), [[key]])


def tables(ctx: Context, _: str) -> None:
    """Mine to move first, the most urgent on top. A group hears only of its own tables."""
    mine = [
        at
        for at in ctx.runtime.open_for(ctx.user)
        if ctx.private or at.place.chat == ctx.intent.chat
    ]
    mine.sort(key=lambda at: urgency(at.table, ctx.user))
    rows = [(choosing.label(ctx, at), status(ctx, at.table)) for at in mine]
    keys = [
        [
            button(
                ("👉 " if at.table.to_move == ctx.user else "") + name,
                Tap.AT_TABLE,
                at.table.id,
                "table",
            )
        ]
        for at, (name, _) in zip(mine, rows, strict=True)
    ]
    start = [
        command(ctx.lang, name) for name in (("play", "challenge") if ctx.private else ("play",))
    ]
    ctx.post(ctx.say("tables.listed", rows=rows, private=ctx.private), keys or [start])


def urgency(table: Table, user: int) -> tuple[bool, bool, float]:
    deadline = table.state.deadline if isinstance(table.state, Turn) else 0
    return table.to_move != user, not table.plays(user), deadline


def status(ctx: Context, table: Table, timed: bool = True) -> str:
    seat = table.seats[ctx.seat(table)]
    if table.in_lobby:
        return ctx.say("tables.in_lobby", seated=len(table.seats))
    timed &= isinstance(table.state, Turn) and not table.solo and table.settings.pace.slow
    return ctx.say(
        "tables.status",
        out=not table.plays(ctx.user),
        away=seat.away,
        paused=isinstance(table.state, Paused),
        mine=table.to_move == ctx.user,
        name=table.names[table.public.turn],
        deadline=int(urgency(table, ctx.user)[2]) if timed else None,
    )


def dice(ctx: Context, _: str) -> None:
    """Typed in private, it shows those of every game."""
    games = playing(ctx) if ctx.private and not ctx.named else []
    for at in games or [choosing.game(ctx, "dice")]:
        ctx.player(at.table)
        _show_dice(ctx, at)


def playing(ctx: Context) -> list[Placed]:
    """The games, anywhere, in which the sender has dice."""
    return [
        at for at in ctx.runtime.open_for(ctx.user) if at.table.running and at.table.plays(ctx.user)
    ]


def _show_dice(ctx: Context, at: Placed) -> None:
    if ctx.tapped:
        table, reader = at.table, ctx.runtime.reader(at.place, ctx.user)
        tutor = reader.tutor and table.public.phase is Phase.BIDDING
        ctx.tell(popup(ctx.lang, table.view(ctx.user), table.names, tutor))
    else:
        whisper(ctx, at, "dice", lambda reader: dice_page(*at, reader))


def whisper(ctx: Context, at: Placed, what: str, page: Callable[[Reader], Page]) -> None:
    """Send a secret in private; failing that, offer the button whose pop-up shows it."""
    number = at.table.id

    def send(lang: str, otherwise: Otherwise) -> None:
        reader = ctx.runtime.reader(at.place, ctx.user)._replace(lang=lang)
        ctx.store.outbox.put(ctx.user, Send(page(reader), otherwise=otherwise), f"{what}:{number}")

    ctx.privately(
        ctx.way_to_private(what, f"{what}{number}", [[command(ctx.lang, what, number)]]), send
    )
