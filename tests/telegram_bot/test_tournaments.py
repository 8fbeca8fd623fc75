"""Tournaments, as their players and their organiser see them."""

import pytest

from telegram_bot.club.standings import standings
from telegram_bot.club.tournament import Status
from tests import live
from tests.field import Field, check_results
from tests.live import Live, code_in
from tests.table import cups_in, follow, friends, keys, rings


def posts(tg, room):
    sent = tg.calls("sendMessage", "sendPhoto")
    return [call for call in sent if call.params["chat_id"] == room.id]


def test_thirteen_play_to_a_champion_for_two_messages_in_the_group(tg):
    field = Field(tg, 13).sign_up().begin(playing=False)
    assert sorted(len(heat.players) for heat in field.tournament.heats) == [4, 4, 5]
    assert "Juegas en la mesa" in field.people[3].tap(field.room, "¿Cómo voy?").text
    assert all(len(rings(tg, person.private)) == 2 for person in field.people)
    tournament = field.finish()
    assert [len(heats) for heats in tournament.rounds] == [3, 1]
    check_results(field)
    assert len(posts(tg, field.room)) == 2 and field.crownings == [field.room.last]
    assert field.room.last.photo and "terminado" in field.room.from_bot[0].text


def test_points_go_on_through_kills_and_lose_no_result(idle):
    idle.bot.start()
    field = Field(idle, 8, thinking=0.05).sign_up("puntos 2 rondas corto").begin()
    for moves in (10, 30, 55):
        idle.wait_for(lambda moves=moves: len(field.waits) > moves)
        idle.bot.restart(settle=False)
    tournament = field.finish()
    assert [len(heats) for heats in tournament.rounds] == [2, 2]
    check_results(field)
    assert " ERROR " not in idle.bot.output


def test_a_no_show_a_leaver_and_a_blocked_bot_hold_nothing_up(idle):
    idle.bot.start(DUDO_TURN_SECONDS=2)
    field = Field(idle, 12).sign_up()
    _, sleeper, leaver, blocker, *_ = field.people
    field.idle.add(sleeper.id)
    blocker.block()
    field.begin()
    leaver.leave(field.room, settle=False)
    tournament = field.finish()
    status = {one.user: one.status for one in tournament.entrants}
    assert (status[leaver.id], status[blocker.id]) == (Status.GONE, Status.ABSENT)
    finalists = {tournament.entrants[p].user for p in tournament.heats[0].players}
    assert len(tournament.rounds) == 2 and not finalists & {leaver.id, blocker.id}


def test_one_where_nobody_can_be_reached_still_ends(tg):
    people = [tg.user(name) for name in "ABCDEF"]
    room = tg.group(*people)
    people[0].command(room, "/torneo")
    for person in people[1:]:
        assert "start=torneo" in person.tap(room, "Inscribirme").url
    assert "Falta que abran" in room.last.text
    people[0].tap(room, "Empezar")
    tg.wait_for(lambda: "🏆" in room.last.text)


def test_each_mistake_gets_one_line(tg):
    ana, beto, cami, dani = friends(tg, 4)
    room = tg.group(ana, beto, cami, dani)
    ana.say(ana.private, "/torneo")
    assert "en un grupo" in ana.private.last.text
    beto.command(room, "/torneo puntos 20")
    assert "de 2 a 7 rondas" in room.last.text
    beto.command(room, "/torneo")
    notice = room.last
    assert "de 4 o más, y va 1" in beto.tap(notice, "Empezar").text
    assert "Ya estás" in beto.tap(notice, "Inscribirme").text
    cami.command(room, "/torneo")
    assert room.last.text == "Ya hay un torneo en este grupo, y se juega uno a la vez."
    for person in (ana, cami, dani):
        person.command(room, "/unirme")
    assert "quien organiza" in cami.tap(notice, "Empezar").text
    beto.command(room, "/empezar")
    assert "ya partió" in beto.tap(notice, "Empezar").text
    zoe = tg.user("Zoe")
    zoe.join(room)
    assert "ya partió" in zoe.tap(notice, "Inscribirme").text


def test_the_organiser_chooses_drops_and_cancels(tg):
    field = Field(tg, 6).sign_up("")
    (ana, beto, cami, *_), room = field.people, field.room
    beto.tap(room, "Opciones")
    assert "quien organiza" in beto.tap(room, "Por puntos").text
    assert "quien organiza" in beto.tap(room, "Cancelar torneo").text
    for label in ("Por puntos", "4", "Corto"):
        ana.tap(room, label)
    assert "4 rondas por puntos" in room.last.text and "3 dados" in room.last.text
    field.begin(playing=False)
    for label in ("Opciones", "Sacar a…", "Beto", "Sí, sacar a Beto"):
        ana.tap(room, label)
    assert "te sacó" in beto.private.last.text
    cami.tap(room, "Opciones")
    cami.tap(room, "Retirarme")
    assert "de otra persona" in ana.tap(room, "Sí, me retiro").text
    cami.tap(room, "Sí, me retiro")
    gone = [one.user for one in field.tournament.entrants if one.status is Status.GONE]
    assert sorted(gone) == [beto.id, cami.id]
    ana.tap(room, "Cancelar torneo")
    ana.tap(room, "Sí, cancelar")
    assert "Se canceló" in room.last.text and "Se canceló" in ana.private.last.text
    assert not tg.bot.query("SELECT 1 FROM tables WHERE open")
    ana.command(room, "/torneo")
    assert "Inscribirme" in room.last.buttons


def test_whoever_is_out_watches_one_table_and_sees_no_dice(tg):
    field = Field(tg, 8).sign_up().begin(playing=False)
    out = field.people[1]
    out.say(out.private, "/salir")
    follow(out, out.tap(field.room, "Mirar una mesa").url)
    choices = out.private.last
    for label in choices.buttons[:2]:
        out.tap(choices, label)
    (board,) = [message for message in out.private.from_bot if keys(message, "t:")]
    assert "mesa 2" in board.text and not cups_in(board.text) and not keys(board, "m:")
    out.tap(choices, "Dejar de mirar")
    assert not [message for message in out.private.from_bot if keys(message, "t:")]


def test_someone_who_missed_a_round_for_points_may_come_back(tg):
    field = Field(tg, 8).sign_up("puntos 2 corto").begin(playing=False)
    tournament, people = field.tournament, {person.id: person for person in field.people}
    table = [people[tournament.entrants[p].user] for p in tournament.heats[0].players]
    for person in table[:3]:
        person.say(person.private, "/salir")
    assert "próxima ronda" in table[0].tap(table[0].private, "Volví").text
    second = field.finish().rounds[1]
    seated = {tournament.entrants[p].user for heat in second for p in heat.players}
    assert seated == people.keys() - {table[1].id, table[2].id}


def test_a_forgotten_entrant_leaves_no_name_or_id(tg):
    field = Field(tg, 8).sign_up().begin(playing=False)
    ana = field.people[0]
    ana.say(ana.private, "/olvidarme")
    ana.tap(ana.private, "Sí, borra todo")
    field.finish()
    [(record,)] = tg.bot.query("SELECT record FROM tournaments")
    assert "Ana" not in record and f'"user":{ana.id}' not in record
    assert field.tournament.organiser not in (None, ana.id)
    assert not tg.bot.query("SELECT 1 FROM entrants WHERE user = ?", ana.id)


def test_a_table_whose_record_is_damaged_is_played_again(idle):
    idle.bot.start()
    field = Field(idle, 4).sign_up().begin(playing=False)
    idle.bot.tamper("UPDATE tables SET record = 'x'")
    field.people[0].say(field.people[0].private, "/mesas")
    assert field.finish().heats[0].game == 2


def test_it_follows_its_group_to_a_supergroup(tg):
    people = friends(tg, 4)
    room = tg.group(*people)
    people[0].command(room, "/torneo")
    room.upgrade()
    for person in people[1:]:
        person.tap(room, "Inscribirme")
    people[0].tap(room, "Empezar")
    assert "la final" in room.last.text


def test_with_real_cups_the_referee_keeps_each_table_and_a_round_can_be_called(tg):
    field = Field(tg, 6).sign_up("con cachos reales").begin(playing=False)
    ana, room = field.people[0], field.room
    assert not tg.bot.query("SELECT 1 FROM tables")
    assert len(tg.bot.query("SELECT 1 FROM refereed")) == 2
    for label in ("Opciones", "Cerrar la ronda"):
        ana.tap(room, label)
    asked = room.last
    ana.tap(asked, "Sí, cerrar")
    assert ana.tap(asked, "Sí, cerrar").alert and len(field.tournament.under_way) == 1
    tournament, people = field.tournament, {person.id: person for person in field.people}
    winner, *losers = (people[tournament.entrants[p].user] for p in tournament.heats[0].players)
    for loser in losers:
        for _ in range(5):
            said = f"/arbitro {loser.name} dijo 2 quinas, {winner.name} dudó y no había ninguna"
            winner.say(winner.private, said)
    winner.tap(winner.private, "Aceptar")
    assert f"{winner.name} gana el torneo" in field.crownings[0].text


def test_the_live_table_leads_to_the_next_round(tmp_path):
    with live.serving(tmp_path) as tg:
        field = Field(tg, 6).sign_up().begin(playing=False)
        seats = [Live(person, code_in(person.private)) for person in field.people]
        assert not {"end", "pause"} & set(seats[0].table["can"])
        for heat in field.tournament.heats:
            users = [field.tournament.entrants[player].user for player in heat.players]
            for user in users[:2]:
                next(seat for seat in seats if seat.person.id == user).ask("leave")
        following = {seat.table["next"] for seat in seats}
        assert len(following - {None}) == 1 and "rematch" not in seats[0].table["can"]


def test_salir_withdraws_someone_who_has_no_table_to_leave(tg):
    field = Field(tg, 5).sign_up("con cachos reales")
    _, beto, cami, *_ = field.people
    beto.command(field.room, "/salir")
    assert field.tournament.place_of(beto.id) is None
    field.begin(playing=False)
    assert "final del torneo" in cami.private.last.text
    cami.say(cami.private, "/salir")
    cami.tap(cami.private, "Sí, me retiro")
    tournament = field.tournament
    assert tournament.entrants[tournament.place_of(cami.id)].status is Status.GONE


def test_a_round_that_is_called_shares_the_points_and_leaves_out_who_left(tg):
    field = Field(tg, 4).sign_up("puntos 3 con cachos reales").begin(playing=False)
    (ana, beto, *_), room = field.people, field.room
    ana.say(ana.private, "/arbitro Beto se fue")
    for label in ("Opciones", "Cerrar la ronda", "Sí, cerrar"):
        ana.tap(room, label)
    assert [row.points for row in standings(field.tournament)] == [8, 8, 8, 0]
    assert len(field.tournament.heats[0].players) == 3
    assert "próxima ronda" in beto.tap(room, "Volví").text and not room.find("Volví")


def test_the_champion_is_told_of_when_being_forgotten_ends_the_final(tg):
    field = Field(tg, 4).sign_up().begin(playing=False)
    _, beto, cami, dani = field.people
    for person in (cami, dani):
        person.say(person.private, "/salir")
    beto.say(beto.private, "/olvidarme")
    beto.tap(beto.private, "Sí, borra todo")
    (crowning,) = field.crownings
    assert "Ana gana" in crowning.text and "Beto" not in crowning.text


@pytest.mark.parametrize("command", ["/torneo", "/avisame", "/noche"])
def test_declining_to_be_forgotten_keeps_what_only_the_club_knows(tg, command):
    ana = tg.user("Ana")
    room = tg.group(ana)
    ana.command(room, command)
    ana.command(room, "/olvidarme")
    ana.tap(room.last, room.last.buttons[0])
    assert room.last.text == "No borré nada."


@pytest.mark.parametrize("command", ["/torneo", "/arbitro"])
def test_a_deleted_message_comes_back(tg, command):
    ana, beto = friends(tg, 2)
    room = tg.group(ana, beto)
    ana.command(room, command)
    room.delete(first := room.last)
    beto.tap(first, first.buttons[0])
    assert "Beto" in room.last.text
