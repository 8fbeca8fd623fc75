"""A refereed game is its players and its steps. Names here are part of the stored format."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

import engine
from engine import Form, HouseRules, Phase, State, Table
from telegram_bot.club.refereeing.ruling import Question, Ruling, accepted, rule
from telegram_bot.tables.model import Fixture
from tutor.accounts.account import Account


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    user: int | None = None
    confirmed: bool = False
    """The result has been counted for them."""


class _Step(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Round(_Step, frozen=True):
    account: Account


class Obliges(_Step, frozen=True):
    seat: int
    form: Form | None


class Cheats(_Step, frozen=True):
    seat: int


class Leaves(_Step, frozen=True):
    seat: int
    for_good: bool = False
    """They are out of the tournament, which cannot be undone here."""


class Stops(_Step, frozen=True):
    """The table gives up, with no result."""


Step = Round | Obliges | Cheats | Leaves | Stops


class Score(NamedTuple):
    table: Table
    opener: int | None = None
    """None until the first die is lost or won."""
    rulings: tuple[Ruling, ...] = ()
    withdrawn: tuple[int, ...] = ()
    """The seats that left while they had dice, and so rank last."""
    stopped: bool = False

    @property
    def over(self) -> bool:
        return self.stopped or self.table.phase is Phase.OVER

    @property
    def order(self) -> list[int]:
        """The seats, first place first: by their dice, then by how long they lasted."""
        table = self.table
        seats = [*sorted(table.alive, key=lambda seat: -table.dice[seat]), *reversed(table.out)]
        return sorted(seats, key=lambda seat: seat in self.withdrawn)

    @property
    def ranks(self) -> list[int]:
        """Each seat's place, from 1. Those left standing with as many dice share one."""
        order = self.order
        dice = [self.table.dice[seat] for seat in order]
        places = [dice.index(held) if held else place for place, held in enumerate(dice)]
        return [places[order.index(seat)] + 1 for seat in range(len(dice))]

    def after(self, step: Step) -> "Score":
        action: engine.Action
        match step:
            case Round(account):
                ruling = rule(self.table, self.opener, account)
                assert isinstance(ruling, Ruling)
                rulings = (*self.rulings, ruling)
                return self._replace(
                    table=ruling.table, opener=ruling.table.opener, rulings=rulings
                )
            case Stops():
                return self._replace(stopped=True)
            case Obliges(seat, form):
                action = engine.Obligar(seat, form)
            case Cheats(seat):
                action = engine.Confess(seat, keeps_obligar=True)
            case Leaves(seat) if self.over or not self.table.dice[seat]:
                return self
            case Leaves(seat):
                action = engine.Leave(seat)
        table = accepted(State(self.table), action)[0].table
        known = self.opener is not None or isinstance(step, Cheats)
        gone = (step.seat,) if isinstance(step, Leaves) else ()
        return Score(table, table.opener if known else None, self.rulings, self.withdrawn + gone)


class Game(Struct, omit_defaults=True):
    players: list[Player]
    rules: HouseRules
    fixture: Fixture | None = None
    begun: bool = True
    """False while people are still sitting down."""
    closed: bool = False
    """Its result has been taken, so nothing can be undone."""
    steps: list[Step] = []
    drafts: list[Account] = []
    """The round that is being told, as it stood after each answer."""
    version: int = 0
    """Buttons name it, so that each works once."""

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def draft(self) -> Account:
        return self.drafts[-1] if self.drafts else Account()

    @property
    def score(self) -> Score:
        dice = (self.rules.start_dice,) * len(self.players)
        score = Score(Table(dice, self.rules, Phase.DEAL))
        for step in self.steps:
            score = score.after(step)
        return score

    @property
    def running(self) -> bool:
        return not self.closed and not self.score.over

    @property
    def question(self) -> Question:
        """What a running game waits for."""
        score = self.score
        question = rule(score.table, score.opener, self.draft)
        assert isinstance(question, Question)
        return question

    @property
    def undoable(self) -> int | None:
        """The place of the step that `undo` would take back."""
        kept = [isinstance(step, Leaves) and step.for_good for step in self.steps]
        places = [place for place, stays in enumerate(kept) if not stays]
        return places[-1] if places and not self.closed else None

    def seat_of(self, user: int | None) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user == user)
        return next(seats, None) if user else None

    def tell(self, account: Account) -> None:
        """Record the round if the account is whole and fits; else keep it as the draft."""
        score = self.score
        ruling = rule(score.table, score.opener, account)
        self.version += 1
        if isinstance(ruling, Ruling):
            self.record(Round(ruling.account))
        elif account != self.draft:
            self.drafts.append(account)

    def record(self, step: Step) -> None:
        """A round that was waiting for the choice of obligar goes on; any other step voids it."""
        draft, self.drafts = self.draft, []
        self.steps.append(step)
        self.version += 1
        if isinstance(step, Obliges):
            self.tell(draft)

    def undo(self) -> Step | None:
        """Take back the last answer or, if there is none, the last step, which is returned."""
        self.version += 1
        if self.drafts:
            self.drafts.pop()
        elif (place := self.undoable) is not None:
            return self.steps.pop(place)
        return None

    def close(self) -> None:
        self.closed, self.drafts = True, []
        self.version += 1

    def confirm(self, seat: int, user: int) -> None:
        self.players[seat] = replace(self.players[seat], user=user, confirmed=True)
