"""A solved round's table: the weight of each move, by history (or stage) and hand."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tutor.players.endgame.keys import Round


@dataclass(frozen=True)
class Book:
    keys: NDArray[np.int64]
    """Stage keys and history keys, ascending."""
    starts: NDArray[np.int64]
    """Where each key's entries start, and last where they all end."""
    entries: NDArray[np.uint8]
    """Three rows: the hand, the move's code and its weight."""

    def lookup(self, key: int, hand: int) -> list[tuple[int, int]]:
        """The (move code, weight) pairs of `hand` under `key`; none if it has no entry."""
        place = int(self.keys.searchsorted(key))
        if place == len(self.keys) or self.keys[place] != key:
            return []
        entries = self.entries[:, self.starts[place] : self.starts[place + 1]]
        return [(code, weight) for held, code, weight in entries.T.tolist() if held == hand]

    def save(self, folder: Path, round: Round) -> None:
        """Keys and starts are written as differences, which compress better."""
        np.savez_compressed(
            folder / f"{round}.npz",
            steps=np.diff(self.keys, prepend=0),
            sizes=np.diff(self.starts).astype(np.uint16),
            entries=self.entries,
        )


@cache
def stored_book(round: Round) -> Book:
    path = files("tutor.players.endgame") / "tables" / f"{round}.npz"
    with path.open("rb") as file, np.load(file) as arrays:
        starts = np.cumulative_sum(arrays["sizes"], dtype=np.int64, include_initial=True)
        return Book(arrays["steps"].cumsum(), starts, arrays["entries"])
