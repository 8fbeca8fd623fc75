"""The chat page in a browser, with the test itself in the bot's place."""

import asyncio
import io
import threading
import time

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from telegram_bot.sandbox import serve
from tests.browser import chromium, keyboard, messages, send, visit


class Puppet:
    def __init__(self, api_url, token):
        self.http = httpx.Client(base_url=f"{api_url}/bot{token}", trust_env=False, timeout=30)
        self.offset = 0

    def call(self, method, **params):
        return self.http.post(method, json=params).raise_for_status().json()["result"]

    def receive(self, kind="message"):
        [update] = self.call("getUpdates", offset=self.offset, limit=1, timeout=20)
        self.offset = update["update_id"] + 1
        return update[kind]

    def post(self, chat, text, *buttons):
        markup = {"inline_keyboard": [buttons]}
        sent = self.call(
            "sendMessage", chat_id=chat, text=text, parse_mode="HTML", reply_markup=markup
        )
        return {"chat_id": chat, "message_id": sent["message_id"]}

    def answer(self, **answer):
        tap = self.receive("callback_query")
        self.call("answerCallbackQuery", callback_query_id=tap["id"], **answer)
        return tap


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def sandbox(browser, tmp_path, capsys):
    puppets, done = [], threading.Event()

    async def run_bot(api_url, token):
        puppets.append(Puppet(api_url, token))
        await asyncio.to_thread(done.wait)

    serving = serve(
        port=0, open_browser=False, state_file=tmp_path / "s.json", limits=False, run_bot=run_bot
    )
    thread = threading.Thread(target=asyncio.run, args=(serving,))
    thread.start()
    try:
        while not puppets and thread.is_alive():
            time.sleep(0.01)
        with puppets[0].http, visit(browser, capsys.readouterr().out.strip()) as page:
            yield page, puppets[0]
    finally:
        done.set()
        thread.join()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_table(page, bot):
    button(page, "Abrir una mesa en el grupo").click()
    command = bot.receive()
    assert command["text"] == "/cacho@dudo_sandbox_bot"
    return command["chat"]["id"], command["from"]["id"]


def test_two_clicks_reach_a_bid_and_the_chat_follows_the_bot(sandbox):
    page, bot = sandbox
    button(page, "Jugar contra el computador").click()
    command = bot.receive()
    assert (command["text"], command["chat"]["type"]) == ("/cacho", "private")
    board = bot.post(command["chat"]["id"], "Te toca", {"text": "2 trenes", "callback_data": "b"})
    button(keyboard(page), "2 trenes").click()
    assert bot.answer(text="<b>No</b>", show_alert=True)["data"] == "b"
    expect(page.get_by_role("alertdialog")).to_contain_text("<b>No</b>")
    button(page, "OK").click()
    button(page, "2 trenes").click()
    bot.answer(text="Listo")
    expect(page.get_by_role("status")).to_have_text("Listo")
    bot.call("editMessageText", **board, text="Otra cosa")
    expect(messages(page).last).to_contain_text("Otra cosaeditado")
    bot.call("deleteMessage", **board)
    expect(messages(page)).to_have_count(1)


def test_players_have_their_own_language_and_private_chat(sandbox):
    page, bot = sandbox
    group, cami = open_table(page, bot)
    link = {"text": "Abrir", "url": "https://t.me/dudo_sandbox_bot?start=x"}
    bot.post(group, "Mesa", link)
    button(page, "Abrir").click()
    assert bot.receive()["text"] == "/start x"

    name = "<img src=x> & 🎲"
    button(page, "Agregar a alguien").click()
    page.get_by_label("Nombre").fill(name)
    page.get_by_role("dialog").get_by_label("Idioma").select_option("en")
    button(page, "Agregar").click()
    assert bot.receive()["new_chat_members"][0]["first_name"] == name
    expect(page.get_by_role("log")).to_contain_text(f"{name} joined the group")
    bot.post(cami, "secreto")
    expect(button(page, "Cami")).to_have_attribute("aria-description", "1 unread")
    button(page, "Private").click()
    button(page, "START").click()
    assert bot.receive()["from"]["language_code"] == "en"
    expect(messages(page)).to_contain_text(["/start"])
    expect(page.get_by_text("secreto")).to_have_count(0)
    button(page, "Cami").click()
    expect(messages(page).last).to_contain_text("secreto")
    expect(button(page, "Privado")).not_to_have_attribute("aria-description", "1 sin leer")


def test_typing_replies_the_menu_and_inline_mode(sandbox):
    page, bot = sandbox
    group, _ = open_table(page, bot)
    bot.call("setMyCommands", commands=[{"command": "mesa", "description": "La mesa"}])
    send(page, "<i>hola</i>")
    expect(messages(page).last).to_contain_text("<i>hola</i>")
    expect(page.get_by_role("note")).to_contain_text("modo privacidad")

    key = {"text": "Dudo", "callback_data": "d"}
    old = bot.post(group, "Primera", key)
    button(messages(page).filter(has_text="Primera"), "Responder").click()
    bot.call("deleteMessage", **old)
    new = bot.post(group, "Segunda", key)
    expect(messages(page).last).to_contain_text("Segunda")
    send(page, "3 trenes")
    assert bot.receive()["reply_to_message"]["message_id"] == new["message_id"]

    button(page, "Comandos").click()
    button(page, "/mesa La mesa").click()
    assert bot.receive()["text"] == "/mesa@dudo_sandbox_bot"

    page.get_by_role("textbox").fill("@bot ases")
    query = bot.receive("inline_query")
    assert query["query"] == "ases"
    content = {"message_text": "Son comodines"}
    article = {"type": "article", "id": "1", "title": "Ases", "input_message_content": content}
    bot.call("answerInlineQuery", inline_query_id=query["id"], results=[article])
    button(page, "Ases").click()
    expect(messages(page).last).to_contain_text("Son comodines")


def test_formatting_and_photos_fit_a_phone(sandbox):
    page, bot = sandbox
    group, _ = open_table(page, bot)
    folded = "\n".join(["f" * 200] * 5)
    bot.post(group, f"🎲 <b>a <i>&lt;u&gt;</i></b><blockquote expandable>{folded}</blockquote>")
    expect(messages(page).last.locator("b > i")).to_have_text("<u>")
    quote = page.get_by_role("blockquote")
    height = quote.bounding_box()["height"]
    button(page, "Ver todo").click()
    assert quote.bounding_box()["height"] > 2 * height

    png = io.BytesIO()
    Image.new("RGB", (900, 300)).save(png, "PNG")
    bot.http.post("sendPhoto", data={"chat_id": group}, files={"photo": png.getvalue()})
    picture = page.get_by_role("img", name="Imagen")
    expect(picture).to_have_js_property("naturalWidth", 900)
    for box in (picture.bounding_box(), quote.bounding_box()):
        assert box["x"] + box["width"] <= 390
