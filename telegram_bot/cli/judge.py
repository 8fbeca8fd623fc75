"""`dudo judge`."""

import click

from telegram_bot.cli.lines import serve_lines
from tutor.rounds import play_round, read_round, verdict


@click.command()
def judge() -> None:
    """Rule on rounds: JSON Lines in, JSON Lines out.

    \b
    {"cups": [[1,3,3,5,6],[2,2,4]], "moves": ["3x3","paso","dudo"]}
    """
    serve_lines(lambda line: verdict(play_round(read_round(line))))
