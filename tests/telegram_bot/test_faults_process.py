"""The process and its disk misbehave: kills, downtime, a full disk, corrupt rows, a second copy."""

import signal
import sys
import time

import pytest

from telegram_bot.sandbox.standin import Fault
from tests.table import cups_in, seat

PLAYS = "SELECT count(*) FROM actions WHERE json_extract(action, '$.type') = 'Play'"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


def polls(tg):
    return tg.standin.delivery.connections


def test_kill_between_commit_and_delivery_loses_and_doubles_nothing(tg):
    table = seat(tg)
    cups = table.cups()
    # Nothing gets out, and no poll after the one under way can confirm the tap.
    tg.wait_for(lambda: not tg.world.updates.pending)
    tg.standin.fault = lambda *_: Fault(502)
    tap = table.turn.send_tap(table.board, table.bids[0])
    tg.wait_for(lambda: tg.bot.query(PLAYS) == [(1,)])
    tg.bot.kill()
    assert tg.world.updates.pending == 1 and tap.answer is None
    tg.standin.fault = None
    tg.bot.restart()
    assert tap.answer.text == ""
    assert tg.bot.query(PLAYS) == [(1,)]
    assert table.cups() == cups and len(table.boards) == 1
    table.finish()


def test_after_downtime_clocks_restart_and_boards_are_posted_again(tg):
    tables = [seat(tg) for _ in range(4)]
    boards = [table.board for table in tables]
    tg.bot.kill()
    past = time.time() - 7200
    tg.bot.tamper("UPDATE marks SET at = ? WHERE name = 'alive'", past - 3600)
    tg.bot.tamper(
        "UPDATE tables SET due = ?1,"
        " record = json_set(record, '$.state.deadline', ?1, '$.state.nudge_at', ?1)",
        past,
    )
    early = tables[0].turn.send_tap(boards[0], tables[0].bids[0])
    tg.bot.start()
    for table, old in zip(tables, boards, strict=True):
        tg.wait_for(lambda table=table, old=old: table.boards[-1].id > old.id)
    tg.settle()
    assert early.answer.text == ""
    assert tg.bot.query(PLAYS) == [(1,)]
    assert (
        tg.bot.query("SELECT min(json_extract(record, '$.state.deadline')) FROM tables")[0][0]
        > time.time() + 3000
    )
    for table in tables:
        assert not table.move(table.bids[0]).text


def test_a_clock_that_ran_out_in_a_short_stop_gives_a_whole_turn(tg):
    table = seat(tg)
    tg.bot.kill()
    tg.bot.tamper(
        "UPDATE tables SET due = 1,"
        " record = json_set(record, '$.state.deadline', 1, '$.state.nudge_at', null)"
    )
    tg.bot.start(DUDO_TURN_SECONDS=2)
    tg.wait_for(lambda: any("⏱" in board.text for board in table.boards))
    greeted = tg.calls("getMe")[-1].time
    timed = next(c for c in tg.calls("sendMessage") if "⏱" in c.params["text"])
    assert timed.time - greeted >= 2


def test_clocks_wait_while_updates_cannot_be_fetched(tg):
    seat(tg)
    tg.standin.fault = lambda method, _: Fault(502) if method == "getUpdates" else None
    tg.bot.kill()
    tg.bot.tamper(
        "UPDATE tables SET due = 1,"
        " record = json_set(record, '$.state.deadline', 1, '$.state.nudge_at', null)"
    )
    tg.bot.start(wait=False, DUDO_TURN_SECONDS=2)
    tg.wait_for(lambda: sum(call.status == 502 for call in tg.calls("getUpdates")) >= 5)
    assert tg.bot.query(PLAYS) == [(0,)]
    tg.standin.fault = None
    tg.wait_for(lambda: tg.bot.query(PLAYS) != [(0,)])


@pytest.mark.parametrize("found_by", ["clock", "tap"])
@pytest.mark.parametrize(
    "damage",
    [
        "tables SET record = json_set(record, '$.turn_number', 'x') WHERE id = 1",
        "tables SET record = x'ff00' WHERE id = 1",
        "places SET record = '{' WHERE table_id = 1",
    ],
)
def test_an_unreadable_table_is_set_aside_and_spoils_nothing_else(idle, damage, found_by):
    tg = idle
    tg.bot.start(DUDO_LOG_LEVEL="debug")
    broken = seat(tg)
    sound = seat(tg, people=broken.people)
    player, board, cup = broken.turn, broken.board, broken.sees(broken.turn)[broken.turn.name]
    tg.bot.tamper(f"UPDATE {damage}")
    if found_by == "clock":
        tg.bot.tamper(
            "UPDATE tables SET due = 1, record = iif(json_valid(record),"
            " json_set(record, '$.state.nudge_at', 1), record) WHERE id = 1"
        )
        tg.settle()
    else:
        assert player.tap(board, broken.bids[0]).alert
    assert "Se me dañó el registro de la mesa 1" in broken.room.last.text
    player.tap(broken.room.last, "Jugar")
    assert "Unirme" in broken.room.last.buttons
    player.say(player.private, "/dados")
    assert cups_in(player.private.last.text) == sound.sees(player)
    sound.finish()
    assert "table 1 cannot be read" in tg.bot.output
    assert ",".join(map(str, cup)) not in tg.bot.output.replace(" ", "")
    assert tg.bot.query(f"{PLAYS} AND table_id = 1") == [(0,)]


def test_a_senseless_update_fails_alone(idle):
    idle.bot.start()
    table = seat(idle)
    for kind, body in [("message", 7), ("callback_query", {"id": 1}), ("inline_query", [])]:
        idle.act(idle.world.updates.push, kind, body)
    assert "failed and was rolled back" in idle.bot.output
    assert not table.move(table.bids[0]).text


def test_an_unreadable_outbox_row_is_dropped(idle):
    idle.bot.start()
    table = seat(idle)
    idle.bot.kill()
    idle.bot.tamper("INSERT INTO outbox VALUES (NULL, ?, 1, 0, NULL, '{')", table.room.id)
    idle.bot.start()
    table.move(table.bids[0])
    assert "cannot be read" in idle.bot.output and "Dudo" in table.board.buttons


@needs_linux
def test_a_full_disk_confirms_nothing_and_recovers(idle):
    tg = idle
    tg.bot.start(DUDO_PACING="on")
    table, newcomer = seat(tg), tg.user("Cami")
    room = tg.group(newcomer)
    with tg.bot.disk_full():
        before = polls(tg)
        # Its retries outnumber the commands that a member may send in a minute of a game.
        table.turn.command(table.room, "/ayuda", settle=False)
        tap = table.turn.send_tap(table.board, table.bids[0])
        newcomer.command(room, "/cacho", settle=False)
        tg.wait_for(lambda: polls(tg) >= before + 5)
        assert tg.world.updates.pending == 3 and tap.answer is None and not room.from_bot
        assert tg.bot.query(PLAYS) == [(0,)]
    tg.settle()
    assert tap.answer.text == "" and tg.bot.query(PLAYS) == [(1,)]
    assert "Unirme" in room.last.buttons
    assert [m for m in table.room.from_bot if m.reply_to and "despacio" not in m.text]
    assert tg.bot.query("PRAGMA integrity_check") == [("ok",)]


@needs_linux
def test_a_message_sent_as_the_disk_fills_is_not_sent_again(idle):
    tg = idle
    tg.bot.start()
    table = seat(tg)
    tg.standin.fault = lambda method, _: Fault(502) if method == "sendMessage" else None
    old = table.board
    table.turn.tap(old, table.bids[0], settle=False)
    with tg.bot.disk_full():
        tg.standin.fault = None
        tg.wait_for(lambda: table.boards[-1].id > old.id)
        time.sleep(1)
    tg.settle()
    assert len(table.boards) == 1


def test_a_second_process_on_the_same_database_or_token_stops(tg, tmp_path):
    table = seat(tg)
    assert "already running with the database" in tg.bot.twin(TELEGRAM_BOT_TOKEN="1:a").complaint()
    other = tmp_path / "other.db"
    assert "already running with this token" in tg.bot.twin(DUDO_DB=other).complaint()
    assert not other.exists()

    # As if on another machine: it shares no lock, and meets the first only through 409s.
    (tmp_path / "elsewhere").mkdir()
    remote = tg.bot.twin(DUDO_DB=other, TMPDIR=tmp_path / "elsewhere", DUDO_LOG_LEVEL="warning")
    time.sleep(2)
    assert "already running with this token" in remote.complaint()
    assert any(call.status == 409 for call in tg.calls("getUpdates"))
    assert not table.move(table.bids[0]).text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_signal_drains_the_outbox_and_exits_0(tg, how):
    table = seat(tg)
    table.move(table.bids[0])
    tg.standin.latency = 0.4
    table.turn.tap(table.board, "Dudo", settle=False)
    assert tg.bot.stop(how) == 0
    assert tg.bot.query("SELECT count(*) FROM outbox") == [(0,)]
    assert len(table.reveals) == 1 and sum(table.held.values()) == 9
    assert "Traceback" not in tg.bot.output


def test_sigterm_exits_0_when_nothing_can_be_delivered_and_keeps_it_for_later(tg):
    table = seat(tg)
    tg.fail("sendMessage", 429, retry_after=3600, chat=table.room)
    table.turn.tap(table.board, table.bids[0], settle=False)
    assert tg.bot.stop() == 0
    tg.bot.restart()
    assert not table.move("Dudo").text


def test_sigterm_exits_0_while_starting(idle):
    idle.fail("getMe", "hang")
    idle.bot.start(wait=False)
    idle.wait_for(lambda: idle.standin.busy)
    assert idle.bot.stop() == 0 and "Traceback" not in idle.bot.output


def test_a_revoked_token_stops_the_bot_with_one_line(tg):
    token, tg.standin.token = tg.standin.token, "1:another"
    tg.do(tg.world.updates.interrupt)
    assert tg.bot.wait() == 1
    assert "rejected TELEGRAM_BOT_TOKEN" in tg.bot.output.splitlines()[-1]
    assert token not in tg.bot.output
