"""`dudo doctor`."""

import click

from telegram_bot.cli.language import language_option


@click.command()
@language_option
@click.option("--send", is_flag=True, help="Also send you one of each kind of message.")
@click.option(
    "--to",
    type=click.IntRange(min=1),
    metavar="ID",
    help="Send them to this Telegram user id, without asking for it.",
)
def doctor(lang: str | None, send: bool, to: int | None) -> None:
    """Check this host and say what to mend. The bot may be running.

    Exits 0 if there is nothing to mend, and 1 if there is.
    """
    import asyncio

    from telegram_bot.hosting.doctor import Doctor
    from telegram_bot.hosting.terminal import system_language

    if not asyncio.run(Doctor(lang or system_language()).examine(send or bool(to), to)):
        raise SystemExit(1)
