"""Dates and times as people type them, and weeks across a change of the clocks."""

import random
from contextlib import suppress
from datetime import date, datetime

import pytest

from telegram_bot.chat.nights.dates import Trouble, Unclear, When, read, weekly
from telegram_bot.club import plans
from telegram_bot.club.plans import Guest, Plan, Reply
from tutor.parse import fold

NOW = datetime(2026, 12, 25, 15, 0)  # A Friday
CHILE = "America/Santiago"

SPANISH = {
    "12-31 21:00": "jueves 21:00 | el jueves a las 21 | Jueves 21 hrs | jueves a las 9 de la noche"
    " | el próximo jueves 9pm | jue 21h | jueves 21.00 | 31/12 21:00 | jueves 31 a las 21:00 hrs."
    " | 31 de diciembre a las nueve de la noche | el 31 a las 21 | jueves en la noche a las 9"
    " | los jueves 21 | 21:00 del jueves | 31-12-2026 21:00 | jueves, 9 p.m. | jueves a las 2100"
    " | jueves a las 21 horas | 31.12 21:00 | este jueves tipo 9 pm | 2026-12-31 21:00"
    " | jueves 21:00hrs 🎲 | jueves de 21 a 23 | jueves 21:00-23:00 | jueves 21:00 en mi casa"
    " | donde el Beto, juebes a partir de las 21 | el jueves de la próxima semana a las 21",
    "12-25 21:20": "hoy a las 9 y 20 | a las 21,20 | hoy 21;20 | hoy 2120 | hoy 21 20 | a las 9 20",
    "12-25 21:50": "hoy diez para las diez",
    "12-25 16:30": "en una hora y media | en 90 minutos más",
    "01-08 21:00": "en dos semanas a las 21 | 8 ene. 21.00",
    "12-25 21:30": "hoy 21:30 | 21:30 | esta noche a las nueve y media | viernes 21:30"
    " | hoy 9:30 pm | 21.30 hrs | hoy 21h30 | hoy 21.30 | 25/12 21:30 | 25 de diciembre 21:30",
    "12-26 09:00": "mañana a las 9 de la mañana | mañana 09:00 | sábado 9am",
    "12-26 20:45": "mañana un cuarto para las 9 de la noche",
    "12-27 12:00": "pasado mañana al mediodía | domingo a las 12 del día",
    "12-26 00:00": "hoy a medianoche | hoy a las 12 de la noche | hoy 24:00 | hoy a las 12",
    "12-26 00:30": "00:30",
    "12-25 17:00": "en 2 horas | en dos horas | dentro de 2 horas",
    "12-25 15:30": "en media hora | en 30 minutos",
    "01-01 21:00": "el próximo viernes a las 21 | 1 de enero 21:00 | 1 ene 21:00 | 1/1 21:00",
    "01-01 10:00": "viernes 10 am",
    "04-03 21:00": "3/4 21:00",
    "12-25 21:00": "hoy a las 9 | a las 9 | hoy 21 | 21",
}
ENGLISH = {
    "12-31 21:00": "Thursday 9pm | thursday at 9 PM | next thurs 21:00 | Dec 31 9pm | 12/31 9pm"
    " | 31/12 9pm | on the 31st at 9pm | Thursday night at nine | 9pm on Thursday, December 31st"
    " | thursdays at 9 in the evening | Thursday evening at 9 o'clock",
    "12-25 20:30": "tonight at 8:30 | tonight at half past eight | 8.30pm | today 20:30",
    "12-31 20:00": "Thursday 8-10pm | thursday from 8 to 10pm | Thu - 8p | thu 8pm at my place",
    "12-26 12:00": "tomorrow at noon | tomorrow 12pm",
    "12-27 19:00": "day after tomorrow 7pm",
    "12-25 16:00": "in an hour | in 60 minutes",
    "01-02 21:00": "saturday 2/1 9pm | saturday 1/2 9pm",
}
CASES = [
    (lang, text, expected)
    for lang, cases in (("es", SPANISH), ("en", ENGLISH))
    for expected, texts in cases.items()
    for text in texts.split(" | ")
]


@pytest.mark.parametrize(("lang", "text", "expected"), CASES)
def test_a_time_is_read(lang, text, expected):
    assert [f"{wall:%m-%d %H:%M}" for wall in read(fold(text), lang, NOW, CHILE).readings] == [
        expected
    ]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("es", "jueves a las 9", ["12-31 09:00", "12-31 21:00"]),
        ("es", "jueves 9", ["12-31 09:00", "12-31 21:00"]),
        ("es", "sabado a las 12", ["12-26 12:00", "12-27 00:00"]),
        ("es", "manana 8:30", ["12-26 08:30", "12-26 20:30"]),
        ("en", "3/4 9pm", ["03-04 21:00", "04-03 21:00"]),
    ],
)
def test_what_may_mean_two_things_is_not_guessed(lang, text, expected):
    assert [f"{wall:%m-%d %H:%M}" for wall in read(text, lang, NOW, CHILE).readings] == expected


@pytest.mark.parametrize("text", ["jueves", "el 31", "31 de diciembre", "dec 31", "jueves 31"])
def test_a_day_with_no_hour_is_only_a_day(text):
    assert read(text, "es", NOW, CHILE) == When([], date(2026, 12, 31))


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        *((text, Trouble.PAST) for text in ("ayer 21:00", "hoy 10 am", "14:00", "24/12 21:00")),
        *((text, Trouble.PAST) for text in ("20 de diciembre", "3 de enero de 2020 21:00", "ayer")),
        *((text, Trouble.UNREAD) for text in ("cuando sea", "31/2 21:00", "jueves 25:00", "marzo")),
        *((text, Trouble.UNREAD) for text in ("jueves 21:75", "13/13 21:00", "9" * 50, "<b>")),
        ("donde el beto", Trouble.UNREAD),
        ("hoy 7 21:00", Trouble.UNREAD),
        ("1/1/2099 21:00", Trouble.TOO_FAR),
        ("jueves o viernes 21:00", Trouble.TWO_TIMES),
        ("jueves 20:00 o 21:00", Trouble.TWO_TIMES),
        ("jueves 2 de enero 21:00", Trouble.WRONG_WEEKDAY),
        ("3 de abril 23:30", Trouble.REPEATED),
        ("5 de septiembre 00:30", Trouble.SKIPPED),
    ],
)
def test_what_cannot_be_planned_says_why(text, trouble):
    with pytest.raises(Unclear) as raised:
        read(text, "es", NOW, CHILE)
    assert raised.value.trouble is trouble


def test_no_jumble_of_words_breaks_the_reader():
    rng, words = random.Random(0), [word for _, text, _ in CASES for word in fold(text).split()]
    for _ in range(400):
        with suppress(Unclear):
            when = read(" ".join(rng.choices(words, k=rng.randint(0, 5))), "es", NOW, CHILE)
            assert when.day or min(when.readings) > NOW


def test_next_week_is_the_one_after_this():
    monday = datetime(2026, 12, 28, 15)
    for text in ("el jueves de la proxima semana", "el otro jueves", "thursday next week"):
        assert read(text, "es", monday, CHILE).day == date(2027, 1, 7) and not weekly(text)


def test_only_every_week_is_a_rhythm():
    assert all(map(weekly, ("los jueves", "cada jueves", "todas las semanas", "thursdays")))
    for text in ("jueves por medio", "cada dos semanas", "todos los dias", "every other friday"):
        with pytest.raises(Unclear) as raised:
            weekly(text)
        assert raised.value.trouble is Trouble.NOT_WEEKLY


@pytest.mark.parametrize(
    ("first", "hours"), [(datetime(2027, 4, 1, 21), 169), (datetime(2027, 9, 2, 21), 167)]
)
def test_a_weekly_night_keeps_its_hour_when_chile_changes_its_clocks(first, hours):
    plan = Plan(1, CHILE, first, weekly=True, guests=(Guest(1, "Ana", Reply.YES),))
    following = plans.next_week(plan, plan.at)
    assert following.at - plan.at == hours * 3600 and not following.guests
    assert plans.wall_clock(following.at, CHILE).hour == 21


def test_a_weekly_night_that_nobody_answers_is_given_up():
    plan, weeks = Plan(1, CHILE, NOW, weekly=True), 1
    while plan := plans.next_week(plan, plan.at):
        weeks += 1
    assert weeks == plans.EMPTY_WEEKS
