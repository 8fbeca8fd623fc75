"""`python -m scripts.ask.train` writes `tutor/ask/weights.npz`. It needs scikit-learn."""

import io
import json
import random
import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from scripts.ask.corpus import FOLDER, Example, examples
from scripts.ask.variety import varied
from tutor import ask
from tutor.ask.features import cues, features, mention_features, sentence
from tutor.ask.labels import OFF_TOPIC, TOPICS
from tutor.ask.model import HEADS, Linear, Model, hashed
from tutor.ask.slots import ASIDE
from tutor.ask.words import Known, sound
from tutor.parse import fold
from tutor.text import LANGUAGES, data

WEIGHTS = Path(ask.__file__).parent / "weights.npz"
_COMMON = 5
"""A word that this many labels have is taken to turn no question around."""
_CONCEPT, _CONCEPT_WEIGHT = re.compile(r"(\? )?\[\S+\]"), 3
"""A lone concept is the feature that carries over best to new wordings."""
_SMALLEST_WEIGHT = 0.05
"""Smaller ones are dropped, which shrinks the file and changes few answers."""


def fit(
    rows: Sequence[list[str]], labels: Sequence[str], cost: float, fewest: int, rare: float = 1
) -> Linear:
    """A linear support-vector machine for each label, over features that `fewest` rows have.

    A feature weighs its rarity to the power of `rare`.
    """
    keys, counts = np.unique(
        np.concatenate([np.unique(hashed(r)) for r in rows]), return_counts=True
    )
    keys, counts = keys[counts >= fewest], counts[counts >= fewest]
    rarity = ((1 + np.log(len(rows) / counts)) ** rare).astype(np.float32)
    concepts = filter(_CONCEPT.fullmatch, {name for row in rows for name in row})
    rarity[np.isin(keys, hashed(concepts))] *= _CONCEPT_WEIGHT
    empty: list[Any] = [None] * 5
    model = Linear(np.array([""]), keys, rarity, *empty)
    columns, values = zip(*map(model.vector, rows), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    matrix = import_module("scipy.sparse").csr_matrix(
        (np.concatenate(values).astype(float), np.concatenate(columns), starts),
        (len(rows), len(keys)),
    )
    machine = import_module("sklearn.svm").LinearSVC(C=cost, dual=True, tol=0.1, random_state=0)
    machine.fit(matrix, labels)
    weights = np.where(abs(machine.coef_) < _SMALLEST_WEIGHT, 0, machine.coef_).T
    scale = (abs(weights).max(axis=0) / 127).astype(np.float32)
    rounded = np.round(weights / scale).astype(np.int8)
    return model._replace(
        labels=machine.classes_[-len(scale) :],
        starts=np.cumsum([0, *np.count_nonzero(rounded, axis=1)]).astype(np.int32),
        columns=rounded.nonzero()[1].astype(np.int16),
        weights=rounded[rounded.nonzero()],
        scale=scale,
        bias=machine.intercept_.astype(np.float32),
    )


def vocabulary(taught: Sequence[Example]) -> Known:
    """The examples' words, less the typos: those that sound like a far commoner word."""
    known = {}
    for lang in LANGUAGES:
        texts = " ".join(fold(example.text) for example in taught if example.lang == lang)
        counts = Counter(re.findall(r"[^\W\d_]+", texts))
        usual = {sound(word, lang): n for word, n in reversed(counts.most_common())}
        known[lang] = frozenset(w for w, n in counts.items() if 8 * n > usual[sound(w, lang)])
    return known


def digest() -> str:
    """Names the examples and synonyms, so that a test can tell when the weights are stale."""
    synonyms = [data(lang, "ask") for lang in LANGUAGES]
    frames = [path.read_text("utf-8") for path in sorted(FOLDER.glob("*/*.toml"))]
    return sha256(json.dumps([list(examples()), synonyms, frames]).encode()).hexdigest()


def train(written: Sequence[Example]) -> Model:
    rng = random.Random(0)
    taught = [*written, *(more for example in written for more in varied(example, rng))]
    known = vocabulary(taught)
    rows, signed, mention_rows, mention_roles = [], [], [], []
    seen: dict[str, set[str]] = {f"roles {label}": set() for label in TOPICS}
    seen["trained on"] = {digest()}
    for index, example in enumerate(taught):
        said = sentence(example.text, known, lang=example.lang)
        roles = example.roles(said, known)
        opposite = example.sense in "+-" and (example.sense == "-") != said.flipped
        rows.append(features(said))
        signed.append(f"-{example.label}" if opposite else example.label)
        seen[f"roles {example.label}"].update(set(roles) - {ASIDE})
        keys = [f"open {example.label}", *(signed[-1:] if example.sense in "+-" else ())]
        # A varied example teaches its words, but the chatter around it accounts for nothing else.
        found = {cue for cue in cues(said, roles) if index < len(written) or cue[0] == "?"}
        for key in keys if example.label != OFF_TOPIC else ():
            seen.setdefault(key, set()).update(found)
        if seen[f"roles {example.label}"]:
            mention_rows += [mention_features(said, one, example.label) for one in said.mentions]
            mention_roles += roles
    spread = Counter(cue for key, found in seen.items() if key in TOPICS for cue in found)
    seen["common"] = {cue for cue, labels in spread.items() if labels >= _COMMON}
    asked = [at for at, example in enumerate(taught) if example.sense != "~"]
    forms = ["open" if taught[at].sense == "?" else "yes_or_no" for at in asked]
    return Model(
        topic=fit(rows, [str(TOPICS[example.label]) for example in taught], 0.7, 3),
        question=fit(rows, signed, 1.5, 4, rare=0.5),
        form=fit([rows[at] for at in asked], forms, 1.0, 4),
        role=fit(mention_rows, mention_roles, 2.0, 3),
        known=known,
        seen={key: frozenset(found) for key, found in seen.items()},
    )


def save(model: Model, path: Path) -> None:
    """As `numpy.savez_compressed`, but with no dates, so that the same model is the same bytes."""
    sets = [
        {key: "|".join(sorted(part[key])) for key in sorted(part)}
        for part in (model.known, model.seen)
    ]
    arrays = {"sets": np.frombuffer(json.dumps(sets).encode(), np.uint8)}
    for head in HEADS:
        arrays |= {
            f"{head}.{part}": array for part, array in getattr(model, head)._asdict().items()
        }
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array)
            archive.writestr(
                zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED
            )


if __name__ == "__main__":
    save(train(list(examples())), WEIGHTS)
    print(f"{WEIGHTS}: {WEIGHTS.stat().st_size:,} bytes")
