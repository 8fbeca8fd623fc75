"""A two-player round under `oficial` as a graph of stages, with the engine's legal moves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from engine import FACES, Bid, Form, Hand, Play, Table, legal_bids, legal_calls, paso_hand, tally
from tutor.players.endgame.keys import CALZO, DUDO, PASO, Round, decode, encode, hands, stage_key

Floats = NDArray[np.floating]
Indexes = NDArray[np.intp]
Chance = Callable[[int, int, bool], float]
"""The chance of winning the game from (my dice, their dice, whether I open)."""


@dataclass(frozen=True)
class Stage:
    """The histories that have the same player on turn, legal moves and rulings."""

    history: tuple[int, ...]
    """One of those histories."""
    table: Table
    codes: list[int]
    """The legal moves. The first `calls` of them end the round."""
    calls: int
    targets: list[int]
    """The stage that each of the other moves leads to."""

    @property
    def player(self) -> int:
        return self.table.turn


class Game:
    """A round. A hand is what a player sees, and every move leads to a later stage."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.priors = [prior(round.dice_seen(player)) for player in (0, 1)]
        self.stages = _stages(round)
        self._counts: dict[int, Indexes] = {}
        self.success = [self._success(stage) for stage in self.stages]
        """For each stage, the chance that a call is right or a bid holds: [move, hand, other's]."""

    def payoffs(self, chance: Chance) -> list[Floats]:
        """For each stage, the caller's chance of winning the game: [call, hand, other's hand]."""
        payoffs = []
        for stage, success in zip(self.stages, self.success, strict=True):
            mine, theirs = stage.table.dice[stage.player], stage.table.dice[1 - stage.player]
            lost = chance(mine - 1, theirs, True)
            won = {DUDO: chance(mine, theirs - 1, False), CALZO: chance(mine + 1, theirs, True)}
            stakes = np.array([won[code] - lost for code in stage.codes[: stage.calls]])
            payoffs.append(lost + stakes[:, None, None] * success[: stage.calls])
        return payoffs

    def _success(self, stage: Stage) -> Floats:
        seen = np.array([self._outcome(stage.table, code) for code in stage.codes], float)
        if self.round.form is Form.ABIERTO:
            seen = seen.transpose(0, 2, 1)
        elif self.round.form is Form.CERRADO:
            seen = seen @ prior(self.round.other)[:, None]
        return seen.transpose(0, 2, 1) if stage.player else seen

    def _outcome(self, table: Table, code: int) -> NDArray[np.bool_]:
        """Whether a move is right: [opener's cup, other's cup]."""
        move = decode(code)
        bid = move if isinstance(move, Bid) else table.bid
        assert bid is not None
        count = self._count(bid.face)
        passer = table.turn if code == PASO else table.passer if code == DUDO else None
        if passer is not None:
            false = np.array([paso_hand(cup) is Hand.NOTHING for cup in hands(table.dice[passer])])
            right = false if code == DUDO else ~false
            return np.broadcast_to(right if passer else right[:, None], count.shape)
        compare = {DUDO: np.less, CALZO: np.equal}.get(code, np.greater_equal)
        return np.asarray(compare(count, bid.quantity))

    def _count(self, face: int) -> Indexes:
        if face not in self._counts:
            first, second = ([sum(tally([c], face)) for c in hands(n)] for n in self.round[:2])
            self._counts[face] = np.add.outer(first, second)
        return self._counts[face]


def prior(dice: int) -> Floats:
    """The chance of rolling each of `hands(dice)`."""
    orders = [factorial(dice) / prod(map(factorial, Counter(cup).values())) for cup in hands(dice)]
    return np.array([ways / len(FACES) ** dice for ways in orders])


def _stages(round: Round) -> list[Stage]:
    found: dict[int, tuple[tuple[int, ...], Table, list[int]]] = {}
    leads: dict[int, list[int]] = {}

    def visit(history: tuple[int, ...]) -> int:
        key = stage_key(history)
        if key not in found:
            plays = tuple(Play(turn % 2, decode(code)) for turn, code in enumerate(history))
            table = Table(round[:2], turn=len(history) % 2, obligar=round.form, plays=plays)
            codes = [encode(move) for move in (*legal_calls(table), *legal_bids(table))]
            found[key] = history, table, codes
            leads[key] = [visit((*history, code)) for code in codes if code >= PASO]
        return key

    visit(())
    order = list(TopologicalSorter(leads).static_order())[::-1]
    index = {key: place for place, key in enumerate(order)}
    return [
        Stage(*found[key], len(found[key][2]) - len(leads[key]), [index[k] for k in leads[key]])
        for key in order
    ]
