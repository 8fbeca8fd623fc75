"""Turns, nudges, absences and quiet hours, on a fake clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Accuse, Bid, Play
from telegram_bot.tables import commands as c
from telegram_bot.tables import timing
from telegram_bot.tables.events import Nudge, Reason
from telegram_bot.tables.model import Aim, Ending, Pace, Paused, Turn, UnshownTurn
from telegram_bot.tables.quiet import QuietHours
from telegram_bot.tables.timing import DAY, HOUR
from tests.clockwork import LIVE, NOON, Clockwork, act
from tutor.players import Level

SANTIAGO = ZoneInfo("America/Santiago")
NIGHT = QuietHours(23 * 60, 8 * 60, "America/Santiago")
CLOCKS = [("30s", 30), ("live", LIVE), ("5m", 300), ("1h", HOUR), ("day", 12 * HOUR), ("24h", DAY)]


def local(moment):
    return datetime.fromtimestamp(moment, SANTIAGO).strftime("%d %H:%M")


@pytest.mark.parametrize(("pace", "seconds"), CLOCKS)
def test_a_player_is_nudged_once_and_then_runs_out_of_time(pace, seconds):
    game = Clockwork(pace=Pace(pace))
    user = game.table.to_move
    if seconds < HOUR:
        game.wait(seconds / 6 - 0.1)
        assert not game.told(Nudge)
        game.wait(0.2)
    assert game.told(Nudge) == [Nudge(user)]
    game.wait(NOON + seconds - 0.1 - game.now)
    assert (game.told(Nudge), game.timed_out) == ([Nudge(user)], 0)
    game.wait(0.2)
    assert game.timed_out == 1 and game.table.to_move != user


def test_prompt_players_are_never_nudged():
    game = Clockwork(6)
    while game.table.open:
        game.wait(LIVE / 6 - 1)
        game.move()
    assert not game.told(Nudge)


def test_the_offered_clocks_include_the_hosts_own():
    assert [timing.turn_seconds(p, 90) for p in timing.paces(90)] == [s for _, s in CLOCKS]
    assert [timing.turn_seconds(p, 60) for p in timing.paces(60)][:4] == [30, 60, 90, 300]


def test_no_clock_runs_until_the_turn_is_shown_and_only_its_own_showing_counts():
    game = Clockwork()
    game.shows, shown = False, game.table.turn_number
    game.move()
    game.do(c.Shown(shown))
    game.wait(DAY)
    assert isinstance(game.table.state, UnshownTurn) and not game.timed_out
    game.do(c.Shown(shown + 1))
    deadline = game.table.state.deadline
    game.wait(5)
    game.do(c.Shown(shown + 1))
    assert game.table.state.deadline == deadline == NOON + DAY + LIVE


def test_a_turn_that_is_shown_again_has_its_whole_time_and_no_second_nudge():
    game = Clockwork()
    game.wait(LIVE - 1)
    game.do(c.Hidden())
    game.wait(LIVE - 1)
    assert (len(game.told(Nudge)), game.timed_out) == (1, 0)


def test_a_turn_runs_out_only_once_everything_sent_in_time_has_been_heard():
    game = Clockwork()
    game.wait(LIVE - 1)
    game.now += HOUR
    game.do(c.Tick(0, NOON + LIVE - 0.5))
    assert not game.timed_out
    game.do(c.Tick(0, NOON + LIVE))
    assert game.timed_out == 1


@pytest.mark.parametrize(("pace", "grace"), [(Pace.LIVE, LIVE), (Pace.HOURS_24, HOUR)])
def test_players_who_could_not_be_heard_get_time_again(pace, grace):
    game = Clockwork(pace=pace)
    game.now = back = NOON + 2 * DAY
    game.wait(grace - 1, heard_since=back)
    assert not game.timed_out
    game.wait(grace / 10 + 2, heard_since=back)
    assert game.timed_out == 1


def test_two_misses_hand_a_seat_to_the_computer_and_all_away_is_a_pause():
    game = Clockwork(2)
    game.wait(4 * LIVE)
    assert game.table.state == Paused(NOON + 4 * LIVE)
    game.do(c.Present(2))
    assert game.table.to_move == 2 and game.table.seats[0].away
    game.do(c.Absent(2))
    game.wait(30 * DAY)
    assert game.table.state.how is Ending.ABANDONED


def test_nobody_waits_for_a_player_who_cannot_be_reached():
    game = Clockwork()
    blocked = game.table.to_move
    game.do(c.Absent(blocked))
    assert game.now == NOON and game.table.to_move not in (None, blocked)


def test_a_game_against_the_computer_waits_a_month_and_nudges_nobody():
    game = Clockwork(1, [Level.NORMAL], solo=True, pace=Pace.HOUR)
    game.wait(30 * DAY - 1)
    assert isinstance(game.table.state, Turn) and not game.told(Nudge)
    game.wait(2)
    assert game.table.state.how is Ending.ABANDONED


def test_a_move_for_another_turn_is_refused():
    game = Clockwork()
    old = game.table.turn_number
    game.move()
    late = act(Play(game.table.public.turn, Bid(9, 6)), old)
    assert game.attempt(late) is Reason.TURN_OVER


def test_a_vote_on_trampa_lapses_after_a_turn():
    game = Clockwork()
    game.wait(10)
    game.do(act(Accuse(0, 1)))
    game.wait(LIVE - 1)
    assert game.table.public.ballot
    game.wait(2)
    assert not game.table.public.ballot and game.table.ballot_closes_at is None


def test_setting_the_clock_back_freezes_nothing():
    game, lobby = Clockwork(), Clockwork(begin=False)
    game.do(act(Accuse(0, 1)))
    for each in (game, lobby):
        each.now -= DAY
        each.do(c.ClockSetBack())
    game.wait(LIVE + 1)
    lobby.wait(10 * LIVE + 1)
    assert game.timed_out == 1 and not game.table.public.ballot and not lobby.table.open


def test_a_slow_game_neither_rings_nor_runs_in_quiet_hours():
    game = Clockwork(pace=Pace.HOUR, quiet=NIGHT, begin=False)
    game.now = NOON + 10.5 * HOUR
    game.do(c.Begin())
    assert (len(game.told(Nudge)), local(game.table.state.deadline)) == (1, "02 08:30")
    game.wait(3 * HOUR)
    game.move()
    assert local(game.table.state.deadline) == "02 09:00"
    game.wait(6.5 * HOUR - 1)
    assert (len(game.told(Nudge)), game.timed_out) == (1, 0)
    game.wait(2)
    assert (len(game.told(Nudge)), game.timed_out) == (2, 0)


def test_quiet_hours_do_not_hold_a_live_game():
    game = Clockwork(quiet=QuietHours(11 * 60, 13 * 60, "America/Santiago"))
    game.wait(LIVE + 1)
    assert game.timed_out == 1


def test_changing_quiet_hours_keeps_the_time_that_was_left():
    game = Clockwork(pace=Pace.HOURS_12)
    game.wait(10 * HOUR)
    game.do(c.SetQuietHours(game.table.to_move, NIGHT))
    assert local(game.table.state.deadline) == "02 09:00"
    game.do(c.SetQuietHours(game.table.to_move, None))
    assert local(game.table.state.deadline) == "02 00:00"


@pytest.mark.parametrize(("day", "hours"), [((2026, 4, 4), 10), ((2026, 9, 5), 8)])
def test_quiet_hours_follow_chiles_clock_changes(day, hours):
    evening = datetime(*day, 23, tzinfo=SANTIAGO).timestamp()
    assert NIGHT.after(evening) - evening == hours * HOUR


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.integers(0, 1439),
    st.integers(1, 14 * 60),
    st.sampled_from(["America/Santiago", "Europe/Madrid", "Australia/Lord_Howe"]),
    st.integers(NOON, NOON + 365 * DAY),
    st.integers(0, DAY),
)
def test_a_deadline_is_never_in_quiet_hours_and_gives_the_whole_clock(
    start, span, zone, now, clock
):
    quiet = QuietHours(start, (start + span) % 1440, zone)
    deadline = quiet.after(now, clock)
    assert quiet.after(deadline) == deadline
    assert quiet.waking_seconds(now, deadline) == clock


def test_moving_ones_quiet_hours_holds_a_turn_for_one_more_night_at_most():
    game = Clockwork(2, pace=Pace.HOUR)
    user = game.table.to_move
    for _ in range(2):
        start = datetime.fromtimestamp(game.now, SANTIAGO).hour * 60
        game.do(c.SetQuietHours(user, QuietHours(start, (start + 14 * 60) % 1440, NIGHT.zone)))
        game.wait(8 * HOUR)
    assert game.table.seats[user - 1].missed == 1


def test_a_vote_on_trampa_waits_through_a_pause():
    game = Clockwork()
    game.do(act(Accuse(0, 1)))
    for aim in (Aim.PAUSE, Aim.RESUME):
        game.wait(HOUR * (aim is Aim.RESUME))
        for user in (1, 2):
            game.do(c.Ask(user, aim))
    assert game.table.ballot_closes_at == game.now + LIVE
