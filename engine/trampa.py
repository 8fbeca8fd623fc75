"""Cheating: confessions, accusations and votes. Play goes on while a vote is open."""

from msgspec.structs import replace

from engine.actions import Accuse, Vote
from engine.events import Accused, Acquitted, Cause, Cheated, Refusal, Voted
from engine.legal import check_playing
from engine.rounds import Outcome, close_round
from engine.rules import Rule
from engine.state import Ballot, Phase, State, Table

MIN_VOTES = 2


def voters(table: Table, accused: int) -> tuple[int, ...]:
    """The other people still playing."""
    return tuple(s for s in table.alive if s != accused and s not in table.computers)


def votes_needed(table: Table, accused: int) -> int:
    return max(MIN_VOTES, len(voters(table, accused)) // 2 + 1)


def confess(table: Table, seat: int) -> Outcome | Refusal:
    if refusal := check_playing(table, seat):
        return refusal
    if table.phase is Phase.ROLL:
        return Refusal(Rule.TRAMPA, Cause.NOT_DEALT, table, seat)
    return _punish(table, seat, votes=0)


def accuse(state: State, action: Accuse) -> Outcome | Refusal:
    table, seat, accused = state.table, action.seat, action.accused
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
        table = replace(table, accusers=(*table.accusers, seat), ballot=Ballot(accused, (seat,)))
        return replace(state, table=table), (Accused(seat, accused, votes_needed(table, accused)),)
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
    """Close the open vote if it is decided. Votes of players who have since gone do not count."""
    table, ballot = state.table, state.table.ballot
    if ballot is None:
        return state, ()
    electorate = set(voters(table, ballot.accused))
    votes, needed = len(electorate.intersection(ballot.guilty)), votes_needed(table, ballot.accused)
    moot = table.phase is Phase.OVER or not table.dice[ballot.accused]
    if votes >= needed and not moot:
        return _punish(table, ballot.accused, votes)
    if expired or moot or len(electorate.difference(ballot.innocent)) < needed:
        closed = replace(state, table=replace(table, ballot=None))
        return closed, (Acquitted(ballot.accused, votes, needed),)
    return state, ()


def _punish(table: Table, seat: int, votes: int) -> Outcome:
    if table.ballot and table.ballot.accused == seat:
        table = replace(table, ballot=None)
    return close_round(table, seat, -1, Cheated(seat, votes, table.dice[seat] - 1))
