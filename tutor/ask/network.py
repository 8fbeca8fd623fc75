"""Small networks, each a two-way LSTM and then attention. An array's first axis says which."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BUCKETS, BLOCKS, HEADS, REACH = 1 << 15, 2, 4, 16
IN_NORM, KEY_NORM, OUT_NORM = 3, 7, 2
"""Divisors that keep training steady."""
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

    def gated(name: str, x: Array) -> Array:
        gate, value = np.dsplit(dense(name, x), 2)
        return np.asarray(np.maximum(gate, 0) * value)

    x = np.stack([weights @ net["embedding"][:, rows] for rows, weights in map(bag, words)], 1)
    x = dense("lstm", _normalised(np.stack([x, x[:, ::-1]], 1)))
    x = _normalised(_both_ways(x, net["lstm.state"])) / IN_NORM
    for n in range(BLOCKS):
        heads = dense(f"ask{n}", _normalised(x)).reshape(*x.shape[:2], 3, HEADS, -1)
        query, key, value = heads.transpose(2, 0, 3, 1, 4)
        near = net[f"near{n}.weight"][..., apart(len(words))]
        heard = _softmax(query @ key.swapaxes(2, 3) / KEY_NORM + near) @ value
        x += dense(f"hear{n}", heard.swapaxes(1, 2).reshape(x.shape))
        x += dense(f"mix{n}", gated(f"think{n}", _normalised(x)))
    x = _normalised(x) / OUT_NORM
    attended = _softmax(dense("attention", x).swapaxes(1, 2)) @ x
    gist = gated("gist", np.dstack([attended, x.max(1, keepdims=True)]))
    scores = dense("kind", gist)[:, 0], dense("story", gist)[:, 0], dense("role", x)
    return [_softmax(one).mean(0) for one in scores]


def apart(size: int) -> Array:
    """How far each word is from each other, as an index."""
    return np.asarray((np.arange(size)[:, None] - range(size)).clip(-REACH, REACH) + REACH)


def _normalised(x: Array) -> Array:
    return np.asarray((x - x.mean(-1, keepdims=True)) / (x.std(-1, keepdims=True) + 1e-5))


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
