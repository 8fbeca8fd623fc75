"""The kinds of case: readings with numbers in them, which the engine plays."""

from collections.abc import Callable

from engine import Rule
from tutor.ask.cases import bids, calls, dice, table
from tutor.ask.reading import Finding, Reading, Setting

CASES: dict[str, tuple[Callable[[Reading, Setting], Finding], Rule | None]] = {
    "bid": (bids.may_bid, None),
    "opening": (bids.may_bid, Rule.BID_FIRST),
    "least": (bids.least, None),
    "needed": (bids.needed, None),
    **dict.fromkeys(("reveal", "bid_held", "call_right"), (calls.reveal, Rule.DUDO)),
    "paso_reveal": (calls.outcome, Rule.PASO_DUDO),
    **{name: (calls.outcome, rule) for name, (rule, _, _) in calls.OUTCOMES.items()},
    **dict.fromkeys(("hand", "pass_with", "is_full"), (dice.hand, Rule.PASO_HAND)),
    "count": (dice.count, Rule.ACES_WILD),
    "face_name": (dice.face_name, Rule.FACES),
    "roll": (dice.roll, Rule.START_ROLL),
    "odds": (dice.chances, Rule.ACES_WILD),
    "paso_odds": (dice.paso_chances, Rule.PASO_HAND),
    **{name: (table.fact, rule) for name, rule in table.FACTS.items()},
}
"""What decides each, and the rule to cite if it cannot; None leaves that to the topic."""
