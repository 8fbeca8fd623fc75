"""Whether a decision was a clear mistake, by what the player could see when making it."""

from msgspec import Struct

from engine import ACE, UNKNOWN, Bid, Calzo, Dudo, Form, Move, Rule, View, lowest_bids, minimum
from tutor.coach.facts import Facts, facts
from tutor.coach.worth import Option, options, stakes, weigh
from tutor.odds import holds
from tutor.players.endgame import obligar_policy, policy
from tutor.players.endgame.scores import stored_scores

CLEAR_LOSS = 0.17
"""The worth that a move must give up, under every reading of the table, to be a mistake."""
SOUND = 0.5
"""A move at least this likely to be right is no mistake, unless a dudo could not fail.

Nor is a bluff that looks this likely to someone who sees no dice.
"""
ORDINARY, FAIR_CALZO = 1 / 3, 0.4
"""The least raise of a face, and a calzo, need only these chances."""
SOLVED_SHARE = 0.02
"""A move that a solved ending makes this often is no mistake."""
OBLIGAR_LOSS = 0.03
"""The winning chance that a choice of obligar must give up."""


class Mistake(Struct, frozen=True):
    view: View
    cost: float
    """The winning chance given up, roughly. It only ranks mistakes."""
    rule: Rule
    played: Facts
    better: Facts


class MissedObligar(Struct, frozen=True):
    view: View
    cost: float
    rule: Rule
    played: Form | None
    better: Form | None
    chances: dict[Form | None, float]


def judge_move(view: View, move: Move) -> Mistake | None:
    if _beyond_blame(view, move):
        return None
    played = weigh(view, move)

    def gain(option: Option) -> float:
        return min(new - old for new, old in zip(option.worth, played.worth, strict=True))

    # The lesson has to show in the numbers, so the better move is also likelier to be right.
    safer = [option for option in options(view) if option.facts.chance > played.facts.chance]
    better = max(safer, key=gain, default=None)
    if better is None or gain(better) < CLEAR_LOSS:
        return None
    cost = gain(better) * stakes(view.table).swing
    return Mistake(view, cost, _rule(view, played.facts, better.facts), played.facts, better.facts)


def judge_obligar(view: View, form: Form | None) -> MissedObligar | None:
    """Judged only where the choice is solved."""
    solved = obligar_policy(view)
    if solved is None:
        return None
    better, chances = solved[0][0], stored_scores().choices(view.table.total - 1)
    cost = chances[better] - chances[form]
    if cost < OBLIGAR_LOSS:
        return None
    rules = {Form.ABIERTO: Rule.OBLIGAR_ABIERTO, Form.CERRADO: Rule.OBLIGAR_CERRADO}
    rule = rules[better] if form and better else Rule.OBLIGAR_WHEN
    return MissedObligar(view, cost, rule, form, better, chances)


def _beyond_blame(view: View, move: Move) -> bool:
    if dict(policy(view) or ()).get(move, 0) >= SOLVED_SHARE:
        return True
    table = view.table
    if table.bid and table.passer is None and not facts(view, table.bid).chance:
        return isinstance(move, Dudo)
    chance = facts(view, move).chance
    enough = FAIR_CALZO if move == Calzo() else ORDINARY if move in lowest_bids(table) else SOUND
    if chance >= enough:
        return True
    if not isinstance(move, Bid) or not chance or table.obligar is Form.ABIERTO:
        return False
    onlooker = View(table, None, tuple((UNKNOWN,) * held for held in table.dice))
    return holds(onlooker, move) >= SOUND


def _rule(view: View, played: Facts, better: Facts) -> Rule:
    """The rule that the player would do best to read again."""
    table = view.table
    overlooked = {"paso": Rule.PASO_HAND, "calzo": Rule.CALZO}
    if better.kind in overlooked:
        return overlooked[better.kind]
    if played.siciliana:
        return Rule.DUDO
    if played.kind == "dudo":
        return Rule.ACES_WILD if played.aces else Rule.DUDO
    calls = {"calzo": Rule.CALZO, "paso": Rule.PASO_BLUFF, "paso_dudo": Rule.PASO_HAND}
    if played.kind in calls:
        return calls[played.kind]
    if not isinstance(better.move, Bid):
        return Rule.DUDO if better.kind == "dudo" else Rule.PASO_DUDO
    if table.aces_wild and played.bid and played.bid.face == ACE != better.move.face:
        return Rule.ACES_WILD
    if table.obligar:
        return Rule.OBLIGAR_FACE
    return minimum(table.bid, better.move.face)[1]
