"""A game's state: the public table, the secret cups, and the one filter between them."""

from enum import StrEnum

from msgspec import Struct

from engine.actions import UNKNOWN, Bid, Cup, Direction, Form, Paso, Play
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, OFICIAL, SICILIANA_PLAYERS, HouseRules


class Phase(StrEnum):
    """What the game waits for."""

    ROLL = "roll"
    OBLIGAR = "obligar"
    DEAL = "deal"
    BIDDING = "bidding"
    OVER = "over"


class Ballot(Struct, frozen=True):
    """An open vote on trampa. The accuser is the first of `guilty`."""

    accused: int
    guilty: tuple[int, ...]
    innocent: tuple[int, ...] = ()
    keeps_obligar: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    """Everything that everybody knows. Legality depends on nothing else."""

    dice: tuple[int, ...]
    """How many dice each seat holds."""
    rules: HouseRules = OFICIAL
    phase: Phase = Phase.BIDDING
    turn: int = 0
    opener: int = 0
    direction: Direction = Direction.RIGHT
    round: int = 0
    """How many deals there have been."""
    obligar: Form | None = None
    """This round's form; the player who obliged is the opener."""
    plays: tuple[Play, ...] = ()
    """This round's bids and pasos."""
    obliged: tuple[int, ...] = ()
    """Seats that have obliged in this game."""
    out: tuple[int, ...] = ()
    """Seats that lost their dice or left, first out first."""
    computers: tuple[int, ...] = ()
    """Seats that neither vote nor can be accused."""
    contenders: tuple[int, ...] = ()
    """Seats still in the opening roll."""
    accusers: tuple[int, ...] = ()
    ballot: Ballot | None = None

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def alive(self) -> tuple[int, ...]:
        return tuple(seat for seat, dice in enumerate(self.dice) if dice)

    @property
    def winner(self) -> int | None:
        return self.alive[0] if self.phase is Phase.OVER else None

    @property
    def aces_wild(self) -> bool:
        """Whether aces are wild in this round. A siciliana counts without them even so."""
        return self.obligar is None or self.rules.obligar_wild_aces

    @property
    def bid(self) -> Bid | None:
        """The standing bid."""
        for play in reversed(self.plays):
            if isinstance(play.move, Bid):
                return play.move
        return None

    @property
    def bidder(self) -> int | None:
        return next((p.seat for p in reversed(self.plays) if isinstance(p.move, Bid)), None)

    @property
    def passer(self) -> int | None:
        """The seat whose paso a dudo would doubt now."""
        if self.plays and isinstance(self.plays[-1].move, Paso):
            return self.plays[-1].seat
        return None

    def after(self, seat: int) -> int:
        """The next seat with dice, in the current direction."""
        seats = len(self.dice)
        following = (seat + self.direction) % seats
        while not self.dice[following]:
            following = (following + self.direction) % seats
        return following


class State(Struct, frozen=True):
    """A game. Outside the engine, read `table` or call `view`; `_cups` is private."""

    table: Table
    _cups: tuple[Cup, ...] = ()

    def __repr__(self) -> str:
        return f"State({self.table!r}, <secret>)"


class View(Struct, frozen=True):
    """What one seat knows. `cups` has an entry for every seat, with 0 for an unseen die."""

    table: Table
    seat: int | None
    cups: tuple[Cup, ...]


def risks_siciliana(table: Table) -> bool:
    """Whether the round waits for an opening bid that could be doubted as a siciliana."""
    return not table.plays and _siciliana_round(table)


def is_siciliana(table: Table) -> bool:
    """Whether a dudo now would be a siciliana: no wild aces, and two dice at stake."""
    return len(table.plays) == 1 and _siciliana_round(table)


def _siciliana_round(table: Table) -> bool:
    return (
        table.rules.siciliana
        and table.phase is Phase.BIDDING
        and table.obligar is None
        and len(table.alive) >= SICILIANA_PLAYERS
    )


def new_game(players: int, rules: HouseRules = OFICIAL, computers: tuple[int, ...] = ()) -> State:
    """A game that waits for its opening roll."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    return State(
        Table(
            dice=(rules.start_dice,) * players,
            rules=rules,
            phase=Phase.ROLL,
            computers=computers,
            contenders=tuple(range(players)),
        )
    )


def new_round(
    cups: tuple[Cup, ...], rules: HouseRules = OFICIAL, obligar: Form | None = None
) -> State:
    """A round that seat 0 is about to open. Dice may be 0 (unknown) until a call needs them."""
    dice = tuple(map(len, cups))
    if not MIN_PLAYERS <= len(cups) <= MAX_PLAYERS:
        raise ValueError(f"a round takes {MIN_PLAYERS} to {MAX_PLAYERS} cups, not {len(cups)}")
    if any(not UNKNOWN <= die <= 6 for cup in cups for die in cup):
        raise ValueError("a die is 1 to 6, or 0 when it is not known")
    if not dice[0]:
        raise ValueError("seat 0 opens the round, so its cup cannot be empty")
    if not any(dice[1:]):
        raise ValueError("a round needs at least two players with dice")
    if obligar and dice[0] != 1:
        raise ValueError(f"obligar takes exactly one die, and seat 0 has {dice[0]}")
    out = tuple(seat for seat, held in enumerate(dice) if not held)
    obliged = (0,) if obligar else ()
    return State(Table(dice, rules, round=1, obligar=obligar, obliged=obliged, out=out), cups)


def sees(table: Table, seat: int | None, owner: int) -> bool:
    """Whether `seat` may look into the cup of `owner`."""
    if seat is None or table.phase is not Phase.BIDDING or not table.dice[seat]:
        return False
    if table.obligar is Form.ABIERTO:
        return owner != seat
    if table.obligar is Form.CERRADO:
        return owner == seat == table.opener
    return owner == seat


def view(state: State, seat: int | None) -> View:
    """The only way to dice before a reveal. Seat None is the group or a spectator."""
    table = state.table
    cups = tuple(
        state._cups[owner] if sees(table, seat, owner) else (UNKNOWN,) * held
        for owner, held in enumerate(table.dice)
    )
    return View(table, seat, cups)
