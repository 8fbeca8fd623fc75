"""Training one of the networks that `tutor/ask/network.py` runs. It needs PyTorch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any

import numpy as np

from scripts.ask.lessons import Lesson
from scripts.ask.muon import Muon
from tutor.ask.features import tagged
from tutor.ask.labels import KINDS, PARTIES, PLAYED, STORIES, TOPICS
from tutor.ask.network import BUCKETS, STRENGTH, Array, bag
from tutor.ask.slots import ASIDE
from tutor.ask.understand import NAMELIKE, TAGS

WIDTH, STATE, GIST = 96, 96, 256
EPOCHS, BATCH = 17, 128
_REFRESH_EPOCHS, _REFRESH_PACE = 6, 0.35
_EMBEDDING_RATE, _MATRIX_RATE, _OTHER_RATE, _WARM_UP = 4e-2, 7e-3, 4e-3, 0.03
_DROPPED = 0.12
_AS_WRITTEN = 0.4
"""How often an example is shown as it was written, rather than as any of its versions."""
_HIDDEN = 0.1
"""How often a word is disguised, so that no single one is leaned on."""
_STORY_WEIGHT = 2
_IGNORED = -100
_LAYERS, _WAYS = ("lower", "upper"), ("", "_reverse")
_KIND = {kind: index for index, kind in enumerate(KINDS)}
_TRAITS = [((label, sense), label, ("topic", TOPICS[label]), sense) for label, sense in KINDS]
_TRAIT = list(dict.fromkeys(sum(_TRAITS, ())))
_SHARES = np.array([[trait in own for own in _TRAITS] for trait in _TRAIT], "f4")
"""A kind's score is the sum of its own, its label's, its topic's and its sense's."""
_bag = cache(bag)


def fit(
    groups: Sequence[Sequence[Lesson]], seed: int, start: Mapping[str, Array] | None = None
) -> dict[str, Array]:
    """Each group is one example's versions. From the `start` of an earlier fit, it is shorter."""
    torch = import_module("torch")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = random.Random(seed)
    net = _network(torch.nn)
    if start:
        net.load_state_dict({name: torch.tensor(part) for name, part in _state(start).items()})
    epochs, fastest = (_REFRESH_EPOCHS, _REFRESH_PACE) if start else (EPOCHS, 1)
    embedding, *rest = net.parameters()
    inner = (*net.lower.parameters(), *net.upper.parameters(), net.gist.weight)
    matrices = [part for part in inner if part.dim() == 2]
    others = [part for part in rest if not any(part is matrix for matrix in matrices)]
    rates = [
        {"params": [embedding], "peak": _EMBEDDING_RATE, "weight_decay": 0.01},
        {"params": others, "peak": _OTHER_RATE, "weight_decay": 0.05},
    ]
    adam, muon = torch.optim.AdamW(rates, fused=True), Muon(matrices)
    for done, batch in _batches(groups, epochs, rng):
        pace = fastest * min(done / _WARM_UP + 0.01, (1 - done) / (1 - _WARM_UP))
        for group in adam.param_groups:
            group["lr"] = group["peak"] * pace
        net.zero_grad()
        (_error(torch, net, batch, rng) / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(rest, 2)
        adam.step()
        muon.step(_MATRIX_RATE * pace)
    return _arrays({name: part.numpy() for name, part in net.state_dict().items()})


def _network(nn: Any) -> Any:
    net = nn.ModuleDict(
        {
            "embedding": nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum"),
            "lower": nn.LSTM(WIDTH, STATE, batch_first=True, bidirectional=True),
            "upper": nn.LSTM(2 * STATE, STATE, batch_first=True, bidirectional=True),
            "attention": nn.Linear(2 * STATE, 1),
            "gist": nn.Linear(4 * STATE, 2 * GIST),
            "kind": nn.Linear(GIST, len(_TRAIT)),
            "story": nn.Linear(GIST, len(STORIES)),
            "role": nn.Linear(2 * STATE, len(TAGS)),
        }
    )
    nn.init.normal_(net.embedding.weight, std=0.1)
    return net


def _error(torch: Any, net: Any, batch: Sequence[Lesson], rng: random.Random) -> Any:
    """As `tutor.ask.network.run`, but with dropout, and measured against the lessons."""
    norm, loss = torch.nn.functional.layer_norm, torch.nn.CrossEntropyLoss(reduction="sum")

    def drop(x: Any) -> Any:
        """The same units throughout a sentence."""
        return x * ((torch.rand(len(x), 1, x.shape[2]) > _DROPPED) / (1 - _DROPPED))

    words = [_bag(_disguised(word, rng)) for one in batch for word in tagged(one.said)]
    rows, weights = (torch.from_numpy(np.concatenate(part)) for part in zip(*words, strict=True))
    starts = torch.from_numpy(np.cumsum([0, *(len(word[0]) for word in words[:-1])]))
    x = net.embedding(rows, starts, weights).view(len(batch), -1, WIDTH)
    x = STRENGTH * norm(net.lower(drop(norm(x, [WIDTH])))[0], [2 * STATE])
    x = x + net.upper(drop(x))[0]
    pooled = torch.cat([(net.attention(x).softmax(1) * x).sum(1), x.amax(1)], 1)
    gate, value = net.gist(drop(pooled[:, None])).chunk(2, 2)
    gist = drop(gate.relu() * value)[:, 0]
    kinds, stories, roles = map(torch.tensor, zip(*map(_targets, batch), strict=True))
    error = loss(net.kind(gist) @ torch.from_numpy(_SHARES), kinds)
    error -= _STORY_WEIGHT * ((net.story(gist).softmax(1) * stories).sum(1) + 1e-9).log().sum()
    return error + loss(net.role(drop(x)).flatten(0, 1), roles.flatten())


def _batches(
    groups: Sequence[Sequence[Lesson]], epochs: int, rng: random.Random
) -> Iterator[tuple[float, list[Lesson]]]:
    """The share of the training that is done, and sentences of one length."""
    for epoch in range(epochs):
        by_length = defaultdict(list)
        for group in rng.sample(groups, len(groups)):
            lesson = group[0] if rng.random() < _AS_WRITTEN else rng.choice(group)
            by_length[len(lesson.said.words)].append(lesson)
        batches = [v[at : at + BATCH] for v in by_length.values() for at in range(0, len(v), BATCH)]
        rng.shuffle(batches)
        for at, batch in enumerate(batches):
            yield (epoch + at / len(batches)) / epochs, batch


def _disguised(word: tuple[str, ...], rng: random.Random) -> tuple[str, ...]:
    """A plain word as an unknown one, and one with a concept as either half of itself."""
    text, concept, *marks = word
    if (draw := rng.random()) > _HIDDEN or text == "$" or concept.isupper():
        return word
    if draw < 0.3 * _HIDDEN and concept not in ("", "not", "mark", "name"):
        return text, "", *marks
    return "", concept or "unknown", *marks


def _targets(lesson: Lesson) -> tuple[int, list[bool], list[int]]:
    roles = [_IGNORED] * (len(lesson.said.words) + 1)
    places = [*(mention.at for mention in lesson.said.mentions), *lesson.said.scenic]
    for at, role in zip(places, lesson.roles, strict=True):
        roles[at] = TAGS.index(role) if lesson.label in PLAYED else _IGNORED
    parties = dict(zip(lesson.parties, PARTIES, strict=False))
    for at, word in enumerate(lesson.said.words):
        if parties and word.concept in NAMELIKE:
            roles[at] = TAGS.index(parties.get(word.text, ASIDE))
    return _KIND[lesson.label, lesson.sense], [one in lesson.stories for one in STORIES], roles


def _arrays(state: dict[str, Any]) -> dict[str, Array]:
    """PyTorch's parameters, as `tutor.ask.network.run` takes them."""
    arrays = {"embedding": state.pop("embedding.weight")}
    for layer in _LAYERS:
        ih, hh, bias_ih, bias_hh = (
            np.stack([state.pop(f"{layer}.{part}_l0{way}").T for way in _WAYS])
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        bias = (bias_ih + bias_hh)[:, None]
        arrays |= {f"{layer}.weight": ih, f"{layer}.bias": bias, f"{layer}.state": hh}
    kinds = {name: _SHARES.T @ state[name] for name in ("kind.weight", "kind.bias")}
    return arrays | {name: np.atleast_2d(part.T) for name, part in (state | kinds).items()}


def _state(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The way back from `_arrays`. A kind's score starts as all its own."""
    state = {"embedding.weight": arrays["embedding"]}
    for layer, (side, way) in product(_LAYERS, enumerate(_WAYS)):
        ih, hh, bias = (arrays[f"{layer}.{part}"][side] for part in ("weight", "state", "bias"))
        parts = {"weight_ih": ih.T, "weight_hh": hh.T, "bias_ih": bias[0], "bias_hh": 0 * bias[0]}
        state |= {f"{layer}.{name}_l0{way}": part for name, part in parts.items()}
    own = np.array([[trait == kind for kind in KINDS] for trait in _TRAIT], "f4")
    for name in ("attention", "gist", "kind", "story", "role"):
        weight, bias = arrays[f"{name}.weight"].T, arrays[f"{name}.bias"][0]
        weight, bias = (own @ weight, own @ bias) if name == "kind" else (weight, bias)
        state |= {f"{name}.weight": weight, f"{name}.bias": bias}
    return state
