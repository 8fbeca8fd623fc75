"""The one live message of a table: first its lobby, then its board."""

from collections.abc import Sequence

from markupsafe import Markup

from engine import MAX_PLAYERS, Event, Passed, Phase, Rolled, Table, view, votes_needed
from telegram_bot.screens.buttons import Tap, button, command, label, private_link
from telegram_bot.screens.dice import secret_dice
from telegram_bot.screens.keyboard import keyboard
from telegram_bot.store.jobs import Page
from telegram_bot.store.records import Chat, Match, Pace, Seat
from tutor import explain, rulebook
from tutor.players import Level
from tutor.text import say

PLAYS_SHOWN = 6
PLAYS_FOLDED = 24
TIPS_SHOWN = 2
# With more players than this, the opening roll is folded away.
ROLLS_SHOWN = 4
# With more letters than this in their names, players get a line each: wrapped, they run together.
NAMES_IN_A_ROW = 80


def lobby(match: Match, lang: str, bot: str, clock: float, called: Sequence[Seat]) -> Page:
    """`called` are the people of the last game who have not sat down for its rematch."""
    rules = match.settings.rules
    text = say(
        lang,
        "lobby.lobby",
        names=match.names,
        called=called,
        clock=clock,
        preset=rules.preset,
        house=[rulebook.house_line(lang, key, rules) for key in rules.changed()],
        hints=match.settings.hints,
        full=len(match.seats) == MAX_PLAYERS,
    )
    computers = sum(seat.level is not None for seat in match.seats)
    add = [
        button(label(lang, "add_computer", level=level), Tap.COMPUTER, match.id, computers, level)
        for level in Level
    ]
    other = Pace.DAY if match.settings.pace is Pace.LIVE else Pace.LIVE
    options = [button(label(lang, "switch_pace", pace=other), Tap.PACE, match.id, other)]
    if computers:
        options.append(button(label(lang, "drop_computer"), Tap.COMPUTER, match.id, computers, "-"))
    return Page(
        text,
        [
            [command(lang, "join", match.id), command(lang, "begin", match.id)],
            add,
            options,
            [command(lang, name, match.id) for name in ("leave", "settings", "menu")],
            [private_link(label(lang, "dice_in_private"), bot, "dice")],
        ],
    )


def board(match: Match, chat: Chat, lang: str, clock: float | None) -> Page:
    """In a group the board is made from the public table and the seal, and from nothing secret."""
    table, names = match.table, match.names
    plays = [(names[p.seat], p.move, i in match.auto_plays) for i, p in enumerate(table.plays)]
    rolls = notes(lang, [event for event in match.news if isinstance(event, Rolled)], names)
    crowded = len(names) > ROLLS_SHOWN
    own = None
    if match.private and table.phase is Phase.BIDDING:
        own = secret_dice(lang, view(match.game, 0), names, chat.tutor)
    text = say(
        lang,
        "board.board",
        table=table,
        seats=match.seats,
        order=_playing_order(table),
        column=sum(len(names[seat]) for seat in table.alive) > NAMES_IN_A_ROW,
        paused=match.paused,
        notes=([] if crowded else rolls) + notes(lang, match.notes, names),
        folded=rolls if crowded else [],
        plays=plays[-PLAYS_SHOWN:],
        earlier=plays[-PLAYS_SHOWN - PLAYS_FOLDED : -PLAYS_SHOWN],
        cut=len(plays) > PLAYS_SHOWN + PLAYS_FOLDED,
        tips=[tip for _, tip in tips(match, chat, lang)],
        own=own,
        clock=clock,
        needed=table.ballot and votes_needed(table, table.ballot.accused),
        seal=match.seal if table.phase is Phase.BIDDING else None,
    )
    return Page(text, keyboard(match, lang))


def notes(lang: str, events: Sequence[Event], names: Sequence[str]) -> list[Markup]:
    return [
        say(lang, f"notes.{type(event).__name__.lower()}", event=event, names=names)
        for event in events
    ]


def tips(match: Match, chat: Chat, lang: str) -> list[tuple[Event, Markup]]:
    """What tutor mode says of the news: the latest word on each rule."""
    if not chat.tutor:
        return []
    told = []
    for event in {event.rule: event for event in match.news}.values():
        if isinstance(event, Passed) and event.seat != match.table.passer:
            continue
        first = event.rule not in chat.taught
        if tip := explain.tip(lang, event, match.names, first, match.table):
            told.append((event, tip))
    return told[-TIPS_SHOWN:]


def _playing_order(table: Table) -> list[int]:
    order = [table.opener]
    while len(order) < len(table.alive):
        order.append(table.after(order[-1]))
    return order
