"""A group's ranking: a season's table, its chart, head-to-head records, and its champion."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from telegram_bot.screens.buttons import button, label, rows
from telegram_bot.store.jobs import Button, ChartPicture, Page, Send, Style
from telegram_bot.tables.seasons import Record, Season
from telegram_bot.tables.skill import START_POINTS, Ranking
from tutor.text import plain, say

RANKING_SHOWN = 20
SEASONS_SHOWN = 12
RIVALS_SHOWN = 15
LINES_DRAWN = 6

Courses = Mapping[int, Sequence[tuple[int, int]]]


class Verb(StrEnum):
    SEASON = "S"  # season, what to show or do


SHAPE = "([0-9]{1,9}):(show|chart|rivals|list|ask|close)"


def _key(lang: str, season: Season, what: str, style: Style | None = None) -> Button:
    text = plain(say(lang, "club.button", what=what, number=season.number))
    return button(text, Verb.SEASON, season.id, what, style=style)


def ranking(lang: str, season: Season | None, table: Ranking, asker: int | None) -> Page:
    shown = [row for n, row in enumerate(table) if n < RANKING_SHOWN or row[1].user == asker]
    text = say(lang, "club.ranking", rows=shown, season=season)
    keys = [_key(lang, season, what) for what in ("chart", "rivals", "list")] if season else []
    return Page(text, rows(keys, 2))


def _champions(table: Ranking) -> list[str]:
    return [standing.name for place, standing in table if place == 1]


def seasons(lang: str, known: Sequence[tuple[Season, Ranking]]) -> Page:
    newest_first = [(season, _champions(table)) for season, table in reversed(known)]
    keys = rows([_key(lang, season, "show") for season, _ in newest_first], 3)
    closing = [[_key(lang, season, "ask")] for season, _ in known if season.open]
    return Page(say(lang, "club.seasons", seasons=newest_first), keys + closing)


def sure_to_close(lang: str, season: Season, table: Ranking) -> Page:
    keep = Button(label(lang, "rather_not"), _key(lang, season, "show").data)
    text = say(lang, "club.sure_to_close", season=season, champions=_champions(table))
    return Page(text, [[_key(lang, season, "close", "danger")], [keep]])


def rivals(lang: str, season: Season, table: Ranking, name: str, records: Sequence[Record]) -> Page:
    names = {standing.user: standing.name for _, standing in table}
    shown = [(names[r.rival], r) for r in records if r.rival in names][:RIVALS_SHOWN]
    return Page(say(lang, "club.head_to_head", season=season, name=name, rivals=shown))


def picture(lang: str, season: Season, table: Ranking, courses: Courses) -> ChartPicture | None:
    lines = tuple(
        (row.name, ((course[0][0] - 1, START_POINTS), *course))
        for _, row in table
        if (course := courses.get(row.user))
    )
    return ChartPicture(lang, season.number, lines[:LINES_DRAWN]) if lines else None


def chart(lang: str, season: Season, table: Ranking, courses: Courses, topic: int) -> Send:
    """Its caption says the same in words, for where the picture cannot go."""
    best = [(row, courses.get(row.user, ())) for _, row in table[:LINES_DRAWN]]
    lines = [
        (row, max((points for _, points in course), default=row.points)) for row, course in best
    ]
    page = Page(say(lang, "club.chart", season=season, lines=lines))
    return Send(page, topic, silent=True, picture=picture(lang, season, table, courses))


def champion(lang: str, season: Season, table: Ranking) -> Page:
    text = say(lang, "club.champion", season=season, champions=_champions(table), rows=table[:3])
    return Page(text)
