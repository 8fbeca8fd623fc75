"""Thousands of rounds played side by side, as arrays. A test holds them to the engine's rules."""

from dataclasses import dataclass, fields

import numpy as np

from engine import START_DICE
from scripts.experto.sparring import CALZO, DUDO
from tutor.players.experto.scene import (
    FACE,
    LARGEST_CUP,
    MOST_DICE,
    Array,
    Scene,
    lowest,
    pick,
    true_hand,
)


@dataclass
class Rounds:
    """Rounds with the same number of players and of moves so far. Seat 0 opened them all."""

    dice: Array
    cups: Array
    form: Array
    wild: Array
    cap: Array
    house: Array
    open_with_aces: Array
    calzo_barred: Array
    """Whether too few dice are left for a calzo under `calzo_needs_half`."""
    quantity: Array
    face: Array

    @property
    def turn(self) -> int:
        return (len(self.quantity) - 1) % len(self.dice)

    def only(self, index: Array) -> "Rounds":
        return Rounds(*(getattr(self, field.name).take(index, axis=-1) for field in fields(self)))

    def counts(self) -> Array:
        """By face: what a call would count."""
        shown = self.cups.sum(0)
        return np.asarray(shown + shown[0] * (self.wild & (FACE > 0)))

    def scene(self) -> Scene:
        """What the player on turn sees."""
        players, moves = len(self.dice), len(self.quantity) - 1
        dice = np.roll(self.dice, -self.turn, axis=0)
        own = np.arange(players)[:, None] == 0
        sees = np.choose(self.form, [own, ~own, own & (self.turn == 0)])
        quantity, face = self.quantity[-1], self.face[-1]
        lower_face, exact_conversion, paso_needs_five = self.house
        least, total = lowest(quantity, face), dice.sum(0)
        if moves:
            closed = (self.form > 0) & (face != FACE) | ~lower_face & (FACE > 0) & (face > FACE)
            fixed = exact_conversion & ((face == 0) != (FACE == 0))
        else:
            closed, fixed = (FACE == 0) & ~self.open_with_aces & (dice[0] != 1), False
        most = np.where(fixed, np.minimum(least, total), total)
        closed = closed | (least > most)
        same = (self.quantity[1:] == self.quantity[:-1]) & (self.face[1:] == self.face[:-1])
        paso = ~same[self.turn :: players].any(0) & (self.form == 0)
        paso &= ~paso_needs_five | (dice[0] == START_DICE)
        calls = np.stack([total > 0, ~self.calzo_barred | (dice[0] == 1), paso]) & (moves > 0)
        cups = np.roll(self.cups, -self.turn, axis=0) * sees[:, None]
        return Scene(
            dice,
            cups,
            self.form,
            self.wild,
            self.quantity,
            self.face,
            np.where(closed, total + 1, least),
            np.where(closed, 0, most),
            calls,
            self.cap,
            self.house,
        )

    def settle(self, call: int) -> tuple[Array, Array]:
        """If the player on turn made `call`: whose die it would be, and whether they win it."""
        count, quantity = pick(self.counts(), self.face[-1]), self.quantity[-1]
        if call == CALZO:
            return np.full(len(count), self.turn), count == quantity
        assert call == DUDO
        last = (self.turn - 1) % len(self.dice)
        right = count < quantity
        if len(self.quantity) > 1:
            passed = (quantity == self.quantity[-2]) & (self.face[-1] == self.face[-2])
            right = np.where(passed, ~true_hand(self.cups[last]), right)
        return np.where(right, last, self.turn), np.zeros(len(count), bool)

    def advance(self, quantity: Array, face: Array) -> None:
        """Record a move by the bid that stands after it."""
        self.quantity = np.concatenate([self.quantity, quantity[None]])
        self.face = np.concatenate([self.face, face[None]])


def deal(players: int, size: int, rng: np.random.Generator) -> Rounds:
    """Rounds at every stage of a game: mostly `oficial`, some `tradicional`, some of any rules."""
    preset = rng.choice(3, size, p=[0.8, 0.1, 0.1])

    def rule(oficial: bool, tradicional: bool) -> Array:
        return np.choose(preset, [oficial, tradicional, rng.random(size) < 0.5])

    capped = rule(False, True)
    dice = START_DICE - rng.binomial(4, rng.random(size) ** 1.3 * 0.8, (players, size))
    dice = np.where(rng.random(dice.shape) < 0.2, rng.integers(1, 6, dice.shape), dice)
    won = (rng.geometric(0.5, dice.shape) * (rng.random(dice.shape) < 0.14)) * ~capped
    dice = np.minimum(dice + won, min(LARGEST_CUP, MOST_DICE // players))
    dice[0, rng.random(size) < 0.05] = 1
    form = (dice[0] == 1) * rng.choice(3, size, p=[0.4, 0.3, 0.3])
    shakes = rng.integers(0, 6, (dice.max(), players, size))
    shakes[np.arange(len(shakes))[:, None, None] >= dice] = -1
    started = players + rng.integers(0, 3, size)
    return Rounds(
        dice=dice,
        cups=np.stack([(shakes == face).sum(0) for face in range(6)], axis=1),
        form=form,
        wild=(form == 0) | rule(True, False),
        cap=np.where(capped, START_DICE, MOST_DICE),
        house=np.stack([rule(True, True), rule(False, False), rule(False, True)]),
        open_with_aces=rule(True, False),
        calzo_barred=rule(False, True) & (2 * dice.sum(0) < START_DICE * started),
        quantity=np.zeros((1, size), int),
        face=np.zeros((1, size), int),
    )
