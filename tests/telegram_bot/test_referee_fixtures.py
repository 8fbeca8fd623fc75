"""A tournament's table with real cups, as the tournament sees it."""

import random

import pytest
from telegram import User

from engine import HouseRules
from telegram_bot.chat import referee, router
from telegram_bot.chat.activities import Activity
from telegram_bot.chat.runtime import Runtime
from telegram_bot.config import Config
from telegram_bot.health import Health
from telegram_bot.store.chats import Chat
from telegram_bot.store.database import open_database
from telegram_bot.store.jobs import Answer, Intent, Kind
from telegram_bot.store.store import Store
from telegram_bot.tables.model import Fixture, Person
from tutor.text import plain

GROUP = -5
ANA, BETO, CARLA, ONLOOKER = 1, 2, 3, 4


class Club(Activity):
    """One fixture of three, with two dice each. Carla has no private chat."""

    def __init__(self, store):
        self.results, self.store = [], store
        config, me = Config(pacing=False), User(9, "Dudo", is_bot=True)
        self.runtime = Runtime(store, None, config, me, Health())
        self.referee = referee.Referee(self.runtime)
        self.runtime.activities += [self, self.referee]
        for user in (ANA, BETO):
            store.chats.save(Chat(user))
        people = [Person(ANA, "Ana"), Person(BETO, "Beto"), Person(CARLA, "Carla")]
        rules, fixture = HouseRules(start_dice=2), Fixture(1, 1, 1)
        self.game = referee.open_fixture(self.runtime, GROUP, "Mesa 1", people, rules, fixture)

    def refereed(self, game, ranks, missing):
        self.results.append((game, ranks, missing))

    def say(self, user, text, chat=None):
        router.handle(self.runtime, Intent(Kind.COMMAND, chat or user, "referee", text, user=user))

    def page(self, chat):
        return self.referee.draw(chat, self.game).job.page

    def tap(self, user, label, chat=None, page=None):
        keys = (key for row in (page or self.page(chat or user)).keyboard for key in row)
        verb, _, text = next(key.data for key in keys if key.text == label).partition(":")
        intent = Intent(Kind.TAP, chat or user, verb, text, user=user, message=7, query="q")
        router.handle(self.runtime, intent)
        return [r.job.text for r in self.store.outbox.everything() if isinstance(r.job, Answer)][-1]


@pytest.fixture
def club(tmp_path):
    with open_database(tmp_path / "dudo.db") as db:
        store = Store(db)
        with store.transaction():
            yield Club(store)


def test_players_keep_the_score_and_the_result_counts_once_accepted(club):
    invitations = club.store.outbox.everything()
    assert [row.chat for row in invitations] == [ANA, BETO]
    assert "Ana, Beto y Carla" in invitations[0].job.page.text
    club.tap(ANA, "Llevar la cuenta", page=invitations[0].job.page)
    club.say(CARLA, "", GROUP)
    assert "quienes juegan" in club.tap(ONLOOKER, "Dudo", GROUP)
    for loser in ("Carla", "Carla", "Ana", "Ana"):
        club.say(BETO, f"{loser} dijo 1 quina, dudé y había 0")
    assert all("Ganó Beto" in club.page(chat).text for chat in (ANA, BETO, GROUP))
    club.tap(ANA, "Deshacer")
    club.say(ANA, "dije 1 quina, Beto dudó y había 0")
    assert not club.results
    page = club.page(ANA)
    club.tap(ANA, "Aceptar el resultado"), club.tap(BETO, "Aceptar el resultado", page=page)
    club.tap(BETO, "Deshacer", page=page)
    assert club.results == [(club.game, [2, 1, 3], ())] and "Ganó Beto" in club.page(ANA).text
    standings = club.store.ratings.standings(GROUP)
    assert {s.name: s.wins for s in standings} == {"Beto": 1, "Ana": 0, "Carla": 0}
    assert [s.name for s in sorted(standings, key=lambda s: -s.mu)] == ["Beto", "Ana", "Carla"]


def test_who_withdraws_ranks_last_and_may_end_the_game(club):
    club.say(ANA, "Carla hizo trampa"), club.say(ANA, "Carla hizo trampa")
    referee.withdraw(club.runtime, club.game, CARLA)
    assert not club.results
    referee.withdraw(club.runtime, club.game, ANA)
    referee.withdraw(club.runtime, club.game, BETO)
    assert club.results == [(club.game, [3, 1, 2], (0,))]


def test_a_game_called_off_gives_its_order_and_no_result(club):
    club.say(ANA, "Ana dijo 1 quina, Carla calzó y había 1")
    assert referee.call_off(club.runtime, club.game) == ([2, 2, 1], ())
    assert "se cortó" in plain(club.page(ANA).text)
    assert not club.results and not club.store.ratings.standings(GROUP)


def test_a_game_that_was_won_and_not_yet_accepted_counts_when_it_is_called_off(club):
    club.say(ANA, "Carla se fue"), club.say(ANA, "Beto se fue")
    assert referee.call_off(club.runtime, club.game) == ([1, 2, 3], (2, 1))
    assert not club.results and len(club.store.ratings.standings(GROUP)) == 3


def test_no_jumble_of_words_breaks_the_referee(club):
    rng = random.Random(3)
    jumble = (
        "Ana Beto Carla Ana Beto yo dijo partió dudó dudó calzó pasó había tenía 0 1 2 3 7 12 "
        "quinas ases x a de y , . falso verdad justo pierde gana bien dado siciliana obligó "
        "cerrado sí no deshacer más 5️⃣ 9s ¿ 1234567890123"
    )
    for _ in range(1500):
        club.say(ANA, "deshacer" if rng.random() < 0.1 else "")
        text = " ".join(rng.choices(jumble.split(), k=rng.randint(1, 9)))
        club.say(ANA, rng.choice(["", "", "Ana dijo 2 quinas "]) + text)
        assert "None" not in club.page(ANA).text


@pytest.mark.parametrize("text", ["Eli se fue", "Eli hizo trampa", "Eli obligó cerrado", "había 3"])
def test_news_of_a_game_that_is_not_on_seats_nobody(club, text):
    club.say(ONLOOKER, text)
    assert not club.store.refereed.in_chat(ONLOOKER)
    assert "No estoy arbitrando" in club.store.outbox.everything()[-1].job.page.text
