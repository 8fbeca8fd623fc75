"""What each way of answering is given, and what it hands back."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine import HouseRules, Rule, Table
from tutor.ask.reading import Reading
from tutor.text import say


class Setting(NamedTuple):
    """Where a question is asked: the language to answer in, the house rules, and any game."""

    lang: str
    rules: HouseRules
    table: Table | None
    seat: int | None
    names: Sequence[str]

    def say(self, macro: str, /, **values: object) -> Markup:
        return say(self.lang, f"ask.{macro}", **values)


class Finding(NamedTuple):
    """The rule that answers, the yes or no if it is sure, and the case worked through if any."""

    rule: Rule
    verdict: bool | None = None
    working: str = ""


def verdict(reading: Reading, value: bool, names: str, strange: int = 2) -> bool | None:
    """`value` as the answer, if this is a yes/no question that says no more than `names` covers."""
    if (
        not reading.yes_or_no
        or reading.has("forbidden>forbidden")
        or not reading.within(names, strange)
    ):
        return None
    return value != reading.has("forbidden")
