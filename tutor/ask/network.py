"""Small two-way LSTMs, run side by side: the first axis of every array says which."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BUCKETS = 1 << 15
STRENGTH = 0.3
"""The size of the lower layer's output, to which the upper one adds its own."""
Array = NDArray[Any]


def bag(word: tuple[str, ...]) -> tuple[Array, Array]:
    """A tagged word is the sum of these rows of the embedding, by these weights: one for its text,
    one for each tag, and one for each run of its letters."""
    padded = f"<{word[0][:16]}>"
    whole = [f"'{word[0]}'", *(f"[{tag}]" for tag in word[1:])]
    runs = [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]
    rows = [crc32(name.encode("utf-8", "replace")) % BUCKETS for name in whole + runs]
    return np.array(rows), np.array([1] * len(whole) + [len(runs) ** -0.5 for _ in runs], "f4")


def run(net: Mapping[str, Array], words: Sequence[tuple[str, ...]]) -> list[Array]:
    """Their mean chance of each of `KINDS`, of `STORIES`, and of `TAGS` for each word."""

    def dense(name: str, x: Array) -> Array:
        return np.asarray(x @ net[f"{name}.weight"] + net[f"{name}.bias"])

    def lstm(name: str, x: Array) -> Array:
        return _both_ways(dense(name, np.stack([x, x[:, ::-1]], 1)), net[f"{name}.state"])

    x = np.stack([weights @ net["embedding"][:, rows] for rows, weights in map(bag, words)], 1)
    x = STRENGTH * _normalised(lstm("lower", _normalised(x)))
    x = x + lstm("upper", x)
    attended = _softmax(dense("attention", x).swapaxes(1, 2)) @ x
    gate, value = np.dsplit(dense("gist", np.dstack([attended, x.max(1, keepdims=True)])), 2)
    gist = np.maximum(gate, 0) * value
    scores = dense("kind", gist)[:, 0], dense("story", gist)[:, 0], dense("role", x)
    return [_softmax(one).mean(0) for one in scores]


def _normalised(x: Array) -> Array:
    return np.asarray((x - x.mean(2, keepdims=True)) / (x.std(2, keepdims=True) + 1e-5))


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _both_ways(inputs: Array, weights: Array) -> Array:
    size = weights.shape[2]
    state = cell = np.zeros((1, size), "f4")
    states = []
    for step in range(inputs.shape[2]):
        sums = inputs[:, :, step, None] + state @ weights
        gates = (np.tanh(sums / 2) + 1) / 2
        news = gates[..., :size] * np.tanh(sums[..., 2 * size : 3 * size])
        cell = gates[..., size : 2 * size] * cell + news
        states.append(state := gates[..., 3 * size :] * np.tanh(cell))
    both = np.concatenate(states, 2)
    return np.dstack([both[:, 0], both[:, 1, ::-1]])
