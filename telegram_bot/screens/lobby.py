"""A table's message before its game: who is in, how it will be played, and its options."""

from collections.abc import Sequence
from urllib.parse import quote

from markupsafe import Markup

from engine import MAX_PLAYERS, MIN_PLAYERS, START_DICE
from telegram_bot.screens.board import motion_lines
from telegram_bot.screens.buttons import Tap, button, command, label, private_link, rows, start_url
from telegram_bot.screens.keyboard import motion_buttons
from telegram_bot.screens.reader import Reader, title
from telegram_bot.screens.settings import with_five_dice
from telegram_bot.store.jobs import Button, Keyboard, Page
from telegram_bot.store.places import Place, TableKind
from telegram_bot.tables import timing
from telegram_bot.tables.model import Person, Table
from tutor import rulebook
from tutor.players import Level
from tutor.players.length import expected_turns
from tutor.text import plain, say

MAIN, OPTIONS, REMOVING = range(3)
SHORT_DICE = 3
# What we suppose of people, quick and unhurried: the seconds of a live move, with its share of the
# reveals, and the part of a slow clock that passes before they look at their phone.
LIVE_MOVE_SECONDS = (8, 20)
SLOW_MOVE_SHARE = (1 / 12, 1 / 2)


def lobby(
    table: Table,
    place: Place,
    reader: Reader,
    page: int,
    *,
    bot: str,
    live: float,
    called: Sequence[Person],
    rematch: bool,
    unopened: Sequence[Person],
) -> Page:
    """`called` are wanted at this table; `unopened` have a seat, but no private chat to play in."""
    lang = reader.lang
    shared = place.kind is TableKind.INVITATION and place.code and table.plays(reader.user)
    link = start_url(bot, place.code or "") if shared else None
    text = say(
        lang,
        "lobby.lobby",
        title=title(table, place, reader) if reader.user else None,
        kind=place.kind,
        names=table.names,
        full=len(table.seats) == MAX_PLAYERS,
        rematch=rematch,
        called=[] if reader.user else called,
        unopened=[person.name for person in unopened],
        link=link,
        terms=terms(table, lang, live),
        votes=motion_lines(table, lang),
    )
    join = command(lang, "join", table.id, "primary")
    if reader.user and not table.plays(reader.user):
        return Page(text, [[join]])
    keys = [[command(lang, "begin", table.id, "success")]]
    if link:
        url = share_url(link, lang)
        keys[0].insert(0, Button(label(lang, "invite"), url=url, style="primary"))
    elif not reader.user:
        keys[0].insert(0, join)
    if unopened and place.code and not reader.user:
        keys.append([private_link(label(lang, "open_private"), bot, place.code)])
    if table.motions:
        keys.append(motion_buttons(table, reader))
    if page == OPTIONS:
        keys += _options(table, place, reader, bot, live)
    elif page == REMOVING:
        keys += _removing(table, lang)
    else:
        keys.append([_option(table, label(lang, "options"), "page", OPTIONS)])
    return Page(text, keys)


def terms(table: Table, lang: str, live: float) -> Markup:
    """The rules, the clock, and how long the game may take."""
    rules = table.settings.rules
    house = with_five_dice(rules)
    return say(
        lang,
        "lobby.terms",
        preset=house.preset,
        dice=rules.start_dice,
        clock=timing.turn_seconds(table.settings.pace, live),
        hints=table.settings.hints,
        house=[]
        if house.preset
        else [rulebook.house_line(lang, key, rules) for key in house.changed()],
        length=_length(table, lang, live),
    )


def share_url(link: str, lang: str) -> str:
    words = quote(plain(say(lang, "lobby.share")))
    return f"https://t.me/share/url?url={quote(link, safe='')}&text={words}"


def _length(table: Table, lang: str, live: float) -> Markup:
    """A guess: the moves are those of simulated games, and computer players take no time."""
    seats = max(len(table.seats), MIN_PLAYERS)
    computers = sum(seat.level is not None for seat in table.seats)
    moves, _ = expected_turns(seats, table.settings.rules.start_dice)
    pace = table.settings.pace
    clock = timing.turn_seconds(pace, live)
    each = [clock * share for share in SLOW_MOVE_SHARE] if pace.slow else LIVE_MOVE_SECONDS
    quick, unhurried = (min(s, clock) * moves * (seats - computers) / seats for s in each)
    return say(lang, "lobby.length", seats=seats, quick=quick, unhurried=unhurried)


def _option(table: Table, text: str, key: str, value: int) -> Button:
    return button(text, Tap.OPTION, table.id, key, value)


def _options(table: Table, place: Place, reader: Reader, bot: str, live: float) -> Keyboard:
    lang, settings = reader.lang, table.settings
    clocks = [
        button(
            label(lang, "clock", seconds=timing.turn_seconds(pace, live), on=pace is settings.pace),
            Tap.PACE,
            table.id,
            pace,
        )
        for pace in timing.paces(live)
    ]
    short, private = settings.rules.start_dice < START_DICE, place.kind is TableKind.PRIVATE
    kinds = [
        _option(table, label(lang, "short", on=short), "dice", START_DICE if short else SHORT_DICE)
    ]
    if place.chat:
        kinds.insert(
            0, _option(table, label(lang, "private", on=private), "private", int(not private))
        )
    computers = sum(seat.level is not None for seat in table.seats)
    add = [
        button(label(lang, "add_computer", level=level), Tap.COMPUTER, table.id, computers, level)
        for level in Level
    ]
    others = [command(lang, "leave", table.id)]
    if len(table.seats) > 1:
        others.insert(0, _option(table, label(lang, "remove_someone"), "page", REMOVING))
    if not (reader.user and place.chat):
        others.append(command(lang, "settings", table.id))
    last = [_option(table, label(lang, "back"), "page", MAIN)]
    if place.kind is TableKind.BOARD:
        last.append(private_link(label(lang, "dice_in_private"), bot, "dice"))
    return [*rows(clocks, (len(clocks) + 1) // 2), kinds, add, others, last]


def _removing(table: Table, lang: str) -> Keyboard:
    keys = [
        button(label(lang, "remove", name=seat.name), Tap.REMOVE, table.id, seat.user)
        for seat in table.seats
        if seat.user not in (None, table.opener)
    ]
    if computers := sum(seat.level is not None for seat in table.seats):
        keys.append(button(label(lang, "drop_computer"), Tap.COMPUTER, table.id, computers, "-"))
    return [*rows(keys, 2), [_option(table, label(lang, "back"), "page", OPTIONS)]]
