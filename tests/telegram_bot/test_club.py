"""House rules, votes, sealed dice, rankings and being forgotten, through the real process."""

import hashlib
import re
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

import engine
from engine import Bid
from telegram_bot.cli import main
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from tests.table import cups_in, option, seat, words


def verify(text, *arguments):
    return CliRunner().invoke(main, ["verify", *arguments], input=text, catch_exceptions=False)


def assert_every_log_replays(path):
    with open_database(path) as db:
        tables = Store(db).tables
        games = [tables.get(row["id"]) for row in db.table("tables").rows]
        for match in (game for game in games if game.game):
            actions = [entry.action for entry in tables.log(match.id)]
            assert list(engine.replay(match.start(), actions))[-1][2] == match.game
        return games


def test_a_game_under_tradicional_keeps_its_rules(tg):
    table = seat(tg, begin=False)
    ana, beto = table.people
    beto.command(table.room, "/ajustes")
    panel = table.room.last
    assert "admin" in beto.tap(panel, "Tradicional").text
    assert not ana.tap(panel, "Tradicional").alert
    assert "Ya está así" in ana.tap(panel, "Tradicional").text
    assert "Reglas tradicionales" in table.room.find("Unirme").text
    ana.tap(table.room, "Empezar")
    ana.tap(panel, "Oficial")
    ana.tap(panel, "Listo")
    assert not table.room.find("Listo")

    assert not [bid for bid in table.bids if " as" in bid]
    ana.command(table.room, "/regla se puede partir con ases?")
    assert table.room.last.text.startswith("No. No puedes partir con ases.")
    face = max(range(2, 7), key=table.count)
    table.move(words(Bid(table.count(face), face)))
    table.move("Calzo")
    assert set(table.held.values()) == {5}
    table.overbid()
    table.move("1 tonto")
    table.move("2 tontos")
    assert "Paso" not in table.board.buttons
    table.finish()
    ana.tap(table.room, "Revancha")
    assert "Reglas tradicionales" in table.room.last.text
    for command in ("/terminar", "/cacho"):
        ana.command(table.room, command)
    assert "Reglas oficiales" in table.room.last.text


def test_an_admin_changes_every_setting_and_the_group_keeps_them(tg):
    ana = tg.user("Ana")
    group = tg.group(ana)
    ana.command(group, "/ajustes")
    for index in range(2, len(group.last.buttons) - 1):
        text = group.last.text
        ana.tap(group.last, group.last.buttons[index])
        assert group.last.text != text
    tg.bot.restart()
    ana.command(group, "/cacho")
    assert "House rules · 4 dice · 1 h a turn · no hints" in group.last.text
    assert group.last.text.count("•") == 10


def test_a_confession_costs_one_die_however_often_it_is_tapped(tg):
    table = seat(tg)
    ana, beto = table.people
    beto.command(table.room, "/trampa")
    choice = table.room.last
    assert "otra persona" in ana.tap(choice, "Confieso").text
    assert "Acuso a Ana" not in choice.buttons
    beto.tap(choice, "Confieso")
    assert beto.tap(choice, "Confieso").alert
    assert table.held == {"Beto": 4, "Ana": 5}
    assert table.turn is beto


def test_a_vote(tg):
    table = seat(tg, 5)
    ana, beto, cami, dani, ema = table.people
    ana.command(table.room, "/trampa")
    ana.tap(table.room, "Acuso a Beto")
    vote = table.board
    assert "1 de 3 votos" in vote.text
    table.move("1 tonto")
    for outsider in (beto, ana):
        assert outsider.tap(table.board, "Culpable").alert
    cami.tap(table.board, "Culpable")
    assert cami.tap(table.board, "Inocente").alert
    dani.tap(table.board, "Culpable")
    assert (table.held["Beto"], table.turn) == (4, beto)
    assert "Trampa, por 3 votos" in table.room.from_bot[-2].text
    assert ema.tap(vote, "Inocente").alert


def test_a_vote_expires(tg):
    table = seat(tg, 3)
    tg.bot.restart(DUDO_TURN_SECONDS=0.5)
    table.people[0].command(table.room, "/trampa")
    table.people[0].tap(table.room, "Acuso a Beto")
    tg.wait_for(lambda: any("No hubo votos" in m.text for m in table.boards))
    assert tg.bot.query("select count(*) from actions where action like '%CloseVote%'") == [(1,)]


def test_a_reveal_verifies_and_a_tampered_one_does_not(tg, tmp_path):
    table = seat(tg, 3)
    table.move("1 tonto")
    table.turn.tap(table.board, "Menú")
    board = table.room.last.text
    table.move("Dudo")
    table.people[0].tap(table.room, "¿Por qué?")
    why, reveal = table.room.last, table.reveals[0].text
    proof, seal = re.findall("<code>(.*?)</code>", why.html)
    assert hashlib.sha256(proof.encode()).hexdigest() == seal
    assert seal in board
    cups = cups_in(reveal).values()
    assert proof.endswith("-".join("".join(map(str, cup)) for cup in cups))

    (saved := tmp_path / "proof.txt").write_text(why.text, "utf-16")
    wrapped = re.sub(r"([0-9a-f]{20})(?=[0-9a-f])", "\\1\n> ", why.text)
    quoted = "[25/12/26 10:02] Dudo:\r\n" + why.text.replace("\n", "\r\n").replace("-", "–").upper()
    for text in (why.text, why.html, f"{board}\n{reveal}\n{why.text}", wrapped, quoted):
        assert verify(text).exit_code == 0, text
    assert verify(f"\ufeff{proof}\n{seal}\n").exit_code == 0
    assert verify(f"{proof}\n25/12 hola\n{seal}").exit_code == 0
    assert verify("", seal, proof).exit_code == verify("", str(saved)).exit_code == 0

    table.turn.tap(table.board, "Menú")
    other = proof[:-1] + str(int(proof[-1]) % 6 + 1)
    resealed = f"{other} {hashlib.sha256(other.encode()).hexdigest()}"
    redrawn = re.sub("[1-6](?=\ufe0f)", lambda die: str(int(die[0]) % 6 + 1), why.text)
    for text in (why.text.replace(proof, other), f"{table.room.last.text}\n{why.text}", redrawn):
        assert verify(text).exit_code == 1, text
    assert verify(f"{board}\n{resealed}").exit_code == 1
    for text in ("", "hola", proof, seal, f"{proof} {seal[:-1]}", "x" * 70_000):
        assert verify(text).exit_code == 2


def test_a_rematch_is_rated_once_among_people(tg):
    table = seat(tg, begin=False)
    ana, beto = table.people
    ana.command(table.room, "/bot facil")
    ana.tap(table.room, "Empezar")
    table.finish()
    ana.tap(table.room, "Revancha")
    assert table.room.last.mentions == [beto.id]
    beto.tap(table.room, "Revancha")
    for label in ("Sacar a…", "Sacar un"):
        option(ana, table.room, label)
    beto.tap(table.room, "Empezar")
    beto.command(table.room, "/salir")
    tg.redeliver()
    tg.bot.restart()
    assert tg.bot.query("select name, games from ratings order by name") == [
        ("Ana", 2),
        ("Beto", 2),
    ]
    ana.command(table.room, "/ranking")
    assert re.search(r"1\. Ana: 1\d{3} · ganó [12] de 2\n2\. Beto", table.room.last.text)

    ratings = tg.bot.query("select * from ratings")
    ana.say(ana.private, "/cacho")
    ana.say(ana.private, "/salir")
    assert tg.bot.query("select * from ratings") == ratings
    ana.say(ana.private, "/perfil")
    assert "Partidas: 3" in ana.private.last.text


def test_a_profile_counts_calls_and_bluffs(tg):
    table = seat(tg)
    while engine.paso_hand(table.cups()[table.waiting.name]) is not engine.Hand.NOTHING:
        table.people[0].command(table.room, "/terminar")
        table = seat(tg, people=table.people, room=table.room)
    opener, bluffer = table.turn, table.waiting
    face = max(range(2, 7), key=table.count)
    table.move(words(Bid(table.count(face), face)))
    table.move("Paso")
    table.move("Calzo")
    table.overbid()
    opener.command(table.room, "/salir")
    bluffer.command(table.room, "/perfil")
    assert "ganadas: 1\nDudos acertados: 1 de 1" in table.room.last.text
    assert "pillaran: 1 de 1" in table.room.last.text
    opener.command(table.room, "/perfil")
    assert "Calzos acertados: 1 de 1" in table.room.last.text


@pytest.mark.parametrize("where", ["private", "group"])
def test_a_forgotten_person_is_nowhere_in_the_files(tg, where):
    zoe, ana, beto = tg.user("Zoraida"), tg.user("Ana"), tg.user("Beto")
    for text in ("/aprender", "/cacho"):
        zoe.say(zoe.private, text)
    table = seat(tg, people=[zoe, ana, beto])
    table.finish()
    table = seat(tg, people=table.people, room=table.room)
    lobby = seat(tg, people=[zoe, ana], begin=False)
    room = zoe.private if where == "private" else table.room
    zoe.command(room, "/olvidarme")
    zoe.tap(room, "Mejor no")
    assert "Zoraida" in table.held
    zoe.command(room, "/olvidarme")
    if where == "group":
        assert "otra persona" in ana.tap(room, "Sí, borra todo").text
    zoe.tap(room, "Sí, borra todo")

    assert set(table.held) == {"Ana", "Beto"}
    assert "Zoraida" not in lobby.room.last.text
    # The log is emptied just after the last message goes, or at the next try if it was being read.
    files = list(tg.bot.folder.glob("dudo.db*"))
    tg.wait_for(lambda: not any(b"Zoraida" in file.read_bytes() for file in files))
    tg.bot.kill()
    for file in files:
        assert b"Zoraida" not in file.read_bytes()
    with closing(sqlite3.connect(tg.bot.db)) as db:
        assert not re.search(rf"(?<![\w.]){zoe.id}(?![\w.])", "".join(db.iterdump()))
    assert len(assert_every_log_replays(tg.bot.db)) == 3
    tg.bot.start()
    ana.command(table.room, "/ranking")
    assert table.room.last.text.count("de 1") == 2
    table.finish()
