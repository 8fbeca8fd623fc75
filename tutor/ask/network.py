"""Small two-way LSTMs, run side by side: the first axis of every array says which."""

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


def run(net: Mapping[str, Array], words: Sequence[tuple[str, ...]]) -> list[Array]:
    """Their mean chance of each of `KINDS`, of `STORIES`, and of `TAGS` for each word."""

    def dense(name: str, x: Array) -> Array:
        return np.asarray(x @ net[f"{name}.weight"] + net[f"{name}.bias"])

    vectors = [weights @ net["embedding"][:, rows] for rows, weights in map(bag, words)]
    x = np.stack(vectors, 1, dtype="f4")
    x = (x - x.mean(2, keepdims=True)) / (x.std(2, keepdims=True) + 1e-5)
    for layer in range(LAYERS):
        x = _both_ways(dense(f"input{layer}", np.stack([x, x[:, ::-1]], 1)), net[f"state{layer}"])
    attended = softmax(dense("attention", x).swapaxes(1, 2)) @ x
    gist = np.maximum(dense("gist", np.dstack([attended, x.max(1, keepdims=True)])), 0)
    scores = dense("kind", gist)[:, 0], dense("story", gist)[:, 0], dense("role", x)
    return [softmax(one).mean(0) for one in scores]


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
