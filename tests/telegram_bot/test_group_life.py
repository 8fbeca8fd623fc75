"""What people and groups do to a table, and how other game bots fail at it."""

import time

import pytest

from engine import Bid
from tests.table import Table, cups_in, option, seat, words


def actions(tg):
    return tg.bot.query("select count(*) from actions")[0][0]


def wait_for_pause(tg, table):
    tg.wait_for(lambda: any("En pausa" in m.text for m in table.boards))
    tg.settle()


def test_when_everyone_is_away_the_game_pauses_and_a_tap_resumes_it(idle):
    tg = idle
    tg.bot.start(DUDO_TURN_SECONDS=1)
    table = seat(tg)
    wait_for_pause(tg, table)
    assert tg.bot.query("select count(*) from actions where auto") == [(4,)]
    assert table.board.text.count("jugó el computador") == 4
    assert table.board.silent
    assert not table.board.mentions
    logged, calls = actions(tg), len(tg.calls("sendMessage", "editMessageText"))
    time.sleep(1.5)
    assert (actions(tg), len(tg.calls("sendMessage", "editMessageText"))) == (logged, calls)

    tg.bot.restart(DUDO_TURN_SECONDS=3600)
    ana, beto = table.people
    ana.tap(table.board, "Mis dados")
    for _ in range(2):
        assert table.turn is ana
        assert "Beto\xa0💤" in table.board.text
        table.move(table.bids[0] if table.bids else "Dudo")
    beto.tap(table.board, "Volví")
    table.overbid() if "Partes" in table.board.text else table.move("Dudo")
    assert "💤" not in table.board.text


def test_anyone_may_end_a_long_paused_game(tg):
    table, zoe = seat(tg), tg.user("Zoe")
    zoe.join(table.room)
    zoe.command(table.room, "/terminar")
    assert "la mayoría" in table.room.last.text
    tg.bot.stop()
    tg.bot.start(DUDO_TURN_SECONDS=0.3)
    table.turn.send_tap(table.board, "2 trenes")
    wait_for_pause(tg, table)
    tg.wait_for(lambda: not zoe.tap(table.board, "Terminar").alert)
    zoe.tap(table.room, "Sí, terminar")
    assert "Zoe terminó" in table.room.last.text
    assert not table.boards


def test_an_all_day_game_gives_twelve_hours(tg):
    table = seat(tg, begin=False)
    for label in ("12 h", "Por privado"):
        option(table.people[0], table.room, label)
    table.people[1].tap(table.room, "Empezar")
    [(due,)] = tg.bot.query("select due from tables")
    assert due - time.time() == pytest.approx(12 * 3600, abs=60)
    table.people[0].command(table.room, "/mesa")
    assert tg.bot.query("select due from tables") == [(due,)]


def test_an_idle_lobby_closes_and_frees_the_group(idle):
    idle.bot.start(DUDO_TURN_SECONDS=0.2)
    ana = idle.user("Ana")
    group = idle.group(ana)
    ana.command(group, "/cacho")
    idle.wait_for(lambda: "nunca partió" in group.last.text)
    idle.bot.tamper("update tables set due = 1")
    idle.wait_for(lambda: not idle.bot.query("select 1 from tables"))
    ana.tap(group, "Jugar")
    assert "1. Ana" in group.last.text


def test_a_second_table_never_replaces_the_first(tg):
    table = seat(tg)
    old, cups = table.board, table.cups()
    table.people[1].command(table.room, "/cacho")
    assert table.board.id > old.id
    assert table.cups() == cups
    assert not table.turn.tap(old, "2 tontos").text
    assert "Van 2 tontos" in table.board.text


@pytest.mark.parametrize("who", ["turn", "waiting"])
@pytest.mark.parametrize("how", ["command", "group"])
def test_leaving_never_blocks_the_rest(tg, who, how):
    table = seat(tg, 3)
    table.move("2 trenes")
    gone = []
    for _ in range(2):
        leaver = table.turn if who == "turn" else table.waiting
        leaver.command(table.room, "/salir") if how == "command" else leaver.leave(table.room)
        table.people.remove(leaver)
        gone.append(leaver.name)
        if not table.over:
            assert set(table.held) == {person.name for person in table.people}
            assert f"{leaver.name} se retiró" in table.board.text
            table.move("1 tonto")
    assert f"¡Gana {table.people[0].name}!" in table.room.last.text
    assert f"3. {gone[0]} (se retiró)" in table.room.last.text


def test_the_computer_never_plays_on_alone(tg):
    table = seat(tg, 1, begin=False)
    (ana,) = table.people
    assert "de a dos" in ana.tap(table.room, "Empezar").text
    ana.command(table.room, "/bot facil normal")
    ana.tap(table.room, "Empezar")
    ana.command(table.room, "/salir")
    assert "no queda gente" in table.room.last.text
    assert tg.bot.query("select open, due from tables") == [(0, None)]


def test_a_player_who_is_out_gets_no_turns_and_sees_no_dice(tg):
    table = seat(tg, 3)
    while len(table.held) == 3:
        table.overbid()
    (out,) = [person for person in table.people if person.name not in table.held]
    assert "fuera" in out.tap(table.board, "Mis dados").text
    for _ in range(3):
        assert table.turn is not out
        table.move(table.bids[-1] if table.bids else table.board.buttons[0])


@pytest.mark.parametrize("who", ["opener", "admin", "anonymous admin", "majority"])
def test_who_may_end_a_game(tg, who):
    boss, *people = (tg.user(name) for name in ("Jefa", "Ana", "Beto", "Cami"))
    table = seat(tg, people=people, room=tg.group(boss, *people, supergroup=True))
    if who == "majority":
        for _ in range(2):
            people[1].command(table.room, "/terminar")
            assert "1 de 2" in table.room.last.text
        people[2].tap(table.room, "Terminar")
        people[2].tap(table.room, "Sí, terminar")
    else:
        ender = people[0] if who == "opener" else boss
        ender.command(table.room, "/end", anonymous=who == "anonymous admin")
    assert "terminó la partida" in table.room.last.text
    assert not table.boards


@pytest.mark.parametrize("announce", [True, False], ids=["announced", "found on a send"])
def test_the_table_and_its_settings_follow_a_supergroup_upgrade(tg, announce):
    table = seat(tg)
    ana, beto = table.people
    beto.command(table.room, "/salir")
    ana.tap(table.room, "Revancha")
    beto.tap(table.room, "Unirme")
    ana.tap(table.room, "Empezar")
    ana.command(table.room, "/tutor")
    cups, board, player = table.cups(), table.board, table.turn
    tg.bot.stop()
    player.send_tap(board, "2 tontos")
    table.room.upgrade(announce=announce)
    tg.bot.start()
    tg.settle()
    assert table.cups() == cups
    assert table.turn is not player
    assert "💡" in table.board.text
    ana.command(table.room, "/ranking")
    assert "1. Ana" in table.room.last.text
    table.finish()


def test_each_forum_topic_has_its_own_table(tg):
    people = [tg.user("Ana"), tg.user("Beto")]
    general = tg.group(*people, forum=True)
    tables = [seat(tg, people=people, room=general.add_topic(name)) for name in ("Uno", "Dos")]
    untouched = tables[1].board
    tables[0].typing = True
    tables[0].overbid()
    people[0].command(tables[0].room, "/porque")
    assert len(tables[0].room.from_bot) == 3
    assert tables[1].room.from_bot == [untouched]
    assert not general.from_bot


def test_a_reply_in_a_supergroup_is_not_a_topic(tg):
    table = seat(tg, supergroup=True)
    table.typing = True
    table.overbid()
    assert len(table.reveals) == 1


def test_one_person_at_two_tables(tg):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    ana.say(ana.private, "/start")
    one, two = (seat(tg, people=[ana, beto], room=tg.group(ana, beto, title=t)) for t in "XY")
    untouched = two.board
    one.overbid()
    ana.say(ana.private, "/dados")
    shown = {m.text[0]: cups_in(m.text) for m in ana.private.from_bot[-2:]}
    assert shown == {"X": one.sees(ana), "Y": two.sees(ana)}
    assert two.board == untouched
    stray = two.turn.tap(one.board, data=untouched.button(two.bids[0])["callback_data"])
    assert stray.alert
    assert two.board == untouched


def test_a_double_tap_moves_once_and_old_boards_are_inert(tg):
    table = seat(tg)
    first, opener, logged = table.board, table.turn, actions(tg)
    taps = [opener.send_tap(first, "2 tontos") for _ in range(2)]
    tg.settle()
    assert [tap.answer.alert for tap in taps] == [False, True]
    table.move("3 tontos")
    assert table.turn is opener
    assert opener.tap(first, "2 sextas").alert
    assert actions(tg) == logged + 2


def test_an_edited_command_is_not_obeyed_again(tg):
    table = seat(tg)
    opener = table.turn
    said = opener.command(table.room, "/apuesta 1 tonto")
    table.move("2 tontos")
    opener.edit(said, f"/apuesta@{tg.username} 3 tontos")
    assert "Van 2 tontos" in table.board.text


def test_odd_names_stay_text(tg):
    names = ["<b>A&amp;_*", "😀" * 64, "\u202eabc אבג", "Ana", "Ana", "5️⃣5️⃣", "\u3164"]
    table = seat(tg, people=[tg.user(name) for name in names])
    assert {"<b>A&amp;_*", "Ana", "Ana 2", "55", "Alguien"} < set(table.held)
    assert "\u202e" not in table.board.text
    table.move(words(Bid(35, 1)))
    table.move("Dudo")
    assert [len(cup) for cup in cups_in(table.reveals[0].text).values()] == [5] * 7


def test_anonymous_admins_play_by_button(tg):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    table = Table(tg.group(ana, beto, supergroup=True), [ana, beto])
    ana.command(table.room, "/cacho", anonymous=True)
    ana.command(table.room, "/unirme", anonymous=True)
    assert "botones" in table.room.last.text
    for person in (ana, beto):
        person.tap(table.room, "Unirme")
    ana.tap(table.room, "Empezar")
    assert set(table.held) == {"Ana", "Beto"}


def test_a_deleted_board_comes_back(tg):
    table = seat(tg)
    board, player = table.board, table.turn
    table.room.delete(board)
    player.tap(board, "Otra")
    assert "3 tontos 2️⃣" in table.board.buttons
    table.room.delete(table.board)
    player.command(table.room, "/mesa")
    assert table.turn is player


def test_a_muted_bot_holds_the_game_until_it_may_write(tg):
    table = seat(tg, supergroup=True)
    cups = table.cups()
    table.room.mute_bot(settle=False)
    table.turn.tap(table.board, "2 tontos", settle=False)
    [(due,)] = tg.bot.query("select due from tables")
    assert due - time.time() > 24 * 3600
    table.room.restore_bot()
    assert "Van 2 tontos" in table.board.text
    assert table.cups() == cups


def test_removing_the_bot_closes_the_table(tg):
    table = seat(tg)
    table.room.remove_bot()
    assert tg.bot.query("select open, due from tables") == [(0, None)]
    table.room.restore_bot()
    table.people[0].tap(table.room, "Jugar")
    assert "Unirme" in table.room.last.buttons


def test_blocking_the_bot_loses_no_game(tg):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    ana.say(ana.private, "/cacho")
    own = Table(ana.private, [ana])
    cup = own.sees(ana)
    ana.block()
    table = seat(tg, people=[ana, beto])
    table.overbid()
    assert table.sees(ana)
    ana.unblock()
    assert own.sees(ana) == cup
    assert own.turn is ana
    table.overbid()
    assert cups_in(ana.private.last.text) == table.sees(ana)
