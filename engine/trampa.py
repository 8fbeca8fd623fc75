"""Cheating: confessions, accusations and votes. Play goes on while a vote is open."""

from msgspec.structs import replace

from engine.actions import Accuse, Confess, Vote
from engine.events import Accused, Acquitted, Cause, Cheated, Refusal, Voted
from engine.legal import check_playing
from engine.rounds import Outcome, close_round, repeat_round
from engine.rules import MIN_PLAYERS, Rule
from engine.state import Ballot, Phase, State, Table

MIN_VOTES = 2


def voters(table: Table, accused: int) -> tuple[int, ...]:
    """The other people still playing."""
    return tuple(s for s in table.alive if s != accused and s not in table.computers)


def votes_needed(table: Table, accused: int) -> int:
    return max(MIN_VOTES, len(voters(table, accused)) // 2 + 1)


def ballot_count(table: Table) -> tuple[int, int, int]:
    """The open vote as (guilty, innocent, needed). Votes of players now gone do not count."""
    ballot = table.ballot
    if ballot is None:
        raise ValueError("there is no open vote")
    electorate = set(voters(table, ballot.accused))
    return (
        len(electorate.intersection(ballot.guilty)),
        len(electorate.intersection(ballot.innocent)),
        votes_needed(table, ballot.accused),
    )


def accusable(table: Table, seat: int) -> tuple[int, ...]:
    """The seats that `seat` could accuse right now."""
    # Any voter may be accused if one may: nothing else that is checked depends on who it is.
    others = voters(table, seat)
    return others if others and not _check_accusation(table, seat, others[0]) else ()


def confess(table: Table, action: Confess) -> Outcome | Refusal:
    seat = action.seat
    if refusal := check_playing(table, seat):
        return refusal
    if table.phase is Phase.ROLL:
        return Refusal(Rule.TRAMPA, Cause.NOT_DEALT, table, seat)
    return _punish(table, seat, 0, action.keeps_obligar)


def accuse(state: State, action: Accuse) -> Outcome | Refusal:
    table, seat, accused = state.table, action.seat, action.accused
    if refusal := _check_accusation(table, seat, accused):
        return refusal
    ballot = Ballot(accused, (seat,), keeps_obligar=action.keeps_obligar)
    table = replace(table, accusers=(*table.accusers, seat), ballot=ballot)
    return replace(state, table=table), (Accused(seat, accused, votes_needed(table, accused)),)


def _check_accusation(table: Table, seat: int, accused: int) -> Refusal | None:
    if refusal := check_playing(table, seat):
        return refusal
    if table.phase is Phase.ROLL:
        cause = Cause.NOT_DEALT
    elif accused not in voters(table, seat) or seat in table.computers:
        cause = Cause.CANNOT_ACCUSE
    elif seat in table.accusers:
        cause = Cause.ALREADY_ACCUSED
    elif table.ballot:
        cause = Cause.VOTE_OPEN
    elif len(voters(table, accused)) < MIN_VOTES:
        return Refusal(Rule.TRAMPA, Cause.FEW_VOTERS, table, seat, needed=MIN_VOTES)
    else:
        return None
    return Refusal(Rule.TRAMPA, cause, table, seat)


def vote(state: State, action: Vote) -> Outcome | Refusal:
    table, seat, ballot = state.table, action.seat, state.table.ballot
    if ballot is None:
        return Refusal(Rule.TRAMPA, Cause.NO_VOTE, table, seat)
    if seat not in voters(table, ballot.accused):
        return Refusal(Rule.TRAMPA, Cause.NOT_A_VOTER, table, seat)
    if seat in ballot.guilty + ballot.innocent:
        return Refusal(Rule.TRAMPA, Cause.ALREADY_VOTED, table, seat)
    if action.guilty:
        ballot = replace(ballot, guilty=(*ballot.guilty, seat))
    else:
        ballot = replace(ballot, innocent=(*ballot.innocent, seat))
    return replace(state, table=replace(table, ballot=ballot)), (Voted(seat, action.guilty),)


def count_votes(state: State, expired: bool = False) -> Outcome:
    """Close the open vote if it is decided."""
    table, ballot = state.table, state.table.ballot
    if ballot is None:
        return state, ()
    guilty, innocent, needed = ballot_count(table)
    moot = table.phase is Phase.OVER or not table.dice[ballot.accused]
    if guilty >= needed and not moot:
        return _punish(table, ballot.accused, guilty, ballot.keeps_obligar)
    if expired or moot or len(voters(table, ballot.accused)) - innocent < needed:
        closed = replace(state, table=replace(table, ballot=None))
        return closed, (Acquitted(ballot.accused, guilty, needed),)
    return state, ()


def _punish(table: Table, seat: int, votes: int, keeps_obligar: bool) -> Outcome:
    """The cheat loses a die and opens a new round, unless this one is another player's obligar."""
    if table.ballot and table.ballot.accused == seat:
        table = replace(table, ballot=None)
    left = table.dice[seat] - 1
    at_stake = table.phase is Phase.OBLIGAR or table.obligar is not None
    game_goes_on = left > 0 or len(table.alive) > MIN_PLAYERS
    if keeps_obligar and at_stake and seat != table.opener and game_goes_on:
        return repeat_round(table, seat, Cheated(seat, votes, left, obliger=table.opener))
    return close_round(table, seat, -1, Cheated(seat, votes, left))
