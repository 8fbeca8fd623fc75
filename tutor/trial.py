"""Throwaway games, in which lessons and answers try things out on the engine."""

from typing import Self

from engine import (
    UNKNOWN,
    Action,
    Cup,
    Deal,
    Event,
    Form,
    HouseRules,
    Move,
    Obligar,
    Play,
    Refusal,
    Roll,
    Settled,
    State,
    Table,
    apply,
    new_game,
    new_round,
    view,
)
from tutor.parse import Unreadable, parse_move

CUPS = "23456 23456 23456"
"""Three players, with three dice of every face but aces between them."""


class Trial:
    """`ok` turns False at the first refusal, and nothing happens after it."""

    def __init__(self, state: State) -> None:
        self.state, self.before, self.ok = state, state.table, True
        self.events: list[Event] = []

    @classmethod
    def round(cls, rules: HouseRules, cups: str = CUPS, obligar: Form | None = None) -> Self:
        """A round that seat 0 opens."""
        return cls(new_round(_cups(cups), rules, obligar))

    @classmethod
    def opening(cls, rules: HouseRules, *dice: int) -> Self:
        """A game just after its opening roll."""
        return cls(new_game(len(dice), rules)).do(Roll(dice))

    @property
    def table(self) -> Table:
        return self.state.table

    def do(self, action: Action) -> Self:
        try:
            outcome = apply(self.state, action) if self.ok else None
        except ValueError:
            outcome = None
        if outcome is None or isinstance(outcome, Refusal):
            self.ok = False
        else:
            self.state = outcome[0]
            self.events += outcome[1]
        return self

    def say(self, moves: str, seat: int | None = None) -> Self:
        """Moves such as "2x3 paso dudo", each by whoever is on turn, or else by `seat`."""
        for move in map(parse_move, moves.split()):
            assert not isinstance(move, Unreadable)
            self.do(Play(self.table.turn if seat is None else seat, move))
        return self

    def obligar(self, form: Form | None = Form.ABIERTO) -> Self:
        return self.do(Obligar(self.table.turn, form))

    def deal(self, stacked: str = "") -> Self:
        """Give everyone tontos, after a montado of `stacked` in the first cup."""
        montados = tuple((0, cup) for cup in _cups(stacked))
        return self.do(Deal(tuple((2,) * held for held in self.table.dice), montados))

    def change(self, seat: int) -> int:
        """The dice that `seat` has won since the trial began; a loss is negative."""
        return self.table.dice[seat] - self.before.dice[seat]

    def sees(self, seat: int, owner: int) -> bool:
        return UNKNOWN not in view(self.state, seat).cups[owner]


def play(state: State, *steps: Move | Action) -> tuple[State, tuple[Event, ...]]:
    """The state after legal steps, and the last one's events. Moves are by the player on turn."""
    events: tuple[Event, ...] = ()
    for step in steps:
        outcome = apply(state, Play(state.table.turn, step) if isinstance(step, Move) else step)
        if isinstance(outcome, Refusal):
            raise ValueError(f"the step {step} is refused by rule {outcome.rule}")
        state, events = outcome
    return state, events


def settle(state: State, *moves: Move) -> Settled:
    """The ruling on moves that end in a call."""
    ruling = play(state, *moves)[1][0]
    assert isinstance(ruling, Settled)
    return ruling


def _cups(text: str) -> tuple[Cup, ...]:
    """Cups written as digits; "-" is a player who is out."""
    return tuple(tuple(map(int, cup.strip("-"))) for cup in text.split())
