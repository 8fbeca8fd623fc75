"""`facil`: a beginner, who guesses the count by feel.

It bids the face that it holds most of, often forgets that the others' aces count too, shies away
from bidding aces, likes a calzo too much, and passes only with a true hand, at the first chance.
"""

from random import Random

from engine import (
    ACE,
    Bid,
    Calzo,
    Dudo,
    Form,
    Move,
    Paso,
    View,
    is_siciliana,
    legal_calls,
    lowest_bids,
    quantities,
    tally,
)
from tutor.odds import needs, wild_if_doubted
from tutor.players.plain import likelihood

FORGETS_ACES = 0.25
OVERBIDS = 0.2
TRIES_CALZO = 0.25
DOUBTS_PASO = 0.35
EXCESS, SICILIANA_EXCESS = 0.8, 1.3
"""It doubts a bid that is this many dice above its guess."""


def move(view: View, rng: Random) -> Move:
    table, standing = view.table, view.table.bid
    calls, bids = legal_calls(table), lowest_bids(table)
    forgets = rng.random() < FORGETS_ACES
    unseen = needs(view, Bid(1, ACE))[1]
    hunch = rng.gauss(0, 0.3 * unseen**0.5)

    def guess(face: int, wild: bool) -> float:
        share = 1 / 3 if wild and face != ACE and not forgets else 1 / 6
        return sum(tally(view.cups, face, wild)) + max(unseen * share + hunch, 0)

    def if_doubted(bid: Bid) -> float:
        return guess(bid.face, wild_if_doubted(table, bid))

    if Paso() in calls and likelihood(view, Paso()) == 1 and rng.random() < 0.5:
        return Paso()
    if standing is not None:
        excess = standing.quantity - guess(standing.face, table.aces_wild)
        if table.passer is None:
            margin = SICILIANA_EXCESS if is_siciliana(table) else EXCESS
            doubts = (
                standing.quantity - if_doubted(standing) > margin and likelihood(view, Dudo()) > 0
            )
        else:
            doubts = likelihood(view, Dudo()) > 0 and rng.random() < DOUBTS_PASO
        hopeful = Calzo() in calls and abs(excess) < 0.4 and likelihood(view, Calzo()) > 0
        if hopeful and rng.random() < TRIES_CALZO:
            return Calzo()
        if doubts or not bids:
            return Dudo()

    def appeal(bid: Bid) -> float:
        return if_doubted(bid) - bid.quantity - (bid.face == ACE) + rng.random() / 2

    bid = max(bids, key=appeal)
    wish = bid.quantity if standing else max(bid.quantity, int(0.7 * if_doubted(bid)))
    wish += rng.random() < OVERBIDS
    return Bid(min(wish, quantities(table, bid.face)[-1]), bid.face)


def obligar(view: View, rng: Random) -> Form | None:
    return rng.choice([None, *Form])
