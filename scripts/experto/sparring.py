"""The scripted players that experto trains against: one family, with every habit drawn at random.

No single script can be learnt by heart, since tie-breaks, openings, thresholds and ways of
bluffing all vary. The benchmark's opponents are written apart from these.
"""

import numpy as np

from tutor.players.experto.features import TRUE_PASO
from tutor.players.experto.scene import FACE, Array, Scene, binomial, pick, rank, true_hand

RAISE, DUDO, CALZO, PASO = -1, 0, 1, 2

Habits = dict[str, Array]


def draw_habits(size: int, rng: np.random.Generator) -> Habits:
    """Half are plain odds players, bluffing or not. The rest have further habits of their own."""

    def among(*chances: float) -> Array:
        return rng.choice(len(chances), size, p=chances)

    quirky = rng.random(size) < 0.5

    def quirk(chance: float, low: float, high: float) -> Array:
        return quirky * (rng.random(size) < chance) * rng.uniform(low, high, size)

    bluffs = np.choose(among(0.48, 0.34, 0.08, 0.1), [0, 1 / 3, 1, rng.uniform(0.05, 0.7, size)])
    return {
        "bluffs": bluffs,
        # A random face, the weakest, any but the best, a random one raised by 1, the best by 1.
        "bluff": among(0.5, 0.13, 0.15, 0.14, 0.08),
        "bluffs_over_calls": rng.random(size) < 0.3,
        # Among equal raises: the lowest, the highest, any, the first face, the most held.
        "ties": among(0.34, 0.12, 0.24, 0.16, 0.14),
        "bids_all_held": rng.random(size) < 0.25,
        # Opens low, with the dice held, or near the count that it expects.
        "opening": among(0.6, 0.12, 0.28),
        "opening_margin": rng.uniform(-0.3, 1.6, size),
        "shuns_aces": rng.random(size) < 0.15,
        "calzo": np.choose(among(0.45, 0.45, 0.1), [0, 1, rng.uniform(0.7, 1.6, size)]),
        # Never; when true; when true and in trouble; when in trouble; always.
        "paso": np.where(
            quirky, among(0.3, 0.14, 0.22, 0.14, 0.2), among(0.62, 0.2, 0.15, 0, 0.03)
        ),
        # Doubts a paso by its odds, never, always, by the odds of the bid, or half the time.
        "suspicion": among(0.6, 0.16, 0.09, 0.08, 0.07),
        "threshold": quirk(0.4, 0.2, 0.65),
        "eagerness": quirk(0.3, -0.25, 0.35),
        "trust": quirk(0.45, 0.3, 1.5),
        "noise": quirk(0.3, 0.02, 0.2),
        "creeps": quirk(0.14, 1, 1) > 0,
        "keeps_face": quirk(0.06, 1, 1) > 0,
        "pushes": quirk(0.15, 0.5, 0.85),
    }


def play(scene: Scene, habits: Habits, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """For each view: a call or `RAISE`, and the raise's quantity and face."""
    size = len(scene.total)
    opening = not len(scene.passed)
    credit = _credit(scene) * habits["trust"]
    whole, part = credit.astype(int), credit % 1

    def odds(quantity: Array) -> Array:
        needed, unseen = quantity - scene.matching, scene.unseen
        known = np.minimum(np.stack([whole, whole + 1]), unseen)
        low, high = binomial(needed - known, unseen - known, scene.doubled).swapaxes(0, 1)
        return np.asarray(low + (high - low) * part)

    quantity, face, best, bluffing = _raise(scene, habits, odds(scene.least)[0], rng)
    if opening:
        return np.full(size, RAISE), quantity, face

    holds, exact = pick(odds(scene.quantity[-1]), scene.face[-1])
    doubt = 1 - holds
    fixed = (1 - TRUE_PASO[scene.dice[-1]], -1, 2, doubt)
    suspicions = np.broadcast_arrays(*fixed, rng.choice([-1, 2], size))
    suspicion = np.where(scene.dice[-1] > 2, np.choose(habits["suspicion"], suspicions), -1)
    doubt = np.where(scene.after_paso, suspicion, doubt)
    slack = habits["eagerness"] + habits["noise"] * rng.standard_normal(size)
    doubts = np.where(
        habits["threshold"] > 0, 1 - doubt < habits["threshold"], doubt + slack > best
    )
    doubts |= best < 0
    call = np.where(doubts, DUDO, RAISE)
    likeliest = np.maximum(doubt, best)
    call[scene.calls[CALZO] & (exact * habits["calzo"] > np.maximum(likeliest, 0))] = CALZO
    true, trouble = true_hand(scene.cups[0]), likeliest < 0.7
    passes = np.choose(habits["paso"], [False, true, true & trouble, trouble, True])
    call[scene.calls[PASO] & passes] = PASO
    call[bluffing & habits["bluffs_over_calls"] & (best >= 0)] = RAISE
    return call, quantity, face


def _credit(scene: Scene) -> Array:
    """By face: the dice that a trusting player grants to those who have bid it."""
    players, moves = len(scene.dice), len(scene.passed)
    said = np.zeros((players, 6, len(scene.total)))
    for move in range(moves):
        said[(move - moves) % players] += (scene.face[move + 1] == FACE) & ~scene.passed[move]
    granted = np.minimum(said[1:], 2) ** 0.5 * np.minimum(scene.dice[1:, None] / 3 + 0.3, 1.3)
    return np.asarray(granted.sum(0) * (scene.form == 0))


def _raise(
    scene: Scene, habits: Habits, holds: Array, rng: np.random.Generator
) -> tuple[Array, Array, Array, Array]:
    """The raise, the odds of the best one (below 0 if there is none), and whether it is a bluff."""
    size = len(scene.total)
    legal = scene.least <= scene.most
    legal[0] &= ~(habits["shuns_aces"] & legal[1:].any(0))
    place, chance = rank(scene.least, FACE), rng.random((6, size))
    ties = np.choose(habits["ties"], [-place / 11, place / 11, chance, -FACE / 6, scene.matching])
    merit = holds.astype(float) + 1e-6 * ties + habits["noise"] * chance
    merit = np.where(habits["creeps"], -place, merit)
    merit += habits["keeps_face"] * (scene.face[-1] == FACE) * (scene.quantity[-1] > 0)
    expected = scene.matching + scene.unseen * (1 + scene.doubled) / 6
    style = np.where(habits["creeps"] | bool(len(scene.passed)), 0, habits["opening"])
    merit = np.where(style > 0, expected + chance / 10, merit)
    honest = np.where(legal, merit, -np.inf).argmax(0)

    bluffing, bluff = rng.random(size) < habits["bluffs"], habits["bluff"]
    chance = rng.random((6, size))
    lures = [chance, chance / 2 - scene.matching, chance - (honest == FACE), chance, honest == FACE]
    face = np.where(bluffing, np.where(legal, np.choose(bluff, lures), -np.inf).argmax(0), honest)

    held, expects = pick(scene.matching, face), pick(expected, face)
    wish = np.choose(
        style, [held * habits["bids_all_held"], held, expects - habits["opening_margin"]]
    )
    pushed = expects + 0.5 - (habits["pushes"] - 0.5) * 1.4 * np.sqrt(scene.unseen)
    wish = np.where(habits["pushes"] > 0, np.maximum(wish, pushed), wish).astype(int)
    quantity = np.maximum(pick(scene.least, face), wish) + (bluffing & (bluff >= 3))
    best = np.where(legal, holds, -1).max(0)
    return np.minimum(quantity, pick(scene.most, face)), face, best, bluffing
