"""The table that a question about bids describes."""

from engine import MAX_PLAYERS, START_DICE, Bid, Form, HouseRules, Play, Table
from tutor.ask.reading import Reading

FULL_TABLE = MAX_PLAYERS * START_DICE

_ON_THE_TABLE = "NUMBER_die_left?_table|table_there?_NUMBER_die"


def stated_total(reading: Reading) -> int | None:
    """The dice on the table, if the question gives them: as a total, or as so many each."""
    held = reading.find("(have|me_left)_(left|only)*_[NUMBER]")
    counts = reading.find("(?<!say)(?<!bid)[NUMBER]_(die|left?_table)")
    counts = [index for index in counts if index not in held or reading.has(_ON_THE_TABLE)]
    if len(counts) != 1:
        return None
    total = reading.quantity(counts[0])
    people = reading.find("[NUMBER]_PEOPLE") + reading.find("players_[NUMBER]_(?!die)")
    if people and not reading.has(_ON_THE_TABLE):
        return total * reading.quantity(people[0])
    return total


def described_table(reading: Reading, rules: HouseRules, standing: Bid | None) -> Table:
    """A table with the asker on turn, and dice to spare unless the question says how many."""
    named = max((bid.quantity for bid in reading.bids), default=0)
    total = stated_total(reading) or max(FULL_TABLE, 2 * named + 1)
    mine = 1 if reading.has("onedie|OBLIGAR") else max(1, min(START_DICE, total - 1))
    return Table(
        (mine, total - mine),
        rules,
        obligar=Form.ABIERTO if reading.has("OBLIGAR") else None,
        plays=(Play(1, standing),) if standing else (),
    )
