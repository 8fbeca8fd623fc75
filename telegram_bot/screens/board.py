"""A game's live message: the group's board, or a player's private seat."""

from collections.abc import Sequence

from markupsafe import Markup

import engine
from engine import Event, Move, Passed, Phase, Rolled
from engine.trampa import ballot_count
from telegram_bot.screens.buttons import label, private_link
from telegram_bot.screens.dice import secret_dice
from telegram_bot.screens.keyboard import keyboard
from telegram_bot.screens.reader import Reader, title
from telegram_bot.store.jobs import Page
from telegram_bot.store.places import Place, Story, TableKind
from telegram_bot.tables import motions, timing
from telegram_bot.tables.model import Pace, Paused, Table, Turn
from tutor import explain
from tutor.text import say

PLAYS_SHOWN = 6
LINES = 10
TIPS_SHOWN = 2
# With more players than this and long names, each gets a line: wrapped, they run together.
SEATS_IN_A_ROW, LETTERS_IN_A_ROW = 6, 80


def board(table: Table, place: Place, reader: Reader, page: int, now: float, live: float) -> Page:
    """For a group it is made from the public table, and from nothing secret."""
    public, names, story, lang = table.public, table.names, place.story, reader.lang
    own = None
    if table.plays(reader.user) and public.phase is Phase.BIDDING:
        own = secret_dice(lang, table.view(reader.user), names, reader.tutor)
    votes = [*filter(None, [ballot_line(table, lang)]), *motion_lines(table, lang)]
    siciliana = engine.risks_siciliana(public) or engine.is_siciliana(public)
    # The dice, the players, the bid and the turn take four lines; remarks get what is left.
    optional = (reader.user, story.result, public.obligar, siciliana, public.plays, own, *votes)
    room = max(1, LINES - 4 - sum(map(bool, optional)))
    told = [tip for _, tip in tips(table, story, reader)][-room:]
    rolls = [event for event in story.recent if isinstance(event, Rolled)]
    remarks = notes(lang, [*rolls[-1:], *story.remarks][::-1][: room - len(told)][::-1], names)
    alive = public.alive
    text = say(
        lang,
        "board.board",
        title=title(table, place, reader) if reader.user else None,
        result=story.result and notes(lang, [story.result], names)[0],
        table=public,
        seats=table.seats,
        order=_playing_order(public),
        column=len(alive) > SEATS_IN_A_ROW and sum(len(names[s]) for s in alive) > LETTERS_IN_A_ROW,
        notes=remarks,
        plays=plays(public, story, names)[-PLAYS_SHOWN:],
        cut=len(public.plays) > PLAYS_SHOWN,
        tips=told,
        votes=votes,
        own=own,
        paused=table.state if isinstance(table.state, Paused) else None,
        addressed=reader.user in (None, table.to_move),
        deadline=_deadline(table, now, live),
        siciliana=siciliana,
    )
    return Page(text, keyboard(table, reader, page))


def elsewhere(table: Table, place: Place, reader: Reader, bot: str) -> Page:
    """What a group sees of a game that is played in private chats."""
    assert place.kind is TableKind.PRIVATE
    text = say(reader.lang, "board.elsewhere", number=table.id, names=table.names)
    return Page(text, [[private_link(label(reader.lang, "go_play"), bot, f"table{table.id}")]])


def plays(public: engine.Table, story: Story, names: Sequence[str]) -> list[tuple[str, Move, bool]]:
    """A round's moves as (name, move, whether the computer made it for them)."""
    return [(names[p.seat], p.move, i in story.auto_plays) for i, p in enumerate(public.plays)]


def notes(lang: str, events: Sequence[Event], names: Sequence[str]) -> list[Markup]:
    return [say(lang, f"notes.{type(e).__name__.lower()}", event=e, names=names) for e in events]


def tips(table: Table, story: Story, reader: Reader) -> list[tuple[Event, Markup]]:
    """What tutor mode says of the news: the latest word on each rule."""
    if not reader.tutor:
        return []
    told = []
    for event in {event.rule: event for event in story.recent}.values():
        if isinstance(event, Passed) and event.seat != table.public.passer:
            continue
        first = event.rule not in reader.chat.taught
        if tip := explain.tip(reader.lang, event, table.names, first, table.public):
            told.append((event, tip))
    return told[-TIPS_SHOWN:]


def ballot_line(table: Table, lang: str) -> Markup | None:
    if (ballot := table.public.ballot) is None:
        return None
    guilty, innocent, needed = ballot_count(table.public)
    return say(
        lang,
        "board.ballot",
        accuser=table.names[ballot.guilty[0]],
        accused=table.names[ballot.accused],
        guilty=guilty,
        innocent=innocent,
        needed=needed,
    )


def motion_lines(table: Table, lang: str) -> list[Markup]:
    return [
        say(
            lang,
            "board.motion",
            aim=motion.aim,
            names=[table.seats[seat].name for seat in motion.seats],
            needed=motions.count(table, motion.aim)[1],
        )
        for motion in table.motions
    ]


def _deadline(table: Table, now: float, live: float) -> int | None:
    """Shown where a turn is long enough to walk away from. The clock starts as it is shown."""
    pace = table.settings.pace
    if table.solo or table.to_move is None or not (pace.slow or pace is Pace.MINUTES_5):
        return None
    running = table.state if isinstance(table.state, Turn) else None
    return int(running.deadline if running else timing.deadline(table, now, live))


def _playing_order(table: engine.Table) -> list[int]:
    order = [table.opener]
    for _ in table.alive[1:]:
        order.append(table.after(order[-1]))
    return order
