"""What a player asks to see: their dice, and the board again."""

from collections.abc import Callable

from engine import Phase, view
from telegram_bot.chat.context import Context
from telegram_bot.chat.flow import Flow, dice_page
from telegram_bot.screens.buttons import command
from telegram_bot.screens.dice import popup
from telegram_bot.store.jobs import Otherwise, Page, Send
from telegram_bot.store.records import Match, Status


def table(ctx: Context, _: str) -> None:
    match = ctx.table()
    ctx.spend()
    Flow(ctx.host, match).publish(anew=True)


def dice(ctx: Context, _: str) -> None:
    for match in games_meant(ctx):
        _show_dice(ctx, match)


def playing(ctx: Context) -> list[Match]:
    """The games, anywhere, in which the sender has dice."""
    return [
        match
        for match in ctx.store.tables.open_for(ctx.user)
        if match.status is Status.PLAYING and match.seat_of(ctx.user) in match.people
    ]


def games_meant(ctx: Context) -> list[Match]:
    """The game meant: the one here, or, typed in private, each that the sender is playing."""
    if ctx.private and not ctx.tapped:
        if games := playing(ctx):
            return games
        raise ctx.refuse("not_playing")
    match = ctx.game()
    ctx.player(match)
    return [match]


def _show_dice(ctx: Context, match: Match) -> None:
    seat = ctx.seat(match)
    tutor = ctx.store.chat(match.chat).tutor or ctx.store.chat(ctx.user).tutor
    tutor = tutor and match.table.phase is Phase.BIDDING
    if ctx.tapped:
        ctx.tell(popup(ctx.lang, view(match.game, seat), match.names, tutor))
    else:
        whisper(ctx, match, "dice", lambda lang: dice_page(match, seat, lang, tutor))


def whisper(ctx: Context, match: Match, what: str, page: Callable[[str], Page]) -> None:
    """Send a secret in private; failing that, offer the button whose pop-up shows it."""

    def send(lang: str, otherwise: Otherwise) -> None:
        job = Send(page(lang), otherwise=otherwise)
        ctx.store.outbox.put(ctx.user, job, f"{what}:{match.id}")

    ctx.privately(ctx.invitation(what, [[command(ctx.lang, what, match.id)]]), send)
