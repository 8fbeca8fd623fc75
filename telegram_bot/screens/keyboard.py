"""The board's keyboard. It is made from the public table, and offers only what is legal."""

from engine import (
    ACE,
    FACES,
    Bid,
    Direction,
    Form,
    Phase,
    Table,
    legal_calls,
    lowest_bids,
    quantities,
)
from telegram_bot.screens.buttons import Tap, button, command, label, rows
from telegram_bot.store.jobs import Button, Keyboard
from telegram_bot.store.records import Match
from tutor.parse import Choice

BIDS_A_ROW = 3
ROWS_A_PAGE = 6
PAGES_A_ROW = 7
PAGES_SHOWN = 21


def keyboard(match: Match, lang: str) -> Keyboard:
    table = match.table
    tools = [command(lang, "dice", match.id)]
    if match.paused:
        return [[command(lang, "resume", match.id)], [*tools, command(lang, "end", match.id)]]
    if match.settings.hints:
        tools.append(command(lang, "hint", match.id))
    tools.append(command(lang, "menu", match.id))

    keys = _obligar(match, lang) if table.phase is Phase.OBLIGAR else _moves(match, lang)
    if table.ballot:
        keys.append(
            [
                button(label(lang, key), Tap.VOTE, match.id, match.vote, guilty)
                for key, guilty in (("guilty", 1), ("innocent", 0))
            ]
        )
    if any(match.seats[seat].away for seat in match.people):
        keys.append([button(label(lang, "back_again"), Tap.AT_TABLE, match.id, "resume")])
    return [*keys, tools]


def last_page(table: Table) -> int:
    """Page 0 holds each face's lowest bid; the others share out the rest."""
    above = max(len(quantities(table, face)) for face in FACES) - 1
    return -(-above // _depth(table)) if above > 0 else 0


def _usual_openings(table: Table) -> list[Bid]:
    """Few open with one die of many: a quarter of the table is safe, and says something."""
    if table.plays:
        return []
    usual = (Bid(table.total // (8 if face == ACE else 4), face) for face in FACES)
    return [bid for bid in usual if bid.quantity in quantities(table, bid.face)[1:]]


def _depth(table: Table) -> int:
    """How many bids of each face fit on a page."""
    faces = sum(len(quantities(table, face)) > 1 for face in FACES)
    return BIDS_A_ROW * (ROWS_A_PAGE // max(faces, 2))


def _move(match: Match, text: str, move: object) -> Button:
    return button(text, Tap.MOVE, match.id, match.step, move)


def _obligar(match: Match, lang: str) -> Keyboard:
    choices = [
        _move(match, label(lang, "obligar", form=form), form or Choice.DECLINE)
        for form in (*Form, None)
    ]
    return [choices]


def _moves(match: Match, lang: str) -> Keyboard:
    table = match.table

    def bids(these: list[Bid]) -> Keyboard:
        return rows([_move(match, label(lang, "move", m=bid), bid) for bid in these], BIDS_A_ROW)

    def page(text: str, number: int) -> Button:
        return button(text, Tap.PAGE, match.id, match.step, number)

    last = last_page(table)
    if match.page:
        depth = _depth(table)
        span = slice(1 + (match.page - 1) * depth, 1 + match.page * depth)
        keys = [
            row
            for face in FACES
            for row in bids([Bid(n, face) for n in quantities(table, face)[span]])
        ]
        first = max(1, min(match.page - PAGES_SHOWN // 2, last - PAGES_SHOWN + 1))
        jumps = [
            page(label(lang, "jump", above=1 + (number - 1) * depth), number)
            for number in range(first, min(last + 1, first + PAGES_SHOWN))
            if number != match.page
        ]
        keys += rows([page(label(lang, "lowest"), 0), *jumps], PAGES_A_ROW)
        extras = []
    else:
        keys = bids(lowest_bids(table)) + bids(_usual_openings(table))
        extras = [page(label(lang, "higher"), 1)] if last else []
    if not table.plays and len(table.alive) > 2:
        other = Choice.LEFT if table.direction is Direction.RIGHT else Choice.RIGHT
        extras.append(_move(match, label(lang, "steer"), other))
    calls = [_move(match, label(lang, "move", m=call), call) for call in legal_calls(table)]
    return [row for row in (*keys, extras, calls) if row]
