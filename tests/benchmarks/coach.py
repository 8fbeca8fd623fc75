"""How often the review finds fault with each level's play, and how long hints and reviews take."""

import time
from random import Random
from statistics import median

import engine as e
from tutor.coach import hint, review
from tutor.coach.mistakes import judge_move
from tutor.players import Level, decide

GAMES = 100


def play(levels, rng):
    state, actions = e.new_game(len(levels)), []
    while state.table.winner is None:
        seat = state.table.turn
        dealt = e.chance(state.table, rng.randrange)
        actions.append(dealt or decide(e.view(state, seat), levels[seat], rng))
        state = e.apply(state, actions[-1])[0]
    return e.new_game(len(levels)), actions


def decisions(game):
    for before, action, *_ in e.replay(*game):
        if isinstance(action, e.Play) and action.seat == 0:
            yield e.view(before, 0), action.move


def milliseconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return 1e3 * (time.process_time() - started)


def main():
    rng = Random(0)
    for level in Level:
        games = [play([level] + [Level.NORMAL] * (1 + 2 * (n % 2)), rng) for n in range(GAMES)]
        faults = [bool(judge_move(*decision)) for game in games for decision in decisions(game)]
        print(f"{level}: {sum(faults) / len(faults):.1%} of {len(faults)} moves called mistakes")
    for players in (2, 12):
        games = [play([Level.FACIL] * players, rng) for _ in range(10)]
        hints = [milliseconds(hint, "es", view) for game in games for view, _ in decisions(game)]
        reviews = [milliseconds(review, "es", *game, 0, ["Ana"] * players) for game in games]
        print(f"{players} players, median CPU time: hint {median(hints):.1f} ms, ", end="")
        print(f"review {median(reviews):.0f} ms")


if __name__ == "__main__":
    main()
