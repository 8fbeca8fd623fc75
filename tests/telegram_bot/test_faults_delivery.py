"""Telegram misbehaves: flood waits, server errors, lost replies, repeated updates."""

import itertools

import pytest

from telegram_bot.sandbox.standin import Fault
from tests.table import seat

PLAYS = "SELECT count(*) FROM actions WHERE json_extract(action, '$.type') = 'Play'"


def sends_to(tg, room):
    sends = [call for call in tg.calls("sendMessage") if call.params["chat_id"] == room.id]
    return sorted(sends, key=lambda call: call.time)


def move_unsettled(tg, table, label):
    """Move, and wait for the next board alone: something else is stuck in the outbox."""
    old = table.board
    table.turn.tap(old, label, settle=False)
    tg.wait_for(lambda: [board.id > old.id for board in table.boards] == [True])


def spoil_reveals(tg, kind):
    def fault(method, params):
        reveal = method in ("sendMessage", "sendPhoto") and "'w:" in str(params.get("reply_markup"))
        return Fault(kind) if reveal else None

    tg.standin.fault = fault


def test_a_flood_wait_holds_that_chat_alone_and_is_obeyed(tg):
    flooded, other = seat(tg), seat(tg)
    tg.fail("sendMessage", 429, chat=flooded.room, retry_after=3)
    flooded.turn.tap(flooded.board, flooded.bids[0], settle=False)
    tg.wait_for(lambda: sends_to(tg, flooded.room)[-1].status == 429)
    tg.settle()
    refused, accepted = sends_to(tg, flooded.room)[-2:]
    assert accepted.status == 200 and accepted.time - refused.time >= 3

    tg.fail("sendMessage", 429, chat=flooded.room, retry_after=3600)
    flooded.turn.tap(flooded.board, flooded.bids[0], settle=False)
    tg.wait_for(lambda: sends_to(tg, flooded.room)[-1].status == 429)
    for _ in range(3):
        move_unsettled(tg, other, other.bids[0])
    assert flooded.people[0].tap(flooded.board, "Mis dados", settle=False).text
    assert sends_to(tg, flooded.room)[-1].status == 429


def test_every_kind_of_call_is_retried_after_every_kind_of_fault(tg):
    table = seat(tg)
    methods = ("sendMessage", "answerCallbackQuery", "deleteMessage", "getUpdates")
    for method, kind in itertools.product(methods, (502, "drop", 429)):
        tg.fail(method, kind)
    table.move(table.bids[0])
    table.move("Dudo")
    spoiled = {(call.method, call.status) for call in tg.calls() if call.status in (0, 429, 502)}
    assert spoiled == set(itertools.product(methods, (0, 429, 502)))
    assert len(table.boards) == len(table.reveals) == 1
    assert tg.bot.query(PLAYS) == [(2,)]


def test_retries_back_off(tg):
    table = seat(tg)
    tg.fail("sendMessage", 502, times=4, chat=table.room)
    table.move(table.bids[0])
    times = [call.time for call in sends_to(tg, table.room)[-5:]]
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert all(gap >= least for gap, least in zip(gaps, (0.2, 0.45, 0.95, 1.95), strict=True))


def test_a_call_that_hangs_times_out_and_holds_up_no_other_chat(idle):
    tg, dials = idle, idle.bot.steer()
    tg.bot.start()
    stuck, other = seat(tg), seat(tg)
    old = stuck.board
    tg.fail("sendMessage", "hang", chat=stuck.room)
    stuck.turn.tap(old, stuck.bids[0], settle=False)
    tg.wait_for(lambda: tg.standin.busy)
    move_unsettled(tg, other, other.bids[0])
    dials.hurry(31)
    tg.settle()
    assert stuck.board.id > old.id
    (hung,) = [call for call in sends_to(tg, stuck.room) if call.status == 0]
    assert hung.time < sends_to(tg, stuck.room)[-1].time
    assert sends_to(tg, other.room)[-1].time < sends_to(tg, stuck.room)[-1].time


@pytest.mark.parametrize("copy", [0, 1])
def test_a_tap_is_good_on_either_copy_of_a_board_whose_reply_was_lost(tg, copy):
    table = seat(tg)
    player = table.waiting
    tg.fail("sendMessage", "drop", chat=table.room, after=True)
    table.move(table.bids[0])
    copies = table.boards
    assert not player.tap(copies[copy], "Dudo").text
    assert "ya pasó" in player.tap(copies[1 - copy], "Dudo").text
    assert tg.bot.query(PLAYS) == [(2,)]


@pytest.mark.parametrize(("kind", "kept"), [(400, 0), (502, 1)])
def test_a_message_that_can_never_be_sent_does_not_block_the_next(tg, kind, kept):
    table = seat(tg)
    table.move(table.bids[0])
    spoil_reveals(tg, kind)
    move_unsettled(tg, table, "Dudo")
    move_unsettled(tg, table, table.bids[0])
    assert not table.reveals
    assert tg.bot.query("""SELECT count(*) FROM outbox WHERE job LIKE '%"w:%'""") == [(kept,)]


def test_a_message_that_has_failed_for_a_month_is_given_up(tg):
    table = seat(tg)
    table.move(table.bids[0])
    spoil_reveals(tg, 502)
    table.turn.tap(table.board, "Dudo", settle=False)
    tg.bot.tamper("UPDATE outbox SET rank = rank - 31 * 24 * 3600")
    tg.settle()
    assert not table.reveals and sum(table.held.values()) == 9


def test_a_repeated_update_is_applied_once_even_after_a_restart(tg):
    table = seat(tg)
    table.turn.command(table.room, "/ayuda")
    table.move(table.bids[0])
    shown, updates = table.room.messages, list(tg.world.updates.recent)
    for update in updates:
        tg.redeliver(update)
    tg.bot.restart()
    for update in updates:
        tg.redeliver(update)
    assert table.room.messages == shown
    assert tg.bot.query(PLAYS) == [(1,)]


def test_update_ids_may_start_again_lower(tg):
    tg.restart_update_ids(5_000_000)
    table = seat(tg)
    tg.restart_update_ids(17)
    table.move(table.bids[0])
    table.move("Dudo")
    assert len(table.reveals) == 1


def test_old_update_ids_and_sent_rows_are_pruned_and_the_ids_may_come_again(tg):
    table = seat(tg)
    assert tg.bot.query("SELECT count(*) FROM outbox") == [(0,)]
    tg.bot.tamper("UPDATE updates SET at = at - 7 * 24 * 3600 WHERE id < 3")
    tg.wait_for(lambda: tg.bot.query("SELECT id FROM updates") == [(3,)])

    tg.bot.kill()
    tg.bot.tamper("UPDATE updates SET at = at - 7 * 24 * 3600")
    tg.restart_update_ids(3)
    tap = table.turn.send_tap(table.board, table.bids[0])
    tg.bot.start()
    assert not tg.wait_for(lambda: tap.answer).text
