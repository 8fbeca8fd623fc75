"""From one round to the next: who opens, who is out, who has won."""

from msgspec.structs import replace

from engine.calls import with_dice
from engine.events import Event, Left, Out, Won
from engine.state import Phase, State, Table

Outcome = tuple[State, tuple[Event, ...]]


def close_round(table: Table, seat: int, change: int, ruling: Event) -> Outcome:
    """End the round with `seat` winning or losing dice; it opens the next one if it can."""
    held = table.dice[seat] + change
    spent = table.rules.obligar_once and seat in table.obliged
    table = replace(
        table,
        dice=with_dice(table, seat, held),
        phase=Phase.OBLIGAR if change < 0 and held == 1 and not spent else Phase.DEAL,
        turn=seat,
        opener=seat,
        obligar=None,
        plays=(),
        accusers=(),
    )
    if held:
        return State(table), (ruling,)
    return _unseat(table, seat, (ruling, Out(seat)))


def repeat_round(table: Table, seat: int, ruling: Event) -> Outcome:
    """Take a die from `seat` and start the round again, with the same opener and obligar."""
    table = _voided(replace(table, dice=with_dice(table, seat, table.dice[seat] - 1)))
    if table.dice[seat]:
        return State(table), (ruling,)
    return _unseat(table, seat, (ruling, Out(seat)))


def leave(table: Table, seat: int) -> Outcome:
    """Take `seat` and its dice away. A round in play is void, since its bids counted on them."""
    void = table.phase is Phase.BIDDING
    table = _voided(replace(table, dice=with_dice(table, seat, 0)))
    if table.phase is Phase.ROLL:
        rest = tuple(other for other in table.contenders if other != seat)
        table = replace(table, contenders=rest or table.alive)
    return _unseat(table, seat, (Left(seat, void),))


def _voided(table: Table) -> Table:
    """The table before the deal of the round in play, if there is one."""
    if table.phase is not Phase.BIDDING:
        return table
    return replace(table, phase=Phase.DEAL, turn=table.opener, plays=(), accusers=())


def _unseat(table: Table, seat: int, events: tuple[Event, ...]) -> Outcome:
    table = replace(table, out=(*table.out, seat))
    if table.opener == seat:
        heir = table.after(seat)
        phase = Phase.ROLL if table.phase is Phase.ROLL else Phase.DEAL
        table = replace(table, phase=phase, turn=heir, opener=heir, obligar=None)
    if len(table.alive) == 1:
        table = replace(table, phase=Phase.OVER, obligar=None)
        events = (*events, Won(table.alive[0]))
    return State(table), events
