"""`dudo arena`."""

import json
import secrets
from collections import Counter

import click
from msgspec.structs import replace

from engine import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from engine.rules import FEWEST_START_DICE, START_DICE
from telegram_bot.cli.advise import LEVEL
from tutor.players import Level

MAX_GAMES = 1_000_000


@click.command()
@click.argument("levels", nargs=-1, type=LEVEL, metavar="[LEVEL]...")
@click.option("--games", type=click.IntRange(1, MAX_GAMES), default=500, show_default=True)
@click.option("--seed", type=int, help="Repeat a run. Without it one is drawn, and printed.")
@click.option(
    "--rules",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    default="oficial",
    show_default=True,
)
@click.option(
    "--start-dice",
    type=click.IntRange(FEWEST_START_DICE, START_DICE),
    default=START_DICE,
    show_default=True,
    help="The dice that each player starts with.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
def arena(
    levels: tuple[str, ...],
    games: int,
    seed: int | None,
    rules: str,
    start_dice: int,
    as_json: bool,
) -> None:
    """Play computer players against each other, with rotated seats.

    Name a LEVEL (facil, normal or experto) for each of 2 to 12 seats; with none, all three play.

    \b
    dudo arena experto normal --games 2000 --seed 1
    """
    from rich.console import Console
    from rich.progress import track
    from rich.table import Column, Table

    from tutor.players.arena import interval, winners
    from tutor.players.levels import PLAYERS

    seats = [Level(level) for level in levels] or list(Level)
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise click.UsageError(
            f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seats)}"
        )
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    house = replace(PRESETS[rules], start_dice=start_dice)
    results = winners([PLAYERS[level] for level in seats], games, seed, house)
    stderr = Console(stderr=True)
    quiet = not stderr.is_terminal
    wins = Counter(track(results, "Playing", games, console=stderr, transient=True, disable=quiet))

    if as_json:
        players = [
            {"level": level, "wins": wins[index], "interval": interval(wins[index], games)}
            for index, level in enumerate(seats)
        ]
        run = {"games": games, "seed": seed, "rules": rules, "start_dice": start_dice}
        click.echo(json.dumps({**run, "players": players}))
        return
    numbers = (Column(title, justify="right") for title in ("wins", "share", "95% interval"))
    table = Table("player", *numbers, box=None, pad_edge=False)
    for index, level in enumerate(seats):
        low, high = interval(wins[index], games)
        table.add_row(
            level, str(wins[index]), f"{wins[index] / games:.1%}", f"{low:.1%} - {high:.1%}"
        )
    click.echo(f"games: {games}, rules: {rules}, seed: {seed}, starting dice: {start_dice}")
    Console().print(table)
