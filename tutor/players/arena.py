"""Whole games between computer players, through the engine, with rotated seats."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import NormalDist

from engine import OFICIAL, Action, HouseRules, Refusal, Table, apply, chance, new_game, view
from tutor.players.levels import Player


def steps(
    players: Sequence[Player], rules: HouseRules, seed: str
) -> Iterator[tuple[Action, Table]]:
    """Each action and the table after it. Dice and each seat's choices have separate streams."""
    state = new_game(len(players), rules)
    dice = Random(f"{seed} dice")
    minds = [Random(f"{seed} seat {seat}") for seat in range(len(players))]
    while state.table.winner is None:
        seat = state.table.turn
        action = chance(state.table, dice.randrange) or players[seat].act(
            view(state, seat), minds[seat]
        )
        outcome = apply(state, action)
        if isinstance(outcome, Refusal):
            raise RuntimeError(f"{action} was refused by rule {outcome.rule} in game {seed}")
        state = outcome[0]
        yield action, state.table


def play_game(players: Sequence[Player], rules: HouseRules, seed: str) -> int:
    """The winner's seat."""
    return next(
        table.winner for _, table in steps(players, rules, seed) if table.winner is not None
    )


def winners(
    players: Sequence[Player], games: int, seed: int, rules: HouseRules = OFICIAL
) -> Iterator[int]:
    """Each game's winner, as an index into `players`, who move one seat along every game."""
    for game in range(games):
        order = [(seat + game) % len(players) for seat in range(len(players))]
        yield order[play_game([players[index] for index in order], rules, f"{seed} {game}")]


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for the share of games won."""
    z = NormalDist().inv_cdf(0.975)
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * (wins * (games - wins) / games + z * z / 4) ** 0.5 / (games + z * z)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
