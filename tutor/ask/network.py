"""A small two-way LSTM, which reads a question in order. `scripts/ask/network.py` trains it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.ask.features import hashed, letters

BUCKETS, LAYERS = 1 << 14, 2
Array = NDArray[Any]


def bag(word: tuple[str, ...]) -> tuple[list[int], list[float]]:
    """A tagged word is the sum of these rows of the embedding, by these weights."""
    whole, runs = [f"'{word[0]}'", *(f"[{tag}]" for tag in word[1:])], letters(word[0])
    rows = (hashed(whole + runs) % BUCKETS).tolist()
    return rows, [1.0] * len(whole) + [len(runs) ** -0.5 for _ in runs]


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def run(net: Mapping[str, Array], words: Sequence[tuple[str, ...]]) -> tuple[Array, Array, Array]:
    """The chance of each of `KINDS`, of each of `STORIES`, and of each role for each word."""

    def dense(name: str, x: Array) -> Array:
        return np.asarray(x @ net[f"{name}.weight"].T + net[f"{name}.bias"])

    x = np.array([weights @ net["embedding"][rows] for rows, weights in map(bag, words)], "f4")
    x = (x - x.mean(1, keepdims=True)) / (x.std(1, keepdims=True) + 1e-5)
    for layer in range(LAYERS):
        inputs = np.stack([x, x[::-1]]) @ net[f"input{layer}"] + net[f"bias{layer}"]
        x = _both_ways(inputs, net[f"state{layer}"])
    pooled = np.concatenate([softmax(dense("attention", x)[:, 0]) @ x, x.max(0)])
    gist = np.maximum(dense("gist", pooled), 0)
    return softmax(dense("kind", gist)), softmax(dense("story", gist)), softmax(dense("role", x))


def _both_ways(inputs: Array, weights: Array) -> Array:
    size = weights.shape[1]
    state = cell = np.zeros((2, 1, size), "f4")
    states = []
    for step in range(inputs.shape[1]):
        sums = inputs[:, step, None] + state @ weights
        gates = (np.tanh(sums / 2) + 1) / 2
        news = gates[..., :size] * np.tanh(sums[..., 2 * size : 3 * size])
        cell = gates[..., size : 2 * size] * cell + news
        states.append(state := gates[..., 3 * size :] * np.tanh(cell))
    forward, backward = np.concatenate(states, 1)
    return np.concatenate([forward, backward[::-1]], 1)
