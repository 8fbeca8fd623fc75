"""Training one of the networks that `tutor/ask/network.py` runs. It needs PyTorch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from scripts.ask.lessons import Lesson
from tutor.ask.features import tagged
from tutor.ask.labels import KINDS, PARTIES, PLAYED, STORIES, TOPICS
from tutor.ask.network import BUCKETS, LAYERS, Array, bag
from tutor.ask.slots import ASIDE
from tutor.ask.understand import NAMELIKE, TAGS

WIDTH, STATE, GIST = 96, 96, 256
EPOCHS, BATCH = 18, 64
_AS_WRITTEN = 0.4
"""How often an example is shown as it was written, rather than as any of its versions."""
_HIDDEN = 0.1
"""How often a word is disguised, so that no single one is leaned on."""
_STORY_WEIGHT = 2
_IGNORED = -100
_KIND = {kind: index for index, kind in enumerate(KINDS)}
_bag = cache(bag)


def fit(groups: Sequence[Sequence[Lesson]], seed: int) -> dict[str, Array]:
    """Each group is one example's versions."""
    torch = import_module("torch")
    nn = torch.nn
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng = random.Random(seed)
    # A kind's score is the sum of its own, its label's, its topic's and its sense's.
    traits = [((label, s), label, ("topic", TOPICS[label]), s) for label, s in KINDS]
    index = {trait: at for at, trait in enumerate(dict.fromkeys(sum(traits, ())))}
    shares = torch.tensor([[index[trait] for trait in own] for own in traits])
    net = nn.ModuleDict(
        {
            "embedding": nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum"),
            "lstm": nn.LSTM(
                WIDTH, STATE, LAYERS, batch_first=True, bidirectional=True, dropout=0.15
            ),
            "attention": nn.Linear(2 * STATE, 1),
            "gist": nn.Linear(4 * STATE, GIST),
            "kind": nn.Linear(GIST, len(index)),
            "story": nn.Linear(GIST, len(STORIES)),
            "role": nn.Linear(2 * STATE, len(TAGS)),
        }
    )
    embedding, *rest = net.parameters()
    nn.init.normal_(embedding, std=0.1)
    rates = [
        {"params": [embedding], "peak": 1e-2, "weight_decay": 0.01},
        {"params": rest, "peak": 4e-3},
    ]
    optimiser = torch.optim.AdamW(rates, weight_decay=0.05, fused=True)
    drop, loss = nn.functional.dropout, nn.CrossEntropyLoss(reduction="sum")
    for done, batch in _batches(groups, rng):
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / 0.05 + 0.01, (1 - done) / 0.95)
        words = [_bag(_disguised(word, rng)) for one in batch for word in tagged(one.said)]
        rows, weights = (
            torch.from_numpy(np.concatenate(part)) for part in zip(*words, strict=True)
        )
        starts = torch.from_numpy(np.cumsum([0, *(len(word[0]) for word in words[:-1])]))
        x = net.embedding(rows, starts, weights.float()).view(len(batch), -1, WIDTH)
        x, _ = net.lstm(drop(nn.functional.layer_norm(x, [WIDTH]), 0.15))
        pooled = torch.cat([(net.attention(x).softmax(1) * x).sum(1), x.amax(1)], 1)
        gist = drop(net.gist(drop(pooled, 0.15)).relu(), 0.1)
        kinds, stories, roles = map(torch.tensor, zip(*map(_targets, batch), strict=True))
        error = loss(net.kind(gist)[:, shares].sum(2), kinds)
        error -= _STORY_WEIGHT * ((net.story(gist).softmax(1) * stories).sum(1) + 1e-9).log().sum()
        error += loss(net.role(drop(x, 0.2)).flatten(0, 1), roles.flatten())
        optimiser.zero_grad()
        (error / BATCH).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2)
        optimiser.step()
    return _arrays({name: part.numpy() for name, part in net.state_dict().items()}, shares.numpy())


def _batches(
    groups: Sequence[Sequence[Lesson]], rng: random.Random
) -> Iterator[tuple[float, list[Lesson]]]:
    """The share of the training that is done, and sentences of one length."""
    for epoch in range(EPOCHS):
        by_length = defaultdict(list)
        for group in rng.sample(groups, len(groups)):
            lesson = group[0] if rng.random() < _AS_WRITTEN else rng.choice(group)
            by_length[len(lesson.said.words)].append(lesson)
        batches = [v[at : at + BATCH] for v in by_length.values() for at in range(0, len(v), BATCH)]
        rng.shuffle(batches)
        for at, batch in enumerate(batches):
            yield (epoch + at / len(batches)) / EPOCHS, batch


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


def _arrays(state: dict[str, Any], shares: Array) -> dict[str, Array]:
    arrays = {"embedding": state.pop("embedding.weight")}
    for layer in range(LAYERS):
        ih, hh, bias_ih, bias_hh = (
            np.stack([state.pop(f"lstm.{part}_l{layer}{way}").T for way in ("", "_reverse")])
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        bias = (bias_ih + bias_hh)[:, None]
        arrays |= {f"input{layer}.weight": ih, f"input{layer}.bias": bias, f"state{layer}": hh}
    kinds = {name: state[name][shares].sum(1) for name in ("kind.weight", "kind.bias")}
    return arrays | {name: np.atleast_2d(part.T) for name, part in (state | kinds).items()}
