"""Turning a source of random numbers, which the caller owns, into rolls and deals."""

from collections.abc import Callable

from engine.actions import Cup, Deal, Roll
from engine.state import Phase, Table

MONTADO_ONE_IN = 100


def chance(table: Table, below: Callable[[int], int]) -> Roll | Deal | None:
    """The roll or deal that `table` waits for, if any.

    `below(n)` returns a uniform integer in [0, n), as `secrets.randbelow` does.
    """

    def shake(dice: int) -> Cup:
        return tuple(sorted(below(6) + 1 for _ in range(dice)))

    if table.phase is Phase.ROLL:
        return Roll(tuple(below(6) + 1 for _ in table.contenders))
    if table.phase is not Phase.DEAL:
        return None
    montados = []
    for seat, dice in enumerate(table.dice):
        while table.rules.montado and dice > 1 and below(MONTADO_ONE_IN) == 0:
            montados.append((seat, shake(dice)))
    return Deal(tuple(map(shake, table.dice)), tuple(montados))
