"""An exercise, and the tools that drills build one with."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from engine import (
    FACES,
    Cup,
    Move,
    Play,
    Refusal,
    Rule,
    State,
    apply,
)
from tutor import explain
from tutor.text import data, plain, say


class Option(NamedTuple):
    """An answer's plain label, whether it is the right one, and the reason."""

    label: str
    right: bool
    why: Markup


class Exercise(NamedTuple):
    """A question with exactly one right option."""

    rule: Rule | None
    """Recalled after a wrong answer. None if it says nothing more, or has words taught later."""
    question: Markup
    options: tuple[Option, ...]

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.right)


class Desk:
    """A drill's random numbers, its players' names and its words."""

    def __init__(self, lang: str, rng: Random) -> None:
        self.lang, self.rng = lang, rng
        names: list[str] = data(lang, "rules")["names"]
        self.names = rng.sample(names, len(names))

    def cups(self, *sizes: int) -> tuple[Cup, ...]:
        return tuple(tuple(sorted(self.rng.choices(FACES, k=size))) for size in sizes)

    def face(self) -> int:
        """Any face but aces."""
        return self.rng.choice(FACES[1:])

    def say(self, key: str, **values: object) -> Markup:
        return say(self.lang, f"lessons/drills.{key}", n=self.names, **values)

    def label(self, key: str, value: object) -> str:
        return plain(say(self.lang, f"lessons/drills.{key}_label", value=value))

    def tell(self, *rulings: explain.Ruling) -> Markup:
        return Markup(" ").join(explain.sentence(self.lang, r, self.names) for r in rulings)

    def numbers(self, answer: int, why: Markup, *traps: int) -> tuple[Option, ...]:
        """Four numbers in order: the answer, the usual mistakes, then its neighbours."""
        near = self.rng.sample([answer + gap for gap in (-2, -1, 1, 2, 3)], 5)
        values = [value for value in dict.fromkeys((answer, *traps, *near)) if value >= 0][:4]
        return tuple(Option(str(value), value == answer, why) for value in sorted(values))

    def seats(self, seats: Iterable[int], answer: int, why: Markup) -> tuple[Option, ...]:
        return tuple(Option(self.names[seat], seat == answer, why) for seat in seats)

    def moves(self, state: State, moves: Iterable[Move]) -> tuple[Option, ...]:
        """Moves of the player on turn, shuffled. The right one is the one the engine accepts."""
        options = []
        for move in moves:
            outcome = apply(state, Play(state.table.turn, move))
            rulings = (outcome,) if isinstance(outcome, Refusal) else outcome[1]
            legal = not isinstance(outcome, Refusal)
            options.append(Option(self.label("move", move), legal, self.tell(*rulings)))
        self.rng.shuffle(options)
        return tuple(options)
