"""The network's mixed strategy for one view."""

from functools import cache
from importlib.resources import files

import numpy as np

from engine import Bid, Dudo, Move, View, is_siciliana, risks_siciliana
from tutor.players.experto import siciliana
from tutor.players.experto.features import BIDS, Features, describe
from tutor.players.experto.network import forward
from tutor.players.experto.scene import CALLS, Array, familiar, scene_of

RARE = 0.05
"""A move with less than this share of the favourite's chance is left over from exploring."""


@cache
def _weights() -> dict[str, Array]:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def policy(view: View) -> list[tuple[Move, float]] | None:
    """Legal moves with their chances, or None for a view unlike those it was trained on."""
    if not familiar(view):
        return None
    scene = scene_of(view)
    seen = describe(scene)
    if is_siciliana(view.table):
        seen.allowed[BIDS + CALLS.index(Dudo())] = False
        if siciliana.doubts(view, scene) or not seen.allowed.any():
            return [(Dudo(), 1.0)]
    mix = _mix(seen)
    return siciliana.opening(view, scene, mix) if risks_siciliana(view.table) else mix


def _mix(seen: Features) -> list[tuple[Move, float]]:
    bids, calls = forward(_weights(), seen.faces, seen.table, seen.standing)
    logits = np.where(seen.allowed.ravel(), np.append(bids, calls), -np.inf)
    shares = np.exp(logits - logits.max())
    kept = np.flatnonzero(shares >= RARE).tolist()
    quantities, total = seen.quantities.ravel().tolist(), float(shares[kept].sum())
    return [
        (Bid(quantities[i], i % 6 + 1) if i < BIDS else CALLS[i - BIDS], float(shares[i]) / total)
        for i in kept
    ]
