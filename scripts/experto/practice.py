"""Play rounds with the network in some of the seats, and keep what each decision led to."""

from collections.abc import Callable

import numpy as np

from scripts.experto import sparring
from scripts.experto.rounds import Rounds, deal
from scripts.experto.sparring import CALZO, DUDO, PASO, RAISE
from tutor.players.experto.features import BIDS, describe
from tutor.players.experto.scene import Array, pick
from tutor.players.experto.worth import stakes

EXPERTO, NEMESIS, SCRIPT = 0, 1, 2
"""Who holds a seat. The nemesis is the network too, but told that it faces experto: it learns
whatever experto's play gives away, and so experto learns to give little away."""

TRACE = 0.85
"""How much of a move's result is taken from how the round went rather than from the critic."""

Batch = dict[str, Array]
Judge = Callable[[Batch], tuple[Array, Array, Array]]
"""By move: the policy, the wider one that is explored, and the critic's values."""


def seating(players: int, size: int, nemesis: float, rng: np.random.Generator) -> Array:
    """By seat, who plays. A share `nemesis` of the rounds has no scripted player."""
    seat = np.arange(players)[:, None]
    chosen = seat == rng.integers(0, players, size)
    company = (players > 2) & (rng.random((players, size)) < 0.03 * players - 0.04)
    scripted = np.where(chosen | company, EXPERTO, SCRIPT)
    hunted = np.where(chosen & (rng.random(size) < 0.85), NEMESIS, EXPERTO)
    return np.where(rng.random(size) < nemesis, hunted, scripted)


def practise(
    rounds: Rounds, seats: Array, judge: Judge, rng: np.random.Generator
) -> tuple[list[Batch], Array]:
    """The network's decisions, a batch a turn, and by seat what each round paid."""
    players, size = seats.shape
    habits = sparring.draw_habits(2 * size, rng)
    alike = rng.random(size) < 0.6
    persona = np.where(alike, np.arange(size), rng.integers(0, 2 * size, (players, size)))
    # By the seat that is paid, whether the die is won, and the seat whose die it is.
    pays = np.stack(
        [
            np.roll(stakes(np.roll(rounds.dice, -seat, axis=0), rounds.cap), seat, axis=1)
            for seat in range(players)
        ]
    )
    paid = np.zeros((players, size))
    live = np.arange(size)
    turns = []
    while len(live):
        seat = rounds.turn
        call, quantity, face = (np.zeros(len(live), int) for _ in range(3))
        endings = []
        for ending in (DUDO, CALZO):
            owner, won = rounds.settle(ending)
            endings.append(pays[:, won.astype(int), owner, live])
        scripted = seats[seat, live] == SCRIPT
        if len(some := np.flatnonzero(scripted)):
            theirs = {name: habit[persona[seat, live[some]]] for name, habit in habits.items()}
            moves = sparring.play(rounds.only(some).scene(), theirs, rng)
            call[some], quantity[some], face[some] = moves
        if len(some := np.flatnonzero(~scripted)):
            ends = np.stack(endings)[:, seat, some]
            batch, moves = _decide(rounds.only(some), seats[seat, live[some]], ends, judge, rng)
            call[some], quantity[some], face[some] = moves
            turns.append((seat, live[some], batch))
        for ending in (DUDO, CALZO):
            paid[:, live[call == ending]] = endings[ending][:, call == ending]
        raised = call == RAISE
        rounds.advance(
            np.where(raised, quantity, rounds.quantity[-1]), np.where(raised, face, rounds.face[-1])
        )
        going = np.flatnonzero(raised | (call == PASO))
        rounds, live = rounds.only(going), live[going]

    result = paid.copy()
    for seat, index, batch in reversed(turns):
        batch["result"] = result[seat, index].astype(np.float32)
        surprise = batch["result"] - pick(batch["values"], batch["move"])
        result[seat, index] = batch.pop("expected") + batch.pop("trace") * surprise
    return [batch for _, _, batch in turns], paid


def _decide(
    rounds: Rounds, who: Array, endings: Array, judge: Judge, rng: np.random.Generator
) -> tuple[Batch, tuple[Array, Array, Array]]:
    seen = describe(rounds.scene())
    quantities = seen.quantities.reshape(BIDS, -1)
    counts = rounds.counts()
    # Only the critic is told the truth: whether each bid is false, exact or short of the count.
    truth = np.concatenate(
        [
            np.sign(counts - seen.quantities).reshape(BIDS, -1),
            np.sign(pick(counts, rounds.face[-1]) - rounds.quantity[-1])[None],
        ]
    )
    batch = {
        "faces": seen.faces,
        "table": np.concatenate([seen.table, who[None]], dtype=np.float32),
        "standing": seen.standing,
        "allowed": seen.allowed,
        "truth": (truth + 1).astype(np.int8),
        "endings": endings.astype(np.float32),
    }
    policy, explored, values = judge(batch)
    cumulative = explored.cumsum(0)
    move = (cumulative <= rng.random(len(who)) * cumulative[-1].astype(float)).sum(0)
    batch |= {
        "move": move,
        "values": values,
        "explored": explored,
        "expected": (policy * values).sum(0),
        "trace": TRACE * np.minimum(pick(policy, move) / pick(explored, move), 1),
    }
    call = np.where(move < BIDS, RAISE, move - BIDS)
    return batch, (call, pick(quantities, np.minimum(move, BIDS - 1)), move % 6)


def session(
    tables: dict[int, int], nemesis: float, judge: Judge, rng: np.random.Generator
) -> tuple[Batch, dict[str, float]]:
    """Play `tables[players]` rounds of each size. Also gives experto's mean pay by company."""
    batches, scores = [], {}
    for players, size in tables.items():
        seats = seating(players, size, nemesis if players == 2 else nemesis / 2, rng)
        played, paid = practise(deal(players, size, rng), seats, judge, rng)
        batches += played
        if players in (2, 4):
            scores[f"{players}p scripts"] = paid[
                (seats == EXPERTO) & (seats == SCRIPT).any(0)
            ].mean()
            scores[f"{players}p nemesis"] = paid[seats == NEMESIS].mean()
    size = sum(len(batch["move"]) for batch in batches)
    joined = {key: np.empty((*a.shape[:-1], size), a.dtype) for key, a in batches[0].items()}
    for key, array in joined.items():
        np.concatenate([batch[key] for batch in batches], axis=-1, out=array)
    return joined, scores
