"""Which moves are allowed. All of it is decided from the public table."""

from engine.actions import ACE, FACES, Bid, Calzo, Dudo, Move, Paso, Play
from engine.events import Cause, Refusal
from engine.rules import START_DICE, Rule
from engine.state import Phase, Table

CONVERSIONS = (Rule.ACES_HALVE, Rule.ACES_DOUBLE)


def minimum(standing: Bid | None, face: int) -> tuple[int, Rule]:
    """The least quantity of `face` that beats `standing`, and the rule that says so."""
    if standing is None:
        return 1, Rule.ACES_OPEN if face == ACE else Rule.BID_FIRST
    if face == ACE and standing.face != ACE:
        return (standing.quantity + 1) // 2, Rule.ACES_HALVE
    if face != ACE and standing.face == ACE:
        return 2 * standing.quantity + 1, Rule.ACES_DOUBLE
    return standing.quantity + (face <= standing.face), Rule.BID_RAISE


def _closed(table: Table, face: int) -> tuple[Rule, Cause] | None:
    """Why no quantity of `face` may be bid, if that is so."""
    standing = table.bid
    if standing is None:
        if face == ACE and not table.rules.open_with_aces and table.dice[table.turn] != 1:
            return Rule.ACES_OPEN, Cause.OPENS_ON_ACES
    elif table.obligar and face != standing.face:
        return Rule.OBLIGAR_FACE, Cause.FACE_FIXED
    elif not table.rules.lower_face and ACE < face < standing.face:
        return Rule.BID_RAISE, Cause.FACE_LOWER
    return None


def quantities(table: Table, face: int) -> range:
    """The quantities of `face` that the player on turn may bid."""
    if table.phase is not Phase.BIDDING or _closed(table, face):
        return range(0)
    least, rule = minimum(table.bid, face)
    exact = table.rules.exact_conversion and rule in CONVERSIONS
    return range(least, (min(least, table.total) if exact else table.total) + 1)


def lowest_bids(table: Table) -> list[Bid]:
    """The lowest legal bid of each face that has one, in face order."""
    return [Bid(span[0], face) for face in FACES if (span := quantities(table, face))]


def legal_bids(table: Table) -> list[Bid]:
    return [Bid(quantity, face) for face in FACES for quantity in quantities(table, face)]


def legal_calls(table: Table) -> list[Move]:
    """Those of dudo, calzo and paso that the player on turn may say."""
    calls: tuple[Move, ...] = (Dudo(), Calzo(), Paso())
    return [call for call in calls if check(table, table.turn, call) is None]


def half_the_dice(table: Table) -> int:
    """Half the dice that the game started with, rounded up: what `calzo_needs_half` asks for."""
    return (table.rules.start_dice * len(table.dice) + 1) // 2


def check_playing(table: Table, seat: int, move: Move | None = None) -> Refusal | None:
    """Refuse whoever is no longer in the game."""
    if not 0 <= seat < len(table.dice):
        raise ValueError(f"there is no seat {seat}")
    if table.phase is Phase.OVER:
        return Refusal(Rule.OUT, Cause.GAME_OVER, table, seat, move)
    if not table.dice[seat]:
        return Refusal(Rule.OUT, Cause.IS_OUT, table, seat, move)
    return None


def check_turn(table: Table, seat: int, move: Move | None = None) -> Refusal | None:
    """Refuse whoever is not the player on turn."""
    if refusal := check_playing(table, seat, move):
        return refusal
    if table.phase in (Phase.ROLL, Phase.DEAL):
        return Refusal(Rule.TURN, Cause.NOT_DEALT, table, seat, move)
    if seat != table.turn:
        return Refusal(Rule.TURN, Cause.NOT_YOUR_TURN, table, seat, move)
    return None


def check(table: Table, seat: int, move: Move) -> Refusal | None:
    """Why `seat` may not make `move`, or None if it may."""
    if refusal := check_turn(table, seat, move):
        return refusal
    if table.phase is Phase.OBLIGAR:
        return Refusal(Rule.OBLIGAR_WHEN, Cause.CHOOSE_OBLIGAR, table, seat, move)
    fault = _bid_fault(table, move) if isinstance(move, Bid) else _call_fault(table, move)
    return Refusal(fault[0], fault[1], table, seat, move, fault[2]) if fault else None


def _bid_fault(table: Table, bid: Bid) -> tuple[Rule, Cause, int | None] | None:
    if bid.face not in FACES:
        raise ValueError(f"a face is 1 to 6, not {bid.face}")
    if bid.quantity < 1:
        return Rule.BID_LIMIT, Cause.BELOW_ONE, 1
    if bid.quantity > table.total:
        return Rule.BID_LIMIT, Cause.ABOVE_TABLE, table.total
    if closed := _closed(table, bid.face):
        return *closed, None
    least, rule = minimum(table.bid, bid.face)
    if bid.quantity < least:
        return rule, Cause.TOO_LOW, least
    if bid.quantity > least and table.rules.exact_conversion and rule in CONVERSIONS:
        return rule, Cause.NOT_EXACT, least
    return None


def _call_fault(table: Table, call: Move) -> tuple[Rule, Cause, int | None] | None:
    held = table.dice[table.turn]
    if not table.plays:
        return Rule.BID_FIRST, Cause.NO_BID, None
    if isinstance(call, Calzo) and table.rules.calzo_needs_half and held != 1:
        half = half_the_dice(table)
        if table.total < half:
            return Rule.CALZO, Cause.FEW_DICE, half
    if isinstance(call, Paso):
        if table.obligar:
            return Rule.OBLIGAR_CALLS, Cause.PASO_IN_OBLIGAR, None
        if table.rules.paso_needs_five and held != START_DICE:
            return Rule.PASO_HAND, Cause.PASO_NEEDS_FIVE, START_DICE
        if Play(table.turn, call) in table.plays:
            return Rule.PASO_ONCE, Cause.ALREADY_PASSED, None
    return None
