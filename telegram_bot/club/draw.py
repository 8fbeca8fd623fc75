"""Seating people at even tables of about four, away from those they have already met."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

TABLE_SIZE = 4
# Swaps tried for each player, before the repeats that are left are put up with.
PATIENCE = 60


def table_count(players: int) -> int:
    """Every table then has three to five, unless there are only two people."""
    return max(1, (players + TABLE_SIZE // 2) // TABLE_SIZE)


def draw(
    players: Sequence[int], earlier: Iterable[Sequence[int]], rng: Random
) -> list[tuple[int, ...]]:
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    order, count = rng.sample(players, len(players)), table_count(len(players))
    tables = [order[first::count] for first in range(count)]

    def repeats(player: int, table: list[int], leaving: int) -> int:
        return sum(met[player, other] ** 2 for other in table if other != leaving)

    for _ in range(PATIENCE * len(players) if met and count > 1 else 0):
        here, there = rng.sample(tables, 2)
        i, j = rng.randrange(len(here)), rng.randrange(len(there))
        a, b = here[i], there[j]
        before = repeats(a, here, a) + repeats(b, there, b)
        if before and repeats(a, there, b) + repeats(b, here, a) <= before:
            here[i], there[j] = b, a
    return list(map(tuple, tables))
