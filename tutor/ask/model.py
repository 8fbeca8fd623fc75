"""The trained part: a linear model and two networks. `scripts/ask` makes `weights.npz`."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.ask.features import hashed
from tutor.ask.network import Array
from tutor.ask.words import Known


class Linear(NamedTuple):
    """Scores, about 1 for a sure yes: each label's, "?" for an open question, and "-" with
    "-label" for one that asks the opposite."""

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
    linear: Linear
    network: dict[str, Array]
    known: Known
    roles: dict[str, list[str]]
    """For each label, the roles that its examples give."""


@cache
def model() -> Model:
    with (files("tutor.ask") / "weights.npz").open("rb") as file, np.load(file) as arrays:
        known, roles, scales, _ = json.loads(arrays["notes"].tobytes())
        net = {name: arrays[f"net.{name}"] * np.float32(scale) for name, scale in scales.items()}
        return Model(
            Linear(*(arrays[part] for part in Linear._fields)),
            net | {"embedding": arrays["embedding"]},
            {lang: frozenset(words.split()) for lang, words in known.items()},
            roles,
        )
