"""The state machine: `apply` takes a state and an action to the next state and its events."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine import trampa
from engine.actions import (
    FACES,
    Accuse,
    Action,
    Bid,
    CloseVote,
    Confess,
    Deal,
    Form,
    Leave,
    Obligar,
    Paso,
    Play,
    Roll,
    Steer,
    Vote,
)
from engine.calls import settle
from engine.events import (
    Cause,
    Dealt,
    Event,
    Montado,
    Obliged,
    Passed,
    Raised,
    Refusal,
    Rolled,
    Steered,
)
from engine.legal import check, check_playing, check_turn, minimum
from engine.rounds import Outcome, close_round, leave
from engine.rules import Rule
from engine.state import Phase, State, Table

_FORM_RULES = {
    None: Rule.OBLIGAR_WHEN,
    Form.ABIERTO: Rule.OBLIGAR_ABIERTO,
    Form.CERRADO: Rule.OBLIGAR_CERRADO,
}


def apply(state: State, action: Action) -> Outcome | Refusal:
    """Apply one action.

    What a player may not do is a `Refusal`. An action that no player could have made (a deal that
    does not fit the table, a seventh face) raises `ValueError`.
    """
    outcome = _step(state, action)
    if isinstance(outcome, Refusal) or outcome[0].table.ballot is None:
        return outcome
    state, verdict = trampa.count_votes(outcome[0], expired=isinstance(action, CloseVote))
    return state, outcome[1] + verdict


def replay(
    state: State, actions: Iterable[Action]
) -> Iterator[tuple[State, Action, State, tuple[Event, ...]]]:
    """Yield (state before, action, state after, events) for each action of a stored game."""
    for index, action in enumerate(actions):
        outcome = apply(state, action)
        if isinstance(outcome, Refusal):
            raise ValueError(f"action {index} is refused by rule {outcome.rule}")
        yield state, action, *outcome
        state = outcome[0]


def _step(state: State, action: Action) -> Outcome | Refusal:
    table = state.table
    match action:
        case Play():
            return check(table, action.seat, action.move) or _play(state, action)
        case Deal():
            return _deal(table, action)
        case Roll():
            return _roll(table, action)
        case Obligar():
            return check_turn(table, action.seat) or _obligar(table, action)
        case Steer():
            return check_turn(table, action.seat) or _steer(state, action)
        case Leave():
            return check_playing(table, action.seat) or leave(table, action.seat)
        case Confess():
            return trampa.confess(table, action)
        case Accuse():
            return trampa.accuse(state, action)
        case Vote():
            return trampa.vote(state, action)
        case CloseVote():
            return state, ()


def _roll(table: Table, roll: Roll) -> Outcome:
    if table.phase is not Phase.ROLL:
        raise ValueError("the opening roll is over")
    if len(roll.dice) != len(table.contenders) or not set(roll.dice) <= set(FACES):
        raise ValueError("the opening roll takes one die, 1 to 6, for each contender")
    dice = tuple(zip(table.contenders, roll.dice, strict=True))
    highest = tuple(seat for seat, die in dice if die == max(roll.dice))
    if len(highest) > 1:
        table = replace(table, contenders=highest)
    else:
        table = replace(table, phase=Phase.DEAL, turn=highest[0], opener=highest[0], contenders=())
    return State(table), (Rolled(dice, highest),)


def _deal(table: Table, deal: Deal) -> Outcome:
    if table.phase is not Phase.DEAL:
        raise ValueError("the table is not waiting for a deal")
    if tuple(map(len, deal.cups)) != table.dice or not set().union(*deal.cups) <= set(FACES):
        raise ValueError("a deal gives every seat its number of dice, each 1 to 6")
    for seat, cup in deal.montados:
        if not table.rules.montado or len(cup) < 2 or len(cup) != table.dice[seat]:
            raise ValueError(f"the cup of seat {seat} cannot be montado")
    table = replace(table, phase=Phase.BIDDING, round=table.round + 1)
    shown = (Montado(seat, cup) for seat, cup in deal.montados)
    return State(table, deal.cups), (Dealt(table.round, table.opener), *shown)


def _obligar(table: Table, choice: Obligar) -> Outcome | Refusal:
    if table.phase is not Phase.OBLIGAR:
        return Refusal(Rule.OBLIGAR_WHEN, Cause.CANNOT_OBLIGAR, table, choice.seat)
    obliged = (*table.obliged, choice.seat) if choice.form else table.obliged
    table = replace(table, phase=Phase.DEAL, obligar=choice.form, obliged=obliged)
    event = Obliged(choice.seat, choice.form, table.aces_wild, _FORM_RULES[choice.form])
    return State(table), (event,)


def _steer(state: State, steer: Steer) -> Outcome | Refusal:
    if state.table.plays:
        return Refusal(Rule.NEXT_START, Cause.DIRECTION_FIXED, state.table, steer.seat)
    table = replace(state.table, direction=steer.direction)
    return State(table, state._cups), (Steered(steer.seat, steer.direction),)


def _play(state: State, play: Play) -> Outcome:
    table, move, standing = state.table, play.move, state.table.bid
    following = table.after(play.seat)
    event: Event
    if isinstance(move, Bid):
        least, rule = minimum(standing, move.face)
        event = Raised(
            play.seat, move, standing, least, Rule.OBLIGAR_FACE if table.obligar else rule
        )
    elif isinstance(move, Paso):
        assert standing is not None
        event = Passed(play.seat, standing, following)
    else:
        ruling = settle(table, state._cups, move)
        return close_round(table, ruling.seat, ruling.change, ruling)
    table = replace(table, turn=following, plays=(*table.plays, play))
    return State(table, state._cups), (event,)
