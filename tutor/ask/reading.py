"""What a question was taken to mean, and where it was asked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from engine import PRESETS, Bid, Cup, Form, HouseRules, Refusal, Rule, Table
from tutor import explain
from tutor.text import data, say

Party = Literal["caller", "target"]
"""Whoever doubted or calzó, and whoever made the bid or the paso."""
Fate = Literal["lose", "win", "gain"]
"""To lose a die, to come out ahead, or to get a die."""


class Story(NamedTuple):
    """The asker's part in a call, and whose fate a yes would affirm."""

    asker: Party | None = None
    subject: Party | Literal["others"] | None = None
    fate: Fate | None = None


class Reading(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """A canonical question or a kind of case, with its numbers. It holds none of the words."""

    question: str
    standing: Bid | None = None
    bid: Bid | None = None
    face: int | None = None
    """The face asked about, where no quantity comes with it."""
    shown: Cup = ()
    listed: bool = False
    """Whether `shown` was given die by die, and so is the whole of a cup."""
    count: int | None = None
    """How many there were of the bid's face, where the dice are not listed."""
    own: int | None = None
    """The asker's die in the roll for who starts."""
    held: int | None = None
    total: int | None = None
    players: int | None = None
    obligar: bool = False
    form: Form | None = None
    calzo: bool = False
    paso: bool = False
    preset: str = ""
    tame: bool = False
    """With aces told not to count."""
    of_bid: bool = False
    """Whether it speaks of the bid."""
    siciliana: bool = False
    first: bool = False
    """Whether the bid is told as the opening one."""
    apart: bool = False
    """About another round than the one in play, or a normal one."""
    turned: bool = False
    """Asked the other way round, so that a follow-up gets no bare yes or no."""
    theirs: bool = False
    """About somebody else's move."""
    story: Story = Story()

    def under(self, rules: HouseRules) -> HouseRules:
        """A question that names la siciliana supposes it."""
        return replace(rules, siciliana=rules.siciliana or self.siciliana)


class Setting(NamedTuple):
    """The language to answer in, the house rules, the asker's game, and the ruling replied to."""

    lang: str
    rules: HouseRules
    table: Table | None = None
    seat: int | None = None
    names: Sequence[str] = ()
    parties: tuple[str | None, str | None] = (None, None)
    """The names that the question gives to the caller and to the target."""
    ruling: explain.Ruling | None = None

    def told(self, preset: str) -> "Setting":
        """A question that names other rules than the table's is not about that table."""
        rules = replace(PRESETS.get(preset, self.rules), siciliana=self.rules.siciliana)
        return self if rules == self.rules else self._replace(rules=rules, table=None)

    def say(self, macro: str, /, **values: object) -> Markup:
        return say(self.lang, f"ask.{macro}", **values)

    def why(self, refusal: Refusal) -> Markup:
        return explain.sentence(self.lang, refusal, self.names)

    def line(self, part: str, key: str) -> Markup:
        return Markup(data(self.lang, "questions")[part][key])


class Finding(NamedTuple):
    """`text` is true as it stands; `holds` is the engine's yes or no to the reading."""

    rule: Rule | None
    text: Markup
    holds: bool | None = None
    at_table: bool = False
    """Whether it rests on the asker's game."""


class Lacking(Exception):
    """The question cannot be ruled on. `what` is a key of `[lacks]` in `questions.toml`."""

    def __init__(self, what: str | None, rule: Rule | None = None) -> None:
        super().__init__(what)
        self.what, self.rule = what, rule
