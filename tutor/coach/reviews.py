"""The review of a stored game for one seat."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from engine import Action, Deal, Obligar, Play, Rule, Settled, State, Table, replay, view
from tutor.coach.layout import LETTERS, Row, fit
from tutor.coach.mistakes import MissedObligar, Mistake, judge_move, judge_obligar
from tutor.rulebook import title
from tutor.text import say

MOST_LESSONS = 3


class Review(Struct, frozen=True):
    text: Markup
    rules: tuple[Rule, ...]
    """The rules that `text` cites, each once."""
    picture: bytes
    """A PNG of the dice, round by round."""
    caption: Markup


class Remarks(NamedTuple):
    summary: str
    by_round: dict[int, list[Markup]]


class _Verdict(NamedTuple):
    round: int
    mistake: Mistake | MissedObligar | None


def review(
    lang: str,
    start: State,
    actions: Sequence[Action],
    seat: int,
    names: Sequence[str],
    skip: Collection[int] = (),
) -> Review:
    """Review the decisions of `seat`, except the actions whose indexes are in `skip`.

    Cups that were never lifted are drawn only as far as `seat` saw them. If `seat` is out and
    nobody has won, the game may still be running, and only its revealed rounds are used.
    """
    from tutor.coach.picture import draw  # Pillow is loaded by the first review

    seats = len(start.table.dice)
    if not 0 <= seat < seats:
        raise ValueError(f"there is no seat {seat}")
    if len(names) != seats:
        raise ValueError(f"a game of {seats} needs {seats} names, not {len(names)}")
    rows, verdicts, table = _go_through(start, actions, seat, frozenset(skip))
    early = table.winner is None and not table.dice[seat]
    if early:
        rows = [row for row in rows if row.ruling]
        revealed = {row.number for row in rows}
        verdicts = [verdict for verdict in verdicts if verdict.round in revealed]
    mistakes = [verdict.mistake for verdict in verdicts if verdict.mistake]
    worst = sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_LESSONS]
    lessons = [_lesson(lang, mistake, names) for mistake in worst]
    text = say(
        lang,
        "coach/review.text",
        decisions=len(verdicts),
        mistakes=len(mistakes),
        lessons=lessons,
        early=early,
    )
    layout = fit(rows, start.table.dice)
    marked = {_round(mistake) for mistake in worst} & {row.number for row in layout.rows}
    caption = say(
        lang,
        "coach/review.caption",
        players=list(zip(LETTERS, names, strict=False)),
        seat=seat,
        shown=len(layout.rows),
        rounds=len(rows),
        marked=bool(marked),
        early=early,
        unlifted=any(row.ruling is None for row in layout.rows),
    )
    rules = tuple(dict.fromkeys(mistake.rule for mistake in worst))
    return Review(text, rules, draw(layout, names, seat, marked), caption)


def remarks(
    lang: str,
    start: State,
    actions: Sequence[Action],
    seat: int,
    names: Sequence[str],
    skip: Collection[int] = (),
) -> Remarks:
    """Every clear mistake of `seat` in the rounds that were revealed. The rest is as `review`."""
    rows, verdicts, _ = _go_through(start, actions, seat, frozenset(skip))
    revealed = {row.number for row in rows if row.ruling}
    verdicts = [verdict for verdict in verdicts if verdict.round in revealed]
    by_round: dict[int, list[Markup]] = {}
    for number, mistake in verdicts:
        if mistake:
            by_round.setdefault(number, []).append(_lesson(lang, mistake, names))
    summary = say(lang, "coach/review.summary", decisions=len(verdicts), rounds=list(by_round))
    return Remarks(summary, by_round)


def _go_through(
    start: State, actions: Sequence[Action], seat: int, skip: Collection[int]
) -> tuple[list[Row], list[_Verdict], Table]:
    """A row for each round, a verdict for each decision of `seat`, and the table at the end."""
    rows: dict[int, Row] = {}
    verdicts: list[_Verdict] = []
    table = start.table
    for index, (before, action, after, events) in enumerate(replay(start, actions)):
        table, number = after.table, after.table.round
        if isinstance(action, Deal):
            rows[number] = Row(number, view(after, seat).cups, None)
        for event in events:
            if isinstance(event, Settled):
                rows[number] = Row(number, event.cups, event)
        if isinstance(action, Play | Obligar) and action.seat == seat and index not in skip:
            seen = view(before, seat)
            if isinstance(action, Play):
                verdicts.append(_Verdict(number, judge_move(seen, action.move)))
            else:
                verdicts.append(_Verdict(number + 1, judge_obligar(seen, action.form)))
    return list(rows.values()), verdicts, table


def _round(mistake: Mistake | MissedObligar) -> int:
    """Obligar is chosen before its round is dealt."""
    return mistake.view.table.round + isinstance(mistake, MissedObligar)


def _lesson(lang: str, mistake: Mistake | MissedObligar, names: Sequence[str]) -> Markup:
    table = mistake.view.table
    common = {
        "m": mistake,
        "t": table,
        "number": _round(mistake),
        "rule": title(lang, mistake.rule),
    }
    if isinstance(mistake, MissedObligar):
        return say(lang, "coach/review.obligar", **common)
    seen = sorted(die for cup in mistake.view.cups for die in cup if die)
    return say(lang, "coach/review.move", seen=seen, names=names, **common)
