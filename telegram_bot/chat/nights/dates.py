"""Reading when a game is to be, as people type it.

dateparser reads the day. The hour is read here, since it takes "21 hrs" for a length of time and
"a las 9" for nothing; and so is whatever could mean two things, which it would guess.
"""

import re
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tutor.parse import vocabulary
from tutor.text import LANGUAGES, data

FURTHEST = timedelta(days=300)
# With no day named, an hour before this one is tonight's.
DAWN = 6
_ORNAMENT = re.compile(r"[^\w\s:;,./@'’-]")
_NUMERIC = re.compile(r"\b([0-9]{1,2})[/.-]([0-9]{1,2})(?:[/.-]([0-9]{2}|[0-9]{4}))?\b")


class Trouble(StrEnum):
    UNREAD = "unread"
    PAST = "past"
    TOO_FAR = "too_far"
    TWO_TIMES = "two_times"
    NOT_WEEKLY = "not_weekly"
    WRONG_WEEKDAY = "wrong_weekday"
    SKIPPED = "skipped"
    """The clocks go forward over it."""
    REPEATED = "repeated"
    """The clocks go back over it."""


class Unclear(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class When(NamedTuple):
    """Every time that the words may mean; or, if they name no hour, the day."""

    readings: list[datetime]
    day: date | None = None


def weekly(text: str) -> bool:
    """Whether folded words ask for every week. No other rhythm can be kept."""
    if re.search(rf"\b({_words('not_weekly')})\b", text):
        raise Unclear(Trouble.NOT_WEEKLY)
    return bool(re.search(rf"\b({_words('weekly')})\b", text))


def read(text: str, lang: str, now: datetime, zone: str, day: date | None = None) -> When:
    """`text` is folded, `now` is what the clocks of `zone` show, and `day` that of a bare hour."""
    text = " ".join(_ORNAMENT.sub(" ", re.sub(r"[^\W\d]+", _digits, text)).split())
    for pattern, plainer in _rewordings():
        text = pattern.sub(plainer, text)
    if re.fullmatch(_words("from_now"), text.strip()):
        soon = _parse(text, lang, now)
        return When([checked(soon.replace(second=0), now, zone)])
    hours, rest = _hours(text, now.date())
    days = [day] if day and not rest.strip() else _days(rest, lang, now, hours)
    if not hours:
        if len(days) > 1 or days[0] < now.date() or days[0] > now.date() + FURTHEST:
            checked(datetime.combine(days[0], time(23, 59)), now, zone)
            raise Unclear(Trouble.TWO_TIMES)
        return When([], days[0])
    readings, troubles = [], []
    for wall in sorted(datetime.combine(one, time()) + hour for one in days for hour in hours):
        if not rest.strip() and wall <= now and wall.hour < DAWN:
            wall += timedelta(days=1)
        try:
            readings.append(checked(wall, now, zone))
        except Unclear as unclear:
            troubles.append(unclear)
    if not readings:
        raise troubles[0]
    return When(sorted(readings))


def checked(wall: datetime, now: datetime, zone: str) -> datetime:
    before, after = (wall.replace(tzinfo=ZoneInfo(zone), fold=f).timestamp() for f in (0, 1))
    if wall <= now:
        raise Unclear(Trouble.PAST)
    if wall > now + FURTHEST:
        raise Unclear(Trouble.TOO_FAR)
    if before != after:
        raise Unclear(Trouble.REPEATED if before < after else Trouble.SKIPPED)
    return wall


def _hours(text: str, today: date) -> tuple[list[timedelta], str]:
    """The times of day that it may name, and the words that are left."""
    half = re.search(r"(?<![a-z])([ap])m\b", text)
    marked = r"(?<![0-9/.:-])([0-9]{1,2})"
    forms = (
        rf"@ *{marked}(?:[:;.,h]?([0-5][0-9]))?(?![0-9/-])(?: ?h\b)?",
        rf"{marked}[:;h]([0-5][0-9])(?::00)?(?![0-9])(?: ?h\b)?",
        rf"{marked}(?:\.?([0-5][0-9]))? ?(?:h\b|(?=[ap]m\b))",
        rf"(?<=[a-z,.] ){marked}[.,]([0-5][0-9])\s*$",
        rf"{marked} ?([0-5][0-9])??\s*$" if _only_a_day_before(text, today) else "(?!)",
    )
    found = next(filter(None, (re.search(form, text) for form in forms)), None)
    if found is None:
        return [], re.sub(r"(?<![a-z])[ap]m\b", " ", text)
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    if re.search(r"@|[0-9][:h]", rest):
        raise Unclear(Trouble.TWO_TIMES)
    hour, minute = int(found[1]), int(found[2] or 0)
    if hour > 24 or (half and half[1] == "a" and hour > 12):
        raise Unclear(Trouble.UNREAD)
    if half and hour <= 12:
        late = "night" in rest and hour % 12 < DAWN - 1
        options = [hour % 12 + (24 if late else 12 * (half[1] == "p"))]
    else:
        either = hour < 12 or (hour == 12 and not found[2])
        options = [hour, hour + 12] if either and not found[1].startswith("0") else [hour]
    early = timedelta(minutes=int(to[1]) if (to := re.search("~([0-9]{1,2})", rest)) else 0)
    rest = re.sub(r"(?<![a-z])([ap]m|night)\b|~[0-9]*", " ", rest)
    return [timedelta(hours=one, minutes=minute) - early for one in options], rest


def _only_a_day_before(text: str, today: date) -> bool:
    """Whether a last, bare number is an hour: "hoy 21", but not "jan 21" or "jueves 31"."""
    *words, last = re.sub(r"\b([0-9]{1,2}) ([0-5][0-9])$", r"\1\2", text.strip()).split() or [""]
    named = re.fullmatch(f"(?:{_words('near_days')}|[ap]m|night| )+", " ".join(words))
    days = [word for word in words if not re.fullmatch(_words("filler"), word)]
    if not last.isdecimal() or len(last) > 4:
        return False
    if len(days) != 1 or (weekday := _weekday(days[0])) is None:
        return bool(not words or named)
    coming = (today + timedelta(days=ahead) for ahead in range(31))
    dated = (weekday, int(last)) in ((day.weekday(), day.day) for day in coming)
    return 17 <= int(last) <= 23 or not (dated or 23 < int(last) < 32)


def _days(text: str, lang: str, now: datetime, hours: list[timedelta]) -> list[date]:
    coming = re.search(rf"\b({_words('next')})\b", text)
    idle = rf"\b({_words('filler')}|{_words('next')}|night|nextweek)\b|[,;@]|(?<!\S)-(?!\S)"
    words = re.sub(idle, " ", text).split()
    weekdays = {day for word in words if (day := _weekday(word)) is not None}
    rest = " ".join(word for word in words if _weekday(word) is None).strip(". ")
    today = now.date()
    if len(weekdays) > 1:
        raise Unclear(Trouble.TWO_TIMES)
    if not rest:
        if not weekdays and (not hours or "nextweek" in text):
            raise Unclear(Trouble.UNREAD)
        if "nextweek" in text:
            return [today + timedelta(days=7 - today.weekday() + min(weekdays))]
        ahead = (min(weekdays, default=today.weekday()) - today.weekday()) % 7
        gone = hours and datetime.combine(today, time()) + max(hours) <= now
        return [today + timedelta(days=ahead or 7 * bool(weekdays and (coming or gone)))]
    if rest.isdecimal():
        days = [d for n in range(62) if (d := today + timedelta(days=n)).day == int(rest)][:1]
    elif _NUMERIC.fullmatch(rest):
        orders = data(lang, "options")["dates"]["orders"]
        days = sorted(set(filter(None, (_day(rest, lang, now, order) for order in orders))))
    else:
        days = list(filter(None, [_day(rest, lang, now)]))
    if not days:
        raise Unclear(Trouble.UNREAD)
    fitting = [day for day in days if weekdays <= {day.weekday()}]
    if not fitting:
        raise Unclear(Trouble.WRONG_WEEKDAY)
    return fitting


def _day(text: str, lang: str, now: datetime, order: str | None = None) -> date | None:
    """With no year, a day that has only just gone by is that one, and not next year's."""
    try:
        day = _parse(text, lang, datetime.combine(now.date(), time()), order).date()
    except Unclear:
        return None
    numbers = list(map(int, re.findall("[0-9]+", text)))
    # dateparser passes over a number that it has no use for.
    ahead = re.match(_words("days_ahead"), text)
    if not ahead and not set(numbers) <= {day.day, day.month, day.year, day.year % 100}:
        return None
    if order and [numbers[order.index(part)] for part in "DM"] != [day.day, day.month]:
        return None
    if day - now.date() > FURTHEST and day.year not in numbers:
        return day - timedelta(days=365)
    return day


def _parse(text: str, lang: str, now: datetime, order: str | None = None) -> datetime:
    from dateparser.date import DateDataParser  # It takes 20 MB, so only groups that plan load it.

    settings: dict[str, Any] = {
        "RELATIVE_BASE": now,
        "PREFER_DATES_FROM": "future",
        "PARSERS": ["relative-time", "absolute-time"],
        **({"DATE_ORDER": order} if order else {}),
    }
    languages = sorted(LANGUAGES, key=lambda other: other != lang)
    try:
        parser = DateDataParser(languages, use_given_order=True, settings=settings)
        found = parser.get_date_data(text)
    except (ValueError, OverflowError):
        raise Unclear(Trouble.UNREAD) from None
    if found.date_obj is None or found.period not in ("day", "week") or found.date_obj.tzinfo:
        raise Unclear(Trouble.UNREAD)
    moment: datetime = found.date_obj
    return moment


def _digits(word: re.Match[str]) -> str:
    token = vocabulary().get(word[0])
    return str(token.value) if token and token.kind == "number" else word[0]


def _weekday(word: str) -> int | None:
    for lang in LANGUAGES:
        for day, spellings in enumerate(data(lang, "options")["dates"]["weekdays"]):
            if word.rstrip(".") in spellings.split():
                return day
    return None


def _words(key: str) -> str:
    return "|".join(data(lang, "options")["dates"][key] for lang in LANGUAGES)


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    pairs = (pair for lang in LANGUAGES for pair in data(lang, "options")["dates"]["hours"])
    return [(re.compile(pattern), plainer) for pattern, plainer in pairs]
