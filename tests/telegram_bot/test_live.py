"""Playing at the live table through its socket, beside the chat."""

import random

import pytest

import engine
from engine import Settled
from telegram_bot.app.rooms import REVEAL_SECONDS
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from tests import live
from tests.audit import Replayed
from tests.live import Live, code_in, code_on, on_turn, open_and_doubt
from tests.table import dice_in, friends, invite, keys, rings, seat


@pytest.fixture(scope="module")
def tg(tmp_path_factory):
    with live.serving(tmp_path_factory.mktemp("live")) as harness:
        yield harness


def sit(tg, players=3, **options):
    table = seat(tg, people=friends(tg, players), **options)
    return table, [Live(person, code_in(table.room)) for person in table.people]


def finish(seats):
    while not seats[0].table["over"]:
        open_and_doubt(seats)


def test_a_seat_sees_its_own_cup_and_only_the_one_on_turn_has_moves(tg):
    table, seats = sit(tg)
    for number, one in enumerate(seats):
        frame = one.table
        own = table.sees(one.person)[one.person.name]
        assert frame["cups"] == [list(own) if i == number else [0] * 5 for i in range(3)]
        assert (frame["seat"], frame["over"], frame["moves"]) == (number, False, [])
        assert len(frame["legal"]) == (90 if one.person is table.turn else 0)
    assert seats[0].latest("here") == [0, 1, 2]
    seats[1].close()
    tg.wait_for(lambda: seats[0].latest("here") == [0, 2])


def test_the_board_and_the_live_table_are_one_table(tg):
    table, seats = sit(tg, 2)
    assert not on_turn(seats).move("2x3")
    tg.settle()
    assert "2 trenes" in table.board.text
    table.move("Dudo")
    (lifted,) = seats[0].table["lifted"]
    counted = [lifted["cups"][cup][at] for cup, at in lifted["counted"]]
    assert sorted(counted) == sorted(d for cup in lifted["cups"] for d in cup if d in (1, 3))
    assert lifted["count"] == len(counted) and lifted["text"] in table.reveals[-1].text


def test_a_repeated_or_illegal_move_changes_nothing_and_says_why(tg):
    _, seats = sit(tg)
    first = on_turn(seats)
    step = first.table["step"]
    assert not first.move("7x6")
    assert "ya pasó" in first.move("7x6", step)["refused"]
    assert first.move("8x6")["rule"] == "turn"
    second = on_turn(seats)
    assert second.move("3x1")["rule"] == "aces.halve"
    assert "4 ases" in second.ask("why")["sheet"]
    assert second.ask("check", "6x6")["rule"] == "bid.raise"
    assert second.ask("check", "dudo")["rule"] is None
    assert "step" in second.exchange({"move": "dudo"})[0]["refused"]
    assert (second.table["moves"], second.table["step"]) == (["7x6"], step + 1)


def test_an_onlooker_sees_no_dice_and_can_change_nothing(tg):
    table, seats = sit(tg)
    stranger = Live(tg.user("Zoe", "en"), code_in(table.room))
    before = seats[0].table
    assert (stranger.table["seat"], stranger.table["cups"]) == (None, [[0] * 5] * 3)
    assert "only watch" in stranger.move("3x3")["refused"]
    for name in ("end", "leave", "hint", "taunt", "pause", "confess", "recap", "sit", "rematch"):
        assert "only watch" in stranger.ask(name, 0, step=before["step"])["refused"], name
    assert seats[0].table is before
    assert not tg.bot.query("SELECT 1 FROM chats WHERE id = ?", stranger.person.id)


def test_no_frame_of_many_games_has_a_die_that_its_seat_may_not_see(tmp_path):
    rng, watched, forms = random.Random(0), [], set()
    with live.serving(tmp_path) as tg:
        for players in (2, 3, 4, 2, 3, 5, 2, 3):
            table, seats = sit(tg, players, begin=False)
            seats[0].ask("dice", 3)
            seats[0].ask("computer", "facil")
            seats[0].ask("begin")
            everyone = [*seats, Live(tg.user("Zoe"), code_in(table.room))]
            while not (now := everyone[-1].table)["over"]:
                if now["turn"] < players and (mine := seats[now["turn"]].table)["legal"]:
                    calls = [move for move in mine["legal"] if "x" not in move]
                    moves = calls if calls and rng.random() < 0.6 else mine["legal"]
                    seats[now["turn"]].move(rng.choice(moves), mine["step"])
                    if rng.random() < 0.1:
                        rng.choice(everyone).ask("why", rng.randrange(now["step"]))
            watched.append([(one.person.id, one.messages) for one in everyone if one.table])
        assert tg.bot.stop() == 0
    with open_database(tg.bot.db) as db:
        tables = Store(db).tables
        games = [Replayed(tables.get(n), tables.log(n), []) for n in range(1, len(watched) + 1)]
    for game, sockets in zip(games, watched, strict=True):
        for user, messages in sockets:
            for message in messages:
                forms.add(message.get("obligar"))
                check_secrecy(game, user, message)
    assert forms == {None, "abierto", "cerrado"}


def check_secrecy(game, user, message):
    rest = dict(message)
    if rest.get("step"):
        state = game.turns[rest["step"]]
        seen = engine.view(state, game.table.seat_of(user)).cups
        assert tuple(map(tuple, rest.pop("cups"))) == seen
        for lifted in rest.pop("lifted"):
            ruling, _ = game.rulings[lifted["id"]]
            assert isinstance(ruling, Settled) and tuple(map(tuple, lifted["cups"])) == ruling.cups
            assert ruling.table.round < state.table.round or state.table.phase != "bidding"
    assert not [key for key in rest if key in ("salt", "seal", "game") or "_cups" in key]
    lifted_cups = (cup for ruling, _ in game.rulings.values() for cup in ruling.cups)
    public = {(), *game.public, *(lifted_cups if "sheet" in rest else ())}
    for line in [*rest.get("notes", ()), *rest.get("sheet", "").splitlines()]:
        assert dice_in(line) in public or len(dice_in(line)) == 1, line


def test_whoever_is_looking_is_not_rung_until_they_look_away(tg):
    host, guest = friends(tg, 2)
    game = invite(host, guest, words="1 h", begin=False)
    seats = [Live(person, code_in(person.private)) for person in game.people]
    before = [len(rings(tg, person.private)) for person in game.people]
    seats[0].ask("begin")
    assert not on_turn(seats).move("1x2")
    tg.settle()
    assert [len(rings(tg, person.private)) for person in game.people] == before
    waiting = on_turn(seats)
    waiting.ask("look", False)
    rung = before[seats.index(waiting)] + 1
    tg.wait_for(lambda: len(rings(tg, waiting.person.private)) == rung)


def test_moves_and_clocks_do_not_wait_for_a_group_under_a_flood_limit(tg):
    table, seats = sit(tg)
    tg.fail("sendMessage", 429, chat=table.room, retry_after=3)
    for quantity in range(1, 7):
        player = on_turn(seats)
        assert player.latest("clock")["of"] == 3600
        assert not player.move(f"{quantity}x4")
    tg.settle()
    assert "6 cuadras" in table.board.text


def test_the_clock_waits_for_a_reveal_and_once_a_turn_for_its_replay(tg):
    table, seats = sit(tg)
    number = keys(table.board, "m:")[0].split(":")[1]

    def deadline():
        select = "SELECT json_extract(record, '$.state.deadline') FROM tables WHERE id = ?"
        return tg.bot.query(select, number)[0][0]

    assert not on_turn(seats).move("15x1")
    doubter, before = on_turn(seats), tg.bot.now()
    assert not doubter.move("dudo")
    assert (first := deadline()) >= before + 3600 + REVEAL_SECONDS - 0.1
    for _ in range(2):
        on_turn(seats).ask("replay")
    assert deadline() == pytest.approx(first + REVEAL_SECONDS, abs=2)


def test_the_clock_waits_for_two_reveals_in_a_row_and_no_more(tg):
    _, seats = sit(tg)
    began = tg.bot.now()
    for _ in range(3):
        open_and_doubt(seats)
    left = on_turn(seats).latest("clock")["left"] - 3600
    assert 2 * REVEAL_SECONDS - (tg.bot.now() - began) - 0.1 <= left <= 2 * REVEAL_SECONDS


def test_a_lobby_is_run_from_the_page(tg):
    host, guest, stranger = friends(tg, 3)
    home = Live(host)
    assert home.messages == [{"home": [], "lang": "es"}]
    code = home.ask("invite")["go"]
    assert [row["code"] for row in home.latest("home")] == [code]
    seats = [Live(person, code) for person in (host, guest, stranger)]
    assert code in seats[0].table["lobby"]["invite"]
    assert "de a dos" in seats[0].ask("begin")["refused"]
    assert not seats[1].ask("sit") and not seats[2].ask("sit")
    assert seats[1].ask("remove", "Cami")["refused"] and seats[1].ask("pace", "30s")["refused"]
    for name, value in (("remove", "Cami"), ("pace", "5m"), ("dice", 3), ("computer", "facil")):
        assert not seats[0].ask(name, value)
    assert "sacaron" in seats[2].ask("sit")["refused"]
    assert not seats[1].ask("begin")
    assert [(s["name"], s["dice"]) for s in seats[2].table["seats"]] == [
        ("Ana", 3),
        ("Beto", 3),
        ("🤖\xa0Fácil", 3),
    ]


def test_someone_with_no_private_chat_is_led_to_it_for_a_private_table(tg):
    (host,) = friends(tg, 1)
    code = Live(host).ask("invite")["go"]
    assert Live(tg.user("Zoe"), code).ask("sit")["open"].endswith(f"?start={code}")


def test_the_home_screen_opens_one_game_against_the_computer(tg):
    home = Live(*friends(tg, 1))
    for wrong in ([], ["facil"] * 12, ["genio"], "facil"):
        assert home.ask("play", wrong)["refused"]
    code = home.ask("play", ["facil", "experto"])["go"]
    assert home.ask("play", ["normal"])["go"] == code
    mine = Live(home.person, code)
    tg.wait_for(lambda: mine.table["legal"])
    assert mine.table["clock"] is None and "%" in mine.ask("hint")["sheet"]


def test_trampa_is_voted_and_a_confession_costs_one_die_however_often_it_is_sent(tg):
    _, seats = sit(tg)
    assert not seats[0].ask("accuse", 2)
    ballot = seats[1].table["ballot"]["id"]
    assert "guilty" not in seats[0].table["can"] + seats[2].table["can"]
    assert seats[1].ask("guilty", ballot + 1)["refused"]
    assert not seats[1].ask("guilty", ballot)
    assert seats[0].table["lifted"][0]["rule"] == "trampa"
    step = seats[0].table["step"]
    assert not seats[0].ask("confess", step=step)
    assert seats[0].ask("confess", step=step)["refused"]
    assert [one["dice"] for one in seats[1].table["seats"]] == [4, 5, 4]


def test_a_pause_takes_a_majority_and_no_move_is_made_in_it(tg):
    _, seats = sit(tg)
    player = on_turn(seats)
    seats[0].ask("pause")
    assert seats[2].table["motions"][0]["seats"] == [0]
    seats[1].ask("pause")
    assert (player.table["phase"], player.table["legal"]) == ("paused", [])
    assert "pausa" in player.move("1x2")["refused"]
    for one in seats[:2]:
        one.ask("resume")
    assert not player.move("1x2")


def test_taunts_reach_the_table_and_are_rationed(tg):
    _, seats = sit(tg, 2)
    assert seats[0].ask("taunt", 6)["refused"]
    answers = seats[0].exchange(*[{"do": "taunt", "value": 2}] * 40)
    assert any("refused" in answer for answer in answers)
    seats[1].exchange()
    assert 3 <= seats[1].messages.count({"taunt": 2, "seat": 0}) < 20


def test_the_tutor_answers_about_this_table(tg):
    _, seats = sit(tg)
    assert not on_turn(seats).move("7x6")
    answer = on_turn(seats).ask("ask", "¿puedo decir 3 ases?")
    assert "4" in answer["sheet"] and answer["more"] and "<" not in answer["sheet"]


def test_a_finished_game_has_its_result_its_rounds_and_one_rematch(tg):
    table, seats = sit(tg, 2)
    finish(seats)
    result, recap = seats[0].table["result"], seats[0].ask("recap")
    assert f"¡Gana {table.people[result['winner']].name}!" in result["text"]
    assert [one["round"] for one in recap["recap"]] == list(range(1, len(recap["recap"]) + 1))
    loser = seats[1 - result["winner"]].ask("recap")
    assert "Apostaste" in loser["recap"][0]["remarks"][0] and "ronda" in loser["coach"]
    tg.settle()
    assert code_on(table.room.last) == seats[0].table["code"]
    following = seats[0].ask("rematch")["go"]
    assert seats[1].table["result"]["rematch"]
    assert [one.ask("rematch") for one in (seats[1], *seats)] == [{"go": following}] * 3
    assert len(Live(table.people[0], following).table["seats"]) == 2


def test_a_forgotten_player_becomes_an_onlooker_and_their_solo_table_goes(tg):
    _, seats = sit(tg)
    person = seats[0].person
    solo = Live(person, Live(person).ask("play", ["facil"])["go"])
    person.say(person.private, "/olvidarme")
    person.tap(person.private, "Sí, borra todo")
    assert solo.closing() == 4404
    assert seats[0].table["seat"] is None and "Ana" not in str(seats[1].table["seats"])


def test_a_move_that_was_seen_outlives_a_kill_and_one_that_the_disk_refuses_is_not_seen(tmp_path):
    with live.Harness(tmp_path, env=live.settings()) as tg:
        tg.world.main_app = True
        tg.bot.start()
        table, seats = sit(tg)
        player = on_turn(seats)
        with tg.bot.disk_full():
            assert "no cambió nada" in player.move("2x2")["refused"]
        assert not any(one.table["moves"] for one in seats)
        assert not player.move("3x3")
        cups = player.table["cups"]
        tg.bot.restart()
        again = Live(player.person, code_in(table.room)).table
        assert (again["moves"], again["cups"]) == (["3x3"], cups)


def test_a_private_seat_that_is_behind_catches_up_with_the_last_move(tg):
    game = invite(*friends(tg, 3))
    seats = [Live(person, code_in(person.private)) for person in game.people]
    for method, person in zip(("sendMessage", "editMessageText") * 2, game.people, strict=False):
        tg.fail(method, "slow", chat=person.private, seconds=1)
    for quantity in range(1, 8):
        assert not on_turn(seats).move(f"{quantity}x4")
    tg.settle()
    assert all("Van 7 cuadras" in game.seat(person).text for person in game.people)
