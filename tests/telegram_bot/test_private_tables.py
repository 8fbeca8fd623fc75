"""Private tables, invitations, slow and short games, and rematches."""

import time
from datetime import UTC, datetime

import pytest

from telegram_bot.chat.opening import TABLES_A_GROUP
from telegram_bot.tables.service import TABLES_A_PERSON
from tests.table import (
    PrivateTable,
    cups_in,
    dice_in,
    follow,
    friends,
    invite,
    keys,
    link_in,
    option,
    rings,
    seat,
)


def private_table(tg, people, room=None, words="privado", begin=True):
    room = room or tg.group(*people)
    people[0].command(room, f"/cacho {words}")
    lobby = room.last
    for person in people[1:]:
        person.tap(lobby, "Unirme")
    if begin:
        people[0].tap(lobby, "Empezar")
    return room, PrivateTable(people, int(keys(lobby, "t:")[0].split(":")[1]))


def sent_to(tg, room):
    return [c for c in tg.calls("sendMessage", "sendPhoto") if c.params["chat_id"] == room.id]


def test_a_whole_private_game_costs_the_group_two_messages_and_counts_for_it(tg):
    people = friends(tg, 3)
    room, table = private_table(tg, people)
    for person in people:
        assert list(cups_in(table.seat(person).text)) == [person.name]
    table.move()
    tg.bot.restart()
    table.finish()
    assert len(sent_to(tg, room)) == 2
    assert "¡Gana" in room.last.text and not dice_in(room.last.text)
    assert all("¡Gana" in person.private.last.text for person in people)
    assert not any(table.seat(person) for person in people)
    people[0].command(room, "/ranking")
    assert room.last.text.count("de 1") == 3


def test_the_others_moves_edit_one_message_and_superseded_edits_are_dropped(tg):
    _, table = private_table(tg, friends(tg, 5))
    order = table.seat(table.turn).text.splitlines()[2].split("→")
    last = next(person for person in table.people if person.name in order[-1])
    before = table.seat(last)
    tg.fail("editMessageText", 429, chat=last.private, retry_after=3600)

    def only_the_held_chat_waits(moves):
        played = tg.bot.query("SELECT count(*) FROM actions WHERE action LIKE '%Bid%'") == [
            (moves,)
        ]
        return played and tg.bot.query("SELECT chat FROM outbox") == [(last.id,)]

    for quantity in (1, 2, 3):
        player = table.turn
        player.say(player.private, f"{quantity} quinas", settle=False)
        tg.wait_for(lambda quantity=quantity: only_the_held_chat_waits(quantity))
    tg.bot.restart()
    assert table.seat(last).id == before.id and "Van 3 quinas" in table.seat(last).text
    edits = [c.status for c in tg.calls("editMessageText") if c.params["chat_id"] == last.id]
    assert edits == [429, 200]


def test_private_tables_run_beside_the_board_with_one_lobby_at_a_time(tg):
    people = friends(tg, 4)
    board = seat(tg, people=people[:2], room=tg.group(*people))
    tables = [private_table(tg, pair, board.room)[1] for pair in (people[2:], people[1:3])]
    _, lobby = private_table(tg, people[3:], board.room, begin=False)
    people[0].command(board.room, "/cacho privado")
    assert keys(board.room.last, f"t:{lobby.number}:join")
    assert "Ya hay una partida" in option(people[3], board.room, "Por privado").text
    board.typing = True
    board.overbid()
    people[2].command(board.room, "/dudo")
    assert "No estás jugando esta" in board.room.last.text
    for table in tables:
        table.finish()
    assert sum(board.held.values()) == 9


def test_someone_with_no_private_chat_is_led_there_and_seated_on_arrival(tg):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    room = tg.group(ana, beto)
    ana.command(room, "/cacho privado")
    assert "Ana (le falta abrir mi chat)" in room.last.text
    way = beto.tap(room, "Unirme").url
    assert "Beto" not in room.last.text
    follow(beto, way)
    assert "2. Beto" in room.last.text and "2. Beto" in beto.private.last.text
    follow(ana, ana.tap(room, "Empezar").url)
    assert "falta" not in room.last.text
    ana.tap(ana.private, "Empezar")
    PrivateTable([ana, beto]).finish()
    assert len(sent_to(tg, room)) == 2


@pytest.mark.parametrize("announce", [True, False])
def test_a_player_who_blocks_the_bot_stalls_nobody_and_can_come_back(tg, announce):
    ana, beto, cami = people = friends(tg, 3)
    room, table = private_table(tg, people, begin=False)
    ana.tap(room, "Empezar")
    cami.block(announce=announce)
    ana.command(room, "/pausa")
    table.people = [ana, beto]
    for _ in range(4):
        table.move()
    assert "Cami\xa0💤" in table.seat(ana).text
    cami.unblock(announce=announce)
    cami.say(cami.private, "/start")
    assert cups_in(table.seat(cami).text) and "💤" not in table.seat(ana).text


def test_a_whole_game_by_invitation_its_rematch_and_the_head_to_head(tg):
    ana, sam = tg.user("Ana"), tg.user("Sam", "en")
    ana.say(ana.private, "/desafiar corto 5 min")
    link = link_in(ana.private.last)
    tg.bot.restart()
    sam.say(sam.private, link)
    assert "2. Sam" in ana.private.last.text and not ana.private.last.silent
    sam.say(sam.private, "/begin")
    assert "6 dice on the table" in sam.private.last.text
    sam.say(sam.private, "/leave")
    assert "Mano a mano: tú 1, Sam 0" in ana.private.last.text

    result = sam.private.last
    ana.tap(ana.private, "Revancha")
    call = sam.private.last
    assert call.buttons == ["Join"] and not call.silent and "3 dice · 5 min" in call.text
    sam.tap(result, "Rematch")
    sam.tap(sam.private, "Begin")
    ana.say(ana.private, "/salir")
    assert "Head to head: you 1, Ana 1" in sam.private.last.text
    ana.say(ana.private, "/perfil")
    assert "Tú 1, Sam 1" in ana.private.last.text
    assert tg.bot.query("SELECT count(*) FROM ratings") == [(0,)]


def test_an_invitation_from_inline_mode_opens_its_table_when_it_is_followed(tg):
    ana, beto, cami = friends(tg, 3)
    room = tg.group(ana, beto, cami)
    offers = [ana.inline(room, typed).results[0] for typed in ("", "desaf", "challenge")]
    assert offers[0] == offers[1] == offers[2] and not tg.bot.query("SELECT 1 FROM tables")
    shared = ana.choose(room, offers[0])
    for person in (beto, cami):
        follow(person, shared.button("Aceptar el desafío")["url"])
    assert "1. Ana\n2. Beto\n3. Cami" in ana.private.last.text
    assert ana.inline(room, "").results[0] == offers[0]
    cami.say(cami.private, "/empezar")
    assert ana.inline(room, "").results[0] != offers[0]
    PrivateTable([ana, beto, cami]).finish()


def test_the_opener_removes_a_stranger_who_cannot_come_back(tg):
    ana, beto, zoe = friends(tg, 3)
    invite(ana, beto, zoe, begin=False)
    link = link_in(ana.private.last)
    assert "quien armó" in zoe.tap(zoe.private.last, data=f"e:1:{beto.id}").text
    option(ana, ana.private, "Sacar a…")
    ana.tap(ana.private, "Sacar a Cami")
    assert "te sacó" in zoe.private.last.text and not zoe.private.find("Empezar")
    zoe.say(zoe.private, link)
    assert "Te sacaron" in zoe.private.last.text and "Cami" not in beto.private.last.text


def test_a_bad_link_gets_one_clear_line(tg):
    ana, beto, zoe = friends(tg, 3)

    def answer(link):
        before = len(zoe.private.from_bot)
        zoe.say(zoe.private, link)
        (line,) = zoe.private.from_bot[before:]
        assert "\n" not in line.text
        return line.text

    links = []
    for ending in ("/empezar", "/terminar", None):
        invite(ana, beto, begin=False)
        links.append(link_in(ana.private.last))
        if ending:
            ana.reply(ana.private.last, ending)
    used, closed, full = links
    assert len(set(links)) == 3 and len(used) > 30
    ana.say(ana.private, "/bot" + " facil" * 10)
    assert "ya se usó" in answer(used) and "venció" in answer(closed) and "hasta 12" in answer(full)
    for made_up in (
        full[:-1],
        full.upper().replace("/START", "/start"),
        "/start 1",
        "/start ' OR 1",
    ):
        assert "no existe" in answer(made_up)
    tg.bot.restart(DUDO_TURN_SECONDS=0.2)
    tg.bot.tamper(
        "UPDATE tables SET due = 1, record = json_set(record, '$.state.closes_at', 1) WHERE id = 3"
    )
    tg.wait_for(lambda: tg.bot.query("SELECT open FROM tables WHERE id = 3") == [(0,)])
    assert "venció" in answer(full)
    offer = ana.inline(ana.private, "").results[0]["message"]["keyboard"][0][0]["url"]
    tg.bot.tamper("UPDATE invitations SET expires = 1 WHERE table_id IS NULL")
    assert "venció" in answer("/start " + offer.partition("=")[2])


def test_a_person_and_a_group_have_a_limit_of_tables(tg):
    people = friends(tg, 4)
    room = tg.group(*people)
    for number in range(TABLES_A_GROUP):
        opener = people[number // TABLES_A_PERSON]
        for command in ("/cacho privado facil", "/empezar"):
            opener.command(room, command, settle=False)
    people[3].command(room, "/cacho privado")
    assert f"{TABLES_A_GROUP} mesas abiertas" in room.last.text
    people[3].say(people[3].private, "/desafiar")
    for text in ("/desafiar", "/cacho", link_in(people[3].private.last)):
        people[0].say(people[0].private, text)
        assert f"en {TABLES_A_PERSON} mesas" in people[0].private.last.text
    assert tg.bot.query("SELECT count(*) FROM tables") == [(TABLES_A_GROUP + 1,)]


def test_a_slow_clock_turns_a_table_private_rings_at_once_and_shows_its_deadline(tg):
    people = friends(tg, 2)
    board = seat(tg, people=people, begin=False)
    option(people[0], board.room, "12 h")
    assert "Se juega por privado" in board.room.last.text
    people[0].tap(board.room, "Empezar")
    table = PrivateTable(people)
    assert not table.seat(table.turn).silent and table.seat(table.waiting).silent
    for person in people:
        (moment,) = [e for e in table.seat(person).entities if e.type == "date_time"]
        assert moment.unix_time == pytest.approx(time.time() + 12 * 3600, abs=60)


def test_in_quiet_hours_a_slow_turn_is_silent_and_its_clock_waits(tg):
    people, hour = friends(tg, 2), datetime.now(UTC).hour
    for person in people:
        person.say(person.private, f"/silencio {hour:02}:00 a {(hour + 3) % 24}:00 UTC")
    _, table = private_table(tg, people, words="1 h")
    seat = table.seat(table.turn)
    (moment,) = [e for e in seat.entities if e.type == "date_time"]
    assert seat.silent and datetime.fromtimestamp(moment.unix_time, UTC).hour == (hour + 4) % 24
    player = table.turn
    player.tap(player.private, "Desactivar")
    assert not table.seat(player).silent


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("23-8", "de 23:00 a 8:00\nHora de Chile"),
        ("de 11 a 8", "de 23:00 a 8:00"),
        ("de 22:30 a 07.15 hrs, hora de Madrid", "de 22:30 a 7:15\nHora de España"),
        ("10:30pm – 7 AM new york", "de 22:30 a 7:00\nHora de Nueva York"),
        ("12am to 6am UTC-3", "de 0:00 a 6:00\nHora de UTC-3"),
        ("09:00-14:00 São Paulo", "de 9:00 a 14:00\nHora de Sao Paulo"),
        ("9 a 18", "de 9:00 a 18:00"),
        ("Magallanes", "de 23:00 a 8:00\nHora de Magallanes"),
        ("no", "No tienes"),
        ("23-8 Macondo", "No conozco esa zona"),
        ("25-8", "No entendí"),
        ("en la tarde", "No entendí"),
        ("8-8", "no más de 14"),
        ("1-23", "no más de 14"),
    ],
)
def test_quiet_hours_as_they_are_typed(shared, typed, shown):
    ana = shared.user("Ana")
    ana.say(ana.private, f"/silencio {typed}")
    assert shown in ana.private.last.text


def test_quiet_hours_by_buttons_alone(tg):
    (ana,) = friends(tg, 1)
    for label in (
        "Ayuda",
        "Ajustes",
        "Silencio",
        "Activar",
        "Desde 22:00",
        "Cambiar zona",
        "Londres",
    ):
        ana.tap(ana.private, label)
    assert "de 22:00 a 8:00\nHora de Londres" in ana.private.last.text


def test_a_private_game_is_paused_and_resumed_by_its_majority(tg):
    ana, beto, cami = people = friends(tg, 3)
    table = invite(*people)
    player, stale = table.turn, table.seat(table.turn)
    ana.say(ana.private, "/pausa")
    assert "Ana pide pausa: 1 de 2" in table.seat(beto).text
    beto.tap(table.seat(beto), "Pausar")
    assert all("En pausa" in table.seat(person).text for person in people)
    assert "en pausa" in player.tap(stale, stale.buttons[0]).text
    cami.say(cami.private, "/pausa")
    beto.tap(table.seat(beto), "Seguir")
    assert table.turn is player


def test_the_lobby_makes_a_game_short_and_guesses_its_length(tg):
    table = seat(tg, 4, begin=False)
    ana, beto = table.people[:2]
    guess = table.room.last.text.splitlines()[-1]
    assert guess == "De a 4, calcula 15 a 45 min."
    assert "quien armó" in option(beto, table.room, "Corto").text
    short = table.room.last
    assert [ana.tap(short, "Corto").alert for _ in range(2)] == [False, True]
    assert table.room.last.text.endswith("De a 4, calcula 9 a 23 min.")
    ana.tap(table.room, "Empezar")
    assert set(table.held.values()) == {3}


def test_a_rematch_keeps_a_private_tables_kind_clock_and_rules(tg):
    ana, beto = people = friends(tg, 2)
    room, table = private_table(tg, people, words="privado corto 30 s")
    table.finish()
    beto.tap(beto.private, "Revancha")
    assert "por privado" in room.last.text and "3 dados · 30 s" in room.last.text
    assert room.last.silent and not room.last.mentions and not ana.private.last.silent
    ana.say(ana.private, "/unirme")
    ana.tap(ana.private, "Empezar")
    assert "6 dados" in PrivateTable(people, 2).seat(beto).text
    assert len(rings(tg, room)) == 1


@pytest.mark.parametrize("how", ["Revancha", "/cacho"])
def test_whoever_came_late_is_called_to_the_next_game(tg, how):
    table, zoe = seat(tg), tg.user("Zoe")
    ana = table.people[0]
    zoe.join(table.room)
    zoe.command(table.room, "/unirme")
    assert "te aviso" in table.room.last.text
    table.people[1].command(table.room, "/salir")
    ana.tap(table.room, how) if how == "Revancha" else ana.command(table.room, how)
    assert zoe.id in table.room.last.mentions and not table.room.last.silent
    zoe.tap(table.room, "Unirme")
    assert "2. Zoe" in table.room.last.text and zoe.id not in table.room.last.mentions


def test_being_forgotten_reaches_invitations_rematches_and_waiting_lists(tg):
    zoe, ana, beto = tg.user("Zoraida"), *friends(tg, 2)
    zoe.say(zoe.private, "/silencio 23-8")
    invite(zoe, ana).finish()
    ana.tap(ana.private, "Revancha")
    running = invite(beto, zoe, ana)
    board = seat(tg, people=[ana, beto], room=tg.group(ana, beto, zoe))
    zoe.command(board.room, "/unirme")
    zoe.inline(board.room, "")
    zoe.say(zoe.private, "/olvidarme")
    zoe.tap(zoe.private, "Sí, borra todo")
    running.people.remove(zoe)
    running.finish()
    # The log is emptied just after the last message goes, or at the next try if it was being read.
    files = list(tg.bot.folder.glob("dudo.db*"))
    tg.wait_for(lambda: not any(b"Zoraida" in file.read_bytes() for file in files))
    tg.bot.kill()
    for file in files:
        assert b"Zoraida" not in file.read_bytes() and b"%d" % zoe.id not in file.read_bytes()
    for name, column in (
        ("seats", "user"),
        ("invitations", "user"),
        ("chats", "id"),
        ("results", "user"),
    ):
        assert not tg.bot.query(f"SELECT 1 FROM {name} WHERE {column} = ?", zoe.id)


def test_in_a_group_leaving_and_ending_never_reach_an_unseen_game_unasked(tg):
    ana, beto, cami = people = friends(tg, 3)
    room, duel = private_table(tg, [ana, beto], tg.group(*people))
    seat(tg, people=[cami, beto], room=room)
    for _ in range(2):
        beto.command(room, "/salir")
    assert "¿te retiras de «Mesa 1: Ana, Beto»?" in room.last.text
    seat(tg, people=[cami, beto], room=room)
    ana.command(room, "/terminar")
    assert "Ana terminó" in room.last.text and duel.turn
    solo = invite(beto, cami)
    solo.finish()
    beto.reply(beto.private.last, "/salir")
    assert "ya se levantó" in beto.private.last.text and duel.turn


def test_a_latecomer_is_called_even_if_another_game_ended_meanwhile(tg):
    *players, zoe = people = friends(tg, 3)
    table = seat(tg, people=players, room=tg.group(*people))
    zoe.command(table.room, "/unirme")
    private_table(tg, players, table.room)[1].finish()
    players[0].command(table.room, "/salir")
    for expected in ([zoe.id], []):
        players[0].command(table.room, "/cacho")
        assert table.room.last.mentions == expected
        players[0].command(table.room, "/terminar")


@pytest.mark.parametrize("seated", [1, 2])
def test_a_slow_lobby_takes_no_rematch_and_gives_way_to_a_live_game_once_idle(tg, seated):
    people = friends(tg, 2)
    table = seat(tg, people=people)
    people[1].command(table.room, "/salir")
    result = table.room.last
    private_table(tg, people[:seated], table.room, words="24 h", begin=False)
    assert "otra mesa abierta" in people[1].tap(result, "Revancha").text
    people[1].command(table.room, "/cacho")
    assert "24 h por turno" in table.room.last.text
    tg.bot.restart(DUDO_TURN_SECONDS=30)
    earlier = "json_extract(record, '$.state.closes_at') - 301"
    tg.bot.tamper(
        f"UPDATE tables SET record = json_set(record, '$.state.closes_at', {earlier}) WHERE open"
    )
    people[1].command(table.room, "/cacho")
    assert "30 s por turno" in table.room.last.text
    assert tg.bot.query("SELECT open FROM tables WHERE id = 2") == [(seated - 1,)]


def test_desafiar_changes_an_open_invitation_and_replaces_a_rematch_nobody_took(tg):
    ana, beto = friends(tg, 2)
    invite(ana, beto).finish()
    ana.tap(ana.private, "Revancha")
    ana.say(ana.private, "/desafiar")
    link = link_in(ana.private.last)
    assert "Revancha" not in ana.private.last.text and not beto.private.find("Unirme")
    ana.say(ana.private, "/desafiar corto 12 h")
    assert "3 dados · 12 h" in ana.private.last.text and link_in(ana.private.last) == link


def test_nobody_is_made_to_play_a_private_game_that_they_cannot_see(tg):
    zoe, (ana, beto) = tg.user("Zoe"), friends(tg, 2)
    room, _ = private_table(tg, [zoe, ana], tg.group(zoe, ana, beto), begin=False)
    assert "Falta que Zoe abra" in ana.tap(room, "Empezar").text
    for label in ("Unirme", "Empezar"):
        beto.tap(room, label)
    PrivateTable([ana, beto]).finish()
    ana.tap(room, "Revancha")
    assert room.last.mentions == [zoe.id]
    assert len(tg.bot.query("SELECT 1 FROM ratings")) == 2


def test_a_rematch_needs_no_group_once_the_bot_has_been_removed(tg):
    ana, beto = people = friends(tg, 2)
    room, table = private_table(tg, people)
    room.remove_bot()
    table.finish()
    ana.tap(ana.private, "Revancha")
    for label in ("Unirme", "Empezar"):
        beto.tap(beto.private, label)
    assert PrivateTable(people, 2).turn
