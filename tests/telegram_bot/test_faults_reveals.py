"""What players must see reaches them, once or twice, and every copy of a board works."""

import sqlite3
import time
from contextlib import closing

import pytest

from telegram_bot.sandbox.standin import Fault
from tests.anywhere import Duel
from tests.crowd import KINDS
from tests.harness import free_port
from tests.table import keys, seat
from tests.telegram_bot.test_hosting import fetch

WRITES = ("sendMessage", "sendPhoto", "editMessageText")


@pytest.fixture
def dials(idle):
    dials = idle.bot.steer()
    idle.bot.start()
    yield dials
    assert " ERROR " not in idle.bot.output, idle.bot.output


def hurry_until(tg, dials, predicate, seconds):
    """Skip that far ahead again and again, waking the bot each time."""

    def there():
        tg.do(tg.world.updates.interrupt)
        if not (found := predicate()):
            dials.hurry(seconds)
            time.sleep(0.2)
        return found

    tg.wait_for(there)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("way", ["announced", "unannounced", "half announced", "closed topic"])
def test_a_dudo_made_while_the_bot_may_not_write_is_revealed_unasked_later(tg, way, restart):
    people = [tg.user("Ana"), tg.user("Beto")]
    room = tg.group(*people, forum=True).add_topic("Cacho")
    table = seat(tg, room=room, people=people)
    table.move(table.bids[0])
    if way == "closed topic":
        room.close_topic()
    else:
        room.mute_bot(announce=way != "unannounced", settle=False)
    assert not table.turn.tap(table.board, "Dudo", settle=False).text
    tg.wait_for(lambda: any(call.method == "sendPhoto" for call in tg.refused))
    if restart:
        tg.bot.restart(settle=False)
    assert not table.reveals
    if way == "closed topic":
        tg.do(room.chat.topics.update, {room.topic: True})
    else:
        room.restore_bot(announce=way == "announced", settle=False)
    tg.settle()
    (reveal,) = table.reveals
    assert reveal.id < table.board.id and sum(table.held.values()) == 9


def test_no_turn_runs_out_unseen_while_the_bot_is_muted(idle):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, "board", supergroup=True)
    duel.group.mute_bot(announce=False)
    duel.move(settle=False)
    idle.wait_for(lambda: len(idle.refused) >= 3)
    assert duel.plays == (1, 0)
    duel.group.restore_bot(announce=False, settle=False)
    idle.wait_for(lambda: duel.plays[1])


def test_a_private_table_plays_on_while_its_group_is_muted_and_the_result_waits(tg):
    duel = Duel(tg, "private", supergroup=True)
    duel.group.mute_bot(settle=False)
    while not duel.rooms[0].find("Revancha"):
        number = duel.number
        duel.move("dudo" if "Dudo" in duel.boards[-1].buttons else "", settle=False)
        tg.wait_for(lambda n=number: duel.number > n or duel.rooms[0].find("Revancha"))
    tg.wait_for(lambda: tg.refused)
    duel.group.restore_bot(announce=False)
    assert "Revancha" in duel.group.last.buttons


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("seconds", "copies"), [(12, 1), (3600, 2)])
def test_slow_replies_give_one_reveal_and_replies_that_never_come_two(
    idle, dials, kind, seconds, copies
):
    duel = Duel(idle, kind)
    duel.move()
    dice = [len(person.private.from_bot) for person in duel.people]
    idle.standin.fault = lambda method, _: Fault("slow", seconds=60) if method in WRITES else None
    duel.move("dudo", settle=False)
    idle.wait_for(lambda: all(duel.reveals))
    if copies == 1:
        dials.hurry(seconds)
        time.sleep(1.2)
        idle.standin.fault = None
        idle.standin.release()
    else:
        waiting = """SELECT 1 FROM outbox WHERE job LIKE '{"type":"Send"%'"""
        hurry_until(idle, dials, lambda: not idle.bot.query(waiting), 31)
        idle.standin.fault = None
        idle.standin.release()
        hurry_until(idle, dials, lambda: not idle.bot.query("SELECT 1 FROM outbox"), 31)
    idle.settle()
    assert duel.reveals == [copies] * len(duel.rooms)
    if kind == "board":
        assert [len(p.private.from_bot) for p in duel.people] == [n + copies for n in dice]
    assert not duel.move()


@pytest.mark.parametrize("kind", KINDS)
def test_a_reveal_outlasts_a_long_silence(idle, dials, kind):
    duel = Duel(idle, kind)
    duel.move()
    idle.standin.fault = lambda method, _: None if method == "getUpdates" else Fault("hang")
    duel.send("dudo")

    def asked_again():
        return sum(call.status == 0 for call in idle.calls("getMe")) >= 3 * len(duel.rooms)

    hurry_until(idle, dials, asked_again, 31)
    idle.standin.fault = None
    hurry_until(idle, dials, lambda: all(duel.reveals), 31)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("copy", [0, 1, 2])
def test_a_tap_is_good_on_any_copy_that_crashes_left(idle, kind, copy):
    idle.bot.start()
    duel = Duel(idle, kind)
    number = duel.number
    idle.fail("sendMessage", "hang", after=True, times=2, chat=duel.next_room)
    duel.move(settle=False)
    for copies in (1, 2):
        idle.wait_for(lambda n=copies: duel.number > number and len(duel.boards) == n)
        idle.bot.restart(settle=False)
    idle.settle()
    boards = duel.boards
    assert len(boards) == 3 and not duel.move("dudo", boards.pop(copy))
    assert all("ya pasó" in duel.move("dudo", board) for board in boards)
    assert duel.plays == (2, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_tap_is_good_on_the_board_from_before_a_long_lock_of_the_database(idle, kind):
    dials = idle.bot.steer()
    idle.bot.start()
    duel = Duel(idle, kind)
    first = duel.boards[-1]
    with closing(sqlite3.connect(idle.bot.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        dials.hurry(10)
        idle.wait_for(lambda: "cannot write" in idle.bot.output)
        dials.step(300)
    idle.wait_for(lambda: duel.boards and duel.boards[-1].id > first.id)
    assert not duel.move(board=first) and duel.plays == (1, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("record", ["tables", "places"])
def test_whoever_follows_an_unreadable_table_is_told_and_so_is_the_host(idle, kind, record):
    port = free_port()
    idle.bot.start(DUDO_MONITOR_LISTEN=port)
    duel = Duel(idle, kind)
    idle.bot.tamper(f"UPDATE {record} SET record = '{{'")
    assert duel.move()
    for room in (*duel.rooms, duel.group or duel.rooms[0]):
        assert "Se me dañó el registro de la mesa 1" in room.last.text
    assert fetch(port, "/health") == (200, '{"ok": true, "tables_set_aside": 1}')
    host, home = duel.people[0], duel.group or duel.people[0].private
    host.command(home, "/cacho" if duel.group else "/desafiar")
    assert "Empezar" in home.last.buttons


def test_a_table_whose_log_is_unreadable_is_set_aside_when_the_log_is_needed(idle):
    idle.bot.start()
    table = seat(idle)
    table.overbid()
    idle.bot.tamper("UPDATE actions SET action = '{' WHERE seq = 1")
    (why,) = keys(table.reveals[0], "w:")
    assert table.turn.tap(table.reveals[0], data=why).alert
    assert "Se me dañó" in table.room.last.text


def test_what_waited_for_a_restart_goes_without_its_picture(tg):
    duel = Duel(tg, "board")
    duel.move()
    tg.bot.kill()
    duel.send("dudo")
    tg.bot.restart()
    duel.move()
    duel.move("dudo")
    assert [bool(m.photo) for m in duel.group.from_bot if keys(m, "w:")] == [False, True]
