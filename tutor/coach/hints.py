"""A hint: the odds, the best few moves and why the first is best, short enough for a pop-up."""

from enum import StrEnum

from engine import (
    UNKNOWN,
    Calzo,
    Dudo,
    Form,
    Move,
    Phase,
    View,
    is_siciliana,
    legal_calls,
    lowest_bids,
    risks_siciliana,
)
from tutor.coach.facts import NEARLY, Facts, facts
from tutor.coach.worth import options, weigh
from tutor.players.endgame import obligar_policy
from tutor.text import POPUP_LIMIT, length, plain, say

SHORTENINGS = ((3, True), (2, True), (2, False), (1, False))
"""How many moves to offer and whether to work the odds out, tried in turn until the text fits."""
CLOSE = 0.15
"""A third move is offered only if it gives up less worth than this."""


class Reason(StrEnum):
    """Why the best move is best. The last four say what it has over the likeliest move."""

    SURE = "sure"
    LIKELIEST = "likeliest"
    SAFER = "safer"
    """A bid or paso that loses a die less often, since it may go undoubted."""
    BAIT = "bait"
    """A bid that is more often doubted wrongly."""
    PRIZE = "prize"
    """A calzo that can win a die."""
    DECISIVE = "decisive"
    """A call that more often wins the round at once."""


def hint(lang: str, view: View) -> str:
    """Plain text for a seat that is still playing. Only the seat on turn is offered moves."""
    table, on_turn = view.table, view.seat == view.table.turn
    if table.phase is Phase.OBLIGAR and on_turn:
        return plain(say(lang, "coach/hint.obligar", best=_best_form(view)))
    if table.phase is not Phase.BIDDING:
        return plain(say(lang, "coach/hint.no_dice"))
    bid = table.bid
    situation: dict[str, object] = {
        "standing": bid and facts(view, bid),
        "calzo": bid and facts(view, Calzo()),
        "calzo_barred": on_turn and Calzo() not in legal_calls(table),
        "doubt": facts(view, Dudo()) if table.passer not in (None, view.seat) else None,
        "unseen": sum(cup.count(UNKNOWN) for cup in view.cups),
        "wild": table.aces_wild and not risks_siciliana(table),
        "siciliana": risks_siciliana(table) or is_siciliana(table),
    }
    moves = best_moves(view) if on_turn else []
    situation["reason"] = reason(view, moves[0].move) if moves else None
    for most, working in SHORTENINGS:
        text = plain(say(lang, "coach/hint.odds", moves=moves[:most], working=working, **situation))
        if length(text) <= POPUP_LIMIT:
            break
    return text


def best_moves(view: View) -> list[Facts]:
    """The best moves in order. A long shot is offered only as the first choice.

    A second choice that is less likely than a dudo left unlisted would read as a mistake.
    """
    best, *rest = options(view)
    floor = next((option.facts.chance for option in rest if option.facts.move == Dudo()), 0)
    rest = [option for option in rest if option.facts.chance and option.facts.chance >= floor]
    close = [option for option in rest[1:2] if best.mean - option.mean < CLOSE]
    return [option.facts for option in (best, *rest[:1], *close)]


def reason(view: View, best: Move) -> Reason:
    """It comes from the same weighing that put `best` first."""
    table, chosen = view.table, weigh(view, best)
    moves = (*lowest_bids(table), *legal_calls(table))
    likeliest = weigh(view, max(moves, key=lambda move: facts(view, move).chance))
    if chosen.facts.chance == 1:
        return Reason.SURE
    if likeliest.facts.chance - chosen.facts.chance < NEARLY / 2:
        return Reason.LIKELIEST
    if isinstance(best, Dudo | Calzo):
        cap = table.rules.max_dice
        pays = best == Calzo() and (cap is None or table.dice[table.turn] < cap)
        return Reason.PRIZE if pays else Reason.DECISIVE
    return Reason.SAFER if chosen.outlook.loses < likeliest.outlook.loses else Reason.BAIT


def _best_form(view: View) -> Form | None:
    """Unless solved: abierto, which blinds the bigger cups, or cerrado if there are none."""
    if solved := obligar_policy(view):
        return solved[0][0]
    return Form.ABIERTO if max(view.table.dice) > 1 else Form.CERRADO
