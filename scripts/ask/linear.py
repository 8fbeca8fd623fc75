"""Training the linear model. It needs scikit-learn."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from scripts.ask.lessons import Lesson
from tutor.ask.features import features, hashed
from tutor.ask.model import Linear

_VERSIONS, _FEWEST, _COST = 2, 5, 1.5
_CONCEPT, _CONCEPT_WEIGHT = re.compile(r"(\? )?\[\S+\]"), 3
"""A lone concept is the feature that carries over best to new wordings."""
_SMALLEST_WEIGHT, _LEVELS = 0.1, 31
"""Smaller weights are dropped and the rest rounded, which shrinks the file."""


def fit(groups: Sequence[Sequence[Lesson]]) -> Linear:
    """Support-vector machines for the columns of `Linear`. Each group is one example's versions."""
    taught = [lesson for group in groups for lesson in group[:_VERSIONS]]
    model, matrix = _vectors([features(lesson.said) for lesson in taught])
    labels = np.array([one.label for one in taught])
    asked = np.array([one.sense != "?" for one in taught])
    opposite = np.array([(one.sense == "-") != one.said.stance.flipped for one in taught])
    # What turns a question around is partly the same for all labels, and partly each one's own.
    played = np.unique(labels[asked])
    playable = np.isin(labels, played)
    sparse, shared = import_module("scipy.sparse"), matrix[asked]
    offsets = np.repeat(np.searchsorted(played, labels[asked]), np.diff(shared.indptr))
    places = shared.indices + offsets * len(model.keys)
    shape = shared.shape[0], len(played) * len(model.keys)
    both = sparse.hstack([shared, sparse.csr_matrix((shared.data, places, shared.indptr), shape)])
    named, turned, unasked = (
        import_module("sklearn.svm").LinearSVC(C=_COST, dual=True, tol=0.1, random_state=0).fit(*xy)
        for xy in ((matrix, labels), (both, opposite[asked]), (matrix[playable], ~asked[playable]))
    )
    weights = np.vstack([named.coef_, turned.coef_.reshape(-1, len(model.keys)), unasked.coef_]).T
    weights[abs(weights) < _SMALLEST_WEIGHT] = 0
    scale = (np.maximum(abs(weights).max(axis=0), _SMALLEST_WEIGHT) / _LEVELS).astype(np.float32)
    rounded = np.round(weights / scale).astype(np.int8)
    bias = [*named.intercept_, *turned.intercept_, *(0 for _ in played), *unasked.intercept_]
    return model._replace(
        labels=np.array([*named.classes_, "-", *(f"-{label}" for label in played), "?"]),
        starts=np.cumsum([0, *np.count_nonzero(rounded, axis=1)]).astype(np.int32),
        columns=rounded.nonzero()[1].astype(np.int16),
        weights=rounded[rounded.nonzero()],
        scale=scale,
        bias=np.array(bias, np.float32),
    )


def _vectors(rows: list[list[str]]) -> tuple[Linear, Any]:
    """A model that knows only its features, and the rows as a sparse matrix of them."""
    keys, counts = np.unique(
        np.concatenate([np.unique(hashed(r)) for r in rows]), return_counts=True
    )
    keys, counts = keys[counts >= _FEWEST], counts[counts >= _FEWEST]
    rarity = np.sqrt(1 + np.log(len(rows) / counts)).astype(np.float32)
    concepts = filter(_CONCEPT.fullmatch, {name for row in rows for name in row})
    rarity[np.isin(keys, hashed(concepts))] *= _CONCEPT_WEIGHT
    empty: list[Any] = [None] * 5
    model = Linear(np.array([""]), keys, rarity, *empty)
    columns, values = zip(*map(model.vector, rows), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    return model, import_module("scipy.sparse").csr_matrix(
        (np.concatenate(values).astype(float), np.concatenate(columns), starts),
        (len(rows), len(keys)),
    )
