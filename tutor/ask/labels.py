"""Everything that a question can be taken for, and the topic of each."""

from itertools import product
from typing import get_args

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.cases.calls import OUTCOMES
from tutor.ask.probes import RULES
from tutor.ask.reading import Fate, Party, Story
from tutor.text import DEFAULT_LANGUAGE, data

OFF_TOPIC, INDEX, WHY, FOLLOW_UP = "off_topic", "index", "why", "follow_up"
RULE_IDS = frozenset(Rule)
HELP = frozenset(data(DEFAULT_LANGUAGE, "questions")["help"])
"""How to use the bot, and what it does not do."""

TOPICS: dict[str, str] = {
    **{rule: rule for rule in Rule},
    **RULES,
    **{name: rule or "bids" for name, (_, rule) in CASES.items()},
    **dict.fromkeys(sorted(HELP), "help"),
    **{name: name for name in (OFF_TOPIC, INDEX, WHY, FOLLOW_UP, "odds")},
}
"""A rule's own id is the label of an open question about it."""

PLAYED = frozenset({*CASES, *RULES, FOLLOW_UP})
"""The labels that the engine can answer."""
FATED = frozenset({"reveal", "paso_reveal", *OUTCOMES})
"""Those whose yes or no depends on whose fate is asked about."""
KINDS = [
    (label, sense)
    for label in TOPICS
    for sense in ("+-?" if label in PLAYED - {FOLLOW_UP} else "?")
]
"""What the network chooses from: a label asked as it is, the other way round, or for no verdict."""
PARTIES: tuple[Party, ...] = get_args(Party)
ASKERS = (*PARTIES, None)
STORIES = [Story(*one) for one in product(ASKERS, (*PARTIES, "others"), get_args(Fate))]
