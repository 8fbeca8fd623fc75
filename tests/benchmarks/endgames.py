"""What an exact best response gains against each stored table; their size and speed."""

import time
from importlib.resources import files

import engine as e
from scripts.endgames.books import bounds
from scripts.endgames.game import Game
from tutor.players.endgame import policy
from tutor.players.endgame.book import stored_book
from tutor.players.endgame.keys import SOLVED
from tutor.players.endgame.scores import stored_scores

LIMIT = 0.01
LOOKUPS = 10_000


def main():
    view = e.view(e.new_round(((1, 4), (2, 6))), 0)
    started = time.perf_counter()
    policy(view)
    loaded = time.perf_counter()
    for _ in range(LOOKUPS):
        policy(view)
    lookup = (time.perf_counter() - loaded) / LOOKUPS
    size = sum(len(f.read_bytes()) for f in (files("tutor.players.endgame") / "tables").iterdir())
    print(f"tables: {size / 1e3:.0f} kB in all")
    print(f"2v2 loads in {(loaded - started) * 1e3:.1f} ms; a lookup takes {lookup * 1e6:.0f} µs\n")

    scores, worst = stored_scores(), 0
    print("round        opener wins at least  at most  gap (points)  value used in payoffs")
    for round in SOLVED:
        low, high = bounds(Game(round), stored_book(round), scores)
        worst = max(worst, high - low)
        used = scores.values[str(round)]
        print(f"{round!s:12} {low:20.2%} {high:8.2%} {100 * (high - low):13.2f} {used:22.2%}")
    if worst > LIMIT:
        raise SystemExit(f"a best response may gain {100 * worst:.2f} points")


if __name__ == "__main__":
    main()
