"""Planned games, /avisame and seasons, on a clock that the tests move."""

from datetime import timedelta

import pytest

from telegram_bot.club import plans
from tests.table import follow, friends, rings, seat

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def tg(idle):
    idle.dials = idle.bot.steer()
    idle.bot.start()
    yield idle
    assert " ERROR " not in idle.bot.output, idle.bot.output


def in_days(tg, days):
    day = plans.wall_clock(tg.bot.now(), "America/Santiago") + timedelta(days=days)
    return f"{day.day}/{day.month} 21:00"


def plan(tg, person, room, words=""):
    person.command(room, f"/noche {words} {in_days(tg, 3)}")
    person.tap(room, "Agendar")


def to_next_step(tg, late=1, table="nights", column="due"):
    """Move the clock just past what is due next, and wait for that to be done."""
    select = f"SELECT min({column}) FROM {table}" + " WHERE open" * (table == "seasons")
    [(due,)] = tg.bot.query(select)
    tg.dials.step(due + late - tg.bot.now())
    tg.wait_for(lambda: tg.bot.query(select) != [(due,)])
    tg.settle()


def test_a_weekly_night_reminds_opens_with_seats_taken_and_comes_again(tg):
    ana, beto, cami = friends(tg, 3)
    dani = tg.user("Dani")
    room = tg.group(ana, beto, cami, dani)
    beto.command(room, f"/noche {in_days(tg, 3)}")
    assert "a las 21:00, hora de Chile" in room.last.text and not rings(tg, room)
    assert "quien agendó" in cami.tap(room, "Agendar").text
    beto.tap(room, "Semanal")
    beto.tap(room, "Agendar")
    first = room.last
    for person, answer in ((ana, "No voy"), (cami, "Quizás"), (dani, "Voy"), (dani, "Voy")):
        person.tap(room, answer)
    assert "Van (2): Beto, Dani" in room.last.text and len(rings(tg, room)) == 1

    to_next_step(tg)
    assert [("Ya casi" in p.private.last.text) for p in (ana, beto, cami)] == [False, True, True]
    assert room.from_bot[-2].mentions == [dani.id]
    cami.tap(cami.private, "Voy")
    tg.bot.restart()
    to_next_step(tg)
    assert "1. Beto\n2. Dani\n3. Cami" in room.find("Empezar").text
    assert next(m for m in room.from_bot if "Llegó la hora" in m.text).mentions == [
        beto.id,
        dani.id,
        cami.id,
    ]
    assert "¿Quién se anota?" in room.find("Voy").text
    assert "ya pasó" in ana.tap(first, "Voy").text
    rung = len(rings(tg, room))
    to_next_step(tg)
    assert "Voy" in room.last.buttons and len(rings(tg, room)) == rung + 1


@pytest.mark.parametrize(("players", "words"), [(4, "torneo"), (13, "")])
def test_a_tournament_or_a_crowd_finds_its_sign_up_filled(tg, players, words):
    people = [tg.user(f"J{n}") for n in range(players)]
    room = tg.group(*people)
    plan(tg, people[0], room, words)
    for person in people[1:]:
        person.tap(room, "Voy")
    to_next_step(tg, late=HOUR + 1)
    assert f"Van {players}:" in room.find("Inscribirme").text
    assert not room.find("Voy") and not tg.bot.query("SELECT 1 FROM nights")


def test_a_busy_board_sends_the_night_to_private_and_a_long_outage_skips_it(tg):
    table = seat(tg, people=friends(tg, 2))
    for person in table.people:
        person.command(table.room, "/pausa")
    plan(tg, table.people[0], table.room, "semanal")
    to_next_step(tg, late=HOUR + 1)
    assert "por privado" in table.room.find("Empezar").text
    to_next_step(tg, late=2 * DAY)
    assert any("se me pasó" in message.text for message in table.room.from_bot)


def test_it_can_be_planned_by_buttons_alone_and_cancelled(tg):
    ana, beto = friends(tg, 2)
    room = tg.group(ana, beto)
    ana.command(room, "/menu")
    for label in ("📅 Agendar", "Zona horaria", "España", "Mañana", "20:30", "Agendar"):
        ana.tap(room, label)
    assert "a las 20:30, hora de España" in room.last.text
    beto.tap(room, "Voy")
    assert "quien agendó" in beto.tap(room, "Cancelar…").text
    ana.tap(room, "Cancelar…")
    ana.tap(room, "Sí, cancelar")
    assert "Se canceló" in room.last.text and beto.id in room.last.mentions
    beto.command(room, f"/noche {in_days(tg, 2)}")
    assert "hora de España" in room.last.text


def test_a_bad_date_gets_one_line_and_an_unclear_one_a_choice(tg):
    (ana,) = friends(tg, 1)
    room = tg.group(ana)
    for text, says in (
        ("ayer 21:00", "ya pasó"),
        ("luego", "No entendí"),
        ("x" * 300, "mucho texto"),
    ):
        ana.command(room, f"/noche {text}")
        assert says in room.last.text and "\n" not in room.last.text
    ana.command(room, "/noche mañana a las 9 Madrid")
    assert [label.rpartition(" ")[2] for label in room.last.buttons[:2]] == ["9:00", "21:00"]
    ana.tap(room, "21:00")
    ana.reply(room.last, "22:15")
    assert "a las 22:15, hora de España" in room.last.text
    to_next_step(tg)
    assert not room.find("Agendar")


def test_a_bell_rings_in_private_once_and_leads_to_a_seat(tg):
    ana, beto = friends(tg, 2)
    room = tg.group(ana, beto)
    for person in (ana, beto):
        person.command(room, "/avisame")
    for _ in range(2):
        ana.command(room, "/cacho")
        bell = beto.private.last
        ana.command(room, "/terminar")
    assert sum("🔔" in m.text for p in (ana, beto) for m in p.private.from_bot) == 1
    tg.dials.step(HOUR)
    ana.command(room, "/cacho")
    follow(beto, beto.private.last.button("Unirme")["url"])
    assert "2. Beto" in room.last.text
    beto.tap(bell, "No me avises")
    assert tg.bot.query("SELECT user FROM bells") == [(ana.id,)]


def test_being_forgotten_or_leaving_takes_a_person_off_plans_and_bells(tg):
    ana, beto, cami = friends(tg, 3)
    room = tg.group(ana, beto, cami)
    plan(tg, beto, room)
    cami.tap(room, "Voy")
    for person in (beto, cami):
        person.command(room, "/avisame")
    beto.say(beto.private, "/olvidarme")
    beto.tap(beto.private, "Sí, borra todo")
    cami.leave(room)
    [(record,)] = tg.bot.query("SELECT record FROM nights")
    assert "guests" not in record and '"planner":null' in record
    assert not tg.bot.query("SELECT 1 FROM bells") and "Beto" not in room.find("Voy").text


def test_a_season_has_records_a_chart_and_a_champion(tg):
    table = seat(tg, 3)
    table.finish()
    (ana, beto, _), room = table.people, table.room
    winner = next(p for p in table.people if f"Gana {p.name}" in room.last.text)
    beto.command(room, "/ranking")
    ranking = room.last
    assert "Temporada 1, hasta el" in ranking.text
    beto.tap(ranking, "Gráfico")
    assert room.last.photo and room.last.text.splitlines()[1].startswith(winner.name)
    winner.tap(ranking, "Mano a mano")
    assert room.last.text.count("1 a 0 con") == 2
    beto.tap(ranking, "Temporadas")
    assert "un admin" in beto.tap(room, "Cerrar la temporada").text

    to_next_step(tg, table="seasons", column="ends")
    assert f"¡{winner.name} gana la temporada 1!" in room.last.text and room.last.photo
    again = seat(tg, room=room, people=table.people[:2])
    again.finish()
    ana.command(room, "/ranking")
    assert "Temporada 2" in room.last.text and "de 2" not in room.last.text
    for label in ("Temporadas", "Cerrar la temporada", "Sí, cerrarla"):
        ana.tap(room, label)
    assert "la temporada 2!" in room.last.text


def test_cancelar_asks_which_and_only_the_planner_may_answer(tg):
    ana, beto, cami = friends(tg, 3)
    room = tg.group(ana, beto, cami)
    beto.command(room, "/noche cancelar")
    assert room.last.text == "Aquí no hay nada agendado."
    plan(tg, beto, room, "semanal")
    beto.command(room, "/noche cancelar")
    assert "¿Cancelo solo esta fecha, o todas?" in room.last.text
    assert "quien agendó" in cami.tap(room, "Cancelar todas").text
    beto.tap(room, "Cancelar todas")
    assert not tg.bot.query("SELECT 1 FROM nights")
