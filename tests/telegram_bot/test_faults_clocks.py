"""Time misbehaves: Telegram hangs past a deadline, the host's clock is set, commands come late."""

import time

import pytest

from telegram_bot.sandbox.standin import Fault
from tests.anywhere import Duel
from tests.crowd import KINDS
from tests.harness import free_port
from tests.table import seat

DEADLINE = "SELECT json_extract(record, '$.state.deadline') FROM tables"
HOUR = 3600


@pytest.fixture
def dials(idle):
    yield idle.bot.steer()
    assert " ERROR " not in idle.bot.output, idle.bot.output


def deadline(tg):
    return tg.wait_for(lambda: tg.bot.query(DEADLINE)[0][0])


def hang_polls(tg):
    tg.standin.fault = lambda method, _: Fault("hang") if method == "getUpdates" else None
    before = len(tg.calls("getUpdates"))
    tg.do(tg.world.updates.interrupt)
    tg.wait_for(lambda: len(tg.calls("getUpdates")) > before)


def mend(tg, dials):
    tg.standin.fault = None
    dials.hurry(60)


@pytest.mark.parametrize("kind", KINDS)
def test_a_tap_made_in_time_counts_though_telegram_hangs_past_the_deadline(idle, dials, kind):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, kind)
    hang_polls(idle)
    tap, until = duel.send(), deadline(idle) + 1
    idle.wait_for(lambda: time.time() > until)
    assert duel.plays == (0, 0)
    mend(idle, dials)
    assert not idle.wait_for(lambda: tap.answer).text
    assert idle.bot.query("SELECT auto FROM actions WHERE action LIKE '%\"Play\"%'")[0] == (0,)
    idle.wait_for(lambda: duel.plays[1])


def test_a_webhooks_turn_waits_for_updates_that_telegram_still_holds(idle, dials):
    port = free_port()
    hook = {"DUDO_WEBHOOK_URL": f"http://127.0.0.1:{port}/", "DUDO_WEBHOOK_LISTEN": port}
    idle.bot.start(DUDO_TURN_SECONDS=2, **hook)
    duel = Duel(idle, "board")
    idle.standin.delivery.held = True
    tap, until = duel.send(), deadline(idle) + 1
    idle.wait_for(lambda: time.time() > until)
    assert duel.plays == (0, 0) and tap.answer is None
    idle.standin.delivery.held = False
    assert not idle.wait_for(lambda: tap.answer).text
    idle.wait_for(lambda: duel.plays[1])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
def test_a_turn_still_runs_out_after_the_clock_is_set_back(idle, dials, kind, running):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, kind)
    if not running:
        idle.bot.kill()
    dials.step(-HOUR)
    if not running:
        idle.bot.start(DUDO_TURN_SECONDS=2)
    idle.wait_for(lambda: duel.plays[1])


def test_a_clock_that_leaps_and_is_put_right_across_a_crash_freezes_nothing(idle, dials):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, "board")
    dials.step(HOUR)
    duel.move()
    idle.wait_for(lambda: deadline(idle) > time.time() + HOUR)
    duel.turn.tap(duel.boards[-1], "Mis dados")
    idle.bot.kill()
    dials.step(-HOUR)
    idle.bot.start(DUDO_TURN_SECONDS=2)
    idle.wait_for(lambda: duel.plays[1])


def test_after_the_clock_is_set_back_polls_are_long_again(idle, dials):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, "board")
    idle.wait_for(lambda: idle.bot.query("SELECT 1 FROM tables WHERE record NOT LIKE '%nudge_at%'"))
    duel.people[0].command(duel.group, "/terminar")
    dials.step(-HOUR)
    idle.wait_for(lambda: "set back" in idle.bot.output)
    for _ in range(3):
        duel.people[0].command(duel.group, "/ayuda")
    assert idle.calls("getUpdates")[-1].params["timeout"] > 0


def test_a_poll_from_before_the_clock_was_set_back_vouches_for_no_later_deadline(idle, dials):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    duel = Duel(idle, "board")
    dials.step(-HOUR)
    idle.wait_for(lambda: "set back" in idle.bot.output)
    hang_polls(idle)
    tap, until = duel.send(), deadline(idle) + 1
    idle.wait_for(lambda: dials.now() > until)
    mend(idle, dials)
    assert not idle.wait_for(lambda: tap.answer).text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seconds", [3.5, 48 * HOUR])
def test_setting_the_clock_forward_takes_no_turn_from_anyone(idle, dials, kind, seconds):
    idle.bot.start(DUDO_TURN_SECONDS=3)
    duel = Duel(idle, kind)
    board, before = duel.boards[-1], deadline(idle)
    dials.step(seconds)
    idle.wait_for(lambda: deadline(idle) != before or duel.plays[0])
    assert not duel.move(board=board)


def test_the_request_limit_lifts_after_the_clock_is_set_back(idle, dials):
    idle.bot.start(DUDO_PACING="on")
    ana = idle.user("Ana")
    group = idle.group(ana)
    ana.command(group, "/ayuda")
    help_ = group.last

    def refused():
        return "despacio" in ana.tap(help_, data="c:profile", settle=False).text

    assert [refused() for _ in range(8)][-1]
    dials.step(-HOUR)
    dials.hurry(61)
    assert not refused()


def test_messages_keep_their_order_when_the_clock_is_set_back(idle, dials):
    idle.bot.start()
    duel = Duel(idle, "board")
    duel.move()
    idle.fail("sendPhoto", 429, retry_after=600, chat=duel.group)
    duel.move("dudo", settle=False)
    idle.wait_for(lambda: idle.refused)
    dials.step(-HOUR)
    duel.people[0].command(duel.group, "/mesa", settle=False)
    idle.wait_for(lambda: "set back" in idle.bot.output and not idle.world.updates.pending)
    dials.hurry(601)
    idle.settle()
    assert duel.reveals == [1] and duel.group.last == duel.boards[-1]


@pytest.mark.parametrize("seconds", [-HOUR, HOUR])
def test_a_fresh_command_is_obeyed_however_wrong_the_hosts_clock_has_just_become(
    idle, dials, seconds
):
    idle.bot.start()
    for _ in range(3):
        ana = idle.user("Ana")
        group = idle.group(ana)
        dials.step(seconds)
        ana.command(group, "/cacho")
        assert "Unirme" in group.last.buttons


def test_an_answer_is_still_retried_after_the_clock_is_set_forward(idle, dials):
    idle.bot.start()
    duel = Duel(idle, "board")
    idle.fail("answerCallbackQuery", 502, times=3)
    tap = duel.send()
    idle.wait_for(lambda: idle.refused)
    dials.step(HOUR)
    idle.wait_for(lambda: tap.answer, timeout=10)


def waited(tg, hours, *commands):
    """Have commands typed that long before the bot is started again."""
    tg.bot.kill()
    tg.world.skipped = -hours * HOUR
    for person, room, text in commands:
        person.command(room, text)
    tg.world.skipped = 0
    tg.bot.restart()


@pytest.mark.parametrize(("hours", "obeyed"), [(22, False), (0.1, True)])
def test_commands_that_waited_long_open_and_start_nothing(tg, hours, obeyed):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    board, private = tg.group(ana, beto), tg.group(ana, beto)
    waited(
        tg,
        hours,
        *((ana, board, "/cacho"), (beto, board, "/unirme"), (ana, board, "/empezar")),
        (ana, private, "/cacho privado"),
        (ana, ana.private, "/desafiar"),
        (beto, beto.private, "/cacho"),
    )
    assert tg.bot.query("SELECT count(*) FROM tables") == [(4 * obeyed,)]
    for room in (board, private, ana.private, beto.private):
        assert sum("me llegó tarde" in m.text for m in room.from_bot) == (not obeyed)


def test_a_late_command_neither_starts_a_lobby_nor_ends_a_game_but_a_late_move_counts(tg):
    lobby, game = seat(tg, begin=False), seat(tg)
    waited(
        tg,
        22,
        (lobby.people[0], lobby.room, "/empezar"),
        (game.turn, game.room, "/apuesta 2 tontos"),
        (game.people[0], game.room, "/terminar"),
    )
    assert lobby.room.find("Empezar") and not lobby.boards
    assert "Van 2 tontos" in game.board.text


def test_a_command_is_fresh_though_the_clock_has_leapt_since_telegram_last_answered(idle, dials):
    port = free_port()
    idle.bot.start(DUDO_WEBHOOK_URL=f"http://127.0.0.1:{port}/", DUDO_WEBHOOK_LISTEN=port)
    ana = idle.user("Ana")
    idle.standin.fault = lambda method, _: Fault("hang") if method == "getWebhookInfo" else None
    idle.wait_for(lambda: idle.calls("setMyCommands") and idle.standin.busy)
    time.sleep(1)
    dials.step(HOUR)
    ana.say(ana.private, "/desafiar", settle=False)
    assert "Empezar" in idle.wait_for(lambda: ana.private.from_bot)[0].buttons
