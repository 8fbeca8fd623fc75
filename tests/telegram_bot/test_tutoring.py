"""The tutor and the coach, as they are met in the chat."""

import json

import msgspec
import pytest

from engine import Rule
from tests.table import Table, cups_in, dice_in, friends, seat
from tutor import lessons, rulebook
from tutor.lessons import course


def writes(tg, room):
    return [
        c
        for c in tg.calls("sendMessage", "editMessageText", "sendPhoto")
        if c.params["chat_id"] == room.id
    ]


def test_why_explains_that_very_ruling_also_after_a_restart(tg):
    table = seat(tg, 3)
    ana = table.people[0]
    table.move("7 sextas")
    table.move("4 ases")
    ana.command(table.room, "/porque")
    assert "7 ÷ 2" in table.room.last.text
    table.turn.reply(table.board, "8 trenes")
    table.turn.command(table.room, "/why")
    assert "9 trenes" in table.room.last.text
    assert "reglamento" in table.room.last.text
    assert not dice_in(table.room.last.text)

    table.move("Dudo")
    old = table.reveals[0]
    table.overbid()
    tg.bot.restart()
    dice = dice_in(old.text)
    assert "4 ases" in ana.tap(old, "¿Por qué?").text
    assert dice_in(table.room.last.text) == dice
    ana.reply(old, "/porque")
    assert dice_in(table.room.last.text) == dice
    ana.command(table.room, "/porque")
    assert dice_in(table.room.last.text) == dice_in(table.reveals[1].text)


def test_tutor_mode_rides_along_in_full_and_then_briefly(tg):
    table = seat(tg)
    ana = table.people[0]
    ana.say(ana.private, "/start")
    ana.command(table.room, "/tutor")
    before, tips = len(writes(tg, table.room)), []
    for _ in range(2):
        table.turn.reply(table.board, "3 sextas")
        table.move("2 ases")
        tips += [line for line in table.board.text.splitlines() if line.startswith("💡 De")]
        table.move("Paso")
        assert "dudar el paso" in table.board.text
        table.move("Dudo el paso")
        assert "💡" in table.reveals[-1].text
    assert ["la mitad" in tip for tip in tips] == [True, True]
    assert len(tips[0]) > len(tips[1])
    assert len(writes(tg, table.room)) - before == 2 * (4 + 1)  # four moves and a reveal, twice
    assert "Tu paso sería" in ana.private.last.text
    assert "Tu paso sería" in table.people[1].tap(table.board, "Mis dados").text
    assert "Tu paso" not in "".join(str(call.params) for call in writes(tg, table.room))


def test_tutor_mode_for_oneself_stays_out_of_the_group(tg):
    table = seat(tg)
    ana = table.people[0]
    ana.say(ana.private, "/tutor")
    table.overbid()
    assert "Dudar es" in ana.private.last.text
    assert not [m for m in table.room.from_bot if "💡" in m.text]


def test_questions_in_the_group_in_private_and_inline(tg):
    table = seat(tg, 3)
    table.move("9 cuadras")
    player = table.turn
    player.command(table.room, "/regla ¿qué puedo decir?")
    assert "5 ases" in table.room.last.text
    player.say(player.private, "¿es paso 2 2 3 3 5?")
    assert player.private.last.text.startswith("No")
    player.say(player.private, "<b>a qué hora</b> juega la U")
    assert len(player.private.last.buttons) == len(rulebook.SECTIONS)
    player.say(player.private, "x" * 1001)
    assert "1000" in player.private.last.text.replace(".", "")
    (first, *_) = player.inline(table.room, "<i>puedo bajar de 7 sextas a 4 ases").results
    assert first["title"].startswith("Sí")
    assert len(player.inline(table.room, "").results) == 1 + 28


def test_the_index_reaches_every_rule_in_one_message(tg):
    sam = tg.user("Sam", "en")
    sam.say(sam.private, "/rule")
    for key, rules in rulebook.SECTIONS.items():
        sam.tap(sam.private, rulebook.section_title("en", key))
        for rule in rules:
            sam.tap(sam.private, rulebook.title("en", rule))
            assert sam.private.last.text.startswith(rulebook.title("en", rule))
            sam.tap(sam.private, "«")
        sam.tap(sam.private, "Index")
    assert len(sam.private.from_bot) == 1


def test_all_the_lessons_with_wrong_answers_and_then_the_guided_game(tg):
    ana = tg.user("Ana")
    chat = ana.private

    def progress():
        [(record,)] = tg.bot.query("select record from chats where id = ?", ana.id)
        return msgspec.convert(json.loads(record)["lessons"], lessons.Progress)

    ana.say(chat, "/start learn")
    asked = wrong = 0
    for _ in range(400):
        screen = chat.last
        if screen.keyboard[0][0]["callback_data"] == f"l:{lessons.GUIDED_GAME}":
            break
        pending = progress().pending
        right = course.exercise("es", pending[0]).answer.label if pending else None
        if right not in screen.buttons:
            ana.tap(screen, screen.buttons[0])
            continue
        asked += 1
        miss = asked % 4 == 0
        ana.tap(screen, next(b for b in screen.buttons if b != right) if miss else right)
        if miss:
            assert [task.drill for task in progress().pending][-1] == pending[0].drill
        assert ana.tap(screen, right).alert
        wrong += miss
        if asked == 10:
            tg.bot.restart()
    assert wrong >= 5
    assert len(chat.from_bot) == 1
    ana.tap(screen, screen.buttons[0])
    table = Table(chat, [ana])
    assert "💡" in table.board.text
    table.finish()


def test_hints_are_private_and_can_be_switched_off(tg):
    table = seat(tg)
    ana = table.people[0]
    table.move("2 trenes")
    hint = table.turn.tap(table.board, "Pista")
    assert hint.alert
    assert "%" in hint.text
    table.turn.command(table.room, "/pista")
    assert "%" not in table.room.last.text
    assert table.turn.tap(table.room.last, "Pista").text == hint.text
    table.turn.say(table.turn.private, "/pista")
    assert table.turn.private.last.text == f"Los del cacho · mesa 1\n{hint.text}"
    ana.command(table.room, "/ajustes")
    ana.tap(table.room, "Pistas: sí")
    assert "sin pistas" in table.turn.tap(table.board, "Pista").text


def test_a_review_comes_in_private_with_its_picture(tg):
    table = seat(tg)
    ana = table.people[0]
    ana.command(table.room, "/repaso")
    assert "nada que repasar" in table.room.last.text
    while not table.over:
        table.overbid()
    ana.tap(table.room, "Repaso")
    assert "start=review" in table.room.last.keyboard[0][0]["url"]
    ana.say(ana.private, "/start review1")
    picture, words = ana.private.from_bot
    assert picture.photo
    assert "Repaso" in words.text
    assert not cups_in(table.room.last.text)


def test_a_question_is_answered_for_the_askers_table(tg):
    table = seat(tg, people=friends(tg, 2))
    while "Abierto" not in table.board.buttons:
        table.overbid()
    table.move("Abierto")
    table.move("2 quinas")
    player, other = table.turn, table.waiting
    player.reply(table.board, "3 sextas")
    refusal = table.room.last
    for room in (table.room, player.private):
        player.command(room, "/regla si van 2 quinas puedo decir 3 sextas?")
        assert room.last.text.startswith("No") and "tu mesa" in room.last.text
        for asked in ("/porque no puedo decir 3 sextas?", "/porque?", "/porque"):
            player.say(room, asked)
            assert "obliga" in room.last.text.lower() and not dice_in(room.last.text)
    player.reply(refusal, "y 3 quinas")
    assert table.room.last.text.startswith("Sí. En ronda obligada, con 2 quinas en pie")
    other.reply(table.board, "dudo")
    for asker, asked in ((player, "/porque"), (other, "y por qué?"), (other, "por qué")):
        asker.reply(refusal, asked)
        assert "obliga" in table.room.last.text.lower() and table.room.last.reply_to
    other.command(table.room, "/porque")
    assert "turno" in table.room.last.text.lower()
    assert "quinas" in other.tap(refusal, "¿Por qué?").text


def test_the_tutor_follows_each_askers_own_conversation_and_can_be_told_it_missed(tg):
    ana, beto = friends(tg, 2)
    room = tg.group(ana, beto)
    ana.command(room, "/regla si van 5 quinas cuántos ases tengo que decir")
    assert "3 ases" in room.last.text and len(room.last.text.splitlines()) <= 3
    first = room.last
    beto.reply(first, "y si fueran 7?")
    assert "4 ases" not in room.last.text
    ana.reply(first, "y si fueran 7?")
    answer = room.last
    assert "4 ases" in answer.text
    ana.tap(answer, "Ver la regla")
    assert room.last.text.startswith(rulebook.title("es", Rule.ACES_HALVE))
    assert "otra persona" in beto.tap(answer, "No era eso").text
    ana.tap(answer, "No era eso")
    assert len(room.find("Índice").buttons) > 1 and not any(
        "4 ases" in m.text for m in room.from_bot if m.id == answer.id
    )
    tg.bot.kill()
    assert not any(b"fueran" in file.read_bytes() for file in tg.bot.folder.glob("dudo.db*"))


def test_a_reply_to_a_reveal_asks_about_it_and_banter_is_left_alone(tg):
    table = seat(tg)
    loser = table.turn
    table.overbid()
    (reveal,), said = table.reveals, table.room.from_bot
    for banter in (
        "jajaja perdiste un dado",
        "qué mala suerte",
        "en serio?",
        "buena dudada",
        "quien te crees",
    ):
        loser.reply(reveal, banter)
    assert table.room.from_bot == said
    for asked in ("por qué perdí?", "quién perdió?", "no entendí"):
        loser.reply(reveal, asked)
        assert dice_in(table.room.last.text) == dice_in(reveal.text)
        assert table.room.last.reply_to


def test_a_loss_is_explained_without_a_reply_once_the_next_round_has_begun(tg):
    table = seat(tg)
    loser = table.turn
    table.overbid()
    table.move("4 sextas")
    table.move("2 ases")
    for room in (table.room, loser.private):
        loser.command(room, "/porque perdí")
        assert "la última ronda" in room.last.text
        assert dice_in(room.last.text) == dice_in(table.reveals[0].text)


@pytest.mark.parametrize("kind", ["photo", "voice"])
def test_a_photo_or_a_voice_note_is_told_what_the_bot_can_read(shared, kind):
    ana = shared.user("Ana")
    ana.say(ana.private, "/start")
    shared.act(shared.people.send_media, ana.user, ana.private.chat, kind)
    assert "solo leo texto" in ana.private.last.text


def test_a_player_who_is_out_reviews_at_once(tg):
    table = seat(tg, people=friends(tg, 3))
    table.people[0].command(table.room, "/repaso")
    assert "nada que repasar" in table.room.last.text
    while len(table.held) == 3:
        table.overbid()
    (out,) = [person for person in table.people if person.name not in table.held]
    assert "Todavía tienes dados" in table.turn.tap(table.reveals[-1], "Repaso").text
    out.tap(table.reveals[-1], "Repaso")
    assert out.private.from_bot[-2].photo and "Repaso" in out.private.last.text
