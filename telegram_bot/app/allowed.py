"""What a person may do at a table just now. The page offers this, and the server holds to it."""

import engine
from engine import Form, Phase, trampa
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
    return list(map(str, (*engine.legal_bids(table.public), *engine.legal_calls(table.public))))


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
