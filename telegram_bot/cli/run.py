"""`dudo run`."""

import gc
import signal
import sys

import click

from telegram_bot.config import how_to_get_a_token, load_config
from telegram_bot.errors import HostError


@click.command()
def run() -> None:
    """Run the bot: by long polling, or by webhook if DUDO_WEBHOOK_URL is set."""
    for signum in (signal.SIGINT, signal.SIGTERM):
        # Until the bot is serving there is nothing to drain.
        signal.signal(signum, lambda *_: sys.exit(0))
    config = load_config()
    if not config.token:
        raise HostError(f"TELEGRAM_BOT_TOKEN is not set. {how_to_get_a_token()}")

    import asyncio

    from telegram_bot.hosting.giving_way import giving_way
    from telegram_bot.logs import start_logging
    from telegram_bot.service import run_bot, token_lock
    from telegram_bot.store.database import only_process, open_database
    from telegram_bot.store.store import Store

    # Most objects of a move die within it, so the older ones are seldom worth walking. A much
    # larger first number would let the young pile up, and one collection then stalls many moves.
    gc.set_threshold(1_000, 500)
    start_logging(config.log_level, config.token)
    with (
        only_process(token_lock(config), "this token"),
        open_database(config.db) as db,
        giving_way(config.db),
    ):
        asyncio.run(run_bot(config, Store(db)))
