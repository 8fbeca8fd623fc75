"""The length of simulated games, beside the guess of `expected_turns`."""

from engine import MAX_PLAYERS, MIN_PLAYERS, HouseRules, Play
from tutor.players.arena import steps
from tutor.players.length import expected_turns
from tutor.players.levels import PLAYERS, Level


def simulate(players, dice, games, seed):
    """The mean (moves, rounds) of games between `normal` players."""
    seats, rules = [PLAYERS[Level.NORMAL]] * players, HouseRules(start_dice=dice)
    moves = rounds = 0
    for game in range(games):
        played = list(steps(seats, rules, f"{seed} {game}"))
        moves += sum(isinstance(action, Play) for action, _ in played)
        rounds += played[-1][1].round
    return moves / games, rounds / games


def main():
    print("players  dice   moves  guess  rounds  guess")
    worst = [0, 0]
    for dice in range(2, 6):
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            real = simulate(players, dice, max(25, 400 // players), "check")
            guess = expected_turns(players, dice)
            worst = [max(w, abs(g / r - 1)) for w, g, r in zip(worst, guess, real, strict=True)]
            print(f"{players:7}{dice:6}{real[0]:8.0f}{guess[0]:7.0f}{real[1]:8.1f}{guess[1]:7.1f}")
    print(f"worst error: {worst[0]:.0%} in moves, {worst[1]:.0%} in rounds")


if __name__ == "__main__":
    main()
