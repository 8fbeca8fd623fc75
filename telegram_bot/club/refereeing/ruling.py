"""From an account of a reveal to the engine's ruling on it, or to what must be asked first."""

from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

import engine
from engine import ACE, FACES, UNKNOWN, Bid, Cup, Direction, Phase, Play, Settled, State, Table
from tutor.accounts.account import Account, Call, Claim

# The engine wants a bid under every paso, and never judges it.
_UNDER_A_PASO = Bid(1, 2)
_FEWEST_FOR_A_FALSE_PASO = 3


class Topic(StrEnum):
    OBLIGAR = "obligar"
    CALL = "call"
    CALLER = "caller"
    TARGET = "target"
    OPENING = "opening"
    QUANTITY = "quantity"
    FACE = "face"
    COUNT = "count"
    HAND = "hand"
    CUP = "cup"
    HEIR = "heir"
    SURE = "sure"


class Misfit(StrEnum):
    """Why something that was told cannot be so."""

    IS_OUT = "is_out"
    OWN_MOVE = "own_move"
    NO_CALZO = "no_calzo"
    NO_PASO = "no_paso"
    CANNOT_PASS = "cannot_pass"
    NO_SICILIANA = "no_siciliana"
    NOT_THE_OPENER = "not_the_opener"
    QUANTITY = "quantity"
    FACE = "face"
    OPENS_ON_ACES = "opens_on_aces"
    COUNT = "count"
    ACES = "aces"
    CUP_SIZE = "cup_size"
    CUP_FACE = "cup_face"
    CUPS_DISAGREE = "cups_disagree"
    ALWAYS_TRUE = "always_true"
    CLAIM = "claim"


class Question(NamedTuple):
    """`account` has what follows from the game filled in. `seat` is whom this is about."""

    topic: Topic
    account: Account
    misfit: Misfit | None = None
    seat: int | None = None
    change: int = 0
    """For `Misfit.CLAIM`, the dice that `seat` would really win."""


class Ruling(NamedTuple):
    """The cups in `settled` are real only where the account has them."""

    account: Account
    settled: Settled
    table: Table
    """Afterwards."""


def rule(table: Table, opener: int | None, account: Account) -> Ruling | Question:
    """`opener` is None in the first round, which a roll at the real table decides."""
    if table.phase is Phase.OBLIGAR:
        if _obligar_matters(table, account):
            return Question(Topic.OBLIGAR, account, seat=table.opener)
        table = replace(table, phase=Phase.DEAL)
    account = _implied(table, opener, account)
    if question := _who(table, account) or _opening(table, opener, account):
        return question
    if account.call is Call.PASO:
        cups = _paso_cups(table, account)
    else:
        cups = _bid(table, account) or _counted_cups(table, account)
    if isinstance(cups, Question):
        return cups
    ruling = _settle(table, account, cups)
    return _last_doubts(table, ruling) or ruling


def may_be_siciliana(table: Table) -> bool:
    return engine.risks_siciliana(replace(table, phase=Phase.BIDDING))


def aces_wild(table: Table, account: Account) -> bool:
    """Whether aces add to the count of this call."""
    siciliana = account.call is Call.DUDO and account.opening and may_be_siciliana(table)
    return table.aces_wild and not siciliana and account.face != ACE


def allowed(table: Table, move: engine.Move) -> list[int]:
    """The seats that could make this move over a standing bid."""
    bidding = replace(table, phase=Phase.BIDDING, plays=(Play(table.opener, _UNDER_A_PASO),))
    return [s for s in table.alive if not engine.check(replace(bidding, turn=s), s, move)]


def neighbours(table: Table, seat: int) -> dict[int, Direction]:
    """Who comes after `seat` in each direction. The present one wins if they are the same."""
    ways = (Direction(-table.direction), table.direction)
    return {replace(table, direction=way).after(seat): way for way in ways}


def _obligar_matters(table: Table, account: Account) -> bool:
    if account.call is Call.PASO or account.siciliana:
        return False
    return table.rules.obligar_once or not table.rules.obligar_wild_aces or may_be_siciliana(table)


def _implied(table: Table, opener: int | None, account: Account) -> Account:
    caller, target = account.caller, account.target
    if target is None and account.siciliana and caller != opener:
        target = opener
    if len(table.alive) == 2 and account.call in (Call.DUDO, Call.PASO):
        if caller is None and target in table.alive:
            caller = table.after(target)
        elif target is None and caller in table.alive:
            target = table.after(caller)
    return replace(account, caller=caller, target=target)


def _who(table: Table, account: Account) -> Question | None:
    call, caller, target = account.call, account.caller, account.target
    if call is None:
        return Question(Topic.CALL, account)
    if call is Call.PASO and not allowed(table, engine.Paso()):
        return Question(Topic.CALL, account, Misfit.NO_PASO)
    if call is Call.CALZO and not allowed(table, engine.Calzo()):
        return Question(Topic.CALL, account, Misfit.NO_CALZO)
    if account.siciliana and not (call is Call.DUDO and may_be_siciliana(table)):
        return Question(Topic.CALL, account, Misfit.NO_SICILIANA)
    if caller is None:
        return Question(Topic.CALLER, account)
    if not table.dice[caller]:
        return Question(Topic.CALLER, account, Misfit.IS_OUT, caller)
    if call is Call.CALZO and caller not in allowed(table, engine.Calzo()):
        return Question(Topic.CALL, account, Misfit.NO_CALZO, caller)
    if call is Call.PASO and allowed(table, engine.Paso()) == [caller]:
        return Question(Topic.CALLER, account, Misfit.OWN_MOVE, caller)
    if target is None:
        return None if call is Call.CALZO else Question(Topic.TARGET, account)
    if not table.dice[target]:
        return Question(Topic.TARGET, account, Misfit.IS_OUT, target)
    # After pasos, the standing bid may be the caller's own; a dudo would then doubt a paso.
    if target == caller and call is not Call.CALZO:
        return Question(Topic.CALLER, account, Misfit.OWN_MOVE, caller)
    if call is Call.PASO and target not in allowed(table, engine.Paso()):
        return Question(Topic.TARGET, account, Misfit.CANNOT_PASS, target)
    return None


def _opening(table: Table, opener: int | None, account: Account) -> Question | None:
    if account.call is not Call.DUDO or not may_be_siciliana(table):
        return None
    if opener in (None, account.target):
        return Question(Topic.OPENING, account) if account.opening is None else None
    if account.opening and opener is not None:
        return Question(Topic.OPENING, account, Misfit.NOT_THE_OPENER, opener)
    return None


def _bid(table: Table, account: Account) -> Question | None:
    quantity, face, target = account.quantity, account.face, account.target
    if quantity is None or not 1 <= quantity <= table.total:
        return Question(Topic.QUANTITY, account, None if quantity is None else Misfit.QUANTITY)
    if face is None or face not in FACES:
        return Question(Topic.FACE, account, None if face is None else Misfit.FACE)
    if account.opening and target is not None:
        opening = replace(table, phase=Phase.BIDDING, turn=target)
        if engine.check(opening, target, Bid(quantity, face)):
            return Question(Topic.FACE, account, Misfit.OPENS_ON_ACES, target)
    return None


def _misfit_cup(table: Table, account: Account, needed: tuple[int, ...]) -> Question | None:
    for seat, cup in sorted(account.cups.items()):
        if not table.dice[seat]:
            topic = Topic.HAND if account.call is Call.PASO else Topic.COUNT
            return Question(topic, account, Misfit.IS_OUT, seat)
        if len(cup) != table.dice[seat]:
            return Question(Topic.CUP, account, Misfit.CUP_SIZE, seat)
        if max(cup) > FACES[-1]:
            return Question(Topic.CUP, account, Misfit.CUP_FACE, seat)
    untold = (seat for seat in needed if UNKNOWN in account.cups.get(seat, (UNKNOWN,)))
    return next((Question(Topic.CUP, account, seat=seat) for seat in untold), None)


def _paso_cups(table: Table, account: Account) -> tuple[Cup, ...] | Question:
    passer, true = account.target, account.true_paso
    assert passer is not None
    if question := _misfit_cup(table, account, (passer,) if passer in account.cups else ()):
        return question
    held = table.dice[passer]
    if cup := account.cups.get(passer):
        if true is (engine.paso_hand(cup) is engine.Hand.NOTHING):
            return Question(Topic.HAND, account, Misfit.CUPS_DISAGREE)
    elif held < _FEWEST_FOR_A_FALSE_PASO and true is False:
        return Question(Topic.HAND, account, Misfit.ALWAYS_TRUE, passer)
    elif held >= _FEWEST_FOR_A_FALSE_PASO and true is None:
        return Question(Topic.HAND, account)
    else:
        cup = (*(2,) * (held - 1), 3 if true is False else 2)
    return tuple(cup if seat == passer else (2,) * n for seat, n in enumerate(table.dice))


def _counted_cups(table: Table, account: Account) -> tuple[Cup, ...] | Question:
    """The cups that were told, or else any that come to the count that was told."""
    count, face, wild = account.count, account.face, aces_wild(table, account)
    assert face is not None
    aces = 0 if face == ACE else account.aces or 0
    if account.cups:
        if question := _misfit_cup(table, account, table.alive):
            return question
        cups = tuple(account.cups.get(seat, ()) for seat in range(len(table.dice)))
        if count is not None and count + aces * wild != sum(engine.tally(cups, face, wild)):
            return Question(Topic.COUNT, account, Misfit.CUPS_DISAGREE)
        return cups
    if count is None:
        return Question(Topic.COUNT, account)
    if count + aces > table.total:
        return Question(Topic.COUNT, account, Misfit.COUNT)
    if face != ACE and account.aces is None and account.with_aces is (not wild):
        return Question(Topic.COUNT, account, Misfit.ACES)
    blank = 3 if face == 2 else 2
    dice = iter([face] * count + [ACE] * aces)
    return tuple(tuple(next(dice, blank) for _ in range(held)) for held in table.dice)


def _settle(table: Table, account: Account, cups: tuple[Cup, ...]) -> Ruling:
    """Put the engine's table where the real one stood at the call, and make the call."""
    caller = account.caller
    assert caller is not None
    target = caller if account.target is None else account.target
    if account.call is Call.PASO:
        plays = [Play(caller, _UNDER_A_PASO), Play(target, engine.Paso())]
    else:
        assert account.quantity and account.face
        plays = [Play(target, Bid(account.quantity, account.face))] * (1 if account.opening else 2)
    direction = _direction(table, account) or table.direction
    state, _ = accepted(State(table), engine.Deal(cups))
    called = replace(state.table, turn=caller, plays=tuple(plays), direction=direction)
    move = engine.Calzo() if account.call is Call.CALZO else engine.Dudo()
    state, events = accepted(replace(state, table=called), Play(caller, move))
    assert isinstance(events[0], Settled)
    after = state.table
    if account.heir in after.alive and not after.dice[events[0].seat]:
        way = neighbours(table, events[0].seat).get(account.heir, direction)
        after = replace(after, turn=account.heir, opener=account.heir, direction=way)
    return Ruling(account, events[0], after)


def _direction(table: Table, account: Account) -> Direction | None:
    """A dudo comes straight after what it doubts. A calzo may come after pasos."""
    if account.call is Call.CALZO or account.target is None or account.caller is None:
        return None
    return neighbours(table, account.target).get(account.caller)


def _last_doubts(table: Table, ruling: Ruling) -> Question | None:
    account, settled, after = ruling
    if account.claim and not _borne_out(account.claim, settled):
        return Question(Topic.SURE, account, Misfit.CLAIM, settled.seat, settled.change)
    if account.unread:
        return Question(Topic.SURE, account)
    goes_on_without = not after.dice[settled.seat] and after.phase is not Phase.OVER
    if goes_on_without and account.heir not in after.alive and not _direction(table, account):
        return Question(Topic.HEIR, account, seat=settled.seat)
    return None


def _borne_out(claim: Claim, settled: Settled) -> bool:
    if claim.dice is not None:
        return (claim.seat, claim.dice * (-1) ** claim.lost) == (settled.seat, settled.change)
    if claim.lost:
        return claim.seat == settled.seat and settled.change < 0
    return claim.seat == (settled.caller if settled.right else settled.target)


def accepted(state: State, action: engine.Action) -> tuple[State, tuple[engine.Event, ...]]:
    outcome = engine.apply(state, action)
    if isinstance(outcome, engine.Refusal):
        raise ValueError(f"the engine refuses it, by rule {outcome.rule}")
    return outcome
