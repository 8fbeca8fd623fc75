"""`dudo backup`."""

from pathlib import Path

import click

from telegram_bot.config import load_config


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to the new file FILE. The bot may be running."""
    from telegram_bot.hosting.copies import back_up

    back_up(load_config().db, file)
    click.echo(f"Saved {file}")
