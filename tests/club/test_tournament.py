"""Tournaments as pure values, played with made-up results."""

import random
from collections import Counter
from itertools import combinations

import pytest

from telegram_bot.club import competing
from telegram_bot.club.competing import Objected, Objection
from telegram_bot.club.standings import points, standings
from telegram_bot.club.tournament import Format, Heat, Stage, Status, Tournament
from telegram_bot.screens import tournament as screens
from telegram_bot.store.notices import Notice
from telegram_bot.store.tournaments import Hosted
from tutor.text import LANGUAGES, POPUP_LIMIT, length, plain


def signed_up(players, name="J{}".format, **options):
    tournament = Tournament(1, **options)
    for user in range(1, players + 1):
        tournament = competing.sign_up(tournament, user, name(user))
    return tournament


def play(tournament, rng, no_shows=0.0):
    """Every state from the draw to the champion."""
    yield (tournament := competing.begin(tournament, rng))
    while tournament.open:
        for heat in rng.sample(tournament.under_way, len(tournament.under_way)):
            seats = rng.sample(range(len(heat.players)), len(heat.players))
            missing = [seat for seat in seats if rng.random() < no_shows]
            seats.sort(key=missing.__contains__)
            someone = rng.choice(tournament.entrants)
            if rng.random() < no_shows / 2 and someone.status is not Status.GONE:
                tournament = competing.withdraw(tournament, someone.user)
            ranks = [seats.index(seat) + 1 for seat in range(len(seats))]
            yield (tournament := competing.record(tournament, heat, ranks, missing))
        yield (tournament := competing.advance(tournament, rng))


@pytest.mark.parametrize("format_", Format)
def test_any_field_with_any_no_shows_ends_with_one_champion_and_nobody_at_two_tables(format_):
    for players in range(4, 129):
        rng = random.Random(players)
        no_shows = rng.choice((0, 0.1, 0.3, 0.7, 1))
        *before, end = play(signed_up(players, format=format_), rng, no_shows)
        assert end.stage is Stage.FINISHED and end.champion == standings(end)[0].player
        assert all(state.champion is None for state in before) and len(end.rounds) <= 4
        assert sorted(p for heat in end.rounds[0] for p in heat.players) == list(range(players))
        gone = set()
        for heats, following in zip(end.rounds, [*end.rounds[1:], ()], strict=True):
            seated, sizes = [p for h in heats for p in h.players], [len(h.players) for h in heats]
            assert len(seated) == len(set(seated)) and not gone.intersection(seated)
            assert max(sizes) <= min(5, min(sizes) + 1) and min(sizes) >= min(3, len(seated))
            gone |= {player for heat in heats for player in heat.absent}
            if format_ is Format.KNOCKOUT:
                through = {player for heat in heats for player in heat.through}
                assert {player for heat in following for player in heat.players} <= through
        if not no_shows and format_ is Format.KNOCKOUT:
            (final,) = end.heats
            assert final.rank(end.champion) == 1 and len(final.players) >= 3


@pytest.mark.parametrize("players", [16, 20, 37, 100, 128])
def test_nobody_meets_anyone_twice_in_three_rounds_for_points(players):
    *_, end = play(signed_up(players, format=Format.POINTS), random.Random(0))
    pairs = (combinations(sorted(heat.players), 2) for heats in end.rounds for heat in heats)
    assert max(Counter(pair for each in pairs for pair in each).values()) == 1


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_tables_size_favours_nobody(size):
    heat = Heat(tuple(range(size)), 1, tuple(range(1, size + 1)))
    scores = [points(heat, player) for player in range(size)]
    assert (scores[0], scores[-1], sum(scores) / size) == (12, 0, 6)


def test_ties_go_by_wins_then_opponents_then_the_draw():
    def order(*rounds):
        heats = (
            tuple(Heat(table, 1, tuple(range(1, len(table) + 1))) for table in each)
            for each in rounds
        )
        entrants = signed_up(6).entrants
        made = Tournament(1, format=Format.POINTS, entrants=entrants, rounds=tuple(heats))
        return [row.player for row in standings(made)]

    assert order([(2, 1, 0), (5, 4, 3)]) == [2, 5, 1, 4, 0, 3]
    assert order([(2, 0, 1), (3, 4, 5)], [(1, 0, 2), (3, 4, 5)]) == [3, 1, 2, 0, 4, 5]
    assert order([(0, 1), (2, 3), (4, 5)], [(0, 5), (2, 4), (3, 1)]) == [2, 0, 3, 4, 1, 5]


def test_the_limits_of_a_sign_up():
    def objection(change, *arguments):
        with pytest.raises(Objected) as raised:
            change(*arguments)
        return raised.value.objection

    rng, four = random.Random(0), signed_up(4, name=lambda user: "Ana")
    assert [one.name for one in four.entrants] == ["Ana", "Ana 2", "Ana 3", "Ana 4"]
    assert objection(competing.begin, signed_up(3), rng) is Objection.TOO_FEW
    assert objection(competing.sign_up, signed_up(128), 129, "Zoe") is Objection.FULL
    assert objection(competing.sign_up, four, 2, "Ana") is Objection.ALREADY_IN
    assert objection(competing.sign_up, competing.begin(four, rng), 5, "Zoe") is Objection.BEGUN
    barred = competing.withdraw(four, 2, barred=True)
    assert objection(competing.sign_up, barred, 2, "Ana") is Objection.BARRED


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("format_", Format)
@pytest.mark.parametrize("players", [screens.CROWD, 128])
def test_the_largest_tournament_fits_in_a_message_and_has_no_trophy(lang, format_, players):
    start = signed_up(players, name=lambda user: "W" * 18, format=format_)
    for state in (start, *play(start, random.Random(0), 0.1)):
        hosted = Hosted(state, -1, Notice(page="call"))
        text = plain(screens.notice(hosted, lang, "bot", 90, range(200)).text)
        assert length(text) <= 4096 and "🏆" not in text
    for player in range(players):
        assert 0 < length(plain(screens.place(hosted, player, lang))) <= POPUP_LIMIT
