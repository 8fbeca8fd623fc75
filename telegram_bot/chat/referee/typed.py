"""/arbitro and what follows it: nothing, the players, or an account of a round."""

from telegram_bot.chat.context import Context
from telegram_bot.chat.referee import opening, panels


def referee(ctx: Context, text: str) -> None:
    sheet = opening.meant(ctx)
    if text:
        opening.begin(ctx, opening.named(ctx, text, []))
    elif sheet and (sheet.game.running or sheet.game.fixture):
        panels.post(ctx, sheet)
    else:
        opening.begin(ctx, None)
