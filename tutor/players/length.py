"""How long a game lasts. The formula is fitted to simulated games: see docs/players.md."""

from engine import HouseRules, new_game


def expected_turns(players: int, start_dice: int) -> tuple[float, float]:
    """The mean (moves, rounds) of a game. A move is a bid, a paso or a call.

    Nearly every round costs a die, the winner keeps a few, and a fuller table bids for longer.
    """
    dice = new_game(players, HouseRules(start_dice=start_dice)).table.total
    rounds = 1.12 * dice - 0.61 * start_dice
    moves_a_round = 2.41 * players**0.457 * start_dice**0.245
    return rounds * moves_a_round, rounds
