"""Lobbies, pauses, endings and ranks, on a fake clock."""

import random

import msgspec
import pytest

import engine
from engine import Bid, HouseRules, Play
from telegram_bot.codec import encode
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from telegram_bot.tables import commands as c
from telegram_bot.tables import history, motions, timing
from telegram_bot.tables.change import Conditions, Refused
from telegram_bot.tables.events import Ended, Reason, Seated, TurnBegan
from telegram_bot.tables.model import Aim, Ending, Lobby, Pace, Paused, Person, Table, Turn
from telegram_bot.tables.service import TABLES_A_PERSON, Tables
from telegram_bot.tables.timing import DAY
from tests.clockwork import LIVE, NOON, Clockwork, act
from tests.games import random_action
from tutor.players import Level


@pytest.fixture
def store(tmp_path):
    with open_database(tmp_path / "dudo.db") as db:
        yield Store(db)


def rated(store, game):
    """The club's standings by name, once this game is scored."""
    with store.transaction():
        store.ratings.score(store.tables.add(game.table), game.outcome)
    return {standing.name: standing for standing in store.ratings.standings(-1)}


def test_a_lobby_seats_twelve_and_tells_namesakes_apart():
    game = Clockwork(11, begin=False)
    assert game.attempt(c.Join(Person(1, "Ana"))) is Reason.ALREADY_SEATED
    game.do(c.Join(Person(50, "ana")))
    assert game.table.names[-1] == "ana 2"
    assert game.attempt(c.Join(Person(51, "Zoe"))) is Reason.TABLE_FULL


def test_someone_removed_stays_out_and_an_opener_who_leaves_hands_over():
    game = Clockwork(begin=False)
    game.do(c.Remove(2))
    assert game.attempt(c.Join(Person(3, "Cami"))) is Reason.BARRED
    game.do(c.Leave(1))
    assert game.table.opener == 2 and game.attempt(c.Begin()) is Reason.TOO_FEW
    game.do(c.Leave(2))
    assert game.table.state.how is Ending.EMPTIED
    assert game.attempt(c.Join(Person(1, "Ana"))) is Reason.TABLE_CLOSED


@pytest.mark.parametrize(("pace", "seconds"), [(Pace.LIVE, 10 * LIVE), (Pace.HOUR, DAY)])
def test_an_idle_lobby_closes(pace, seconds):
    game = Clockwork(begin=False, pace=pace)
    game.wait(seconds - 1)
    game.do(c.AddComputer(Level.FACIL, "Fácil"))
    game.wait(seconds - 1)
    assert game.table.open
    game.wait(2)
    assert game.table.state.how is Ending.ABANDONED


def test_a_short_game_starts_with_its_dice_and_the_computer_plays_it():
    game = Clockwork(1, list(Level), rules=HouseRules(start_dice=3))
    assert game.table.start().table.dice == (3, 3, 3, 3)
    game.finish()
    assert game.table.state.how is Ending.PLAYED_OUT


def test_pausing_and_going_on_each_take_a_majority():
    game = Clockwork()
    game.wait(LIVE - 5)
    game.do(c.Ask(1, Aim.PAUSE))
    assert game.attempt(c.Ask(1, Aim.PAUSE)) is Reason.ALREADY_ASKED
    assert game.attempt(c.Ask(9, Aim.PAUSE)) is Reason.NOT_SEATED
    game.do(c.Ask(2, Aim.PAUSE))
    game.wait(DAY / 2)
    game.do(c.Present(3))
    assert game.attempt(act(Play(game.table.public.turn, Bid(2, 2)))) is Reason.PAUSED
    game.do(c.Ask(3, Aim.RESUME))
    assert isinstance(game.table.state, Paused)
    game.do(c.Ask(1, Aim.RESUME))
    assert (game.table.state.deadline, game.timed_out) == (game.now + LIVE, 0)


@pytest.mark.parametrize("aim", [Aim.RESUME, Aim.END])
def test_nobody_can_hold_a_paused_game_for_more_than_a_day(aim):
    game = Clockwork(2)
    loser = game.lose_a_die()
    for user in (1, 2):
        game.do(c.Ask(user, Aim.PAUSE))
    game.wait(DAY)
    game.do(c.Ask(loser + 1, aim))
    if aim is Aim.RESUME:
        assert isinstance(game.table.state, Turn)
    else:
        assert game.table.state.how is Ending.STOPPED and game.outcome.order[-1] == loser


def test_an_opener_ends_the_game_alone_only_before_the_first_reveal():
    early, late = Clockwork(), Clockwork()
    late.lose_a_die()
    for game in (early, late):
        game.do(c.Ask(1, Aim.END, name="Ana"))
    assert early.table.state.how is Ending.CANCELLED and early.told(Ended) == [Ended("Ana")]
    assert late.table.open and motions.count(late.table, Aim.END) == (1, 2)
    late.do(c.Ask(3, Aim.END, name="Cami"))
    assert late.table.state.how is Ending.CANCELLED and late.told(Ended) == [Ended(None)]


def test_votes_lapse_can_be_withdrawn_and_are_never_completed_by_an_outsider():
    game = Clockwork(4)
    game.lose_a_die()
    game.do(c.Ask(2, Aim.END))
    game.do(c.Withdraw(2, Aim.END))
    assert not game.table.motions
    game.do(c.Ask(2, Aim.END))
    game.wait(2 * LIVE + 1)
    assert not game.table.motions
    for user in (2, 3):
        game.do(c.Ask(user, Aim.END))
    game.do(c.Absent(4))
    assert not game.table.motions
    game.do(c.Ask(2, Aim.END))
    assert game.attempt(c.Ask(9, Aim.END)) is Reason.MAY_NOT_END
    game.do(c.Leave(1))
    assert game.attempt(c.Ask(1, Aim.END)) is Reason.MAY_NOT_END
    assert game.table.open and not game.table.motions


def test_an_admin_who_ends_their_own_game_ranks_last_and_the_rest_by_their_dice():
    game = Clockwork(4)
    loser = game.lose_a_die()
    admin = (loser + 1) % 4
    game.do(c.Ask(admin + 1, Aim.END, admin=True))
    places = history.ranks(game.table, game.outcome)
    assert (places[admin], places[loser], sorted(places.values())) == (4, 3, [1, 1, 3, 4])
    assert game.outcome.winner is None


@pytest.mark.parametrize(("user", "how"), [(9, Ending.CANCELLED), (None, Ending.STOPPED)])
def test_an_admin_with_no_seat_voids_the_game_but_not_from_behind_a_mask(user, how):
    game = Clockwork()
    game.lose_a_die()
    game.do(c.Ask(user, Aim.END, admin=True))
    assert game.table.state.how is how


def test_a_seat_that_the_computer_won_ranks_below_those_who_played(store):
    game = Clockwork(2)
    game.do(c.Absent(2))
    while game.table.open:
        public = game.table.public
        hopeless = Bid(public.total, 1)
        game.move(hopeless if engine.check(public, 0, hopeless) is None else None)
    assert game.table.public.winner == 1
    standings = rated(store, game)
    assert standings["Ana"].points > standings["Beto"].points
    assert standings["Beto"].wins == store.ratings.totals(2)["won"] == 0


def test_leaving_never_earns_points(store):
    game = Clockwork(6)
    for user in range(1, 6):
        game.do(c.Leave(user))
    points = [standing.points for standing in rated(store, game).values()]
    assert max(points[:5]) <= 1000 < points[5]


def test_being_forgotten_in_mid_game_costs_the_winner_nothing(store):
    left, forgotten = Clockwork(2), Clockwork(2)
    left.do(c.Leave(2))
    forgotten.do(c.Forget(2, "Alguien"))
    expected = rated(store, left)["Ana"]
    for user in (1, 2):
        store.ratings.forget(user)
    assert rated(store, forgotten) == {"Ana": expected}
    assert "Beto" not in encode(forgotten.table)


def test_namesakes_keep_their_names_in_the_ranking_whoever_sits_first(store):
    for users in ((7, 8), (8, 7), (9, 8)):
        game = Clockwork(0, begin=False)
        for user in users:
            game.do(c.Join(Person(user, "Ana")))
        game.do(c.Begin())
        game.finish()
        names = {standing.user: name for name, standing in rated(store, game).items()}
        assert names.items() <= {7: "Ana", 8: "Ana 2", 9: "Ana 3"}.items()
    assert [rivalry.ahead + rivalry.behind for rivalry in store.ratings.rivalries(8)] == [2, 1]


def test_a_listener_hears_in_the_same_transaction_and_a_person_has_a_limit(store):
    tables, heard = Tables(store.tables, store.ratings, Conditions()), []
    tables.listeners.append(lambda table, events: heard.extend(events))

    def sit():
        with store.transaction():
            tables.run(tables.open(Table(0, Lobby(0)), NOON), c.Join(Person(1, "Ana")), NOON)

    tables.listeners.append(lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sit()
    assert Seated(1) in heard and not store.tables.open_ids()
    tables.listeners.pop()
    for _ in range(TABLES_A_PERSON):
        sit()
    with pytest.raises(Refused):
        sit()
    assert len(store.tables.open_ids()) == TABLES_A_PERSON


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_asked_of_it_a_table_ends_replays_and_stores_whole(seed):
    rng = random.Random(seed)
    game = Clockwork(rng.randint(1, 5), [Level.FACIL], seed=seed, pace=rng.choice(list(Pace)))
    for _ in range(300):
        if not game.table.open:
            break
        user, aim = rng.randint(1, 6), rng.choice([Aim.PAUSE, Aim.RESUME, Aim.RESUME])
        others = [
            c.Ask(user, aim),
            c.Withdraw(user, aim),
            c.Present(user),
            c.Absent(user),
            c.Hidden(),
        ]
        rare = [c.Leave(user), c.Forget(user, "Alguien"), c.Ask(user, Aim.END)]
        while isinstance(
            action := random_action(rng, game.table.public), engine.CloseVote | engine.Leave
        ):
            pass
        if (luck := rng.random()) < 0.1:
            game.wait(rng.random() * timing.turn_seconds(game.table.settings.pace, LIVE) * 2)
        else:
            game.attempt(rng.choice(rare if luck < 0.11 else others) if luck < 0.4 else act(action))
        assert msgspec.json.decode(encode(game.table), type=Table) == game.table
        assert game.table.to_move is None or game.table.plays(game.table.to_move)
    game.wait(400 * DAY)
    assert len(game.told(Ended)) == 1 and game.table.log_length == len(game.log)
    *_, (_, _, final, _) = engine.replay(game.table.start(), [entry.action for entry in game.log])
    assert final == game.table.game


def test_nobody_acts_for_another_seat():
    game = Clockwork()
    seat = game.table.public.turn
    other = (seat + 1) % 3 + 1
    assert game.attempt(c.Act(other, Play(seat, Bid(2, 2)))) is Reason.NOT_SEATED


def test_the_last_person_left_may_stop_and_keep_their_result():
    game = Clockwork(2, [Level.FACIL])
    while not game.table.contested:
        game.move()
    game.do(c.Leave(1))
    game.do(c.Ask(2, Aim.END))
    assert game.table.state.how is Ending.STOPPED and game.outcome.order[-1] == 0


def test_another_way_of_showing_tables_plugs_in_as_a_listener(store):
    tables = Tables(store.tables, store.ratings, Conditions())

    def show(table, events):
        return [c.Shown(table.turn_number) for event in events if isinstance(event, TurnBegan)]

    tables.listeners.append(show)
    with store.transaction():
        table = tables.open(Table(0, Lobby(0)), NOON)
        for command in (c.Join(Person(1, "Ana")), c.Join(Person(2, "Beto")), c.Begin()):
            table = tables.run(table, command, NOON)
    assert table == store.tables.get(table.id) and table.state.deadline == NOON + LIVE
