"""Training one of the networks that `tutor/ask/network.py` runs. It needs PyTorch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

import numpy as np

from scripts.ask.lessons import Lesson
from scripts.ask.muon import Muon
from tutor.ask.labels import KINDS, STORIES, TOPICS
from tutor.ask.network import (
    BLOCKS,
    BUCKETS,
    HEADS,
    IN_NORM,
    KEY_NORM,
    OUT_NORM,
    REACH,
    Array,
    apart,
    bag,
)
from tutor.ask.reading import Story
from tutor.ask.understand import TAGS

WIDTH, STATE, GIST = 96, 96, 256
BATCH = 256
_FULL_PACE = 14
"""A fit of fewer epochs takes smaller steps, so that a refresh keeps what was learned."""
_TABLE_RATE, _MATRIX_RATE, _OTHER_RATE, _WARM_UP = 2.5e-2, 5e-3, 4e-3, 0.02
_DROPPED = 0.07
_SLOPES = (0.5, 0.2, 0.05, 0)
"""How much less each head attends, at first, for each word of distance."""
_AS_WRITTEN = 0.4
"""How often an example is shown as it was written, rather than as any of its versions."""
_HIDDEN = 0.1
"""How often a word is disguised, so that no single one is leaned on."""
_STORY_WEIGHT = 2
_WAYS = ("", "_reverse")
_INNER = ("lstm", "ask", "hear", "think", "mix", "gist")
_KIND = {kind: index for index, kind in enumerate(KINDS)}
_TAG: dict[str | None, int] = {None: -100, **{tag: index for index, tag in enumerate(TAGS)}}
"""PyTorch ignores a target of -100."""
_TRAITS = [((label, sense), label, ("topic", TOPICS[label]), sense) for label, sense in KINDS]
_TRAIT = list(dict.fromkeys(sum(_TRAITS, ())))
_SHARES = np.array([[trait in own for own in _TRAITS] for trait in _TRAIT], "f4")
"""A kind's score is the sum of its own, its label's, its topic's and its sense's."""
_bag = cache(bag)


def fit(
    groups: Sequence[Sequence[Lesson]], epochs: int, seed: int, start: Mapping[str, Array] | None
) -> dict[str, Array]:
    """Each group is one example's versions. `start` is an earlier fit, to go on from."""
    torch = import_module("torch")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = random.Random(seed)
    net = _network(torch)
    if start:
        net.load_state_dict({name: torch.tensor(part) for name, part in _state(start).items()})
    fastest = min(1, epochs / _FULL_PACE)
    parts = dict(net.named_parameters())
    tables = [parts.pop(name) for name in list(parts) if name.startswith(("embedding", "near"))]
    rest = list(parts.values())
    inner = [name for name in parts if name.startswith(_INNER) and "weight" in name]
    matrices = [parts.pop(name) for name in inner]
    rates = [
        {"params": tables, "peak": _TABLE_RATE, "weight_decay": 0.01},
        {"params": parts.values(), "peak": _OTHER_RATE, "weight_decay": 0.05},
    ]
    adam, muon = torch.optim.AdamW(rates, fused=True), Muon(matrices)
    # Twice as fast on a processor that has bfloat16, and far slower on one that emulates it.
    native = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
    coarsely = partial(torch.autocast, "cpu", torch.bfloat16, enabled=native)
    for done, batch in _batches(groups, epochs, rng):
        pace = fastest * min(done / _WARM_UP + 0.01, (1 - done) / (1 - _WARM_UP))
        for group in adam.param_groups:
            group["lr"] = group["peak"] * pace
        net.zero_grad()
        with coarsely():
            error = _error(torch, net, batch, rng)
        (error / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(rest, 2)
        adam.step()
        with coarsely():
            muon.step(_MATRIX_RATE * pace)
    return _arrays({name: part.numpy() for name, part in net.state_dict().items()})


def _network(torch: Any) -> Any:
    nn, wide = torch.nn, 2 * STATE
    net = nn.ModuleDict(
        {
            "embedding": nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum"),
            "lstm": nn.LSTM(WIDTH, STATE, batch_first=True, bidirectional=True),
            "attention": nn.Linear(wide, 1),
            "gist": nn.Linear(2 * wide, 2 * GIST),
            "kind": nn.Linear(GIST, len(_TRAIT)),
            "story": nn.Linear(GIST, len(STORIES)),
            "role": nn.Linear(wide, len(TAGS)),
        }
    )
    nn.init.normal_(net.embedding.weight, std=0.1)
    for n in range(BLOCKS):
        near = -torch.arange(-REACH, REACH + 1).abs().outer(torch.tensor(_SLOPES))
        net[f"near{n}"] = nn.Embedding.from_pretrained(near, freeze=False)
        for name, outputs in {"ask": 3, "hear": 1, "think": 2, "mix": 1}.items():
            net[f"{name}{n}"] = nn.Linear(wide, outputs * wide)
        for part in (*net[f"hear{n}"].parameters(), *net[f"mix{n}"].parameters()):
            nn.init.zeros_(part)
    return net


def _scores(torch: Any, net: Any, sentences: Sequence[Sequence[tuple[str, ...]]]) -> list[Any]:
    """As `tutor.ask.network.run`, but with dropout, and for many sentences of one length."""

    def norm(x: Any) -> Any:
        return torch.nn.functional.layer_norm(x, x.shape[-1:])

    def drop(x: Any) -> Any:
        """The same units throughout a sentence."""
        return x * torch.nn.functional.dropout(x.new_ones(len(x), 1, x.shape[2]), _DROPPED)

    def gated(name: str, x: Any) -> Any:
        gate, value = net[name](x).chunk(2, 2)
        return gate.relu() * value

    places: dict[tuple[str, ...], int] = {}
    words = [[places.setdefault(word, len(places)) for word in one] for one in sentences]
    bags = list(map(_bag, places))
    rows, weights = (torch.from_numpy(np.concatenate(part)) for part in zip(*bags, strict=True))
    starts = torch.from_numpy(np.cumsum([0, *(len(one[0]) for one in bags[:-1])]))
    x = torch.embedding(norm(net.embedding(rows, starts, weights)), torch.tensor(words))
    x = norm(net.lstm(drop(x))[0]) / IN_NORM
    for n in range(BLOCKS):
        heads = net[f"ask{n}"](norm(x)).view(*x.shape[:2], 3, HEADS, -1).transpose(1, 3)
        query, key, value = heads.unbind(2)
        near = net[f"near{n}"](torch.from_numpy(apart(x.shape[1]))).permute(2, 0, 1)
        heard = (query @ key.transpose(2, 3) / KEY_NORM + near).softmax(3) @ value
        x = x + drop(net[f"hear{n}"](heard.transpose(1, 2).flatten(2)))
        x = x + drop(net[f"mix{n}"](gated(f"think{n}", norm(x))))
    x = norm(x) / OUT_NORM
    pooled = torch.cat([net.attention(x).softmax(1).mT @ x, x.max(1, keepdim=True)[0]], 2)
    gist = drop(gated("gist", drop(pooled)))[:, 0]
    return [net.kind(gist) @ torch.from_numpy(_SHARES), net.story(gist), net.role(drop(x))]


def _error(torch: Any, net: Any, batch: Sequence[Lesson], rng: random.Random) -> Any:
    loss = torch.nn.CrossEntropyLoss(reduction="sum")
    sentences = [[_disguised(word, rng) for word in one.words] for one in batch]
    kind, story, role = (scores.float() for scores in _scores(torch, net, sentences))
    targets = zip(*map(_targets, batch), strict=True)
    kinds, stories, roles = (torch.from_numpy(np.array(part)) for part in targets)
    told = ((story.softmax(1) * stories).sum(1) + 1e-9).log().sum()
    return loss(kind, kinds) - _STORY_WEIGHT * told + loss(role.flatten(0, 1), roles.flatten())


def _batches(
    groups: Sequence[Sequence[Lesson]], epochs: int, rng: random.Random
) -> Iterator[tuple[float, list[Lesson]]]:
    """The share of the training that is done, and sentences of one length."""
    for epoch in range(epochs):
        by_length = defaultdict(list)
        for group in rng.sample(groups, len(groups)):
            lesson = group[0] if rng.random() < _AS_WRITTEN else rng.choice(group)
            by_length[len(lesson.words)].append(lesson)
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


def _targets(lesson: Lesson) -> tuple[int, Array, list[int]]:
    return _KIND[lesson.kind], _among(*lesson.stories), [_TAG[tag] for tag in lesson.tags]


@cache
def _among(*stories: Story) -> Array:
    return np.array([one in stories for one in STORIES])


def _arrays(state: dict[str, Any]) -> dict[str, Array]:
    """PyTorch's parameters, as `tutor.ask.network.run` takes them."""
    arrays = {"embedding": state.pop("embedding.weight")}
    ih, hh, bias_ih, bias_hh = (
        np.stack([state.pop(f"lstm.{part}_l0{way}").T for way in _WAYS])
        for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    arrays |= {"lstm.weight": ih, "lstm.bias": (bias_ih + bias_hh)[:, None], "lstm.state": hh}
    kinds = {name: _SHARES.T @ state[name] for name in ("kind.weight", "kind.bias")}
    return arrays | {name: np.atleast_2d(part.T) for name, part in (state | kinds).items()}


def _state(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The way back from `_arrays`. A kind's score starts as all its own."""
    rest = dict(arrays)
    embedding, *lstm = map(rest.pop, ("embedding", "lstm.weight", "lstm.state", "lstm.bias"))
    state = {name: part[0] if name.endswith("bias") else part.T for name, part in rest.items()}
    own = np.array([[trait == kind for kind in KINDS] for trait in _TRAIT], "f4")
    state |= {name: own @ state[name] for name in ("kind.weight", "kind.bias")}
    for way, ih, hh, (bias,) in zip(_WAYS, *lstm, strict=True):
        parts = {"weight_ih": ih.T, "weight_hh": hh.T, "bias_ih": bias, "bias_hh": 0 * bias}
        state |= {f"lstm.{name}_l0{way}": part for name, part in parts.items()}
    return state | {"embedding.weight": embedding}
