"""Whole games through the real process."""

import pytest

from engine import Bid, Hand, paso_hand
from tests.table import Table, cups_in, dice_in, seat, words


def exact_bid(table):
    face = max(range(2, 7), key=table.count)
    return Bid(table.count(face), face)


def lose_down_to_one(table):
    while "Abierto" not in table.board.buttons:
        table.overbid()


@pytest.mark.parametrize("typing", [False, True], ids=["buttons", "typing"])
def test_a_whole_game(tg, typing):
    people = [tg.user(name) for name in ("Ana", "Beto", "Cami")]
    for person in people:
        person.say(person.private, "/start")
    if typing:
        table = Table(tg.group(*people), people)
        for person, command in zip(people, ["/CACHO", "/unirme", "/join"], strict=True):
            person.command(table.room, command)
        people[1].command(table.room, "/Empezar")
    else:
        table = seat(tg, people=people)
    table.typing = typing

    # A change of direction, and a restart in the middle of the round.
    first, second, third = table.held
    table.move("🔄 Cambiar sentido", "a la izquierda")
    assert list(table.held) == [first, third, second]
    bid, cups = exact_bid(table), table.cups()
    assert cups == {p.name: dice_in(p.private.last.text) for p in people}
    table.move(words(bid))
    tg.bot.restart()
    assert (table.turn.name, table.cups()) == (third, cups)

    # A sixth die.
    table.move("Calzo")
    assert cups_in(table.reveals[-1].text) == cups
    assert f"= {bid.quantity}" in table.reveals[-1].text
    assert (table.held[third], table.turn.name) == (6, third)
    assert len(table.cups()[third]) == 6

    # A doubted paso.
    table.move("1 tonto", "un tonto")
    passer, before = table.turn.name, table.held
    false = paso_hand(table.cups()[passer]) is Hand.NOTHING
    table.move("Paso")
    loser = passer if false else table.turn.name
    table.move("Dudo el paso", "¡dudo!")
    assert table.held == before | {loser: before[loser] - 1}

    # Both forms of obligar.
    for form in ("Abierto", "Cerrado"):
        lose_down_to_one(table)
        obliger, playing = table.turn, table.held
        assert not table.sees(obliger)
        table.move(form, f"obligo {form}")
        for person in (p for p in people if p.name in playing):
            others = set(playing) - {person.name}
            own = {person.name} if person is obliger else set()
            assert set(table.sees(person)) == (others if form == "Abierto" else own)
            assert cups_in(person.private.last.text) == table.sees(person)
        table.move(words(Bid(sum(playing.values()), 1)))
        assert not table.bids
        assert "Paso" not in table.board.buttons
        table.move("Dudo")
        if table.over:
            break
    table.finish()

    assert "¡Gana" in table.room.last.text
    assert not table.boards
    assert not [m for m in table.room.from_bot if m.mentions]
    assert not [call for call in tg.refused if call.status != 0]


def test_a_player_who_never_opened_the_private_chat_plays_by_pop_up(tg):
    table = seat(tg)
    ana, beto = table.people
    assert len(table.sees(beto)["Beto"]) == 5
    beto.command(table.room, "/dados")
    assert not dice_in(table.room.last.text)
    assert cups_in(beto.tap(table.room.last, "Mis dados").text) == table.sees(beto)
    assert "start=dice" in table.room.last.button("Abrir el chat privado")["url"]
    beto.say(beto.private, "/start dice1")
    assert cups_in(beto.private.last.text) == table.sees(beto)
    table.overbid()
    assert cups_in(beto.private.last.text) == table.sees(beto)
    assert len([call for call in tg.refused if call.params["chat_id"] == ana.id]) == 1


def test_spectators_see_no_dice_and_make_no_moves(tg):
    table, zoe = seat(tg), tg.user("Zoe")
    zoe.join(table.room)
    board = table.board
    for label in ("Mis dados", "Pista", "2 tontos"):
        assert "No estás jugando" in zoe.tap(board, label).text
    assert table.board == board


def test_a_refused_move_gets_its_reason_and_the_nearest_legal_one(tg):
    table = seat(tg, 3)
    table.move("7 sextas")
    board = table.board
    assert table.turn.name in table.waiting.tap(board, "Dudo").text
    table.turn.command(table.room, "/apuesta 3 ases")
    assert "De 7 sextas a ases: la mitad, hacia arriba, son 4 ases" in table.room.last.text
    table.turn.reply(board, "trenes")
    assert "Falta la cantidad" in table.room.last.text
    said = table.room.from_bot
    for person in (table.waiting, table.turn):
        person.reply(board, "jaja no te creo nada")
    assert table.room.from_bot == said
    table.turn.reply(board, "¿dudo?")
    assert "solo la jugada" in table.room.last.text
    assert table.board == board


@pytest.mark.parametrize(("lang", "command"), [("es", "/cacho"), ("en", "/play easy expert")])
def test_a_private_game_against_the_computer(tg, lang, command):
    ana = tg.user("Ana", lang)
    ana.say(ana.private, command)
    table = Table(ana.private, [ana])
    assert len(table.held) == (2 if lang == "es" else 3)
    assert set(cups_in(table.board.text)) <= {"Ana"}
    board = table.board
    ana.say(ana.private, "¿paso?")
    assert table.board == board
    table.finish()
    ana.tap(table.room, table.room.last.buttons[0])
    assert "Ana" in table.held


def test_twelve_sit_down_and_no_more(tg):
    table, late = seat(tg, 11, begin=False), tg.user("Zoe")
    late.join(table.room)
    table.people[0].command(table.room, "/bot Fácil")
    assert "hasta 12" in late.tap(table.room, "Unirme").text
    table.people[5].tap(table.room, "Empezar")
    assert len(table.held) == 12


def test_a_groups_language_is_that_of_its_first_opener(tg):
    sam, ana = tg.user("Sam", "en-GB"), tg.user("Ana")
    group = tg.group(sam, ana)
    sam.command(group, "/cacho")
    ana.command(group, "/ayuda")
    assert "Dudo in short" in group.last.text
    ana.say(ana.private, "/help")
    assert "en breve" in ana.private.last.text
    tg.wait_for(lambda: len(tg.calls("setMyCommands")) == 4)


def test_commands_for_other_bots_and_forged_buttons_change_nothing(tg):
    table = seat(tg)
    board, player = table.board, table.turn
    player.say(table.room, "/terminar@other_bot")
    prefix = board.button(table.bids[0])["callback_data"].rpartition(":")[0]
    for data in ("x", "m:1", f"{prefix}:99x2", f"{prefix}:1x9", "w:1:9999", "w:7:0", "i:no", "r:1"):
        assert player.tap(board, data=data).alert
    assert table.room.from_bot == [board]
