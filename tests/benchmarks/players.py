"""The computer players' strength, how much their bids tell, and their speed."""

import time
from random import Random
from statistics import median, quantiles

import click

from engine import OFICIAL, TRADICIONAL, HouseRules, Move, View
from tests.benchmarks.opponents import OPPONENTS, unaware
from tests.benchmarks.tells import Study
from tutor.players import Level
from tutor.players.arena import interval, play_game, winners
from tutor.players.levels import PLAYERS, Player

EXPERTO = PLAYERS[Level.EXPERTO]
AT_FOUR = (
    "plain odds",
    "plain odds, with calzo and paso",
    "bluffs a third of its raises",
    "reads bids as honest",
)


def report(
    title: str, players: list[Player], games: int, seed: int, rules: HouseRules = OFICIAL
) -> None:
    wins = sum(winner == 0 for winner in winners(players, games, seed, rules))
    low, high = interval(wins, games)
    print(f"{title}: {wins / games:.1%} ({low:.1%} - {high:.1%})", flush=True)


def two(games: int, seed: int) -> None:
    for name, opponent in OPPONENTS.items():
        report(f"experto v {name}", [EXPERTO, opponent], games, seed)
    plain = OPPONENTS["plain odds"]
    report("experto v plain odds, tradicional", [EXPERTO, plain], games, seed, TRADICIONAL)


def four(games: int, seed: int) -> None:
    for name in AT_FOUR:
        report(f"experto v 3 x {name}", [EXPERTO, *[OPPONENTS[name]] * 3], games, seed)


def short(games: int, seed: int) -> None:
    rules = HouseRules(start_dice=3)
    for name in AT_FOUR:
        for rivals in (1, 3):
            players = [EXPERTO, *[OPPONENTS[name]] * rivals]
            report(f"three dice, experto v {rivals} x {name}", players, games, seed, rules)
    levels(games, seed, rules)


def siciliana(games: int, seed: int) -> None:
    plain, reader = OPPONENTS["plain odds"], OPPONENTS["reads bids as honest"]
    for dice in (5, 3):
        rules = HouseRules(start_dice=dice, siciliana=True)
        for title, player, rival in (
            ("experto v 3 x plain odds", EXPERTO, plain),
            ("experto, blind to it, v 3 x plain odds", unaware(EXPERTO), plain),
            ("experto v 3 x reads bids as honest", EXPERTO, reader),
        ):
            report(f"siciliana, {dice} dice, {title}", [player, *[rival] * 3], games, seed, rules)


def levels(games: int, seed: int, rules: HouseRules = OFICIAL) -> None:
    for strong, weak in ((Level.EXPERTO, Level.NORMAL), (Level.NORMAL, Level.FACIL)):
        report(f"{strong} v {weak}", [PLAYERS[strong], PLAYERS[weak]], games, seed, rules)


def tells(games: int, seed: int) -> None:
    for name, subject in (("experto", EXPERTO), ("plain odds", OPPONENTS["plain odds"])):
        study = Study(subject, games, seed)
        share, by_chance = study.telling / study.openings, study.by_chance / study.openings
        print(f"{name} first bids its best face: {share:.1%} (a random face: {by_chance:.1%})")
        report(f"{name} v its student", [subject, study.student()], games, seed)


def speed(games: int, seed: int) -> None:
    """Processor time, so that other work on the machine does not count."""
    for level, player in PLAYERS.items():
        for seats, played in ((2, 100), (4, 20), (12, 3)):
            times: list[float] = []

            def timed(view: View, rng: Random, player=player, times=times) -> Move:
                start = time.thread_time()
                move = player.move(view, rng)
                times.append((time.thread_time() - start) * 1000)
                return move

            for game in range(played):
                play_game([player._replace(move=timed)] * seats, OFICIAL, f"{seed} {game}")
            print(
                f"{level}, {seats} players: median {median(times):.2f} ms, 99th percentile "
                f"{quantiles(times, n=100)[-1]:.2f} ms, most {max(times):.1f} ms"
            )


PARTS = {part.__name__: part for part in (two, four, levels, short, siciliana, tells, speed)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", type=click.IntRange(1), default=2000)
@click.option("--seed", default=2026)
def main(parts: tuple[str, ...], games: int, seed: int) -> None:
    for name in parts or PARTS:
        PARTS[name](games, seed)


if __name__ == "__main__":
    main()
