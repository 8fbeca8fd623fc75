"""What a person may do at a table just now. The page offers this, and the server holds to it."""

from functools import lru_cache
from itertools import chain

import engine
from engine import FACES, Bid, Form, Phase, trampa
from telegram_bot.chat.coaching import gives_hints
from telegram_bot.chat.moves import may_steer
from telegram_bot.chat.runtime import Placed
from telegram_bot.store.store import Store
from telegram_bot.tables.model import Paused, Table

DECLINE = "no"


def moves(table: Table, user: int) -> list[str]:
    if table.to_move != user:
        return []
    if table.public.phase is Phase.OBLIGAR:
        return [*Form, DECLINE]
    bids = (_bids(face, engine.quantities(table.public, face)) for face in FACES)
    return [*chain.from_iterable(bids), *map(str, engine.legal_calls(table.public))]


@lru_cache(maxsize=1024)
def _bids(face: int, quantities: range) -> tuple[str, ...]:
    """A turn offers about a hundred, and the same runs of them come up at every table."""
    return tuple(str(Bid(quantity, face)) for quantity in quantities)


def accusable(table: Table, user: int) -> tuple[int, ...]:
    seat = table.seat_of(user)
    if seat is None or not table.running or isinstance(table.state, Paused):
        return ()
    return trampa.accusable(table.public, seat)


def requests(store: Store, at: Placed, user: int, may_accuse: bool = True) -> list[str]:
    table, seat = at.table, at.table.seat_of(user)
    if not table.open:
        again = seat is not None and not table.fixture
        return ["recap"] * bool(table.game) + ["rematch"] * again
    if seat is None:
        return ["sit"] * table.in_lobby
    if table.in_lobby:
        own = ["remove", "pace", "dice", "end"] if user == table.opener else []
        return ["begin", "computer", "taunt", "leave", *own]
    if seat not in table.people:
        return ["recap", "taunt"]
    public, paused = table.public, table.state if isinstance(table.state, Paused) else None
    ballot, in_company = public.ballot, not table.solo
    votes = ballot and not paused and seat not in (ballot.accused, *ballot.guilty, *ballot.innocent)
    offered = {
        "steer": table.to_move == user and may_steer(public, seat) and len(public.alive) > 2,
        "hint": gives_hints(store, at, user),
        "taunt": True,
        "confess": in_company and not paused,
        "accuse": may_accuse and not paused,
        "guilty": votes,
        "innocent": votes,
        "pause": in_company and not table.fixture and not (paused and paused.agreed),
        "resume": paused or table.seats[seat].away,
        "leave": True,
        "end": not table.fixture,
    }
    return [name for name, allowed in offered.items() if allowed]
