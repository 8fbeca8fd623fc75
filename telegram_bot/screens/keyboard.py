"""A board's keyboard, in four rows. It is made from the public table, and offers what is legal.

Its first page has each face's lowest bid, the next has one die more, and from there each face has
pages of its own.
"""

import engine
from engine import ACE, FACES, Bid, Calzo, Direction, Dudo, Form, Move, Phase, quantities
from telegram_bot.screens.buttons import Tap, button, command, label, rows
from telegram_bot.screens.reader import Reader
from telegram_bot.store.jobs import Button, Keyboard, Style
from telegram_bot.tables.model import Aim, Paused, Table
from tutor.parse import Choice

FIRST, NEXT = 0, 1
BIDS_A_ROW = 3
BIDS_A_PAGE = 6
RANGES_A_ROW = 6
# A face's pages are numbered from its own multiple of this.
PAGES_A_FACE = 100

_STYLES: dict[type[Move], Style] = {Dudo: "danger", Calzo: "success", engine.Paso: "primary"}


def keyboard(table: Table, reader: Reader, page: int) -> Keyboard:
    lang, public = reader.lang, table.public
    if isinstance(table.state, Paused):
        return _paused(table, lang)
    if reader.user not in (None, table.to_move):
        return [_tools(table, reader, [])]
    if public.phase is Phase.OBLIGAR:
        forms = [
            _move(table, label(lang, "obligar", form=f), f or Choice.DECLINE) for f in (*Form, None)
        ]
        return [forms, _tools(table, reader, [])]
    first = _first_bids(public)
    if page != FIRST and has_more(public):
        return _face_page(table, lang, page) or _next_page(table, lang, first)
    doubts_paso = public.passer is not None
    stakes = {"paso": doubts_paso, "siciliana": engine.is_siciliana(public)}
    calls = [
        _move(table, label(lang, "call", move=call, **stakes), call, _STYLES[type(call)])
        for call in engine.legal_calls(public)
    ]
    if not public.plays and len(public.alive) > 2:
        other = Choice.LEFT if public.direction is Direction.RIGHT else Choice.RIGHT
        calls = [_move(table, label(lang, "steer"), other)]
    more = (
        [_page(table, label(lang, "more", room=len(calls) < 2), NEXT)] if has_more(public) else []
    )
    if not doubts_paso:
        # Four fit in a row only while their labels are short.
        calls, more = calls + more, []
    return [row for row in (*_bids(table, lang, first), calls, _tools(table, reader, more)) if row]


def has_more(public: engine.Table) -> bool:
    return any(len(quantities(public, face)) > 1 for face in FACES)


def _first_bids(public: engine.Table) -> list[Bid]:
    """Few open with one die of many: a quarter of the table is safe, and says something.

    Where no wild ace would help the bid, it is half of that.
    """
    lowest = engine.lowest_bids(public)
    if public.plays:
        return lowest
    bare = FACES if engine.risks_siciliana(public) else (ACE,)
    return [Bid(max(1, public.total // (8 if b.face in bare else 4)), b.face) for b in lowest]


def _next_page(table: Table, lang: str, first: list[Bid]) -> Keyboard:
    spans = {face: quantities(table.public, face) for face in FACES}
    higher = [Bid(b.quantity + 1, b.face) for b in first if b.quantity + 1 in spans[b.face]]
    faces = [
        _page(table, label(lang, "face", face=face), face * PAGES_A_FACE)
        for face, span in spans.items()
        if len(span) > 1
    ]
    return [*_bids(table, lang, higher), faces, _way_back(table, lang)]


def _face_page(table: Table, lang: str, page: int) -> Keyboard | None:
    face, number = divmod(page, PAGES_A_FACE)
    span = quantities(table.public, face) if face in FACES else range(0)
    parts = [span[start : start + BIDS_A_PAGE] for start in range(0, len(span), BIDS_A_PAGE)]
    if number >= len(parts):
        return None
    others = [
        _page(table, label(lang, "range", low=part[0], high=part[-1]), face * PAGES_A_FACE + index)
        for index, part in enumerate(parts)
        if index != number
    ]
    bids = _bids(table, lang, [Bid(quantity, face) for quantity in parts[number]])
    return [*bids, *rows(others, RANGES_A_ROW), _way_back(table, lang)]


def _way_back(table: Table, lang: str) -> list[Button]:
    return [_page(table, label(lang, "back"), FIRST), command(lang, "dice", table.id)]


def _tools(table: Table, reader: Reader, more: list[Button]) -> list[Button]:
    """An open vote takes the place of what can wait."""
    lang = reader.lang
    dice = [command(lang, "dice", table.id)] if not reader.user or table.plays(reader.user) else []
    if table.public.ballot:
        return (
            dice
            + more
            + [
                button(label(lang, key), Tap.VOTE, table.id, table.ballot_number, guilty)
                for key, guilty in (("guilty", 1), ("innocent", 0))
            ]
        )
    if table.motions:
        return dice + more + motion_buttons(table, reader)
    away = [table.seats[seat].user for seat in table.people if table.seats[seat].away]
    if reader.user in away if reader.user else away:
        more = [*more, button(label(lang, "back_again"), Tap.AT_TABLE, table.id, "resume")]
    elif table.settings.hints and reader.user in (None, table.to_move):
        more = [*more, command(lang, "hint", table.id)]
    return [*dice, *more, command(lang, "menu", table.id)]


def motion_buttons(table: Table, reader: Reader) -> list[Button]:
    """To join the latest motion, or to withdraw from it. In private only one of them applies."""
    lang, aim = reader.lang, table.motions[-1].aim
    if aim is Aim.END:
        join = command(lang, "end", table.id)
    else:
        join = button(label(lang, "motion", aim=aim, yes=True), Tap.MOTION, table.id, aim, 1)
    keys = [join, _withdraw(table, lang, aim)]
    return [keys[table.seat_of(reader.user) in table.motions[-1].seats]] if reader.user else keys


def _withdraw(table: Table, lang: str, aim: Aim) -> Button:
    return button(label(lang, "motion", aim=aim, yes=False), Tap.MOTION, table.id, aim, 0)


def _paused(table: Table, lang: str) -> Keyboard:
    first = [command(lang, "resume", table.id, "primary")]
    first += [_withdraw(table, lang, motion.aim) for motion in table.motions[-1:]]
    return [first, [command(lang, name, table.id) for name in ("dice", "end", "menu")]]


def _move(table: Table, text: str, move: object, style: Style | None = None) -> Button:
    return Button(text, f"{Tap.MOVE}:{table.id}:{table.turn_number}:{move}", style=style)


def _page(table: Table, text: str, page: int) -> Button:
    return button(text, Tap.PAGE, table.id, table.turn_number, page)


def _bids(table: Table, lang: str, bids: list[Bid]) -> Keyboard:
    return rows([_move(table, label(lang, "bid", bid=bid), bid) for bid in bids], BIDS_A_ROW)
