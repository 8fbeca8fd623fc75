"""`dudo advise`."""

import click

from telegram_bot.cli.lines import serve_lines
from tutor.players import Level

LEVEL = click.Choice([level.value for level in Level], case_sensitive=False)


@click.command()
@click.option("--level", type=LEVEL, default=Level.EXPERTO.value, show_default=True)
@click.option("--seed", type=int, help="Give the same move whenever the view is the same.")
def advise(level: str, seed: int | None) -> None:
    """A computer player's move: JSON Lines in, JSON Lines out.

    Only the dice that the player on turn may see are used; write the others as 0.

    \b
    {"cups": [[0,0,0,0,0],[2,2,4]], "moves": ["3x3"]}
    """
    from tutor.players.advice import advise_line

    serve_lines(lambda line: advise_line(line, Level(level), seed))
