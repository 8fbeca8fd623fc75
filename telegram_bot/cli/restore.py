"""`dudo restore`."""

from pathlib import Path

import click

from telegram_bot.config import load_config
from telegram_bot.errors import HostError


@click.command()
@click.option("--list", "only_list", is_flag=True, help="List the daily backups, newest first.")
@click.argument("file", required=False, type=click.Path(path_type=Path))
def restore(only_list: bool, file: Path | None) -> None:
    """Put back the backup FILE, or the newest daily one. Stop the bot first.

    The backup is checked before anything changes, and the database that it replaces is kept.
    """
    from telegram_bot.hosting import backups, copies

    config = load_config()
    if only_list or file is None:
        daily = [backup.path for backup in reversed(backups.daily_backups(config))]
        if not daily:
            raise HostError(f"there are no daily backups in {backups.folder(config)}")
        if only_list:
            click.echo("\n".join(map(str, daily)))
            return
        file = daily[0]
    elif not file.exists() and (backups.folder(config) / file).exists():
        file = backups.folder(config) / file
    kept = copies.restore(file, config.db)
    click.echo(f"Restored {file} to {config.db}. You can start the bot again.")
    if kept:
        click.echo(f"The database that was there is kept as {kept}; restore that to undo this.")
