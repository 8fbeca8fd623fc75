"""What a move is worth to the player on turn, looking one reply ahead from their view.

Worth runs from 0, losing a die, to 1, someone else losing one. Nobody knows how far to believe
the table, so every move has a worth under each of two readings of it.
"""

from functools import lru_cache
from itertools import takewhile
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import ACE, FACES, UNKNOWN, Bid, Move, Table, View, legal_calls, quantities, tally
from engine.calls import siciliana_cost
from engine.state import sees
from tutor.coach.facts import Facts, facts
from tutor.odds import holds, true_paso
from tutor.players.endgame import winning_chance


class Reading(NamedTuple):
    faith: float
    """A die seen by someone who bid a face is this many times likelier (in odds) to match it."""
    bluffed_pasos: float
    """How often a hand that is no paso is passed, beside one that is."""
    doubts_below: float
    """The next player tends to doubt what looks less likely than this to them."""


READINGS = (
    Reading(faith=1, bluffed_pasos=1, doubts_below=0.45),
    Reading(faith=2.5, bluffed_pasos=0.1, doubts_below=0.25),
)
HESITATION = 0.08
JUMPS, SAFE_JUMP = 3, 0.65
"""Beside a face's least raise, its few highest that are this likely to hold are weighed."""


class Stakes(NamedTuple):
    swing: float
    """The winning chance between losing a die and someone else losing one."""
    calzo: float
    """The worth of a right calzo."""
    play_on: float
    """The worth of the round going on, with everyone as likely to lose it."""


class Outlook(NamedTuple):
    """The chances that a move, or the reply to it, ends the round for and against the player."""

    wins: float
    loses: float


class Option(NamedTuple):
    facts: Facts
    worth: tuple[float, ...]
    """Under each of `READINGS`."""
    outlook: Outlook
    """Their mean."""

    @property
    def mean(self) -> float:
        return sum(self.worth) / len(self.worth)


def stakes(table: Table) -> Stakes:
    """By the winning chances of two players; at a larger table, by the share of the dice."""
    mine, players = table.dice[table.turn], len(table.alive)
    theirs, cap = table.total - mine, table.rules.max_dice
    grown = mine + (cap is None or mine < cap)
    scores = (mine - 1, theirs, True), (mine, theirs - 1, False), (grown, theirs, True)
    lost, won, gained = (winning_chance(*score) if players == 2 else 0.0 for score in scores)
    if not lost < min(won, gained):
        lost, won, gained = (own / (own + others) for own, others, _ in scores)
    return Stakes(won - lost, (gained - lost) / (won - lost), 1 - 1 / players)


def _siciliana_stakes(table: Table) -> tuple[float, float]:
    """The worth of winning a siciliana and of losing it, by the share of the dice."""
    mine, total = table.dice[table.turn], table.total
    rival = table.after(table.turn) if table.bidder is None else table.bidder
    theirs, own = siciliana_cost(table, rival), siciliana_cost(table, table.turn)
    zero, swing = (mine - 1) / (total - 1), stakes(table).swing
    return (mine / (total - theirs) - zero) / swing, ((mine - own) / (total - own) - zero) / swing


def weigh(view: View, move: Move) -> Option:
    known, at_stake = facts(view, move), stakes(view.table)
    prize, price = at_stake.calzo if known.kind == "calzo" else 1, 0.0
    if known.siciliana:
        prize, price = _siciliana_stakes(view.table)
    outlooks = [_outlook(view, known, reading) for reading in READINGS]
    worth = tuple(
        prize * wins + price * loses + (1 - wins - loses) * at_stake.play_on
        for wins, loses in outlooks
    )
    mean = Outlook(*(sum(chances) / len(READINGS) for chances in zip(*outlooks, strict=True)))
    return Option(known, worth, mean)


def options(view: View) -> list[Option]:
    """The legal calls and the best bid of each face, best first."""
    found = [weigh(view, call) for call in legal_calls(view.table)]
    for face in FACES:
        if legal := [Bid(quantity, face) for quantity in quantities(view.table, face)]:
            safe = list(takewhile(lambda bid: holds(view, bid) >= SAFE_JUMP, legal[1:]))
            found.append(max((weigh(view, bid) for bid in (legal[0], *safe[-JUMPS:])), key=_merit))
    return sorted(found, key=_merit, reverse=True)


def _merit(option: Option) -> tuple[float, float]:
    return round(option.mean, 6), option.facts.chance


def _outlook(view: View, known: Facts, reading: Reading) -> Outlook:
    if known.kind == "bid":
        return _raise_outlook(view, known, reading)
    if known.kind == "paso":
        doubted = 1 - _believed_paso(known.dice, reading)
        return Outlook(doubted * known.chance, doubted * (1 - known.chance))
    right = _call_lands(view, known, reading)
    return Outlook(right, 1 - right)


def _call_lands(view: View, known: Facts, reading: Reading) -> float:
    if known.kind == "paso_dudo":
        return 1 - _believed_paso(known.dice, reading)
    count = _unseen_count(view, known, view.table.alive, reading)
    if known.kind == "dudo":
        return float(count[: max(known.missing, 0)].sum())
    return float(count[known.missing]) if known.chance else 0.0


def _believed_paso(dice: int, reading: Reading) -> float:
    true = true_paso(dice)
    return true / (true + (1 - true) * reading.bluffed_pasos)


def _raise_outlook(view: View, known: Facts, reading: Reading) -> Outlook:
    """The next player doubts by what they see, which also bears on whether the bid holds."""
    table, bid = view.table, known.bid
    assert bid is not None
    rival = table.after(table.turn)
    shown = tuple(seat for seat in table.alive if sees(table, rival, seat))
    hidden = tuple(seat for seat in table.alive if seat not in shown)
    both_see = sum(tally((view.cups[seat] for seat in shown), bid.face, _wild(table, known)))
    they_guess = _binomial(sum(table.dice[seat] for seat in hidden), _match(table, known))
    rest = _unseen_count(view, known, hidden, reading)
    wins = loses = 0.0
    for count, chance in enumerate(_unseen_count(view, known, shown, reading).tolist()):
        looks = they_guess[max(bid.quantity - both_see - count, 0) :].sum()
        doubted = 1 / (1 + exp((looks - reading.doubts_below) / HESITATION))
        stands = rest[max(known.missing - count, 0) :].sum()
        wins += chance * doubted * stands
        loses += chance * doubted * (1 - stands)
    return Outlook(float(wins), float(loses))


def _wild(table: Table, known: Facts) -> bool:
    assert known.bid is not None
    return table.aces_wild and known.bid.face != ACE and not known.siciliana


def _match(table: Table, known: Facts) -> float:
    return (1 + _wild(table, known)) / len(FACES)


def _unseen_count(
    view: View, known: Facts, seats: tuple[int, ...], reading: Reading
) -> NDArray[np.float64]:
    """The chance of each number of matching dice among the unseen ones of `seats`."""
    assert known.bid is not None
    table, face, fair = view.table, known.bid.face, _match(view.table, known)
    bidders = {p.seat for p in table.plays if isinstance(p.move, Bid) and p.move.face == face}
    bidders.discard(table.turn)
    unseen = {seat: view.cups[seat].count(UNKNOWN) for seat in seats}
    vouched = sum(n for seat, n in unseen.items() if any(sees(table, b, seat) for b in bidders))
    likelier = fair * reading.faith / (1 - fair + fair * reading.faith)
    others = _binomial(sum(unseen.values()) - vouched, fair)
    return np.asarray(np.convolve(_binomial(vouched, likelier), others), np.float64)


@lru_cache(maxsize=512)
def _binomial(dice: int, chance: float) -> NDArray[np.float64]:
    counts = np.ones(1)
    for _ in range(dice):
        counts = np.convolve(counts, [1 - chance, chance])
    return counts
