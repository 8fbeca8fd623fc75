"""A tournament's messages: the group's one, each player's result, and the champion's."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from markupsafe import Markup

from engine import START_DICE
from telegram_bot.club import competing, standings
from telegram_bot.club.tournament import (
    FEWEST,
    MOST,
    ROUNDS,
    Format,
    Heat,
    Stage,
    Status,
    Tournament,
)
from telegram_bot.screens.buttons import button, command, label, private_link, rows
from telegram_bot.screens.lobby import SHORT_DICE
from telegram_bot.screens.settings import with_five_dice
from telegram_bot.store.jobs import BracketPicture, Button, Keyboard, Page, PointsPicture, Style
from telegram_bot.store.tournaments import Hosted
from telegram_bot.tables import timing
from telegram_bot.tables.model import Fixture
from tutor.text import plain, say

LINK = "torneo"
DROPS_A_PAGE = 10
# A message holds 4,096 characters. With more entrants than this, names are cut and the list too.
CROWD, CROWD_NAME, CROWD_STANDINGS = 48, 13, 15


class Verb(StrEnum):
    TOURNAMENT = "T"  # tournament, what to do, its value
    WATCH = "TW"  # a table's code


def key(
    lang: str,
    hosted: Hosted,
    what: str,
    value: object = "",
    style: Style | None = None,
    **v: object,
) -> Button:
    text = plain(say(lang, "tournament.button", what=what, value=value, v=v))
    return button(text, Verb.TOURNAMENT, hosted.id, what, value, style=style)


def notice(hosted: Hosted, lang: str, bot: str, live: float, unopened: Collection[int]) -> Page:
    """`unopened` are the users who have no private chat to play in."""
    tournament, names = hosted.tournament, _names(hosted.tournament)
    if tournament.stage is Stage.CANCELLED:
        return Page(say(lang, "tournament.cancelled", begun=bool(tournament.rounds)))
    asking = hosted.notice.page.partition(".")[0].removeprefix("main")
    if tournament.stage is Stage.SIGN_UP:
        missing = [n for n, e in zip(names, tournament.entrants, strict=True) if e.user in unopened]
        text = say(
            lang,
            "tournament.sign_up",
            t=tournament,
            names=names,
            needed=max(0, FEWEST - len(names)),
            full=len(names) == MOST,
            unopened=missing,
            preset=with_five_dice(tournament.settings.rules).preset,
            clock=timing.turn_seconds(tournament.settings.pace, live),
            asking=asking,
        )
        first = [
            [
                key(lang, hosted, "join", style="primary"),
                key(lang, hosted, "begin", style="success"),
            ]
        ]
        if missing and not asking:
            first.append([private_link(label(lang, "open_private"), bot, LINK + hosted.code)])
        return Page(text, first + _keys(hosted, lang))
    table = standings.standings(tournament) if tournament.format is Format.POINTS else []
    scored = any(heat.ranks for heat in tournament.rounds[0])
    text = say(
        lang,
        "tournament.progress",
        t=tournament,
        names=names,
        through=competing.places_through(tournament),
        standings=table[: CROWD_STANDINGS if len(names) > CROWD else None] if scored else [],
        asking=asking,
    )
    mine = [key(lang, hosted, "place")]
    if not tournament.open:
        return Page(text, [mine])
    watch = [] if tournament.cups else [key(lang, hosted, "watch")]
    absent = any(competing.may_come_back(tournament, player) for player in range(len(names)))
    back = [[key(lang, hosted, "back")]] if absent else []
    return Page(text, [mine + watch, *back, *_keys(hosted, lang)])


def _names(tournament: Tournament) -> list[str]:
    names = [one.name for one in tournament.entrants]
    if len(names) <= CROWD:
        return names
    return [_cut(name) for name in names]


def _cut(name: str) -> str:
    """Its end stays, since that is where a namesake's number is."""
    units = name.encode("utf-16-le")
    if len(units) <= 2 * CROWD_NAME:
        return name
    start, end = units[: 2 * (CROWD_NAME - 4)], units[-6:]
    return "…".join(part.decode("utf-16-le", "ignore") for part in (start, end))


def _keys(hosted: Hosted, lang: str) -> Keyboard:
    """Whatever harms is behind a question, whose yes is never where the key that asked was."""
    tournament, (page, _, value) = hosted.tournament, hosted.notice.page.partition(".")
    back = key(lang, hosted, "keys", "options")
    if page == "drop":
        present = [e for e in tournament.entrants if e.status is not Status.GONE and e.user]
        present.sort(key=lambda one: one.name.casefold())
        start = int(value) if int(value) < len(present) else 0
        keys = [
            key(lang, hosted, "keys", f"sure.{one.user}", name=one.name)
            for one in present[start : start + DROPS_A_PAGE]
        ]
        more = [key(lang, hosted, "keys", f"drop.{start + DROPS_A_PAGE}")]
        return [*rows(keys, 2), [_back(back, lang), *more * (len(present) > DROPS_A_PAGE)]]
    if page == "sure" and (player := tournament.place_of(int(value))) is not None:
        name = tournament.entrants[player].name
        return [[_back(back, lang)], [key(lang, hosted, "drop", value, "danger", name=name)]]
    if page in ("cancel", "call"):
        value = str(len(tournament.rounds)) if page == "call" else ""
        return [[_back(back, lang)], [key(lang, hosted, page, value, "danger")]]
    if page != "options":
        return [[back]]
    signing = tournament.stage is Stage.SIGN_UP
    harms = [key(lang, hosted, "keys", "drop.0"), key(lang, hosted, "keys", "cancel")]
    if tournament.cups and tournament.under_way:
        harms.append(key(lang, hosted, "keys", "call"))
    harms.append(key(lang, hosted, "leave"))
    last = [_back(key(lang, hosted, "keys", "main"), lang)]
    return [*(_options(hosted, lang) if signing else []), *rows(harms, 2), last]


def _back(key: Button, lang: str) -> Button:
    return Button(label(lang, "back"), key.data)


def _options(hosted: Hosted, lang: str) -> Keyboard:
    tournament = hosted.tournament
    short, points = (
        tournament.settings.rules.start_dice < START_DICE,
        tournament.format is Format.POINTS,
    )
    formats = [key(lang, hosted, "format", f, on=f is tournament.format) for f in Format]
    lengths = [key(lang, hosted, "length", n, on=n == tournament.length) for n in ROUNDS]
    kinds = [
        key(lang, hosted, "dice", START_DICE if short else SHORT_DICE, on=short),
        key(lang, hosted, "cups", int(not tournament.cups), on=tournament.cups),
    ]
    return [formats, *([lengths] if points else []), kinds]


def fixture(hosted: Hosted, heat: Heat) -> Fixture:
    tournament = hosted.tournament
    number = [other.players for other in tournament.heats].index(heat.players) + 1
    return Fixture(hosted.id, len(tournament.rounds), number, tournament.final)


def place(hosted: Hosted, player: int, lang: str) -> Markup:
    """Where one entrant stands, in a pop-up's room."""
    tournament = hosted.tournament
    table = standings.standings(tournament)
    rank = [row.player for row in table].index(player)
    played = [
        (n, h) for n, heats in enumerate(tournament.rounds, 1) for h in heats if player in h.players
    ]
    last, heat = played[-1] if played else (0, None)
    return say(
        lang,
        "tournament.place",
        t=tournament,
        row=table[rank],
        rank=rank + 1,
        status=tournament.entrants[player].status,
        table=fixture(hosted, heat).number if heat in tournament.under_way and heat else None,
        round=last,
        goes_on=player in competing.contenders(tournament),
        may_come_back=competing.may_come_back(tournament, player),
    )


def result(hosted: Hosted, heat: Heat, player: int, lang: str) -> Page:
    """For one of its players, when a table has ended."""
    tournament = hosted.tournament
    text = say(
        lang,
        "tournament.result",
        title=say(lang, "tables.in_tournament", group=hosted.title, fixture=fixture(hosted, heat)),
        order=[(heat.rank(p), tournament.entrants[p].name, p in heat.absent) for p in heat.order],
        place=None if tournament.final else place(hosted, player, lang),
    )
    keys = [] if tournament.cups else [command(lang, "review", heat.game)]
    if not tournament.cups and (tournament.under_way or not tournament.last_round):
        keys.append(key(lang, hosted, "watch"))
    if competing.may_come_back(tournament, player):
        keys.append(key(lang, hosted, "back", style="primary"))
    return Page(text, rows(keys, 2))


def tables_to_watch(
    hosted: Hosted, lang: str, tables: Sequence[tuple[str, int, list[str]]]
) -> Page:
    """Each table as its code, its number and its players."""
    keys = [
        [button(plain(say(lang, "tables.in_group", number=number, names=names)), Verb.WATCH, code)]
        for code, number, names in tables
    ]
    last = [key(lang, hosted, "watch", "again"), key(lang, hosted, "unwatch")]
    return Page(say(lang, "tournament.which_to_watch", any=bool(keys)), [*keys, last])


def champion(hosted: Hosted, lang: str, private: bool) -> Page:
    tournament = hosted.tournament
    top = standings.standings(tournament)[:3]
    text = say(
        lang,
        "tournament.champion",
        title=hosted.title if private else None,
        t=tournament,
        top=[(tournament.entrants[row.player].name, row) for row in top],
    )
    return Page(text, [] if private else [[command(lang, "tournament"), command(lang, "ranking")]])


def picture(tournament: Tournament, lang: str) -> BracketPicture | PointsPicture:
    assert tournament.champion is not None
    names = tuple(one.name for one in tournament.entrants)
    if tournament.format is Format.POINTS:
        table = tuple((row.player, row.by_round) for row in standings.standings(tournament))
        return PointsPicture(lang, names, table)
    rounds = tuple(
        tuple((tuple(heat.order), len(heat.through), len(heat.absent)) for heat in heats)
        for heats in tournament.rounds
    )
    return BracketPicture(lang, names, rounds, tournament.champion)
