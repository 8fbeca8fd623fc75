"""The exact odds of a move, in the terms that a player is shown."""

from msgspec import Struct

from engine import Bid, Calzo, Dudo, Hand, Move, Paso, View, paso_hand, tally
from tutor import odds

NEARLY = 1e-9


class Facts(Struct, frozen=True):
    """`chance` is that `move` is right. It is 0 or 1 only when nothing unseen can change that."""

    move: Move
    kind: str
    """`bid`, `dudo`, `calzo`, `paso`, or `paso_dudo` for the doubt of a paso."""
    chance: float
    bid: Bid | None = None
    """The bid that is made or called."""
    missing: int = 0
    """Its quantity less the matching dice in sight: below 0 when there are too many."""
    dice: int = 0
    """The dice out of sight, or those of the cup that passes."""
    aces: int = 0
    """The wild aces among the matching dice in sight."""
    siciliana: bool = False
    """Whether the dudo that is made or risked is a siciliana."""

    @property
    def percent(self) -> int:
        return round(100 * self.chance)

    @property
    def certain(self) -> bool:
        return self.chance in (0, 1)

    @property
    def usual(self) -> int:
        """For a paso: the percentage of cups of this size that make a true one."""
        return round(100 * odds.true_paso(self.dice))


def facts(view: View, move: Move) -> Facts:
    """For a bid, or a call on the standing bid or paso; a paso is that of the viewer's own cup."""
    table = view.table
    if isinstance(move, Paso):
        assert view.seat is not None
        cup = view.cups[view.seat]
        return Facts(move, "paso", float(paso_hand(cup) is not Hand.NOTHING), dice=len(cup))
    if isinstance(move, Dudo) and table.passer is not None:
        held = table.dice[table.passer]
        return Facts(move, "paso_dudo", min(1 - odds.true_paso(held), 1 - NEARLY), dice=held)

    bid = move if isinstance(move, Bid) else table.bid
    assert bid is not None
    siciliana = not isinstance(move, Calzo) and odds.faces_siciliana(table, bid)
    matching, aces = tally(view.cups, bid.face, table.aces_wild and not siciliana)
    missing = bid.quantity - matching - aces
    _, unseen = odds.needs(view, bid)
    if isinstance(move, Calzo):
        kind, chance, open_ = "calzo", odds.exactly(view, bid), 0 <= missing <= unseen
    else:
        kind, chance, open_ = "bid", odds.holds(view, bid), 0 < missing <= unseen
    if open_:
        chance = min(max(chance, NEARLY), 1 - NEARLY)
    if isinstance(move, Dudo):
        kind, chance = "dudo", 1 - chance
    return Facts(move, kind, chance, bid, missing, unseen, aces, siciliana)
