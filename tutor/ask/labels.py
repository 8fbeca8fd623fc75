"""Everything that a question can be taken for, and the topic of each."""

from engine import Rule
from tutor.ask.cases import CASES
from tutor.ask.probes import RULES
from tutor.text import DEFAULT_LANGUAGE, data

OFF_TOPIC, INDEX, WHY, FOLLOW_UP = "off_topic", "index", "why", "follow_up"
RULE_IDS = frozenset(Rule)
HELP = frozenset(data(DEFAULT_LANGUAGE, "questions")["help"])
"""How to use the bot, and what it does not do."""

TOPICS: dict[str, str] = {
    **{rule: rule for rule in Rule},
    **RULES,
    **{name: case.rule or "bids" for name, case in CASES.items()},
    **dict.fromkeys(HELP, "help"),
    **{name: name for name in (OFF_TOPIC, INDEX, WHY, FOLLOW_UP, "odds")},
}
"""A rule's own id is the label of an open question about it."""
