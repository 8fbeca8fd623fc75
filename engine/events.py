"""What an action brought about, or why it was refused: a rule id and its numbers.

Every event and refusal is public. Only the rulings that end a round carry its cups.
"""

from enum import StrEnum

from engine.actions import ACE, Bid, Cup, Direction, Form, Move, Value
from engine.rules import Rule
from engine.state import Table, is_siciliana


class Hand(StrEnum):
    """What a cup is worth as a paso."""

    EQUAL = "equal"
    DIFFERENT = "different"
    FULL = "full"
    NOTHING = "nothing"


class Rolled(Value, frozen=True):
    """The opening roll as (seat, die) pairs. Several `highest` seats roll again."""

    dice: tuple[tuple[int, int], ...]
    highest: tuple[int, ...]
    rule: Rule = Rule.START_ROLL


class Montado(Value, frozen=True):
    """A cup that was shown and rolled again."""

    seat: int
    cup: Cup
    rule: Rule = Rule.MONTADO


class Dealt(Value, frozen=True):
    round: int
    opener: int
    rule: Rule = Rule.NEXT_START


class Steered(Value, frozen=True):
    seat: int
    direction: Direction
    rule: Rule = Rule.NEXT_START


class Obliged(Value, frozen=True):
    """`rule` is that of the form, or `obligar.when` if the player declined."""

    seat: int
    form: Form | None
    aces_wild: bool
    rule: Rule


class Raised(Value, frozen=True):
    """An accepted bid. `minimum` is the least quantity that its face allowed."""

    seat: int
    bid: Bid
    previous: Bid | None
    minimum: int
    rule: Rule


class Passed(Value, frozen=True):
    seat: int
    standing: Bid
    next: int
    rule: Rule = Rule.PASO_REPLY


class Settled(Value, frozen=True):
    """A call ended the round. `rule` is `dudo`, `calzo` or `paso.dudo`."""

    rule: Rule
    table: Table
    """The table just before the call."""
    cups: tuple[Cup, ...]
    caller: int
    target: int
    """Who made the bid, or the paso, that was called."""
    bid: Bid
    """The standing bid; for `paso.dudo` it was not judged."""
    right: bool
    """Whether the caller was right."""
    seat: int
    """Who lost or won the die."""
    change: int
    """-1 or +1; 0 for a right calzo at the `max_dice` cap; -2 in a siciliana, if two are held."""
    dice: tuple[int, ...]
    """Each seat's number of dice afterwards."""
    matching: int = 0
    """Dice that show the bid's face."""
    wild: int = 0
    """Aces that counted as that face."""
    hand: Hand | None = None
    """The passer's hand, for `paso.dudo` only."""

    @property
    def count(self) -> int | None:
        return None if self.hand else self.matching + self.wild

    @property
    def siciliana(self) -> bool:
        return self.rule is Rule.DUDO and is_siciliana(self.table)

    @property
    def aces_wild(self) -> bool:
        """Whether aces were wild for this call."""
        return self.table.aces_wild and not self.siciliana

    @property
    def aces_added(self) -> bool:
        """Whether the count is a sum of the face and the aces."""
        return self.aces_wild and self.bid.face != ACE


class Accused(Value, frozen=True):
    seat: int
    accused: int
    needed: int
    rule: Rule = Rule.TRAMPA


class Voted(Value, frozen=True):
    seat: int
    guilty: bool
    rule: Rule = Rule.TRAMPA


class Acquitted(Value, frozen=True):
    """A vote closed without enough votes, or because its game or accused is gone."""

    accused: int
    votes: int
    needed: int
    rule: Rule = Rule.TRAMPA


class Cheated(Value, frozen=True):
    """Trampa cost `seat` a die and voided the round. `votes` is 0 for a confession."""

    seat: int
    votes: int
    dice: int
    rule: Rule = Rule.TRAMPA
    obliger: int | None = None
    """Who opens the new round in place of the cheat, so as not to lose an obligar."""


class Left(Value, frozen=True):
    """A player left; a round in play is `void` and is dealt again."""

    seat: int
    void: bool
    rule: Rule = Rule.OUT


class Out(Value, frozen=True):
    seat: int
    rule: Rule = Rule.OUT


class Won(Value, frozen=True):
    seat: int
    rule: Rule = Rule.OUT


Event = (
    Rolled
    | Montado
    | Dealt
    | Steered
    | Obliged
    | Raised
    | Passed
    | Settled
    | Accused
    | Voted
    | Acquitted
    | Cheated
    | Left
    | Out
    | Won
)


class Cause(StrEnum):
    """Which clause of a rule refused an action."""

    GAME_OVER = "game_over"
    IS_OUT = "is_out"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_DEALT = "not_dealt"
    CHOOSE_OBLIGAR = "choose_obligar"
    CANNOT_OBLIGAR = "cannot_obligar"
    DIRECTION_FIXED = "direction_fixed"
    NO_BID = "no_bid"
    BELOW_ONE = "below_one"
    ABOVE_TABLE = "above_table"
    OPENS_ON_ACES = "opens_on_aces"
    FACE_FIXED = "face_fixed"
    FACE_LOWER = "face_lower"
    TOO_LOW = "too_low"
    NOT_EXACT = "not_exact"
    FEW_DICE = "few_dice"
    PASO_IN_OBLIGAR = "paso_in_obligar"
    PASO_NEEDS_FIVE = "paso_needs_five"
    ALREADY_PASSED = "already_passed"
    ALREADY_ACCUSED = "already_accused"
    CANNOT_ACCUSE = "cannot_accuse"
    FEW_VOTERS = "few_voters"
    VOTE_OPEN = "vote_open"
    NO_VOTE = "no_vote"
    NOT_A_VOTER = "not_a_voter"
    ALREADY_VOTED = "already_voted"


class Refusal(Value, frozen=True):
    """An action that the rules do not allow. It changed nothing."""

    rule: Rule
    cause: Cause
    table: Table
    seat: int
    move: Move | None = None
    needed: int | None = None
    """The number that the rule asked for: a bid's quantity, dice on the table or held, votes."""
