"""A batch of views as arrays. The last axis runs over the views; play uses a batch of one."""

from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import FACES, UNKNOWN, Bid, Calzo, Dudo, Form, Paso, View, legal_calls, quantities

Array = NDArray[Any]

MOST_DICE = 80
LARGEST_CUP = 10
"""The tables that the network was trained on hold no more dice than these."""

CALLS = (Dudo(), Calzo(), Paso())
FORMS = (None, Form.ABIERTO, Form.CERRADO)
FACE = np.arange(6)[:, None]
"""Arrays number the faces from 0, the aces."""

_EXACTLY = np.array(
    [
        [
            [0, *(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(MOST_DICE + 2))]
            for n in range(MOST_DICE + 1)
        ]
        for p in (1 / 6, 1 / 3)
    ]
)
_AT_LEAST = np.cumsum(_EXACTLY[..., ::-1], axis=-1)[..., ::-1]
_ODDS = np.stack([_AT_LEAST.ravel(), _EXACTLY.ravel()]).astype(np.float32)


def binomial(needed: Array, dice: Array, doubled: Array) -> Array:
    """The chances that at least, and that exactly, `needed` of `dice` dice match.

    `doubled` is true where aces match too.
    """
    row = (doubled * (MOST_DICE + 1) + dice) * (MOST_DICE + 3) + 1
    column = np.minimum(np.maximum(needed, -1), MOST_DICE + 1)
    return np.asarray(_ODDS.take(row + column, axis=1))


def rank(quantity: Array, face: Array) -> Array:
    """A bid's place, from 1, in the order of all bids; 0 for a quantity of 0."""
    place = np.where(face == 0, 11 * quantity, 5 * (quantity - 1) + face + (quantity - 1) // 2)
    return place * (quantity > 0)


def lowest(quantity: Array, face: Array) -> Array:
    """The least quantity of each face that beats a bid; 1 after a quantity of 0."""
    from_aces = np.where(FACE == 0, quantity + 1, 2 * quantity + 1)
    from_face = np.where(FACE == 0, (quantity + 1) // 2, quantity + (face >= FACE))
    return np.maximum(np.where(face == 0, from_aces, from_face), 1)


def pick(values: Array, index: Array) -> Array:
    """For each view, the row `index` of `values`."""
    chosen: Array = values[..., index, np.arange(len(index))]
    return chosen


@dataclass
class Scene:
    """Seats are those still playing, in playing order from the one on turn."""

    dice: Array
    """By seat."""
    cups: Array
    """By seat and face: the dice in sight."""
    form: Array
    """An index into `FORMS`."""
    wild: Array
    quantity: Array
    face: Array
    """The standing bid at the start (a quantity of 0) and after each move. A paso repeats it."""
    least: Array
    most: Array
    """By face: the legal quantities."""
    calls: Array
    """Which of `CALLS` are legal."""
    cap: Array
    """The dice beyond which a calzo wins none."""
    house: Array
    """The house rules `lower_face`, `exact_conversion` and `paso_needs_five`."""

    @cached_property
    def total(self) -> Array:
        return np.asarray(self.dice.sum(0))

    @cached_property
    def unseen(self) -> Array:
        return np.asarray(self.total - self.cups.sum((0, 1)))

    @cached_property
    def doubled(self) -> Array:
        """By face: whether aces count as it."""
        return np.asarray(self.wild & (FACE > 0))

    @cached_property
    def matching(self) -> Array:
        """By face: the dice in sight that count as it."""
        seen = self.cups.sum(0)
        return np.asarray(seen + seen[0] * self.doubled)

    @cached_property
    def passed(self) -> Array:
        """By move: whether it was a paso."""
        same = (self.quantity[1:] == self.quantity[:-1]) & (self.face[1:] == self.face[:-1])
        return np.asarray(same)

    @cached_property
    def after_paso(self) -> Array:
        return np.asarray(self.passed[-1:].any(0))

    def odds(self, quantity: Array) -> Array:
        """By face: the chances that `quantity` holds, and is exact, if the dice are fair."""
        return binomial(quantity - self.matching, self.unseen, self.doubled)


def true_hand(cup: Array) -> Array:
    """Whether a cup, as counts by face, is a true paso."""
    dice, longest = cup.sum(0), cup.max(0)
    full = (dice == 5) & (longest == 3) & (cup == 2).any(0)
    return np.asarray((longest == dice) | (longest == 1) | full)


def scene_of(view: View) -> Scene:
    """The batch of one that holds the view of the player on turn."""
    table, rules = view.table, view.table.rules
    seats = [table.turn]
    while (seat := table.after(seats[-1])) != table.turn:
        seats.append(seat)
    standing = [(0, 0)]
    for play in table.plays:
        move = play.move
        standing.append((move.quantity, move.face - 1) if isinstance(move, Bid) else standing[-1])
    spans = [quantities(table, face) or range(table.total + 1, 1) for face in FACES]
    allowed = legal_calls(table)

    def one(value: object) -> Array:
        return np.array(value)[..., None]

    return Scene(
        dice=one([table.dice[seat] for seat in seats]),
        cups=one([[view.cups[seat].count(face) for face in FACES] for seat in seats]),
        form=one(FORMS.index(table.obligar)),
        wild=one(table.aces_wild),
        quantity=one([quantity for quantity, _ in standing]),
        face=one([face for _, face in standing]),
        least=one([span.start for span in spans]),
        most=one([span.stop - 1 for span in spans]),
        calls=one([call in allowed for call in CALLS]),
        cap=one(MOST_DICE if rules.max_dice is None else min(rules.max_dice, MOST_DICE)),
        house=one([rules.lower_face, rules.exact_conversion, rules.paso_needs_five]),
    )


def familiar(view: View) -> bool:
    """Whether the network was trained on such a view: not a huge table, nor dice withheld."""
    table = view.table
    unseen = {
        None: table.total - table.dice[table.turn],
        Form.ABIERTO: table.dice[table.turn],
        Form.CERRADO: table.total - (table.turn == table.opener),
    }[table.obligar]
    return (
        table.total <= MOST_DICE
        and max(table.dice) <= LARGEST_CUP
        and sum(cup.count(UNKNOWN) for cup in view.cups) == unseen
    )
