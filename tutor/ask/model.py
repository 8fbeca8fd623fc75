"""The trained part: linear models over hashed features. `scripts/ask` makes `weights.npz`."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from sys import intern
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from tutor.ask.words import Known


def hashed(features: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([crc32(name.encode("utf-8", "replace")) for name in features], np.uint32)


class Linear(NamedTuple):
    """One score a label: about 1 for a sure yes, and -1 for a sure no."""

    labels: NDArray[np.str_]
    keys: NDArray[np.uint32]
    """The features' hashes, in order: one row each."""
    rarity: NDArray[np.float32]
    starts: NDArray[np.int32]
    """Where each row begins in `columns` and `weights`, which leave out zeros."""
    columns: NDArray[np.int16]
    weights: NDArray[np.int8]
    scale: NDArray[np.float32]
    bias: NDArray[np.float32]

    def vector(self, features: Iterable[str]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The known features' rows, and their values, of length 1 in all."""
        keys = np.unique(hashed(features))
        rows = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        rows = rows[self.keys[rows] == keys]
        values = self.rarity[rows]
        return rows, values / (np.linalg.norm(values) or 1)

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        rows, values = self.vector(features)
        sizes = self.starts[rows + 1] - self.starts[rows]
        at = np.repeat(self.starts[rows + 1] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        terms = self.weights[at] * np.repeat(values, sizes)
        sums = np.bincount(self.columns[at], terms, len(self.labels)) * self.scale + self.bias
        return dict(zip(self.labels.tolist(), sums.tolist(), strict=True))


class Model(NamedTuple):
    topic: Linear
    """The rule, kind of case or help."""
    question: Linear
    """A label that begins with "-" asks the opposite."""
    form: Linear
    """Whether a yes or a no would answer."""
    role: Linear
    """What a mention stands for."""
    known: Known
    seen: dict[str, frozenset[str]]
    """For each label, the cues that its examples have."""


HEADS = Model._fields[:4]


@cache
def model() -> Model:
    with (files("tutor.ask") / "weights.npz").open("rb") as file, np.load(file) as arrays:
        heads = [Linear(*(arrays[f"{head}.{part}"] for part in Linear._fields)) for head in HEADS]
        known, seen = (
            {key: frozenset(map(intern, words.split("|"))) for key, words in sets.items()}
            for sets in json.loads(arrays["sets"].tobytes())
        )
    return Model(heads[0], heads[1], heads[2], heads[3], known, seen)
