"""Reference opponents, written on the engine's API and apart from experto's sparring partners."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from math import comb
from random import Random

from msgspec.structs import replace

from engine import (
    ACE,
    UNKNOWN,
    Bid,
    Calzo,
    Dudo,
    Form,
    Move,
    Paso,
    Table,
    View,
    legal_bids,
    legal_calls,
    lowest_bids,
    tally,
)
from tutor.odds import holds, wild_if_doubted
from tutor.players.levels import Player
from tutor.players.plain import highest, likelihood

Mover = Callable[[View, Random], Move]
Evidence = Callable[[Table, int, int, int], float]
"""How likely a seat's moves are, up to a factor, if so many of its dice match a face."""


def order(bid: Bid) -> tuple[int, int]:
    return (2 * bid.quantity, 7) if bid.face == ACE else (bid.quantity, bid.face)


def likeliest(view: View, options: list[Move]) -> Move:
    return max(options, key=lambda move: likelihood(view, move))


def plain(view: View, rng: Random) -> Move:
    """The likeliest of the raises and dudo; the lowest raise among equals."""
    dudo = [Dudo()] if view.table.bid else []
    return likeliest(view, [*sorted(lowest_bids(view.table), key=order), *dudo])


def plain_full(view: View, rng: Random) -> Move:
    """The likeliest of all legal moves, calzo and a true paso included; any among equals."""
    options = [*legal_bids(view.table), *legal_calls(view.table)]
    rng.shuffle(options)
    return likeliest(view, options)


def plain_high(view: View, rng: Random) -> Move:
    """As `plain`, with calzo, and the highest raise among equals."""
    calls = [call for call in legal_calls(view.table) if call != Paso()]
    return likeliest(view, [*calls, *sorted(legal_bids(view.table), key=order, reverse=True)])


def bluffing(honest: Mover, share: float, wildly: bool = False) -> Mover:
    """Swaps a share of its raises for one on a random face; `wildly`, its calls too."""

    def move(view: View, rng: Random) -> Move:
        meant, bids = honest(view, rng), lowest_bids(view.table)
        if bids and (wildly or isinstance(meant, Bid)) and rng.random() < share:
            return rng.choice(bids)
        return meant

    return move


def doubting(below: float) -> Mover:
    """Doubts whatever is less likely than `below`, or else makes the likeliest raise."""

    def move(view: View, rng: Random) -> Move:
        bids = lowest_bids(view.table)
        if not bids or (view.table.bid and 1 - likelihood(view, Dudo()) < below):
            return Dudo()
        return likeliest(view, [*bids])

    return move


def minimal(view: View, rng: Random) -> Move:
    """Doubts below even odds, or else says the very next bid."""
    meant = doubting(0.5)(view, rng)
    return min(lowest_bids(view.table), key=order) if isinstance(meant, Bid) else meant


def pushy(view: View, rng: Random) -> Move:
    """Raises its best face as far as 60% odds allow."""
    meant = plain(view, rng)
    return highest(view, meant.face, 0.6) if isinstance(meant, Bid) else meant


def passing(view: View, rng: Random) -> Move:
    return Paso() if Paso() in legal_calls(view.table) else plain(view, rng)


def trusting(table: Table, seat: int, face: int, matching: int) -> float:
    """Takes bids as honest: each matching die about doubles the odds of naming a face."""
    named = sum(
        play.seat == seat and isinstance(play.move, Bid) and play.move.face == face
        for play in table.plays
    )
    return 1.0 if table.obligar else (1 + min(named, 2) * 1.25) ** matching


def reading(evidence: Evidence) -> Mover:
    """Takes the likeliest move once Bayes' rule has weighed each cup by `evidence`."""

    def counts(view: View, face: int, wild: bool) -> list[float]:
        table = view.table
        share = (1 + (wild and face != ACE)) / 6
        spread = [0.0] * sum(tally(view.cups, face, wild)) + [1.0]
        for seat, cup in enumerate(view.cups):
            n = cup.count(UNKNOWN)
            odds = [
                comb(n, k) * share**k * (1 - share) ** (n - k) * evidence(table, seat, face, k)
                for k in range(n + 1)
            ]
            merged = [0.0] * (len(spread) + n)
            for (a, p), (b, q) in product(enumerate(spread), enumerate(odds)):
                merged[a + b] += p * q
            spread = merged
        whole = sum(spread)
        return [p / whole for p in spread]

    def move(view: View, rng: Random) -> Move:
        table = view.table
        beliefs = cache(partial(counts, view))

        def doubted(bid: Bid) -> list[float]:
            return beliefs(bid.face, wild_if_doubted(table, bid))

        odds: dict[Move, float] = {
            bid: sum(doubted(bid)[bid.quantity :]) for bid in lowest_bids(table)
        }
        if bid := table.bid:
            odds[Dudo()] = 0 if table.passer is not None else sum(doubted(bid)[: bid.quantity])
            if Calzo() in legal_calls(table):
                spread = beliefs(bid.face, table.aces_wild)
                odds[Calzo()] = sum(spread[bid.quantity : bid.quantity + 1])
        return max(odds, key=odds.__getitem__)

    return move


def planner(view: View, rng: Random) -> Move:
    """Looks one answer ahead, expecting a dudo in proportion to how unlikely its bid looks."""
    table = view.table
    public = View(table, None, tuple((UNKNOWN,) * held for held in table.dice))
    worth: dict[Move, float] = {}
    for low in lowest_bids(table):
        for bid in {low, highest(view, low.face, 0.7)}:
            doubted = 1 - holds(public, bid) ** 1.5
            worth[bid] = doubted * (2 * holds(view, bid) - 1) + 0.05 * rng.random()
    for call in legal_calls(table):
        worth[call] = (2 * likelihood(view, call) - 1) * (0.3 if call == Paso() else 1)
    return max(worth, key=worth.__getitem__)


def unaware(player: Player) -> Player:
    """`player`, moving as if there were no siciliana."""

    def move(view: View, rng: Random) -> Move:
        rules = replace(view.table.rules, siciliana=False)
        return player.move(replace(view, table=replace(view.table, rules=rules)), rng)

    return player._replace(move=move)


def declines(view: View, rng: Random) -> Form | None:
    return None


def any_form(view: View, rng: Random) -> Form | None:
    return rng.choice([None, *Form])


OPPONENTS = {
    "plain odds": Player(plain, declines),
    "plain odds, with calzo and paso": Player(plain_full, any_form),
    "plain odds, highest of equals": Player(plain_high, any_form),
    "bluffs a third of its raises": Player(bluffing(plain, 1 / 3), declines),
    "bluffs a third of its turns": Player(bluffing(plain_full, 1 / 3, wildly=True), any_form),
    "always bluffs": Player(bluffing(plain, 1), any_form),
    "always passes": Player(passing, any_form),
    "minimal raiser": Player(minimal, declines),
    "doubts below even odds": Player(doubting(0.5), declines),
    "eager doubter": Player(doubting(0.7), any_form),
    "pushy": Player(pushy, any_form),
    "reads bids as honest": Player(reading(trusting), any_form),
    "looks ahead": Player(planner, any_form),
}
