"""Accounts of a reveal, as people type them."""

import random
import unicodedata

import pytest

from engine import Form
from tutor.accounts.account import Account, Call, Claim
from tutor.accounts.reading import read
from tutor.accounts.words import words

NAMES = ("Ana", "Beto", "María José", "Pato")
ANA, BETO, MARIA, PATO = SEATS = range(4)
DUDO = {"call": Call.DUDO, "caller": BETO, "target": ANA, "quantity": 4, "face": 5}
CALZO = DUDO | {"call": Call.CALZO}
PASO = {"call": Call.PASO, "caller": BETO, "target": ANA}
CUPS = {ANA: (1, 3, 3, 5, 6), BETO: (2, 2, 4), MARIA: (5,), PATO: (5, 6)}


def told(text, draft=None, names=NAMES, asked=None):
    return read(words(text, names, speaker=BETO), range(len(names)), draft or Account(), asked)


def cases(expected, lines):
    return [(line.strip(), expected) for line in lines.strip().splitlines()]


UNDERSTOOD = [
    *cases(
        DUDO | {"count": 3},
        """
        Ana dijo 4 quinas, Beto dudó, había 3
        ana dijo cuatro quinas y beto dudo habian tres
        ANA DIJO 4 QUINAS BETO DUDÓ HABÍA 3!!
        Ana apostó 4x5, Beto le dudó y salieron 3 nomás
        Ana: 4 quinas. Beto: dudo. Total: 3
        Ana 4 quinas, Beto duda, 3
        ana 4 kinas beto duda abia 3 po
        Beto le dudó 4 quinas a Ana y había 3
        Beto dudó las 4 quinas de la Ana, eran 3 quinas
        el Beto no le creyó a la Ana, que dijo 4 quinas, y había solo 3
        Beto le dudó a Ana 4 quinas, hay 3
        4 quinas de Ana, dudó Beto, había 3
        4 quinas dijo Ana, dudo de Beto, había 3
        dijo Ana 4 quinas dudó Beto había 3
        Ana subió a 4 quinas y Beto dijo dudo; contamos 3
        Ana dijo que había 4 quinas, Beto dudó y había 3
        Ana dijo 4 quinas, dudé y había 3
        ana dijo 4 quinas beto dudó avian 3 csm jajaja
        Ana bid 4 fives, Beto called her out, there were 3 lol
        Ana dijo 4 quinas y yo dudé, había 3 dados
        Ana dijo 4 5, Beto dudó, había 3
        Ana dijo 4 quinas, Beto dudó las 4 quinas, había 3 🎲
        había 3, Ana dijo 4 quinas y Beto dudó
        Beto dudó, Ana había dicho 4 quinas y había 3
        la apuesta era 4 quinas de Ana, Beto dudó, había 3
        Ana bid 4 fives, Beto doubted, there were 3
        Ana said four 5s and Beto called liar, only three
        Beto doubted Ana's 4 fives and there were 3 fives
        Ana’s 4 fives were doubted by Beto, count 3
        Ana bid 4 fives, I doubted it, there were only 3 on the table
        Beto challenged Ana on four fives; we counted three
        Beto doubts 4 fives by Ana, 3 total
        Ana bid 4 fives, Beto called dudo, count was 3
        """,
    ),
    *cases(
        DUDO | {"count": 3, "aces": 2},
        """
        Ana dijo 4 quinas, Beto dudó, había 3 quinas y 2 ases
        Ana dijo 4 quinas, Beto dudó, había 2 ases y 3 quinas
        Ana 4 quinas, Beto duda, 3 quinas + 2 ases = 5
        Ana dijo 4 quinas, Beto dudó, había 5 (3 quinas y 2 ases)
        Ana dijo 4 quinas, Beto dudó, había 3 quinas pero había 2 ases
        Ana dijo 4 quinas, Beto dudó, había 3 más 2 comodines
        Ana bid 4 fives, Beto doubted, there were three fives and a pair of aces
        """,
    ),
    *cases(
        DUDO | {"count": 0},
        """
        Ana dijo 4 quinas, Beto dudó y no había ninguna
        Ana bid 4 fives, Beto doubted, there were none
        """,
    ),
    *cases(
        CALZO | {"count": 4},
        """
        Ana dijo 4 quinas, Beto calzó y había 4
        Ana dijo 4 quinas, Beto calza, había justo
        Beto le calzó las 4 quinas a Ana y eran 4 justas
        Ana bid 4 fives, Beto called exact and there were exactly 4
        Ana bid 4 fives, Beto called spot on, there were 4
        """,
    ),
    *cases(
        DUDO | {"cups": CUPS},
        """
        Ana dijo 4 quinas, Beto dudó. Ana 1 3 3 5 6, Beto 2 2 4, María José 5, Pato 5 6
        Ana dijo 4 quinas, Beto dudó: Ana 13356 Beto 224 maria 5 pato 56
        Ana dijo 4 quinas, Beto dudó; Ana: 1,3,3,5,6; Beto: 2-2-4; José: 5; Pato: 5️⃣6️⃣
        Ana dijo 4 quinas, Beto dudó, cachos 13356 224 5 56
        Ana dijo 4 quinas, Beto dudó, había 13356 224 5 56
        Ana 4 quinas, Beto duda, 1 3 3 5 6 / 2 2 4 / 5 / 5 6
        Ana bid 4 fives, Beto doubted. Ana had 13356, I had 224, Maria had a five, Pato had 5 and 6
        """,
    ),
    *cases(
        PASO | {"true_paso": False},
        """
        Ana pasó, Beto dudó y era falso
        Beto dudó el paso de Ana, era mentira
        Beto le dudó el paso a Ana y no lo tenía
        pasó Ana, dudó Beto, el paso era falso
        Ana passed, Beto doubted the pass and it was a bluff
        Beto doubted Ana's pass, Ana was lying
        """,
    ),
    *cases(
        PASO | {"cups": {ANA: (2, 2, 3, 3, 5)}},
        """
        Ana pasó, Beto dudó, Ana tenía 2 2 3 3 5
        Ana pasó y Beto dudó, tenía dos tontos, dos trenes y una quina
        Ana pasó con 22335 y Beto dudó
        """,
    ),
    ("Ana pasó, Beto dudó y tenía un full", PASO | {"true_paso": True}),
    ("Ana dijo 4 quinas, Pato pasó, Beto calzó, había 4", CALZO | {"count": 4, "opening": False}),
    ("Pato dijo 3 trenes, Ana 4 quinas, Beto dudó, 3", DUDO | {"count": 3, "opening": False}),
    ("Pato pasó, Ana dijo 4 quinas, Beto dudó, 3", DUDO | {"count": 3}),
    ("Ana partió con 4 quinas, Beto dudó, había 3", DUDO | {"count": 3, "opening": True}),
    ("Ana dijo 4 quinas, Beto dudó, siciliana", DUDO | {"opening": True, "siciliana": True}),
    ("Ana dijo 4 quinas, Beto dudó, 5 con los ases", DUDO | {"count": 5, "with_aces": True}),
    ("Ana dijo 4 quinas, Beto calzó bien", CALZO | {"count": 4, "claim": Claim(BETO, False)}),
    (
        "Ana dijo 4 quinas, Beto dudó, había 3 así que Ana pierde un dado",
        DUDO | {"count": 3, "claim": Claim(ANA, True, 1)},
    ),
    ("Ana dijo 4 quinas y le dudaron", DUDO | {"caller": None}),
    ("Beto dudó 4 quinas", DUDO | {"target": None}),
    ("Ana bid a six, Beto doubted", DUDO | {"quantity": 1, "face": 6}),
]


@pytest.mark.parametrize(("text", "expected"), UNDERSTOOD)
def test_an_account_is_read_whole(text, expected):
    assert told(text).account == Account(**expected)


@pytest.mark.parametrize(
    "text",
    [
        "Ana dijo 4 quinas, Beto no dudó, había 3",
        "Ana dijo 4 quinas, Beto dudó y no había 4",
        "Ana dijo 4 quinas, Beto dudó, había más de 4",
        "Ana dijo 4 quinas, Beto dudó, había una más",
        "Ana dijo 4 quinas, Beto dudó, había una menos",
        "Ana dijo 4 quinas, Beto dudó, había 3 o 4",
        "Ana dijo 4 quinas, Beto dudó, había 3 trenes",
        "Ana dijo 4 quinas, Beto dudó, había 2 ases",
        "Ana dijo 4 quinas, Beto dudó, había 6, 3 quinas y 2 ases",
        "Ana dijo 4 quinas, Beto dudó, había 5, 3 quinas",
        "Ana dijo 4 quinas, Beto pasó, Pato dudó, había 3",
        "Ana dijo 4 quinas, Beto dudó, 3 quinas + 2 ases = 6",
        "Ana dijo 4 quinas, Beto dudó 5 quinas, había 3",
        "Ana dijo 4 quinas, Beto le dudó a Pato, había 3",
        "Ana dijo 4 quinas, Beto dudó y Pato calzó, había 3",
        "Ana dijo 4 quinas, Beto y Pato dudaron, había 3",
        "Ana dijo 4 quinas, Rodrigo dudó, había 3",
        "Ana dijo 4 quinas, Beto dudó, ¿había 3?",
        "Ana dijo 4 quinas, Beto dudó, había 3.5",
        "Ana bid 4 fives, Beto doubted, there were fewer than 4",
    ],
)
def test_what_could_change_the_meaning_is_not_passed_over(text):
    assert told(text).account.unread


def test_no_stray_number_or_name_goes_unnoticed():
    rng = random.Random(14)
    for text, expected in UNDERSTOOD:
        for extra in ("17", "Zoe"):
            parts = text.split()
            parts.insert(rng.randint(0, len(parts)), extra)
            account = told(" ".join(parts), names=(*NAMES, "Zoe")).account
            assert account != Account(**expected), parts


def test_a_round_can_be_told_in_parts():
    draft = told("Ana dijo 4 quinas").account
    draft = told("Beto dudó", draft).account
    draft = told("Ana 1335, Beto 224, María 5, Pato 56", draft).account
    assert told("1 3 3 5 6", draft, asked=ANA).account == Account(**DUDO, cups=CUPS)
    assert told("había 3", draft).account == Account(**DUDO, count=3)
    assert told("Pato calzó", draft).account == Account(Call.CALZO, PATO)


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("A", "B", "C"), "B le dudó 4 quinas a A y había 3"),
        (("Jugador A", "Jugador B"), "A dijo 4 quinas, jugador b dudó, había 3"),
        (("Ana", "Ana 2"), "Ana dijo 4 quinas, Ana 2 dudó, había 3"),
        (("Ñato 🎲", "<b>(.*"), "nato dijo 4 quinas, <b>(.* dudó, había 3"),
        (("Juan Pablo", "Juan"), "juan pablo dijo 4 quinas, juan dudó, había 3"),
    ],
)
def test_awkward_names(names, text):
    assert told(text, names=names).account == Account(**DUDO, count=3)


def test_obligar_is_read_beside_the_round():
    said = told("Ana obligó cerrado, Ana dijo 4 quinas, Beto dudó, había 3")
    assert said == (Account(**DUDO, count=3), True, ANA, Form.CERRADO)
    assert told("Ana obligó abierto y dijo 4 quinas, Beto dudó").account == Account(**DUDO)
    assert told("no obliga") == (Account(), True, None, None)


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(", ", "\r\n").replace(" ", "  "),
        lambda text: f"\ufeff«{text}…»",
    ],
)
def test_it_reads_the_same_from_any_keyboard(retype):
    for text, expected in UNDERSTOOD:
        assert told(retype(text)).account == Account(**expected), text
