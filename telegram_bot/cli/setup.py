"""`dudo setup`."""

import click

from telegram_bot.cli.language import language_option
from telegram_bot.cli.run import run


@click.command()
@language_option
@click.option("--no-run", is_flag=True, help="Do not offer to start the bot: a service will.")
@click.pass_context
def setup(ctx: click.Context, lang: str | None, no_run: bool) -> None:
    """Set up a bot step by step: start here. / Configura tu bot paso a paso.

    It asks for the token, checks it, and saves it in .env. Answers may be piped, one a line.
    """
    from telegram_bot.hosting.setup import Setup, Unfinished

    try:
        start = Setup(lang).guide(offer_to_run=not no_run)
    except Unfinished:
        ctx.exit(1)
    if start:
        ctx.invoke(run)
