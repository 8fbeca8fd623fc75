"""The page's server and its state file."""

import asyncio
import io
import shutil
import socket

import aiohttp
import pytest
from PIL import Image

from telegram_bot.sandbox import serve
from telegram_bot.sandbox.session import HISTORY, MAX_PLAYERS, Session
from telegram_bot.sandbox.standin import NotPossible
from telegram_bot.sandbox.standin.methods import METHODS
from tests.harness import ROOT
from tutor.text import LANGUAGES, data

FIRST = 100_001


def run(path, run_bot, port=0):
    asyncio.run(
        serve(port=port, open_browser=False, state_file=path, limits=False, run_bot=run_bot)
    )


@pytest.fixture
def fetch(tmp_path, capsys):
    """One request to a running sandbox, from its own origin unless `headers` says otherwise."""

    def fetch(path, headers=None, **body):
        replies = []

        async def client(*_):
            url = capsys.readouterr().out.strip().rstrip("/")
            sent = {k: v for k, v in ({"Origin": url} | (headers or {})).items() if v}
            async with aiohttp.request(
                "POST" if body else "GET", url + path, headers=sent, **body
            ) as response:
                is_json = response.content_type == "application/json"
                replies.append((response, await (response.json() if is_json else response.text())))

        run(tmp_path / "chats.json", client)
        return replies[0]

    return fetch


def test_the_page_is_served_under_a_strict_policy(fetch):
    response, page = fetch("/", {"Origin": None})
    assert response.url.host == "127.0.0.1" and "<title>" in page
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.test", "Host": "elsewhere.test"},
        {"Origin": "http://localhost.elsewhere.test", "Host": "localhost.elsewhere.test"},
    ],
)
def test_other_origins_are_refused(fetch, headers):
    response, body = fetch("/api/say", headers, json={"player": FIRST, "text": "a"})
    assert (response.status, body["error"]) == (403, "foreign")
    assert fetch("/api/look", json={"player": FIRST})[1]["messages"] == []


@pytest.mark.parametrize(
    ("path", "values", "status", "error"),
    [
        ("/api/say", {"text": " "}, 400, "empty"),
        ("/api/say", {"text": "a" * 4097}, 400, "too_long"),
        ("/api/say", {"text": "a" * 70_000}, 413, "too_long"),
        ("/api/say", {"text": "\ud800"}, 400, "bad_request"),
        ("/api/say", {"text": 1}, 400, "bad_request"),
        ("/api/say", {"text": "a", "player": 1}, 400, "no_player"),
        ("/api/say", {"text": "a", "reply_to": 9}, 400, "gone"),
        ("/api/add-player", {"name": "a" * 65, "language": "es"}, 400, "bad_name"),
        ("/api/add-player", {"name": "a", "language": "xx"}, 400, "bad_language"),
        ("/api/nothing", {}, 404, "not_found"),
        ("/static/page.py", None, 404, "not_found"),
        ("/photo/1/1", None, 404, "not_found"),
    ],
)
def test_bad_requests_name_their_cause(fetch, path, values, status, error):
    body = {} if values is None else {"json": {"player": FIRST} | values}
    response, reply = fetch(path, **body)
    assert (response.status, reply["error"]) == (status, error)


def test_a_busy_port_touches_no_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError):
        run(tmp_path / "chats.json", None, taken.getsockname()[1])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", [b"", b"\xff", b"{}", b'{"format": "dudo-sandbox-2"}'])
def test_an_unreadable_file_is_named_and_left_alone(tmp_path, content):
    path = tmp_path / "chats.json"
    path.write_bytes(content)
    with pytest.raises(ValueError, match=r"^[^\n]*chats\.json is damaged[^\n]*$"):
        run(path, None)
    assert path.read_bytes() == content


def test_a_session_that_is_never_closed_resumes_with_no_id_reused(tmp_path):
    old = Session(tmp_path / "chats.json", limits=False)
    beto = old.add_player("Beto", "en")
    for _ in range(HISTORY + 1):
        last = old.people.say(beto, old.group, f"/a@{old.world.bot.username}")
    old.people.delete(last)
    old.people.tap(beto, last, "d")

    new = Session(tmp_path / "chats.json", limits=False)
    assert new.world.chats == old.world.chats and new.world.users == old.world.users
    assert len(new.group.messages) < HISTORY
    assert new.world.updates.next_id == old.world.updates.next_id
    assert new.people.say(beto, new.group, "a").id == last.id + 1
    assert new.add_player("Caro", "es").id not in old.world.users


def test_the_first_releases_file_opens_and_keeps_its_picture_and_language(tmp_path):
    path = shutil.copy(ROOT / "tests/data/sandbox1.json", tmp_path / "chats.json")
    for _ in range(2):
        session = Session(path, limits=False)
        session.visit(["en-US"])
        cami = session.player(FIRST)
        picture = session.chat(cami, "private").messages[2]
        assert (cami.first_name, cami.language_code, picture.buttons) == ("Cami", "es", ["Dudo"])
        assert Image.open(io.BytesIO(picture.photo.content)).size == (3, 2)
        assert not session.people.say(cami, session.group, "/cacho").withheld


def test_pictures_are_kept_once_beside_the_file_for_as_long_as_they_show(tmp_path):
    path, png = tmp_path / "chats.json", io.BytesIO()
    Image.effect_noise((300, 300), 50).save(png, "PNG")

    def send_photo(session, photo):
        sent = METHODS["sendPhoto"](session.world, {"chat_id": session.group.id, "photo": photo})
        return sent["photo"][0]["file_id"]

    file_id = send_photo(Session(path, limits=False), png.getvalue())
    session = Session(path, limits=False)
    send_photo(session, file_id)
    both = list(session.group.messages.values())
    assert [message.photo.content for message in both] == [png.getvalue()] * 2
    assert path.stat().st_size < len(png.getvalue()) / 10
    for message in both:
        assert len(list((tmp_path / "chats-pictures").iterdir())) == 1
        session.people.delete(message)
    assert not list((tmp_path / "chats-pictures").iterdir())


@pytest.mark.parametrize(
    ("preferred", "name", "language"),
    [
        (["en-GB", "es"], "Sam", "en"),
        (["de", "ES-cl", "en"], "Cami", "es"),
        (["ja"], "Sam", "en"),
        ([], "Cami", "es"),
    ],
)
def test_only_the_first_browser_sets_the_language(tmp_path, preferred, name, language):
    Session(tmp_path / "chats.json", limits=False)
    for languages in (preferred, ["es"], ["en"]):
        session = Session(tmp_path / "chats.json", limits=False)
        session.visit(languages)
        first = session.player(FIRST)
        assert (first.first_name, first.language_code) == (name, language)


def test_a_file_that_stops_being_writable_is_reported_once_and_play_goes_on(tmp_path, caplog):
    session = Session(tmp_path / "chats.json", limits=False)
    (tmp_path / "chats.json.tmp").mkdir()
    for _ in range(MAX_PLAYERS - 1):
        session.add_player("a", "es")
    with pytest.raises(NotPossible, match="too_many_players"):
        session.add_player("a", "es")
    assert len(caplog.records) == 1 and "cannot write" in caplog.text


def test_every_language_has_the_same_words():
    shapes = {(*data(lang, "sandbox"), *data(lang, "sandbox")["errors"]) for lang in LANGUAGES}
    assert len(shapes) == 1
