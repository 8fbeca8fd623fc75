"""What a hurried finger, or a sore loser, can and cannot do."""

import pytest

from engine import Bid
from tests.harness import Harness
from tests.table import Table, cups_in, friends, keys, option, seat, words

PLAYS = 'SELECT count(*) FROM actions WHERE action LIKE \'%"Play","seat":0%\''


def group_with_a_boss(tg, players=3):
    """The admin has no seat."""
    boss, people = tg.user("Jefa"), friends(tg, players)
    return boss, seat(tg, people=people, room=tg.group(boss, *people, supergroup=True))


@pytest.mark.parametrize(
    ("label", "yes"), [("Salir", "Sí, me retiro"), ("Terminar", "Sí, terminar")]
)
def test_a_destructive_button_asks_first_and_only_the_asker_answers(tg, label, yes):
    table = seat(tg)
    ana, beto = table.people
    beto.tap(table.board, "Menú")
    ana.tap(table.room.last, label)
    question = table.room.last
    for answer in (yes, "Mejor no"):
        assert "otra persona" in beto.tap(question, answer).text
    ana.tap(question, "Mejor no")
    assert table.boards and not table.room.find(yes)
    ana.tap(table.room, label)
    ana.tap(table.room, yes)
    assert not table.boards and not table.room.find(yes)


def test_a_menu_closes_and_another_members_panel_leaves_mine_working(tg):
    table = seat(tg, begin=False)
    ana, beto = table.people
    ana.command(table.room, "/ajustes")
    mine = table.room.last
    beto.command(table.room, "/ajustes")
    assert "otra persona" in beto.tap(mine, "Listo").text
    beto.tap(table.room.last, "Listo")
    assert not ana.tap(mine, "Tradicional").alert
    beto.command(table.room, "/menu")
    assert "otra persona" in ana.tap(table.room, "Cerrar").text
    beto.tap(table.room, "Cerrar")
    assert not table.room.find("Cerrar")


@pytest.mark.parametrize("where", ["group", "private"])
def test_a_repeated_dudo_is_never_played_on_a_later_turn(tg, where):
    (ana,) = friends(tg, 1)
    room = ana.private if where == "private" else tg.group(ana)
    ana.command(room, "/cacho facil facil facil")
    if where == "group":
        ana.tap(room, "Empezar")
    table = Table(room, [ana])
    for _ in range(3):
        while "Dudo" not in " ".join(table.board.buttons):
            table.move(table.board.buttons[0])
        [(before,)] = tg.bot.query(PLAYS)
        # Telegram has both, and lets the bot have the second only after the next board.
        tg.bot.stop()
        ana.command(room, "/dudo")
        second = tg.do(tg.people.say, ana.user, room.chat, "hola")
        late = tg.do(tg.world.as_json, second) | {"text": "/dudo"}
        tg.bot.restart()
        tg.act(tg.world.updates.push, "message", late)
        assert "antes de ver este turno" in room.last.text
        assert tg.bot.query(PLAYS) == [(before + 1,)]


def test_two_dudos_sent_together_are_one_move(tg):
    (ana,) = friends(tg, 1)
    ana.say(ana.private, "/cacho facil facil facil")
    table = Table(ana.private, [ana])
    while "Dudo" not in " ".join(table.board.buttons):
        table.move(table.board.buttons[0])
    [(before,)] = tg.bot.query(PLAYS)
    tg.act(lambda: [tg.people.say(ana.user, ana.private.chat, "dudo") for _ in range(3)])
    assert tg.bot.query(PLAYS) == [(before + 1,)]


def test_a_double_tap_never_toggles_twice(tg):
    table = seat(tg, 3, begin=False)
    ana = table.people[0]
    for command, label in (
        ("/ajustes", "Pistas: sí"),
        ("/menu", "Tutor: no"),
        ("/mesa", "Opciones"),
    ):
        ana.command(table.room, command)
        shown = table.room.last
        ana.tap(shown, label)
        after = [(m.text, m.buttons) for m in table.room.from_bot]
        ana.tap(shown, label)
        assert [(m.text, m.buttons) for m in table.room.from_bot] == after
    ana.tap(table.room, "Empezar")
    board, order = table.board, list(table.held)
    for _ in range(2):
        table.turn.tap(board, "Cambiar sentido")
    assert list(table.held) == [order[0], order[2], order[1]]


@pytest.mark.parametrize("second", ["Mejor no", "Sí, borra todo"])
def test_after_erasing_the_message_never_says_that_nothing_was_erased(tg, second):
    (ana,) = friends(tg, 1)
    ana.say(ana.private, "/olvidarme")
    question = ana.private.last
    for label in ("Sí, borra todo", second):
        ana.tap(question, label)
    assert "borré todos" in ana.private.last.text and not tg.bot.query("SELECT 1 FROM chats")


def test_a_timeout_at_obligar_is_told(tg):
    table = seat(tg, begin=False)
    ana = table.people[0]
    ana.command(table.room, "/terminar")
    ana.command(table.room, "/cacho corto")
    table.people[1].tap(table.room, "Unirme")
    ana.tap(table.room, "Empezar")
    while "Abierto" not in table.board.buttons:
        table.overbid()
    tg.bot.restart(DUDO_TURN_SECONDS=1, settle=False)
    tg.bot.tamper(
        "UPDATE tables SET due = 1, record = json_set(record, '$.state.deadline', 1) WHERE open"
    )
    tg.wait_for(lambda: any("no contestó a tiempo" in board.text for board in table.boards))


def test_coming_back_redraws_the_board(tg):
    table = seat(tg)
    slow = table.waiting
    missed = f"$.seats[{table.people.index(slow)}].missed"
    tg.bot.tamper("UPDATE tables SET record = json_set(record, ?, 2)", missed)
    table.turn.command(table.room, "/mesa")
    assert "💤" in table.board.text
    slow.tap(table.board, "Volví")
    assert "💤" not in table.board.text


def test_the_player_on_turn_is_always_answered_and_a_throttled_request_does_nothing(tmp_path):
    with Harness(tmp_path, env={"DUDO_PACING": "on"}) as tg:
        tg.bot.start()
        _, table = group_with_a_boss(tg)
        player = table.turn
        other = next(person for person in table.people[1:] if person is not player)
        for quantity in range(20, 26):
            player.reply(table.board, f"{quantity} quinas")
            assert "15" in table.room.last.text and table.room.last.reply_to
        for _ in range(4):
            other.command(table.room, "/perfil", settle=False)
        other.command(table.room, "/terminar")
        assert "despacio" in " ".join(m.text for m in table.room.from_bot[-5:])
        assert not tg.bot.query("SELECT 1 FROM tables WHERE record LIKE '%motions%'")


def test_a_losing_opener_cannot_void_the_game(tg):
    _, table = group_with_a_boss(tg)
    ana, beto, _ = table.people
    table.overbid()
    ana.command(table.room, "/terminar")
    assert "Ana pide terminar: 1 de 2" in table.board.text
    assert "No has votado" in beto.tap(table.board, "Retirar voto").text
    ana.tap(table.board, "Retirar voto")
    assert "pide" not in table.board.text
    ana.command(table.room, "/salir")
    ana.command(table.room, "/terminar")
    assert "la mayoría" in table.room.last.text and table.boards


def test_a_seated_admin_is_warned_and_ranks_last(tg):
    table = seat(tg, 3)
    ana = table.people[0]
    table.overbid()
    ana.tap(table.board, "Menú")
    ana.tap(table.room, "Terminar")
    assert "quedas al final" in table.room.last.text
    ana.tap(table.room, "Sí, terminar")
    assert "3. Ana (cortó la partida)" in table.room.last.text
    ana.command(table.room, "/ranking")
    assert "3. Ana" in table.room.last.text


def test_an_opener_changes_their_own_table_and_only_admins_the_group(tg):
    boss, (ana, beto) = tg.user("Jefa"), friends(tg, 2)
    room = tg.group(boss, ana, beto)
    ana.command(room, "/cacho")
    ana.command(room, "/ajustes")
    panel = room.last
    ana.tap(panel, "Tradicional")
    assert "Ana puso «Reglas tradicionales», solo para esta mesa" in room.last.text
    assert "Reglas tradicionales" in room.find("Unirme").text
    assert "admin" in ana.tap(panel, "Idioma").text
    beto.command(room, "/tutor")
    assert "admin" in room.last.text
    ana.command(room, "/tutor")
    assert "Ana prendió el modo tutor para esta mesa" in room.last.text
    ana.command(room, "/terminar")
    assert "admin" in ana.tap(panel, "Tradicional").text
    assert tg.bot.query("SELECT record FROM chats WHERE id = ?", room.id) == [
        (f'{{"id":{room.id},"lang":"es"}}',)
    ]
    boss.tap(panel, "Pistas: sí")
    assert "Jefa puso «Pistas: no»." in room.find("Listo").text


def test_a_vote_on_trampa_shows_its_noes_and_only_votes_that_count(tg):
    table = seat(tg, 6)
    ana, _, cami, dani, *_ = table.people
    ana.command(table.room, "/trampa")
    ana.tap(table.room, "Acuso a Beto")
    cami.tap(table.board, "Culpable")
    dani.tap(table.board, "Inocente")
    assert "2 de 3 votos, y 1 en contra" in table.board.text
    cami.command(table.room, "/salir")
    assert "1 de 3 votos, y 1 en contra" in table.board.text
    dani.command(table.room, "/trampa")
    assert table.room.last.buttons == ["Confieso: hice trampa", "Cerrar"]


def test_a_confession_leaves_another_player_their_obligar(tg):
    table = seat(tg, 3)
    while "Abierto" not in table.board.buttons:
        table.overbid()
    obliger, cheat = table.turn, table.waiting
    cheat.command(table.room, "/trampa")
    cheat.tap(table.room, "Confieso")
    assert table.turn is obliger and "Abierto" in table.board.buttons


@pytest.mark.parametrize(
    ("typed", "bid"),
    [("bajo a dos ases", Bid(2, 1)), ("3 quinas nomás", Bid(3, 5)), ("8 cenas", Bid(8, 6))],
)
def test_moves_as_they_are_spoken_and_banter_left_alone(shared, typed, bid):
    table = seat(shared)
    table.turn.reply(table.board, "un par de quinas")
    said = table.room.from_bot
    for banter in (
        "jajaja",
        "ya po, apúrate",
        "me tinca que miente",
        "😂",
        "paso a buscarte",
        "son las 3",
    ):
        table.turn.reply(table.board, banter)
    assert table.room.from_bot == said
    table.turn.reply(table.board, typed)
    assert f"Van {words(bid)}" in table.board.text
    table.turn.reply(table.board, "te dudo weon")
    assert len(table.reveals) == 1


@pytest.mark.parametrize("why", [None, "forbidden", "turned off"])
def test_the_reveal_is_a_picture_where_it_can_be_and_the_same_text_elsewhere(tg, why):
    table = seat(tg)
    ana = table.people[0]
    table.room.chat.photos_allowed = why != "forbidden"
    if why == "turned off":
        ana.command(table.room, "/ajustes")
        ana.tap(table.room, "Imágenes: sí")
    cups, loser = table.cups(), table.turn
    table.overbid()
    (reveal,) = table.reveals
    assert bool(reveal.photo) == (why is None) and cups_in(reveal.text) == cups
    assert table.board.text.startswith(f"🔻 {loser.name} perdió un dado: dijo 10 ")
    table.finish()
    assert bool(table.room.last.photo) == (why is None)


def test_a_write_that_is_behind_goes_without_its_picture(tg):
    table = seat(tg)
    table.move(table.bids[0])
    tg.fail("sendPhoto", 429, retry_after=3600)
    table.turn.tap(table.board, "Dudo", settle=False)
    tg.wait_for(lambda: tg.calls("sendPhoto"))
    tg.bot.kill()
    tg.bot.tamper("UPDATE outbox SET rank = rank - 60")
    tg.bot.restart()
    assert [reveal.photo for reveal in table.reveals] == [None]


def test_with_pacing_on_the_next_board_waits_a_beat_after_a_reveal(tmp_path):
    with Harness(tmp_path, env={"DUDO_PACING": "on"}) as tg:
        tg.bot.start()
        table = seat(tg)
        table.move(table.bids[0])
        table.move("Dudo")
        reveal, board = [
            c for c in tg.calls("sendPhoto", "sendMessage") if c.params["chat_id"] < 0
        ][-2:]
        assert reveal.method == "sendPhoto" and board.time - reveal.time >= 3


def test_the_seal_is_behind_a_button_and_with_the_private_dice(tg):
    table = seat(tg, people=friends(tg, 2))
    ana = table.people[0]
    ana.tap(table.board, "Menú")
    seal = table.room.last.text.split()[-1]
    assert len(seal) == 64 and seal in ana.private.last.text and seal not in table.board.text
    assert keys(ana.private.last, "t:1:table")


def test_a_yes_never_costs_more_than_its_question_said(tg):
    table = seat(tg, 1, begin=False)
    (ana,), beto = table.people, tg.user("Beto")
    beto.join(table.room)
    option(ana, table.room, "Salir")
    question = table.room.last
    for label in ("Unirme", "Empezar"):
        beto.tap(table.room, label)
    ana.tap(question, "Sí, me retiro")
    assert "Cuenta como perder" in table.room.last.text and table.boards


@pytest.mark.parametrize("trick", ["forgotten", "bot removed"])
def test_a_losing_admin_cannot_take_the_win_from_the_others(tg, trick):
    table = seat(tg, 3)
    ana = table.people[0]
    table.overbid()
    if trick == "forgotten":
        ana.command(table.room, "/olvidarme")
        ana.tap(table.room, "Sí, borra todo")
        ana.command(table.room, "/terminar")
    else:
        table.room.remove_bot()
    assert {("Beto",), ("Cami",)} <= set(tg.bot.query("SELECT name FROM ratings"))
