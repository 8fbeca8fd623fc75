"""`python -m scripts.ask.train` writes `tutor/ask/weights.npz`. It needs the `train` extra."""

import argparse
import gc
import io
import json
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from scripts.ask import network
from scripts.ask.corpus import FOLDER, Example, examples
from scripts.ask.lessons import lessons, versions
from tutor import ask
from tutor.ask.labels import KINDS, STORIES
from tutor.ask.model import Model, model
from tutor.ask.network import Array
from tutor.ask.slots import ROLES
from tutor.ask.understand import TAGS
from tutor.ask.words import CAPITALISED, Known, sound
from tutor.parse import fold
from tutor.text import LANGUAGES, data

WEIGHTS = Path(ask.__file__).parent / "weights.npz"
NETWORKS = 2
"""From different seeds, so that one seldom shares the other's confident mistakes."""
EPOCHS, REFRESH_EPOCHS = 20, 2
_COARSER = 6


def vocabulary(taught: Iterable[Example]) -> Known:
    """The examples' words, less names, and typos: those that sound like a far commoner word."""
    counted: dict[str, Counter[str]] = defaultdict(Counter)
    names: Counter[str] = Counter()
    for example in taught:
        counted[example.lang].update(re.findall(r"[^\W\d_]+", fold(example.text)))
        names.update(map(fold, CAPITALISED.findall(example.text)))
    known = {}
    for lang, counts in counted.items():
        usual = {sound(word, lang): n for word, n in reversed(counts.most_common())}
        words = {w for w, n in counts.items() if 8 * n > usual[sound(w, lang)]}
        known[lang] = frozenset(w for w in words if 3 * names[w] < counts[w])
    return known


def digest() -> dict[str, str]:
    """Names what is learned from, and the outputs, so that a test can tell stale weights."""
    synonyms = [data(lang, "ask") for lang in LANGUAGES]
    frames = [path.read_text("utf-8") for path in sorted(FOLDER.glob("*/*.toml"))]
    parts = {"taught": [list(examples()), synonyms, frames, KINDS], "outputs": [STORIES, TAGS]}
    return {name: sha256(json.dumps(part).encode()).hexdigest() for name, part in parts.items()}


def notes() -> dict[str, Any]:
    with np.load(WEIGHTS) as arrays:
        return dict(json.loads(arrays["notes"].tobytes()))


def shipped() -> list[dict[str, Array] | None]:
    """Each network as it was saved, to train on from. A new label starts as the mean of all."""
    saved, nets = notes(), dict(model().network)
    nets["embedding"] = nets["embedding"] * saved["embedding"]
    places = {tuple(kind): at for at, kind in enumerate(saved["kinds"])}
    for name in ("kind.weight", "kind.bias"):
        scores = np.dstack([nets[name], nets[name].mean(2)])
        nets[name] = scores[..., [places.get(kind, -1) for kind in KINDS]]
    return [{name: array[at] for name, array in nets.items()} for at in range(NETWORKS)]


def train(
    written: Sequence[Example], epochs: int, starts: Sequence[dict[str, Array] | None]
) -> Model:
    known = vocabulary(one for example in written for one in versions(example))
    with ProcessPoolExecutor(NETWORKS) as pool:
        groups = list(pool.map(partial(lessons, known), written, chunksize=2000))
        nets = list(pool.map(partial(network.fit, groups, epochs), range(NETWORKS), starts))
    stacked = {name: np.stack([net[name] for net in nets]) for name in nets[0]}
    roles: dict[str, set[str]] = defaultdict(set)
    for first, *_ in groups:
        roles[first.kind[0]] |= {role for role in ROLES if role in first.tags}
    given = {label: sorted(found) for label, found in roles.items() if found}
    return Model(stacked, known, given)


def save(trained: Model, source: dict[str, str], path: Path) -> None:
    """As `numpy.savez_compressed`, but with no dates, so that the same model is the same bytes."""
    scales = {name: float(abs(array).max()) / 127 for name, array in trained.network.items()}
    # A word's vector is normalised, so the embedding is run unscaled, and needs few levels.
    scales["embedding"] *= _COARSER
    arrays = {
        name: np.round(array / scales[name]).astype(np.int8, order="C")
        for name, array in trained.network.items()
    }
    written = {
        "known": {lang: " ".join(sorted(words)) for lang, words in trained.known.items()},
        "kinds": KINDS,
        "roles": trained.roles,
        "embedding": scales.pop("embedding"),
        "scales": scales,
        "source": source,
    }
    arrays["notes"] = np.frombuffer(json.dumps(written).encode(), np.int8)
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array)
            archive.writestr(
                zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--refresh", action="store_true", help="go on from the present weights")
    parser.add_argument("--epochs", type=int, help=f"{EPOCHS}, or {REFRESH_EPOCHS} to refresh")
    options, source = parser.parse_args(), digest()
    refresh = options.refresh
    usual = REFRESH_EPOCHS if refresh else EPOCHS
    epochs = usual if options.epochs is None else options.epochs
    if epochs < 1:
        parser.error("--epochs must be at least 1")
    if refresh and source["outputs"] != notes()["source"]["outputs"]:
        parser.error("the roles have changed, so train without --refresh")
    gc.disable()  # The lessons are millions of objects, and none is garbage.
    starts = shipped() if refresh else [None] * NETWORKS
    save(train(list(examples()), epochs, starts), source, WEIGHTS)
    print(f"{WEIGHTS}: {WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
