"""`python -m scripts.ask.train` writes `tutor/ask/weights.npz`. It needs the `train` extra."""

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

import numpy as np

from scripts.ask import linear, network
from scripts.ask.corpus import FOLDER, Example, examples
from scripts.ask.lessons import lessons, versions
from tutor import ask
from tutor.ask.labels import KINDS, STORIES
from tutor.ask.model import Model
from tutor.ask.slots import ROLES
from tutor.ask.understand import TAGS
from tutor.ask.words import CAPITALISED, Known, sound
from tutor.parse import fold
from tutor.text import LANGUAGES, data

WEIGHTS = Path(ask.__file__).parent / "weights.npz"
NETWORKS = 2
"""From different seeds, so that one seldom shares the other's confident mistakes."""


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


def digest() -> str:
    """Names what is learned from, and the outputs, so that a test can tell stale weights."""
    synonyms = [data(lang, "ask") for lang in LANGUAGES]
    frames = [path.read_text("utf-8") for path in sorted(FOLDER.glob("*/*.toml"))]
    outputs = [KINDS, STORIES, TAGS]
    return sha256(json.dumps([list(examples()), synonyms, frames, outputs]).encode()).hexdigest()


def trained_on() -> str:
    with np.load(WEIGHTS) as arrays:
        return str(json.loads(arrays["notes"].tobytes())[-1])


def train(written: Sequence[Example]) -> Model:
    known = vocabulary(one for example in written for one in versions(example))
    with ProcessPoolExecutor(NETWORKS + 1) as pool:
        groups = list(pool.map(partial(lessons, known), written, chunksize=2000))
        machine = pool.submit(linear.fit, groups)
        nets = list(pool.map(partial(network.fit, groups), range(NETWORKS)))
    stacked = {name: np.stack([net[name] for net in nets]) for name in nets[0]}
    roles: dict[str, set[str]] = defaultdict(set)
    for first, *_ in groups:
        roles[first.label] |= set(first.roles) & set(ROLES)
    given = {label: sorted(found) for label, found in roles.items() if found}
    return Model(machine.result(), stacked, known, given)


def save(model: Model, source: str, path: Path) -> None:
    """As `numpy.savez_compressed`, but with no dates, so that the same model is the same bytes."""
    scales = {name: float(abs(array).max()) / 127 for name, array in model.network.items()}
    # A word's vector is normalised, so the embedding needs no scale, and few levels.
    embedding = np.round(model.network["embedding"] / (8 * scales.pop("embedding"))).astype(np.int8)
    known = {lang: " ".join(sorted(words)) for lang, words in model.known.items()}
    notes = json.dumps([known, model.roles, scales, source]).encode()
    arrays = {"notes": np.frombuffer(notes, np.uint8), "embedding": embedding}
    arrays |= model.linear._asdict()
    for name, scale in scales.items():
        arrays[f"net.{name}"] = np.round(model.network[name] / scale).astype(np.int8, order="C")
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array)
            archive.writestr(
                zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED
            )


if __name__ == "__main__":
    source = digest()
    save(train(list(examples())), source, WEIGHTS)
    print(f"{WEIGHTS}: {WEIGHTS.stat().st_size:,} bytes")
