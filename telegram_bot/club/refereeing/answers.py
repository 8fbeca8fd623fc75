"""What can be answered to each of the referee's questions, and what an answer changes."""

from collections.abc import Sequence

from msgspec.structs import replace

import engine
from engine import FACES, UNKNOWN, Table
from telegram_bot.club.refereeing.ruling import (
    Misfit,
    Question,
    Topic,
    allowed,
    may_be_siciliana,
    neighbours,
)
from tutor.accounts.account import Account, Call

# The answers to `Topic.CALL`, by their place here. The last is a siciliana.
CALLS = (Call.DUDO, Call.CALZO, Call.PASO, Call.DUDO)
SICILIANA = 3


def options(table: Table, question: Question) -> Sequence[int]:
    """Seats, numbers, faces, places in `CALLS`, or 1 for yes and 0 for no."""
    account = question.account
    match question.topic:
        case Topic.CALL:
            calzo, paso = allowed(table, engine.Calzo()), allowed(table, engine.Paso())
            possible = (True, calzo, paso, may_be_siciliana(table))
            return [place for place, may in enumerate(possible) if may]
        case Topic.CALLER if account.call is Call.PASO:
            return [seat for seat in table.alive if allowed(table, engine.Paso()) != [seat]]
        case Topic.CALLER:
            return allowed(table, engine.Calzo() if account.call is Call.CALZO else engine.Dudo())
        case Topic.TARGET:
            seats = allowed(table, engine.Paso()) if account.call is Call.PASO else table.alive
            return [seat for seat in seats if seat != account.caller]
        case Topic.HEIR:
            assert question.seat is not None
            return sorted(neighbours(table, question.seat))
        case Topic.QUANTITY:
            return range(1, table.total + 1)
        case Topic.COUNT:
            return range(table.total + 1)
        case Topic.FACE:
            return FACES
        case Topic.HAND | Topic.OPENING:
            return (1,) if question.misfit is Misfit.ALWAYS_TRUE else (1, 0)
        case Topic.SURE:
            return (1,)
    return ()


def answered(question: Question, value: int) -> Account:
    account = question.account
    match question.topic:
        case Topic.CALL:
            siciliana = value == SICILIANA
            return replace(account, call=CALLS[value], opening=siciliana, siciliana=siciliana)
        case Topic.CALLER if account.call is not Call.CALZO and value == account.target:
            return replace(account, caller=value, target=None)
        case Topic.OPENING if value and question.misfit:
            return replace(account, opening=True, target=question.seat)
        case Topic.OPENING:
            return replace(account, opening=bool(value), siciliana=bool(value))
        case Topic.COUNT:
            return replace(without_cups(account), count=value)
        case Topic.HAND:
            return replace(without_cups(account), true_paso=bool(value))
        case Topic.SURE:
            return replace(account, claim=None, unread=())
    return replace(account, **{question.topic.value: value})


def without_cups(account: Account) -> Account:
    return replace(account, cups={}, count=None, aces=None, with_aces=None, true_paso=None)


def by_cups(table: Table, account: Account) -> Account:
    """The account, now waiting for cups. Those that were told and fit are kept."""
    seats = [s for s in table.alive if account.call is not Call.PASO or s == account.target]
    return replace(without_cups(account), cups={s: cup_so_far(table, account, s) for s in seats})


def cup_so_far(table: Table, account: Account, seat: int) -> engine.Cup:
    cup, held = account.cups.get(seat, ()), table.dice[seat]
    return cup if len(cup) == held and max(cup) <= FACES[-1] else (UNKNOWN,) * held


def with_die(table: Table, account: Account, seat: int, place: int, face: int) -> Account:
    cup = cup_so_far(table, account, seat)
    return replace(account, cups=account.cups | {seat: (*cup[:place], face, *cup[place + 1 :])})
