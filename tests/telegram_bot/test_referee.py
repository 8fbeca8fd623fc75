"""The referee in the chat, through the real process."""

import pytest

from tests.harness import Harness

ROUND = "Ana dijo 4 quinas, Beto dudó, había 3"
TAPS = ["Dudo", "Beto", "Ana", "4", "4 quinas", "3"]


def table(tg, names="Ana, Beto y Carla"):
    ana, beto = tg.user("Ana"), tg.user("Beto")
    group = tg.group(ana, beto)
    ana.command(group, f"/arbitro {names}")
    return ana, beto, group


def finish(ana, room):
    """Of two players, Ana loses every die."""
    for _ in range(5):
        ana.command(room, "/arbitro Ana dijo 1 quina, Beto dudó y no había ninguna")


@pytest.mark.parametrize("private", [False, True])
def test_a_round_is_six_taps_on_one_message_and_no_tap_counts_twice(shared, private):
    ana = shared.user("Ana")
    room = ana.private if private else shared.group(ana)
    ana.command(room, "/arbitro Ana, Beto, Carla, Dani")
    panel = room.last.id
    for label in TAPS:
        drawn = room.last
        assert not ana.tap(drawn, label).alert
        assert "acaba de cambiar" in ana.tap(drawn, label).text
    assert [message.id for message in room.from_bot] == [panel]
    assert "Beto dudó 4 quinas de Ana" in room.last.text
    assert "Ana pierde un dado y queda con 4" in room.last.text
    assert (
        "Ana\xa04 · Beto\xa05 · Carla\xa05 · Dani\xa05" in room.last.text
        and "Parte Ana" in room.last.text
    )
    drawn = room.last
    ana.tap(drawn, "Deshacer"), ana.tap(drawn, "Deshacer")
    assert "Deshice la ronda" in room.last.text and "Ana\xa05 ·" in room.last.text


def test_a_whole_game_by_buttons_alone_counts_for_who_confirms_it(shared):
    ana, beto, eva = map(shared.user, ("Ana", "Beto", "Eva"))
    group = shared.group(ana, beto, eva)
    ana.command(group, "/arbitro")
    drawn = group.last
    ana.tap(drawn, "Juego yo"), beto.tap(drawn, "Juego yo")
    assert "Ya estás" in beto.tap(drawn, "Juego yo").text
    for label in ("Otra persona", "Empezar", "Más…", "Se retira", "Jugador C"):
        ana.tap(group, label)
    for label in ["Más…", "Trampa", "Ana"] * 4:
        ana.tap(group, label)
    assert "Parte Ana, que puede obligar" in group.last.text
    ana.tap(group, "Cerrado")
    assert "Dudo el paso" not in group.last.buttons
    for label in ("Calzo", "Ana", "2", "2 trenes", "3"):
        ana.tap(group, label)
    assert "Ganó Beto" in group.last.text and "Deshacer" in group.last.buttons
    drawn = group.last
    assert "de otra persona" in eva.tap(drawn, "Soy Beto").text
    assert "te cuenta" in beto.tap(drawn, "Soy Beto").text
    assert "Ya confirmaste" in beto.tap(drawn, "Soy Jugador C").text
    assert "te cuenta" in eva.tap(drawn, "Soy Jugador C").text
    ana.tap(drawn, "Deshacer")
    assert "Ganó Beto" in group.last.text and "Deshacer" not in group.last.buttons
    rated = shared.bot.query("select name, games, wins from ratings where chat = ?", group.id)
    assert sorted(rated) == [("Beto", 1, 1), ("Eva", 1, 0)]
    drawn = group.last
    ana.tap(drawn, "Otra partida"), ana.tap(drawn, "Otra partida")
    assert ["Ana\xa05 · Beto\xa05" in message.text for message in group.from_bot] == [False, True]


def test_a_sentence_works_as_a_command_a_reply_or_plain_private_text(shared):
    ana, beto, group = table(shared)
    ana.command(group, f"/arbitro {ROUND}")
    beto.reply(group.last, "Carla dijo 5 trenes y calcé, había 3 trenes y 2 ases")
    assert "3 trenes + 2 ases = 5" in group.last.text and "Beto gana un dado" in group.last.text
    assert len(group.from_bot) == 1
    beto.command(group, "/porque")
    assert "reglamento" in group.last.text and group.last.buttons == ["« Volver"]
    beto.command(group, "/arbitro deshacer")
    assert "Ana\xa04 · Beto\xa05" in group.last.text

    sam = shared.user("Sam", "en")
    sam.say(sam.private, "/referee me, Kim and Lou")
    sam.say(sam.private, "Kim passed, I doubted, Kim had 2 2 3 3 5")
    assert "The pass was false" in sam.private.last.text and "Kim\xa04" in sam.private.last.text
    sam.say(sam.private, "are aces wild?")
    assert "Kim" not in sam.private.last.text


def test_what_is_missing_or_not_understood_is_asked(shared):
    ana, _, group = table(shared)
    for text, asked in [
        ("Beto dudó 4 quinas", "¿Quién hizo la apuesta?"),
        ("Ana", "¿Cuántas quinas había, contando los ases?"),
        ("16", "quedan 15 dados"),
        ("había 3 creo", "No entendí «creo»"),
    ]:
        ana.reply(group.last, text)
        assert asked in group.last.text and "Ana\xa05 ·" in group.last.text
    ana.reply(group.last, "sí")
    assert "Ana\xa04 ·" in group.last.text


def test_cups_that_do_not_fit_are_questioned_and_can_be_mended_either_way(shared):
    ana, _, group = table(shared)
    ana.command(group, "/arbitro Ana dijo 4 quinas, Beto dudó. Ana 1335, Beto 22456, Carla 66679")
    assert "Ana tiene 5 dados, y me diste 4" in group.last.text
    ana.reply(group.last, "1 3 3 5 5")
    assert "Carla me diste un 9" in group.last.text
    drawn = group.last
    for row in (0, 0, 1, 2, 3, 4):
        ana.tap(drawn, data=drawn.keyboard[row][5]["callback_data"])
    assert "3 quinas + 1 as = 4" in group.last.text and "Beto\xa04 ·" in group.last.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana", "de 2 a 12"),
        (", ".join("ABCDEFGHIJKLM"), "de 2 a 12"),
        ("José, Ana, jose", "dos con el nombre jose"),
        ("Ana Beto y Carla", "con comas"),
        (ROUND, "Primero dime quiénes juegan"),
        ("x" * 601, "muy largo"),
    ],
)
def test_bad_players_get_one_line(shared, text, cause):
    *_, group = table(shared, text)
    assert cause in group.last.text and "\n" not in group.last.text and not group.last.buttons


def test_the_players_can_be_changed_before_the_first_round(shared):
    ana, _, group = table(shared)
    ana.tap(group, "Jugadores")
    ana.reply(group.last, "Juan Pablo")
    assert "Ana, Beto, Carla y Juan Pablo" in group.last.text
    ana.reply(group.last, "Beto, Ana")
    assert "🎲 Beto\xa05 · Ana\xa05 (" in group.last.text


def test_a_bad_account_loses_nothing(shared):
    ana, _, group = table(shared, "Ana, Beto, <b>&")
    ana.command(group, f"/arbitro {ROUND}")
    for text, cause in [("jajaja", "No entendí"), ("Beto obligó abierto", "no puede obligar")]:
        ana.command(group, f"/arbitro {text}")
        assert cause in group.last.text
    ana.command(group, "/arbitro")
    assert "Ana\xa04 · Beto\xa05 · <b>&\xa05" in group.last.text


def test_the_groups_house_rules_apply(shared):
    ana = shared.user("Ana")
    group = shared.group(ana)
    record = f'{{"id": {group.id}, "settings": {{"rules": {{"siciliana": true}}}}}}'
    shared.bot.tamper("insert or replace into chats values (?, ?)", group.id, record)
    ana.command(group, "/arbitro Ana, Beto, Carla")
    ana.command(group, "/arbitro Ana dijo 4 quinas, Beto dudó, había 3 quinas y 2 ases")
    ana.tap(group, "Sí, siciliana")
    assert "sin comodines" in group.last.text and "Ana pierde dos dados" in group.last.text


def test_a_game_outlives_a_kill_a_deleted_panel_and_an_upgrade(tg):
    ana, _, group = table(tg)
    for label in TAPS[:3]:
        ana.tap(group, label)
    tg.bot.restart()
    drawn = group.last
    group.delete(drawn)
    ana.tap(drawn, "4")
    group.upgrade()
    for label in TAPS[4:]:
        ana.tap(group, label)
    assert "Ana\xa04 ·" in group.last.text


def test_forgetting_reaches_refereed_games_and_old_ones_expire(tg):
    ana, beto, group = table(tg, "Ana, Beto")
    finish(ana, group)
    ana.tap(group, "Soy Ana"), beto.tap(group, "Soy Beto")
    ana.say(ana.private, "/arbitro Ana, Zoe")
    beto.command(group, "/olvidarme")
    beto.tap(group, "Mejor no")
    ana.say(ana.private, "/olvidarme")
    ana.tap(ana.private, "Sí, borra todo")
    [(record,)] = tg.bot.query("select record from refereed")
    assert "Ana" not in record and str(ana.id) not in record and "Beto" in record
    assert tg.bot.query("select user from refereed_people") == [(beto.id,)]
    tg.bot.tamper("update refereed set touched = 1")
    beto.command(group, "/ranking")
    tg.wait_for(lambda: not tg.bot.query("select 1 from refereed"))
    assert tg.bot.query("select user from ratings") == [(beto.id,)]


def test_a_round_by_buttons_is_six_edits_within_telegrams_limits(tmp_path):
    with Harness(tmp_path, limits=True, env={"DUDO_PACING": "on"}) as tg:
        tg.bot.start()
        ana, _, group = table(tg)
        before = len(tg.calls("sendMessage"))
        for label in TAPS:
            ana.tap(group, label)
        assert len(tg.calls("sendMessage")) == before and len(tg.calls("editMessageText")) == 6
        assert "Ana\xa04 ·" in group.last.text and not tg.refused
