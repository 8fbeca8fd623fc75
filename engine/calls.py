"""Lifting the cups: who was right in a dudo or a calzo."""

from collections.abc import Iterable

from engine.actions import ACE, UNKNOWN, Calzo, Cup, Dudo
from engine.events import Hand, Settled
from engine.rules import SICILIANA_DICE, Rule
from engine.state import Table, is_siciliana


def paso_hand(cup: Cup) -> Hand:
    """What `cup` is worth as a paso. Aces are not wild here."""
    faces = set(cup)
    if len(faces) == 1:
        return Hand.EQUAL
    if len(faces) == len(cup):
        return Hand.DIFFERENT
    if len(cup) == 5 and len(faces) == 2 and cup.count(cup[0]) in (2, 3):
        return Hand.FULL
    return Hand.NOTHING


def tally(cups: Iterable[Cup], face: int, aces_wild: bool = True) -> tuple[int, int]:
    """The dice that show `face`, and the aces that count as it."""
    dice = [die for cup in cups for die in cup]
    return dice.count(face), dice.count(ACE) if aces_wild and face != ACE else 0


def settle(table: Table, cups: tuple[Cup, ...], call: Dudo | Calzo) -> Settled:
    """Rule on a legal call by the player on turn."""
    caller, bid, target = table.turn, table.bid, table.bidder
    if bid is None or target is None:
        raise ValueError("there is no bid to call")
    matching, wild, hand = 0, 0, None
    siciliana = isinstance(call, Dudo) and is_siciliana(table)
    if isinstance(call, Dudo) and table.passer is not None:
        rule, target = Rule.PASO_DUDO, table.passer
        _require_known([cups[target]])
        hand = paso_hand(cups[target])
        right = hand is Hand.NOTHING
    else:
        _require_known(cups)
        matching, wild = tally(cups, bid.face, table.aces_wild and not siciliana)
        if isinstance(call, Dudo):
            rule, right = Rule.DUDO, matching + wild < bid.quantity
        else:
            rule, right = Rule.CALZO, matching + wild == bid.quantity

    seat, change = target if right else caller, -1
    if siciliana:
        change = -siciliana_cost(table, seat)
    elif right and rule is Rule.CALZO:
        cap = table.rules.max_dice
        seat, change = caller, int(cap is None or table.dice[caller] < cap)
    dice = with_dice(table, seat, table.dice[seat] + change)
    return Settled(
        rule, table, cups, caller, target, bid, right, seat, change, dice, matching, wild, hand
    )


def siciliana_cost(table: Table, seat: int) -> int:
    """The dice that `seat` gives up on losing a siciliana."""
    return min(SICILIANA_DICE, table.dice[seat])


def with_dice(table: Table, seat: int, held: int) -> tuple[int, ...]:
    """Each seat's number of dice once `seat` holds `held`."""
    return (*table.dice[:seat], held, *table.dice[seat + 1 :])


def _require_known(cups: Iterable[Cup]) -> None:
    if any(UNKNOWN in cup for cup in cups):
        raise ValueError("the call needs dice that are not known (0)")
