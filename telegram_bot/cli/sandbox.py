"""`dudo sandbox`."""

import errno
from dataclasses import replace

import click

from telegram_bot.config import load_config
from telegram_bot.errors import HostError

DEFAULT_PORT = 8765
# Only for the buttons: the chat page opens the live table on its own port, whichever that is.
APP_URL = "https://127.0.0.1/app"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's URL.")
def sandbox(port: int, no_browser: bool) -> None:
    """Play with no token: the same bot, behind a chat page on 127.0.0.1."""
    import asyncio

    from telegram_bot.app.server import Mount
    from telegram_bot.logs import start_logging
    from telegram_bot.sandbox import serve
    from telegram_bot.service import run_bot
    from telegram_bot.store.database import open_database
    from telegram_bot.store.store import Store

    # One person plays every seat here, far faster than Telegram's limits would let a group.
    config = load_config(defaults={"DUDO_PACING": "off", "DUDO_LOG_LEVEL": "warning"})
    path = config.db.parent / f"{config.db.stem}-sandbox.db"

    mount = Mount()

    async def bot(api_url: str, token: str) -> None:
        start_logging(config.log_level, token)
        own = replace(config, token=token, api_url=api_url, db=path, webhook_url=None, backups=0)
        with open_database(path) as db:
            await run_bot(replace(own, app_url=APP_URL), Store(db), mount)

    try:
        asyncio.run(
            serve(
                port=port,
                open_browser=not no_browser,
                state_file=path.with_suffix(".json"),
                limits=config.pacing,
                run_bot=bot,
                mount=mount,
            )
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostError(f"port {port} is in use; try dudo sandbox --port 0") from None
        raise HostError(f"cannot start the sandbox: {error}") from None
    except ValueError as error:
        raise HostError(str(error)) from None
