"""What the network is told about a scene, and the moves that it chooses among.

The moves are `STEPS` quantities of each face (row `step * 6 + face`), then the three calls.
"""

from typing import NamedTuple

import numpy as np

from tutor.odds import true_paso
from tutor.players.experto.scene import (
    FACE,
    LARGEST_CUP,
    MOST_DICE,
    Array,
    Scene,
    binomial,
    lowest,
    pick,
    rank,
    true_hand,
)
from tutor.players.experto.worth import stakes

STEPS = 5
BIDS = STEPS * 6
RECENT = 4
TRUE_PASO = np.array([0, *map(true_paso, range(1, LARGEST_CUP + 1))])


def _next_ranks() -> Array:
    """By face and by the standing bid's rank: the rank of that face's lowest raise."""
    quantity, face = np.divmod(np.arange(6 * (MOST_DICE + 1)), 6)
    table = np.zeros((6, 11 * MOST_DICE + 1), np.int16)
    table[:, rank(quantity, face)] = rank(lowest(quantity, face), FACE)
    return table


_NEXT_RANK = _next_ranks()


class Features(NamedTuple):
    faces: Array
    """By feature and face."""
    table: Array
    """By feature."""
    standing: Array
    """By face: 1 for that of the standing bid."""
    quantities: Array
    """By step and face: the quantity that the move bids."""
    allowed: Array
    """By move: whether it is legal, and not a call that is sure to fail."""


def describe(scene: Scene) -> Features:
    share = (1 + scene.doubled) / 6
    expected = scene.total * share
    cautious = (expected - 0.8 * np.sqrt(expected * (1 - share))).astype(int)
    jumps = np.maximum(scene.least + 1, cautious) + np.arange(STEPS - 1)[:, None, None]
    quantities = np.concatenate([scene.least[None], jumps])
    legal = quantities <= scene.most
    holds, exact = scene.odds(quantities) * legal

    quantity, face = scene.quantity[-1], scene.face[-1]
    standing = (face == FACE) & (quantity > 0)
    missing = quantity - pick(scene.matching, face)
    doubled = pick(scene.doubled, face)
    # The standing bid's odds, also if bids have given away one or two matching dice.
    bid_holds, bid_exact = binomial(missing - np.arange(3)[:, None], scene.unseen, doubled)

    neighbours = scene.cups[[1, -1]]
    spread = np.sqrt(scene.unseen * share * (1 - share))
    heard_by_face, heard = _heard(scene)
    by_face = [
        holds,
        exact[:3],
        legal[:2],
        standing,
        FACE == 0,
        FACE / 5,
        scene.cups.sum(0) / np.maximum(scene.total - scene.unseen, 2) * 2,
        (scene.matching - (scene.total - scene.unseen) * share) / 2,
        scene.matching == 0,
        (neighbours + neighbours[:, :1] * scene.doubled) / 2,
        _within((scene.least - scene.matching - scene.unseen * share) / spread, 4) / 2,
        _within(scene.least - scene.matching, 4) / 2,
        _within(scene.least - quantity, 2) / 2,
        binomial(quantities[:2], scene.total, scene.doubled)[0],
        *heard_by_face,
    ]

    players, moves = len(scene.dice), len(scene.passed)
    near = scene.dice[[0, 1, -1]]
    loses, wins = stakes(scene.dice, scene.cap)
    overall = [
        np.array(
            [2 / players, players == 2, players == 3, moves == 0, min(moves / players, 5) / 2]
        )[:, None],
        (np.array([0, 1, players - 1]) == -moves % players)[:, None],
        near / 4,
        near == 1,
        near == 2,
        TRUE_PASO[near],
        near / scene.total * 2,
        np.sqrt(scene.total) / 4,
        np.sqrt(scene.unseen) / 4,
        scene.form == np.array([[1], [2]]),
        scene.wild,
        scene.house,
        scene.calls,
        scene.after_paso,
        true_hand(scene.cups[0]) & scene.calls[2],
        bid_holds,
        bid_exact,
        binomial(quantity, scene.total, doubled)[0],
        _within(missing, 4) / 2,
        holds[0].max(0),
        loses[[0, 1, -1]],
        wins[:2],
        *heard,
    ]

    size = len(quantity)
    dudo = scene.after_paso & (near[2] > 2) | ~scene.after_paso & (missing > 0)
    sensible = np.stack([dudo | ~legal[0].any(0), bid_exact[0] > 0, np.ones(size, bool)])
    return Features(
        _stack(by_face, (6, size)),
        _stack(overall, (size,)),
        standing.astype(np.float32),
        quantities,
        np.concatenate([legal.reshape(BIDS, size), scene.calls & sensible]),
    )


def _heard(scene: Scene) -> tuple[list[Array], list[Array]]:
    """This round's moves, summed up by face and overall.

    Sums are kept apart for oneself, the next player, the last one and the rest. They tell which
    faces each chose or stepped over and how boldly, and so also what kind of player each is.
    """
    players, moves, size = len(scene.dice), *scene.passed.shape
    quantity, face, raised = scene.quantity[1:], scene.face[1:], ~scene.passed
    ranks = rank(scene.quantity, scene.face)
    step = ranks[1:] - ranks[:-1]
    following = _NEXT_RANK.take(ranks[:-1], axis=1).swapaxes(0, 1)
    chosen = ((face[:, None] == FACE) & raised[:, None]).astype(np.float32)
    skipped = (following < ranks[1:, None]).astype(np.float32)
    jumped = (step > 11) | (step > 6) & (face > 0)
    bold = (1 - binomial(quantity, scene.total, scene.wild & (face > 0))[0]) * raised

    order = np.arange(moves)
    by_seat = (order - moves) % players == np.arange(players)[:, None]
    roles = np.stack([by_seat[0], by_seat[1], by_seat[-1], by_seat[2:-1].any(0)])
    recent = order == moves - 1 - np.arange(RECENT)[:, None]
    latest, first = roles & (order >= moves - players), roles & (order < players)

    def summed(weights: Array, values: Array) -> Array:
        flat = values.reshape(moves, int(np.prod(values.shape[1:])))
        return np.asarray(weights.astype(np.float32) @ flat).reshape(-1, *values.shape[1:])

    claimed = np.minimum(summed(by_seat[1:], chosen), 1)
    by_face = [
        np.sqrt(summed(roles, chosen)),
        np.sqrt(summed(roles, chosen * bold[:, None])),
        np.sqrt(summed(roles, skipped)) / 2,
        summed(np.concatenate([latest[:2], first[:3], recent, order[None] == 0]), chosen),
        summed(recent[:1], skipped),
        summed(roles[1:3], chosen * jumped[:, None]).clip(max=2),
        np.sqrt(claimed.sum(0)),
        (claimed * scene.dice[1:, None]).sum(0) / np.sqrt(scene.total) / 2,
    ]
    manner = np.stack([scene.passed, step == 1, jumped, np.log1p(step) / 2, bold], axis=1)
    manner = manner.astype(np.float32)
    overall = [
        summed(recent[:3], manner).reshape(-1, size),
        summed(roles / np.maximum(roles.sum(1, keepdims=True), 1), manner).reshape(-1, size),
        summed(roles[:3], manner[:, 0]),
    ]
    return by_face, overall


def _within(values: Array, bound: int) -> Array:
    return np.asarray(np.minimum(np.maximum(values, -bound), bound))


def _stack(parts: list[Array], shape: tuple[int, ...]) -> Array:
    """One row of `shape` for each part, or several for a part with one more axis."""
    rows = [len(part) if part.ndim > len(shape) else 1 for part in parts]
    stacked, start = np.empty((sum(rows), *shape), np.float32), 0
    for part, count in zip(parts, rows, strict=True):
        stacked[start : start + count] = part
        start += count
    return stacked
