"""Who is rung, and playing a group's table from the private chat."""

import re

import pytest

from tests.table import PrivateTable, cups_in, friends, invite, keys, option, rings, seat


def make_nudge_due(tg):
    tg.bot.tamper("UPDATE tables SET due = 1, record = json_set(record, '$.state.nudge_at', 1)")
    tg.settle()


def test_a_game_of_prompt_players_rings_only_for_its_lobby(tg):
    people = friends(tg, 6)
    table = seat(tg, people=people)
    table.finish()
    assert ["Quién juega" in params["text"] for params in rings(tg, table.room)] == [True]
    assert [len(rings(tg, person.private)) for person in people] == [1] * 6  # the answer to /start


def test_a_slow_player_is_rung_once_in_private_with_dice_and_keyboard(idle):
    tg = idle
    tg.bot.start(DUDO_TURN_SECONDS=9)
    table = seat(tg, people=friends(tg, 2))
    player, private = table.turn, PrivateTable(table.people)
    tg.wait_for(lambda: private.seat(player))
    ring = private.seat(player)
    assert not ring.silent and cups_in(ring.text) == table.sees(player)
    assert ring.buttons[:6] == table.board.buttons[:6]
    tg.bot.restart(DUDO_TURN_SECONDS=3600)
    assert (len(rings(tg, player.private)), len(rings(tg, table.room))) == (2, 1)
    table.move(table.bids[0])
    assert private.seat(player) is None


@pytest.mark.parametrize("why", ["never opened", "blocked unannounced"])
def test_a_player_with_no_private_chat_is_rung_by_a_mention(tg, why):
    table = seat(tg, people=friends(tg, 2) if why != "never opened" else None)
    player = table.turn
    if why != "never opened":
        player.block(announce=False)
    make_nudge_due(tg)
    assert not table.board.silent and table.board.mentions == [player.id]
    player.command(table.room, "/mesa")
    table.move(table.bids[0])
    assert len(rings(tg, table.room)) == 2


def test_a_slow_board_rings_at_once(tg):
    table = seat(tg, people=friends(tg, 2), begin=False)
    for label in ("24 h", "Por privado"):
        option(table.people[0], table.room, label)
    table.people[0].tap(table.room, "Empezar")
    assert table.board.silent and not PrivateTable(table.people).seat(table.turn).silent


def test_a_whole_board_game_typed_in_private(tg):
    table = seat(tg, people=friends(tg, 2))
    while not table.over:
        player, buttons = table.turn, table.board.buttons
        typed = "dudo" if "Dudo" in buttons else "no obligo" if "Abierto" in buttons else "1 quina"
        before = table.board.id
        player.say(player.private, typed)
        assert table.over or table.board.id > before, player.private.last.text
    for person in table.people:
        assert len([m for m in person.private.from_bot if keys(m, "w:")]) == len(table.reveals)
        assert "Revancha" in person.private.last.buttons


def test_a_private_seat_follows_its_player_until_they_move_in_the_group(tg):
    table = seat(tg, people=friends(tg, 2))
    first, second, private = table.turn, table.waiting, PrivateTable(table.people)
    second.tap(second.private, "Jugar desde aquí")
    assert not keys(private.seat(second), "m:")
    table.move("2 tontos")
    assert private.turn is second and private.seat(second).silent
    second.tap(private.seat(second), "2 trenes")
    assert "Van 2 trenes" in table.board.text and "Le toca a" in private.seat(second).text
    table.move("3 trenes")
    table.move("4 trenes")
    assert table.turn is first and private.seat(second) is None


def two_turns_at_once(tg):
    ana, beto, cami = friends(tg, 3)
    tables = [invite(ana, beto), invite(ana, cami)]
    for table in tables:
        while table.turn is not ana or "Dudo" not in table.seat(ana).buttons:
            rival = table.turn
            rival.tap(table.seat(rival), table.seat(rival).buttons[1])
    return ana, tables


def test_with_two_turns_at_once_the_bot_asks_and_a_reply_needs_no_asking(tg):
    ana, (one, two) = two_turns_at_once(tg)
    ana.say(ana.private, "40 quinas")
    assert "10 dados" in ana.tap(ana.private.last, "Con Cami").text
    ana.say(ana.private, "8 quinas")
    question = ana.private.last
    assert question.buttons == ["Con Beto · mesa 1", "Con Cami · mesa 2"]
    assert one.turn is two.turn is ana
    ana.tap(question, "Con Cami")
    assert "Van 8 quinas" in two.seat(ana).text and one.turn is ana
    assert ana.tap(question, "Con Cami").alert

    two.turn.say(two.turn.private, "9 quinas")
    ana.reply(one.seat(ana), "7 sextas")
    assert "Van 7 sextas" in one.seat(ana).text and two.turn is ana
    ana.say(ana.private, "10 quinas")
    assert "Van 10 quinas" in two.seat(ana).text
    ana.say(ana.private, "/dudo")
    assert "No te toca en ninguna" in ana.private.last.text


def test_mesas_lists_mine_to_move_first_and_a_group_hears_only_of_its_own(tg):
    ana, (one, _) = two_turns_at_once(tg)
    ana.reply(one.seat(ana), "7 sextas")
    lobby = seat(tg, people=one.people, begin=False)
    ana.say(ana.private, "/mesas")
    listed = ana.private.last
    assert listed.buttons[0] == "👉 Con Cami · mesa 2" and len(listed.buttons) == 3
    ana.tap(listed, "Con Beto")
    assert ana.private.last == one.seat(ana)
    ana.command(lobby.room, "/mesas")
    assert lobby.room.last.buttons == ["Mesa 3: Ana, Beto"]


def test_hints_reasons_and_reviews_are_about_the_table_that_was_used(tg):
    ana, tables = two_turns_at_once(tg)
    for table, name in zip(tables, ("Con Beto", "Con Cami"), strict=True):
        ana.reply(table.seat(ana), "/pista")
        assert ana.private.last.text.startswith(name)
    ana.say(ana.private, "/pista")
    assert ana.private.last.text == "¿En cuál mesa?"
    for table in tables:
        table.finish()
    first = next(m for m in ana.private.from_bot if keys(m, "w:1:"))
    ana.reply(first, "/porque")
    assert ana.private.last.text.startswith("Con Beto")
    assert re.findall("[1-6]\ufe0f", ana.private.last.text) == re.findall("[1-6]\ufe0f", first.text)
    ana.tap(next(m for m in ana.private.from_bot if keys(m, "r:1")), "Repaso")
    assert all(m.text.startswith("Con Beto") for m in ana.private.from_bot[-2:])
    ana.say(ana.private, "/repaso")
    assert ana.private.last.text.startswith("Con Cami")


@pytest.mark.parametrize("text", ["8 quinas", "dudo", "/dudo", "/apuesta 2 ases"])
def test_a_move_in_private_with_no_table_gets_one_line(tg, text):
    ana = tg.user("Ana")
    ana.say(ana.private, text)
    (answer,) = ana.private.from_bot
    assert answer.text.startswith("No estás jugando") and "\n" not in answer.text


def test_nobody_moves_at_or_looks_into_a_strangers_table(tg):
    ana, beto, zoe = friends(tg, 3)
    table = invite(ana, beto)
    before = [table.seat(person) for person in table.people]
    move = keys(table.seat(table.turn), "m:")[0]
    for data in (move, "t:1:dice", "t:1:table", "t:1:hint", "t:1:menu", "w:1:0", "t:1:join"):
        assert zoe.tap(zoe.private.last, data=data).text == "Ese botón ya no sirve."
    for start in ("table1", "dice1", "hint1", "review1"):
        zoe.say(zoe.private, f"/start {start}")
        assert not cups_in(zoe.private.last.text) and "Ana" not in zoe.private.last.text
    assert [table.seat(person) for person in table.people] == before
