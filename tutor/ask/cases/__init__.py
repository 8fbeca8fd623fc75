"""The kinds of case: readings with numbers in them, which the engine plays."""

from collections.abc import Callable
from typing import NamedTuple

from engine import Rule
from tutor.ask.cases import bids, calls, dice, table
from tutor.ask.reading import Finding, Reading, Setting


class Case(NamedTuple):
    decide: Callable[[Reading, Setting], Finding]
    rule: Rule | None
    """What to cite when the case cannot be decided; None leaves it to the topic."""


CASES = {
    "bid": Case(bids.may_bid, None),
    "opening": Case(bids.may_bid, Rule.BID_FIRST),
    "least": Case(bids.least, None),
    "needed": Case(bids.needed, None),
    **dict.fromkeys(("reveal", "bid_held", "call_right"), Case(calls.reveal, Rule.DUDO)),
    "paso_reveal": Case(calls.paso_reveal, Rule.PASO_DUDO),
    **{name: Case(calls.outcome, rule) for name, (rule, _, _) in calls.OUTCOMES.items()},
    **dict.fromkeys(("hand", "pass_with", "is_full"), Case(dice.hand, Rule.PASO_HAND)),
    "count": Case(dice.count, Rule.ACES_WILD),
    "face_name": Case(dice.face_name, Rule.FACES),
    "roll": Case(dice.roll, Rule.START_ROLL),
    "odds": Case(dice.chances, Rule.ACES_WILD),
    "paso_odds": Case(dice.paso_chances, Rule.PASO_HAND),
    **{name: Case(table.fact, rule) for name, rule in table.FACTS.items()},
}
