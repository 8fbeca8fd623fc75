"""La siciliana in the odds, the coach, the computer players and the tutor's answers."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import engine as e
from engine import FACES, OFICIAL, Bid, Calzo, Dudo, HouseRules, Play, Rule
from tests.benchmarks.opponents import OPPONENTS
from tests.games import random_rules
from tests.tutor.test_coach import on_turn
from tutor.ask import answer
from tutor.coach import hint
from tutor.coach.facts import facts
from tutor.coach.mistakes import judge_move
from tutor.coach.worth import weigh
from tutor.odds import exactly, holds
from tutor.players import Level, choose_move
from tutor.players.advice import advise_line
from tutor.players.arena import winners
from tutor.players.levels import PLAYERS
from tutor.text import LANGUAGES, POPUP_LIMIT, length, plain

ON = HouseRules(siciliana=True)


def test_only_the_dudo_of_the_opening_bid_counts_without_aces():
    view, bid = on_turn("00 15 00", "3x5", rules=ON), Bid(3, 5)
    rolls = [(1, 5, *roll) for roll in product(FACES, repeat=4)]
    assert holds(view, bid) == sum(roll.count(5) >= 3 for roll in rolls) / len(rolls)
    usual = on_turn("00 15 00", "3x5")
    assert exactly(view, bid) == exactly(usual, bid)
    assert holds(view, Bid(4, 5)) == holds(usual, Bid(4, 5))
    assert holds(on_turn("00 15", "3x5", rules=ON), bid) == holds(on_turn("00 15", "3x5"), bid)
    assert (facts(view, Dudo()).missing, facts(view, Calzo()).missing) == (2, 1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("moves", "warned"), [("", True), ("4x5", True), ("3x5 4x5", False)])
def test_a_hint_warns_of_it(lang, moves, warned):
    text = hint(lang, on_turn("11346 11346 11346", moves, rules=ON))
    assert ("Siciliana" in text) is warned
    assert length(text) <= POPUP_LIMIT


def test_the_coach_weighs_two_dice_and_blames_an_opening_that_leans_on_aces():
    assert weigh(on_turn("000 555 000", "2x5", rules=ON), Dudo()).mean < 0
    assert weigh(on_turn("000 111 000", "7x5", rules=ON), Dudo()).mean > 1
    assert judge_move(on_turn("11155 00000 00000"), Bid(7, 5)) is None
    assert judge_move(on_turn("11155 00000 00000", rules=ON), Bid(7, 5)).rule is Rule.DUDO


@pytest.mark.parametrize("level", Level)
def test_each_level_doubts_an_opening_that_only_aces_would_save(level):
    def doubts(rules):
        view, rng = on_turn("00000 11123 00000", "7x5", rules=rules), Random(0)
        return sum(choose_move(view, level, rng) == Dudo() for _ in range(100))

    assert doubts(OFICIAL) < 70 < 90 < doubts(ON)


@pytest.mark.parametrize("level", Level)
def test_each_level_opens_and_answers_legally_under_any_house_rules(level):
    rng = Random(level)
    for _ in range(150):
        sizes = rng.choices([1, 1, 2, 5, 9], k=rng.choice([3, 4, 8]))
        cups = tuple(tuple(rng.choices(FACES, k=size)) for size in sizes)
        state = e.new_round(cups, replace(random_rules(rng), siciliana=True))
        opening = Play(0, rng.choice(e.legal_bids(state.table)))
        for seat, now in enumerate((state, e.apply(state, opening)[0])):
            assert e.check(now.table, seat, choose_move(e.view(now, seat), level, rng)) is None
            assert length(hint("es", e.view(now, seat))) <= POPUP_LIMIT


@pytest.mark.parametrize("dice", [3, 5])
def test_experto_wins_half_its_games_against_three_plain_players(dice):
    players = [PLAYERS[Level.EXPERTO], *[OPPONENTS["plain odds"]] * 3]
    assert list(winners(players, 40, 1, HouseRules(start_dice=dice, siciliana=True))).count(0) >= 20


def test_advice_says_that_its_odds_are_a_sicilianas():
    line = b'{"cups": [[0, 0], [1, 1], [0, 0]], "moves": ["5x5"], "rules": {"siciliana": true}}'
    advice = advise_line(line, Level.EXPERTO, 1)
    assert (advice["move"], advice["chance"]) == ("dudo", 1)
    assert advice["standing"]["siciliana"]


@pytest.mark.parametrize(
    ("question", "off", "on"),
    [
        ("se juega con siciliana?", False, True),
        ("do aces count when the opening bid is doubted?", True, False),
        ("cuentan los ases en la siciliana?", False, False),
        ("los ases son comodin?", True, True),
        ("hay siciliana con dos jugadores?", False, False),
        ("dijo 3 quinas, dude de siciliana y habia 2 quinas y un as, pierdo?", False, False),
        ("abrio con 3 quinas, dude y habia 2 quinas y un as, pierdo?", True, False),
        ("dijo 3 quinas, dude y habia 2 quinas y un as, pierdo?", True, None),
        ("dijo 3 quinas, dude y habia 3 quinas y un as, pierdo?", True, True),
    ],
)
def test_verdicts_follow_the_rule(question, off, on):
    assert answer(question).verdict is off
    assert answer(question, rules=ON).verdict is on


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("puedo dudar?", "Sería siciliana"),
        ("dijo 3 quinas y dude, habia 2 quinas y un as. quien pierde?", "dos dados"),
        ("cuantas quinas hay con 5 5 1 2 3?", "2 quinas, sin comodines"),
        ("que probabilidad hay de 3 quinas?", "46,8 %"),
        ("que es la siciliana?", "Aquí se juega"),
    ],
)
def test_answers_at_a_table_where_a_dudo_would_be_one(question, part):
    table = on_turn("00000 00000 00000", "3x5", rules=ON).table
    assert part in plain(answer(question, table=table, seat=1).text)
