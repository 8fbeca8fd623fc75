"""The trained part. `scripts/ask` makes `weights.npz`."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from tutor.ask.network import Array
from tutor.ask.words import Known


class Model(NamedTuple):
    network: dict[str, Array]
    known: Known
    roles: dict[str, list[str]]
    """For each label, the roles that its examples give."""


@cache
def model() -> Model:
    with (files("tutor.ask") / "weights.npz").open("rb") as file, np.load(file) as arrays:
        notes = json.loads(arrays["notes"].tobytes())
        net = {name: arrays[name] * np.float32(scale) for name, scale in notes["scales"].items()}
        return Model(
            net | {"embedding": arrays["embedding"]},
            {lang: frozenset(words.split()) for lang, words in notes["known"].items()},
            notes["roles"],
        )
