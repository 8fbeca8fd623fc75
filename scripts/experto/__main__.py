"""Train experto's network: `python -m scripts.experto`. It needs PyTorch, which play does not.

An actor-critic method on single rounds, each paid in winning chance. The policy is pulled toward
a softmax of the moves' values, so moves that are nearly as good as the best stay in the mix.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor

from scripts.experto.practice import Batch, session
from scripts.experto.rounds import deal
from tutor.players.experto.features import BIDS, STEPS, describe
from tutor.players.experto.network import forward
from tutor.players.experto.scene import Array

SETTING, EACH, SUMMARY, CALLS = 96, 64, 128, 64
MINIBATCH, BLOCK = 2048, 16
Weights = dict[str, Tensor]


def fresh_weights(rng: np.random.Generator) -> Weights:
    seen = describe(deal(2, 1, rng).scene())
    shapes = {
        "setting": (SETTING, len(seen.table) + 1),
        "setting.bias": (SETTING, 1),
        "each": (EACH, len(seen.faces)),
        "each.setting": (EACH, SETTING),
        "summary.setting": (SUMMARY, SETTING),
        "summary.all": (SUMMARY, EACH),
        "summary.standing": (SUMMARY, EACH),
        "bids": (EACH, EACH),
        "bids.summary": (EACH, SUMMARY),
        "calls": (CALLS, SUMMARY),
        "calls.all": (CALLS, EACH),
        # Logits; the critic's values of a bid, or paso, for each truth; the chance that it holds.
        "bids.out": (STEPS * 5, EACH),
        "calls.out": (3 + 3 + 1, CALLS),
    }
    return {
        name: torch.randn(shape) / shape[1] ** 0.5 * (0.1 if name[-4:] in (".out", "bias") else 1)
        for name, shape in shapes.items()
    }


def heads(weights: Weights, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """By move, the logits and the critic's values; by bid, the logit of its holding."""
    with torch.autocast("cpu", torch.bfloat16):
        faces, table, standing = (batch[key].bfloat16() for key in ("faces", "table", "standing"))
        bids, calls = forward(weights, faces, table, standing, torch.relu_)
    bids, calls = bids.float().reshape(5, BIDS, -1), calls.float()
    by_truth = torch.cat([bids[1:4], calls[3:6, None]], dim=1)
    values = by_truth.gather(0, batch["truth"][None].long())[0] / 4
    return (
        torch.cat([bids[0], calls[:3]]) - 1e4 * ~batch["allowed"],
        torch.cat([values[:BIDS], batch["endings"], values[BIDS:]]),
        torch.cat([bids[4], calls[6:]]),
    )


def explore(logits: Tensor) -> Tensor:
    return 0.88 * logits.softmax(0) + 0.12 * (logits / 2.5).softmax(0)


def loss(weights: Weights, batch: dict[str, Tensor], temperature: float) -> Tensor:
    logits, values, beliefs = heads(weights, batch)
    move = batch["move"][None]
    with torch.no_grad():
        explored = explore(logits)
        gain = batch["values"] - temperature * logits
        push = explored * (gain - (explored * gain).sum(0))
        surprise = batch["result"] - batch["values"].gather(0, move)
        push = (push - batch["explored"] * surprise).scatter_add(0, move, surprise)
    critic = (values.gather(0, move) - batch["result"]).square().mean()
    held = (batch["truth"] > 0).float()
    reading = torch.nn.functional.binary_cross_entropy_with_logits(beliefs, held)
    return -(push * logits).sum(0).mean() + 0.5 * critic + 0.3 * reading


def for_play(weights: Weights) -> dict[str, Array]:
    """The weights without the nemesis's input and the critic's outputs."""
    arrays = {name: tensor.detach().numpy() for name, tensor in weights.items()}
    arrays["setting"] = arrays["setting"][:, :-1]
    arrays["bids.out"] = arrays["bids.out"][:STEPS]
    arrays["calls.out"] = arrays["calls.out"][:3]
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def tensors(batch: Batch) -> dict[str, Tensor]:
    return {key: torch.from_numpy(array) for key, array in batch.items()}


def minibatches(played: Batch, rng: np.random.Generator) -> Iterator[dict[str, Tensor]]:
    """The decisions, shuffled in blocks: neighbours come from different rounds already."""
    size = len(played["move"]) // MINIBATCH * MINIBATCH
    blocks = {
        key: tensor[..., :size].unflatten(-1, (-1, BLOCK))
        for key, tensor in tensors(played).items()
    }
    for index in torch.from_numpy(rng.permutation(size // BLOCK)).split(MINIBATCH // BLOCK):
        yield {key: tensor.index_select(-2, index).flatten(-2) for key, tensor in blocks.items()}


@click.command()
@click.option("--sessions", default=1000, help="Sessions of about 60,000 decisions each.")
@click.option("--rate", default=(2e-3, 1e-4), type=(float, float), help="First and last.")
@click.option("--temperature", default=(0.06, 0.02), type=(float, float), help="First and last.")
@click.option("--nemesis", default=0.25, help="Share of two-player rounds without a script.")
@click.option("--seed", default=0)
@click.option("--checkpoint", type=Path, help="Kept up to date, and resumed from if it exists.")
@click.option("--out", type=Path, default="tutor/players/experto/weights.npz")
def train(
    sessions: int,
    rate: tuple[float, float],
    temperature: tuple[float, float],
    nemesis: float,
    seed: int,
    checkpoint: Path | None,
    out: Path,
) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    weights = torch.load(checkpoint) if checkpoint and checkpoint.exists() else fresh_weights(rng)
    average = {name: tensor.detach().clone() for name, tensor in weights.items()}
    outputs = [tensor.requires_grad_() for name, tensor in weights.items() if "out" in name]
    hidden = [tensor.requires_grad_() for name, tensor in weights.items() if "out" not in name]
    optimisers = (
        torch.optim.Adam(outputs, betas=(0.9, 0.99)),
        torch.optim.Muon(hidden, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
    )

    def judge(batch: Batch) -> tuple[Array, Array, Array]:
        size = batch["table"].shape[-1]
        # PyTorch compiles a kernel for each shape that it meets, so batches come in few sizes.
        spare = -size % (64 if size < 512 else 256)
        padded = {
            key: torch.nn.functional.pad(tensor, (0, spare))
            for key, tensor in tensors(batch).items()
        }
        with torch.no_grad():
            logits, values, _ = (head[:, :size] for head in heads(weights, padded))
        return logits.softmax(0).numpy(), explore(logits).numpy(), values.numpy()

    decisions, scores = 0, defaultdict(list)
    for number in range(1, sessions + 1):
        done = number / sessions
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = float(np.interp(done, (0, 1), rate))
        crowd = int(rng.choice([5, 5, 5, 6, 6, 6, 7, 8, 9, 10, 11, 12]))
        tables = {2: 11000, 3: 3000, 4: 4000, crowd: 4000 // crowd}
        played, paid = session(tables, nemesis, judge, rng)
        decisions += len(played["move"])
        for batch in minibatches(played, rng):
            loss(weights, batch, float(np.interp(done, (0, 1), temperature))).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()
        for name, tensor in weights.items():
            average[name].lerp_(tensor.detach(), 0.1)
        for name, score in paid.items():
            scores[name].append(score)
        if number % 10 == 0 or number == sessions:
            means = "  ".join(f"{name} {np.mean(values):+.4f}" for name, values in scores.items())
            click.echo(f"{number}  {decisions:,} decisions  {time.process_time():.0f} s  {means}")
            scores.clear()
            np.savez_compressed(out, allow_pickle=False, **for_play(average))
            if checkpoint:
                torch.save(weights, checkpoint)


if __name__ == "__main__":
    train()
