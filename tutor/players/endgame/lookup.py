"""From a seat's view to the solved play."""

from engine import UNKNOWN, Form, Move, Phase, Table, View
from engine.legal import half_the_dice
from tutor.players.endgame.book import stored_book
from tutor.players.endgame.keys import (
    LONGEST_HISTORY,
    SOLVED,
    Round,
    decode,
    encode,
    hands,
    history_key,
    stage_key,
)
from tutor.players.endgame.scores import stored_scores

# The house rules that `_same_game` knows. Any other switches the tables off.
_CONSIDERED = frozenset(
    {
        "open_with_aces",
        "lower_face",
        "exact_conversion",
        "obligar_wild_aces",
        "obligar_once",
        "paso_needs_five",
        "calzo_needs_half",
        "max_dice",
        "montado",
        "start_dice",
        "siciliana",
    }
)


def policy(view: View) -> list[tuple[Move, float]] | None:
    """The solved moves of the player on turn with their chances, or None if there are none.

    A history that the solution never plays into with this hand gets the play for its stage.
    """
    table = view.table
    if table.phase is not Phase.BIDDING or view.seat != table.turn:
        return None
    round = _solved_round(table, table.obligar)
    if round is None:
        return None
    seen = tuple(sorted(die for cup in view.cups for die in cup if die != UNKNOWN))
    if len(seen) != round.dice_seen(len(table.plays) % 2):
        return None
    book, hand = stored_book(round), hands(len(seen)).index(seen)
    codes = [encode(play.move) for play in table.plays]
    exact = book.lookup(history_key(codes), hand) if len(codes) <= LONGEST_HISTORY else []
    weights = exact or book.lookup(stage_key(codes), hand)
    total = sum(weight for _, weight in weights)
    return [(decode(code), weight / total) for code, weight in weights]


def obligar_policy(view: View) -> list[tuple[Form | None, float]] | None:
    """The best choice for the player just left with one die, or None if it is not known.

    It is made before the deal and so hides nothing: there is no reason to mix.
    """
    table = view.table
    if table.phase is not Phase.OBLIGAR or view.seat != table.turn:
        return None
    round = _solved_round(table, Form.ABIERTO)
    if round is None or table.rules.obligar_once or not _same_game(table, None):
        return None
    choices = stored_scores().choices(round.other)
    return [(max(choices, key=choices.__getitem__), 1.0)]


def _solved_round(table: Table, form: Form | None) -> Round | None:
    if len(table.alive) != 2:
        return None
    opening = table.dice[table.opener]
    round = Round(opening, table.total - opening, form)
    return round if round in SOLVED and _same_game(table, form) else None


def _same_game(table: Table, form: Form | None) -> bool:
    """Whether the round has the moves, rulings and outcomes that it has under `oficial`."""
    rules, most = table.rules, max(table.dice)
    if (
        not _CONSIDERED.issuperset(rules.changed())
        or (rules.calzo_needs_half and most > 1 and table.total < half_the_dice(table))
        or (rules.max_dice is not None and rules.max_dice <= most)
        or (rules.obligar_once and any(table.dice[seat] == 2 for seat in table.obliged))
    ):
        return False
    if form:
        return rules.obligar_wild_aces
    may_open_on_aces = rules.open_with_aces or table.dice[table.opener] == 1
    usual_raises = rules.lower_face and not rules.exact_conversion
    return may_open_on_aces and usual_raises and not rules.paso_needs_five
