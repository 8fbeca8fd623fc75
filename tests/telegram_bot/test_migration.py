"""Databases that earlier releases wrote, with the buttons that they left in chats, play on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import engine
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from tests.table import Table, cups_in

DATA = Path(__file__).parents[1] / "data"
KEPT = ("actions", "seats", "chats", "ratings")


def restore(tg, name, *changes):
    with closing(sqlite3.connect(tg.bot.db)) as db, db:
        db.executescript((DATA / name).read_text("utf-8"))
        for change in changes:
            db.execute(change)
        present = [
            n
            for n in KEPT
            if db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (n,)).fetchone()
        ]
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in present}


def migrated(tg, before):
    """Every table, checked against its log."""
    with open_database(tg.bot.db) as db:
        assert {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in before} == before
        store = Store(db)
        tables = [store.tables.get(row["id"]) for row in db.table("tables").rows]
        for table in tables:
            assert store.places.get(table.id).table == table.id
            if table.game:
                actions = [entry.action for entry in store.tables.log(table.id)]
                assert list(engine.replay(table.start(), actions))[-1][2] == table.game
        return tables


def format_2_world(tg):
    """The people and groups of format2.sql, with its last messages' buttons."""
    people = [tg.user(name) for name in ("Ana", "Beto", "Cami")]
    rooms = [
        tg.group(*people, title=title, supergroup=True)
        for title in ("Uno", "Dos", "Tres", "Cuatro")
    ]
    for chat_id, saved in json.loads((DATA / "format2_buttons.json").read_text("utf-8")).items():
        chat = tg.world.chats[int(chat_id)]
        for message in saved["messages"]:
            chat.bot_status, chat.last_message_id = "member", message["id"] - 1
            tg.do(tg.world.post, chat, tg.world.bot, text="old", keyboard=message["keyboard"])
        chat.last_message_id = saved["last"]
    return people, rooms


def test_format_1_opens_whole_plays_on_and_its_games_count(idle):
    finished, playing, lobby = migrated(idle, restore(idle, "format1.sql"))
    assert (finished.public.winner, lobby.names) == (1, ["Ana", "🤖 Normal"])
    ana, beto = idle.user("Ana"), idle.user("Beto")
    table = Table(idle.group(ana, beto), [ana, beto])
    table.room.chat.last_message_id = 40
    idle.restart_update_ids(40)
    assert (ana.id, table.room.id) == (playing.seats[0].user, playing.club)
    for _ in range(2):
        idle.bot.restart()
    assert "Va 1 tren" in table.board.text and table.sees(ana) == {"Ana": (1, 1, 2, 4, 6)}
    queued = next(m for m in table.room.from_bot if "Dudo en corto" in m.text)
    assert ana.tap(queued, "Ver la mesa").text == ""
    ratings = "SELECT name, games, wins FROM ratings ORDER BY mu DESC"
    assert idle.bot.query(ratings) == [("Beto", 1, 1), ("Ana", 1, 0)]
    table.finish()
    assert {games for _, games, _ in idle.bot.query(ratings)} == {2}


def test_format_2_opens_whole_and_its_old_buttons_and_queued_messages_work(idle):
    tg = idle
    assert len(migrated(tg, restore(tg, "format2.sql"))) == 5
    (ana, beto, cami), (done, playing, lobby, queued) = format_2_world(tg)
    board, solo = playing.find("Dudo"), ana.private.find("Mis dados")
    tap = beto.send_tap(board, "Dudo")
    tg.bot.restart(DUDO_TURN_SECONDS=7 * 24 * 3600)

    table = Table(playing, [ana, beto, cami])
    assert tap.answer.text == ""
    assert cups_in(table.reveals[-1].text)["Beto"] == (3, 5, 6, 6, 6)
    table.finish()

    table = Table(queued, [ana, beto])
    assert cups_in(table.reveals[-1].text)["Ana"] == (1, 2, 2, 4, 5)
    assert any(cups_in(m.text) == table.sees(beto) for m in beto.private.from_bot)
    table.finish()

    assert not ana.tap(lobby.find("Tradicional"), "Tradicional").alert
    ana.tap(solo, "Subir más…")
    assert ana.tap(solo, "1 tren").text == ""
    cami.tap(lobby, "Unirme")
    assert "3. Cami\n\nReglas tradicionales · 5 dados · 12 h" in lobby.find("Unirme").text
    cami.tap(lobby, "Empezar")
    Table(lobby, [ana, beto, cami]).finish()

    assert "pierde un dado" in ana.tap(done.find("¿Por qué?"), "¿Por qué?").text
    beto.tap(done, "Revancha")
    assert set(done.last.mentions) == {ana.id, cami.id}
    places = "SELECT user, rank FROM results WHERE table_id = 1 ORDER BY rank"
    assert tg.bot.query(places) == [(beto.id, 1), (ana.id, 2), (cami.id, 3)]
    assert " ERROR " not in tg.bot.output


def test_format_2_keeps_votes_refusals_pauses_and_upgrades_and_survives_a_bad_record(idle):
    tg = idle
    away = "'$.paused', json('true'), '$.seats[0].missed', 2, '$.seats[1].missed', 2"
    restore(
        tg,
        "format2.sql",
        "UPDATE tables SET record = '{\"id\": 3' WHERE id = 3",
        f"UPDATE tables SET record = json_set(record, {away}) WHERE id = 5",
        "UPDATE tables SET record = json_set(record, '$.former_chat', -77) WHERE id = 1",
        "UPDATE ratings SET name = 'Ana'",
    )
    (ana, beto, _), (_, playing, lobby, paused) = format_2_world(tg)
    tg.bot.restart(DUDO_TURN_SECONDS=7 * 24 * 3600)
    assert "Se me dañó" in lobby.last.text and "En pausa" in paused.last.text
    assert tg.bot.query("SELECT * FROM upgrades") == [(-77, -1000000000004)]
    assert tg.bot.query("SELECT name FROM ratings ORDER BY user") == [
        ("Ana",),
        ("Ana 2",),
        ("Ana 3",),
    ]
    beto.command(playing, "/porque")
    assert "1 tonto" in playing.last.text
    beto.command(playing, "/mesa")
    assert "Beto pide terminar: 1 de 2" in playing.last.text
    ana.tap(paused, "Seguir")
    assert paused.last.mentions == [ana.id]


def test_format_3_opens_whole_and_its_ratings_are_the_first_season(idle):
    finished, *playing = migrated(idle, restore(idle, "format3.sql"))
    assert [table.open for table in playing] == [True, True]
    with open_database(idle.bot.db) as db:
        seasons = Store(db).ratings.seasons
        (first,) = seasons.of(finished.club)
        ranking = [standing for _, standing in seasons.ranking(first)]
        assert (first.number, first.open, first.began) == (1, True, finished.state.at)
        assert [standing.name for standing in ranking] == ["Ana", "Beto", "Cami"]
        assert seasons.courses(first) == {s.user: [(1, s.points)] for s in ranking}
        ana, beto, cami = (standing.user for standing in ranking)
        assert sorted(seasons.head_to_head(first, beto)) == [(ana, 0, 1), (cami, 1, 0)]
