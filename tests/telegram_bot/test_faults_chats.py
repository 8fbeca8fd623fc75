"""Chats as Telegram really tells of them: late, out of order, in part, or not at all."""

import itertools

import pytest
from msgspec.structs import replace

from tests.anywhere import Duel
from tests.crowd import KINDS
from tests.harness import Room, free_port
from tests.table import Table, friends, keys, seat
from tests.telegram_bot.test_hosting import webhook

UNCHECKED = "no me dejó revisar si eres admin"


def in_order(tg, action, order):
    """Do something that causes several updates, and deliver them one by one in that order."""
    updates, caught = tg.world.updates, []
    updates.push = lambda *update: caught.append(update)
    action()
    del updates.push
    assert len(caught) >= len(order)
    for index in order:
        tg.act(updates.push, *caught[index], settle=False)
        tg.wait_for(lambda: not updates.pending)
    tg.settle()


@pytest.mark.parametrize("kind", ["board", "private"])
@pytest.mark.parametrize("order", [*itertools.permutations(range(3)), (0, 1), (2,)], ids=str)
def test_an_upgrade_keeps_the_game_and_posts_no_welcome_however_it_is_told(tg, kind, order):
    duel = Duel(tg, kind)
    in_order(tg, duel.group.upgrade, order)
    assert duel.group.from_bot == (duel.boards if kind == "board" else [])
    assert not duel.move() and not duel.move("dudo")
    assert duel.reveals == [1] * len(duel.rooms)
    duel.people[1].command(duel.group, "/salir")
    assert "Revancha" in duel.group.last.buttons
    duel.people[1].command(duel.group, "/ranking")
    assert "1. Ana" in duel.group.last.text


@pytest.mark.parametrize("announce", [True, False])
def test_buttons_in_the_old_chat_act_on_the_new_one_and_harm_nothing(tg, announce):
    ana, beto = people = [tg.user("Ana"), tg.user("Beto")]
    room = tg.group(*people)
    ana.command(room, "/ayuda")
    help_ = room.last
    ana.command(room, "/tutor")
    table = seat(tg, room=room, people=people)
    board, player, cups = table.board, table.turn, table.cups()
    room.upgrade(announce=announce)
    for _ in range(2):
        beto.tap(help_, data="c:play")
    assert table.cups() == cups
    assert not player.tap(board, "2 tontos").text
    assert "Van 2 tontos" in table.board.text and "💡" in table.board.text
    assert tg.bot.query("SELECT open FROM tables") == [(1,)]


def test_a_lobby_and_a_waiting_reveal_follow_an_upgrade(tg):
    lobby, game = seat(tg, begin=False), seat(tg)
    lobby.room.upgrade()
    lobby.people[0].tap(lobby.room, "Empezar")
    assert lobby.board
    game.move(game.bids[0])
    tg.fail("sendPhoto", 429, retry_after=3600, chat=game.room)
    game.turn.tap(game.board, "Dudo", settle=False)
    tg.wait_for(lambda: any(call.status == 429 for call in tg.refused))
    game.room.upgrade()
    (reveal,) = game.reveals
    assert reveal.id < game.board.id


def test_a_tap_just_before_an_upgrade_is_answered_even_across_a_crash(tg):
    duel = Duel(tg, "board")
    tg.fail("answerCallbackQuery", "hang")
    tap = duel.send()
    tg.wait_for(lambda: duel.plays[0] and tg.standin.busy)
    duel.group.upgrade(settle=False)
    tg.wait_for(lambda: duel.boards)
    tg.bot.restart()
    assert tap.answer


def test_the_game_goes_on_without_a_member_who_left_unannounced(idle):
    idle.bot.start(DUDO_TURN_SECONDS=1)
    table = seat(idle, players=3, begin=False, supergroup=True)
    opener, *others = table.people
    opener.leave(table.room, announce=False)
    others[0].tap(table.room, "Empezar")

    def play_on():
        board = next((m for m in table.boards[-1:] if keys(m, "m:")), None)
        for person in others if board else ():
            if person.id in board.mentions:
                person.tap(board, data=keys(board, "m:")[0])
        return board and "Ana 💤" in board.text.replace("\xa0", " ")

    idle.wait_for(play_on)
    for person in others:
        person.command(table.room, "/terminar")
    assert idle.bot.query("SELECT open FROM tables") == [(0,)]


@pytest.mark.parametrize("fault", ["hidden members", 400, 429, 502, "hang"])
def test_an_admin_who_cannot_be_checked_is_told_so(idle, fault):
    dials = idle.bot.steer()
    idle.bot.start()
    ana = idle.user("Ana")
    group = idle.group(ana, supergroup=True)
    ana.command(group, "/ajustes")
    if fault == "hidden members":
        group.chat.hides_members = True
    else:
        idle.fail("getChatMember", fault, times=100, retry_after=3600)
    tap = ana.send_tap(group.last, data=f"s:{ana.id}:lang:en")
    idle.wait_for(lambda: idle.refused or idle.standin.busy)
    idle.wait_for(lambda: not idle.world.updates.pending)
    dials.hurry(11 * (fault in (502, "hang")))
    assert UNCHECKED in idle.wait_for(lambda: tap.answer).text


def test_where_admins_cannot_be_checked_there_is_always_another_way(tg):
    admin, *players = [tg.user(name) for name in ("Ana", "Beto", "Cami")]
    group = tg.group(admin, *players, supergroup=True)
    group.chat.hides_members = True
    table = seat(tg, room=group, people=players, begin=False)
    assert UNCHECKED in admin.tap(group.last, data="k:1:30s").text
    assert not players[0].tap(group.last, data="k:1:5m").alert
    players[0].tap(group, "Empezar")
    table.overbid()
    for command in ("/terminar", "/tutor"):
        admin.command(group, command)
        assert UNCHECKED in group.last.text
    players[1].command(group, "/terminar")
    assert any("No pude revisar si eres admin" in m.text for m in group.from_bot)
    players[0].command(group, "/terminar")
    assert tg.bot.query("SELECT open FROM tables") == [(0,)]


def test_a_missing_language_code_changes_no_chats_language(tg):
    ann, bob = tg.user("Ann", "en"), tg.user("Bob", "en")
    group = tg.group(ann, bob)
    ann.say(ann.private, "/start")
    bob.say(bob.private, "/start")
    ann.command(group, "/play")
    for person in (ann, bob):
        person.user = replace(person.user, language_code=None)
    tg.bot.restart()
    bob.tap(group, "Join")
    ann.command(group, "/begin")
    assert "My dice" in group.last.buttons and "Ann: " in ann.private.last.text
    assert not Table(group, [ann, bob]).board.buttons.count("Mis dados")
    for room, text in ((bob.private, "/challenge"), (tg.group(bob, ann), "/play private")):
        bob.command(room, text)
        assert "Options" in room.last.buttons
    ann.say(ann.private, "/help")
    assert "/ayuda" not in ann.private.last.text and "/play" in ann.private.last.text


@pytest.mark.parametrize("opening", ["/cacho", "/cacho privado"])
def test_a_game_opened_in_a_channel_posts_comments_stays_there(tg, opening):
    ana, beto = people = [tg.user("Ana"), tg.user("Beto")]
    group = tg.group(*people, supergroup=True)
    post, other = (tg.act(tg.people.channel_post, group.chat) for _ in range(2))
    sent = []
    tg.do(tg.world.watch, lambda change: sent.append(change.message), group.id)
    for person in people:
        person.say(person.private, "/start")
    ana.command(group, opening, reply_to=post)
    beto.command(group, "/unirme", reply_to=group.last)
    ana.tap(group, "Empezar")
    tg.bot.restart()
    if opening == "/cacho":
        table = Table(group, people)
        table.typing = True
        table.overbid()
        ana.tap(table.reveals[0], data=keys(table.reveals[0], "w:")[0])
        ana.tap(table.board, "Menú")
    beto.command(group, "/salir", reply_to=post)
    ana.tap(group, "Revancha")
    assert "Unirme" in group.last.buttons
    assert {m.thread for m in sent if m.sender == tg.world.bot} == {post.id}
    beto.command(group, "/cacho", reply_to=other)
    assert group.last.thread == other.id
    assert tg.bot.query("SELECT count(*) FROM tables WHERE open") == [(2,)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_webhook_that_shuffles_taps_and_messages_makes_one_move_a_turn(idle, kind):
    idle.bot.start(**webhook(free_port()))
    duel = Duel(idle, kind)
    idle.standin.delivery.shuffle = True
    for turn in range(1, 5):
        board, player = duel.boards[-1], duel.turn
        room = Room(idle, idle.world.chats[board.chat_id])
        first, second = keys(board, "m:")[:2]
        player.send_tap(board, data=first)
        player.reply(board, second.rpartition(":")[2], settle=False)
        player.command(room, "/dudo", settle=False)
        player.send_tap(board, data=second)
        idle.settle()
        assert duel.plays == (turn, 0)
        if "No obligar" in duel.boards[-1].buttons:
            duel.move("decline")
    assert " ERROR " not in idle.bot.output


def test_a_group_whose_removal_is_told_after_the_bots_return_still_gets_its_results(tg):
    people = [tg.user("Ana"), tg.user("Beto")]
    table = seat(tg, people=people, begin=False)

    def remove_and_add():
        table.room.remove_bot()
        table.room.restore_bot()

    in_order(tg, remove_and_add, (1, 0))
    seat(tg, room=table.room, people=people)
    people[1].command(table.room, "/salir")
    assert table.over


def test_a_mute_told_after_its_end_stops_no_clock(idle):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, "board", supergroup=True)

    def mute_and_restore():
        duel.group.mute_bot()
        duel.group.restore_bot()

    in_order(idle, mute_and_restore, (1, 0))
    idle.wait_for(lambda: duel.plays[1])


def test_deleting_a_topic_is_no_way_out_of_a_loss(tg):
    people = friends(tg, 2)
    topic = tg.group(*people, forum=True).add_topic("Cacho")
    table = seat(tg, room=topic, people=people)
    table.overbid()
    loser = table.turn
    topic.delete_topic()
    loser.say(loser.private, "1 tonto")
    assert tg.bot.query("SELECT rank FROM results WHERE user = ?", loser.id) == [(2,)]
