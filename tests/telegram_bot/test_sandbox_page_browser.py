"""The chat page in a browser, with the test itself in the bot's place."""

import asyncio
import io
import json
import threading
import time
from urllib.parse import urlencode

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from telegram_bot.sandbox import serve
from tests.browser import chromium, keyboard, messages, send, visit

INVITATION = "https://t.me/dudo_sandbox_bot?start=a_B-9-"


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

    def post(self, chat, text, *buttons, **more):
        markup = {"inline_keyboard": [buttons]}
        sent = self.call(
            "sendMessage", chat_id=chat, text=text, parse_mode="HTML", reply_markup=markup, **more
        )
        return {"chat_id": chat, "message_id": sent["message_id"]}

    def post_photo(self, chat, size, caption="", *buttons):
        png = io.BytesIO()
        Image.new("RGB", size).save(png, "PNG")
        markup = json.dumps({"inline_keyboard": [buttons]})
        data = {"chat_id": chat, "caption": caption, "parse_mode": "HTML", "reply_markup": markup}
        self.http.post("sendPhoto", data=data, files={"photo": png.getvalue()}).raise_for_status()

    def offer(self, text, *buttons):
        """Answer the next inline query with one result, "Elegir"; return what was asked."""
        query = self.receive("inline_query")
        article = {"type": "article", "id": "1", "title": "Elegir"}
        article["input_message_content"] = {"message_text": text}
        article["reply_markup"] = {"inline_keyboard": [buttons]}
        self.call("answerInlineQuery", inline_query_id=query["id"], results=[article])
        return query["query"], query["chat_type"]

    def answer(self, **answer):
        tap = self.receive("callback_query")
        self.call("answerCallbackQuery", callback_query_id=tap["id"], **answer)
        return tap


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def sandbox(browser, tmp_path, capsys, request):
    """The page and its bot. An indirect parameter gives the browser's options."""
    options = getattr(request, "param", {})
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
        url = capsys.readouterr().out.strip()
        with puppets[0].http, visit(browser, url, **options) as page:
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


def add_player(page, bot, name):
    button(page, "Agregar a alguien").click()
    page.get_by_label("Nombre").fill(name)
    button(page, "Agregar").click()
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")
    return bot.receive()["from"]["id"]


def key(text, **more):
    return {"text": text, "callback_data": "d", **more}


def style(locator, name):
    return locator.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def expect_invitation_taken(page, bot, user):
    start = bot.receive()
    assert (start["text"], start["chat"]["id"]) == ("/start a_B-9-", user)
    expect(button(page, "Privado")).to_have_attribute("aria-current", "true")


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

    old = bot.post(group, "Primera", key("Dudo"))
    button(messages(page).filter(has_text="Primera"), "Responder").click()
    bot.call("deleteMessage", **old)
    new = bot.post(group, "Segunda", key("Dudo"))
    expect(messages(page).last).to_contain_text("Segunda")
    send(page, "3 trenes")
    assert bot.receive()["reply_to_message"]["message_id"] == new["message_id"]

    button(page, "Comandos").click()
    button(page, "/mesa La mesa").click()
    assert bot.receive()["text"] == "/mesa@dudo_sandbox_bot"

    page.get_by_role("textbox").fill("@bot ases")
    assert bot.offer("Son comodines") == ("ases", "supergroup")
    button(page, "Elegir").click()
    expect(messages(page).last).to_contain_text("Son comodines")


def test_a_bare_command_works_at_once_and_what_was_withheld_in_one_tap(sandbox):
    page, bot = sandbox
    send(page, "/cacho")
    group = bot.receive()["chat"]["id"]
    for typed in ("ya po /cacho corto", "/cacho@otro_bot corto"):
        send(page, typed)
        button(page, "Mandarle /cacho al bot").click()
        assert bot.receive()["text"] == "/cacho@dudo_sandbox_bot corto"
        expect(page.get_by_role("note")).to_have_count(0)
    board = bot.post(group, "Mesa")
    send(page, "3 trenes")
    button(page, "Mandarlo como respuesta al bot").click()
    bid = bot.receive()
    assert (bid["text"], bid["reply_to_message"]["message_id"]) == ("3 trenes", board["message_id"])


@pytest.mark.parametrize("sandbox", [{"locale": "en-GB"}], indirect=True)
def test_it_starts_in_the_browsers_language_and_the_switch_wins(sandbox):
    page, bot = sandbox
    expect(button(page, "Play against the computer")).to_be_visible()
    page.get_by_role("combobox", name="Language").select_option("es")
    expect(button(page, "Jugar contra el computador")).to_be_visible()
    page.reload()
    button(page, "Jugar contra el computador").click()
    sender = bot.receive()["from"]
    assert (sender["first_name"], sender["language_code"]) == ("Sam", "es")


def test_every_kind_of_start_link_opens_the_players_own_chat(sandbox):
    page, bot = sandbox
    group, _ = open_table(page, bot)
    text = f'<a href="{INVITATION}">Entra</a> o ({INVITATION.removeprefix("https://")}).'
    bot.post(group, text, {"text": "Abrir", "url": INVITATION}, key("Unirme"))
    beto = add_player(page, bot, "Beto")
    for role, name in (("link", "Entra"), ("link", "t.me"), ("button", "Abrir")):
        messages(page).get_by_role(role, name=name).click()
        expect_invitation_taken(page, bot, beto)
        button(page, "Grupo").click()
    button(page, "Unirme").click()
    bot.answer(url=INVITATION)
    expect_invitation_taken(page, bot, beto)


def test_a_shared_link_is_pasted_in_the_group_and_taken_by_a_friend(sandbox):
    page, bot = sandbox
    button(page, "Jugar contra el computador").click()
    share = "https://t.me/share/url?" + urlencode({"url": INVITATION, "text": "¿Juegas?"})
    bot.post(bot.receive()["chat"]["id"], "Invita", {"text": "Compartir", "url": share})
    button(page, "Compartir").click()
    expect(page.get_by_role("textbox")).to_have_value(f"{INVITATION}\n¿Juegas?")
    button(page, "Enviar").click()
    expect(messages(page).last).to_contain_text("¿Juegas?")
    expect(page.get_by_role("note")).to_have_count(0)
    beto = add_player(page, bot, "Beto")
    page.get_by_role("link", name=INVITATION).click()
    expect_invitation_taken(page, bot, beto)


@pytest.mark.parametrize(
    "action",
    [
        {"switch_inline_query": "mesa"},
        {"switch_inline_query_chosen_chat": {"query": "mesa", "allow_group_chats": True}},
    ],
)
def test_an_invitation_goes_to_the_group_through_inline_mode(sandbox, action):
    page, bot = sandbox
    button(page, "Jugar contra el computador").click()
    bot.post(bot.receive()["chat"]["id"], "Invita", {"text": "Compartir", **action})
    button(page, "Compartir").click()
    assert bot.offer("Te desafío", {"text": "Acepto", "url": INVITATION}) == ("mesa", "supergroup")
    button(page, "Elegir").click()
    assert bot.receive()["via_bot"]
    beto = add_player(page, bot, "Beto")
    expect(messages(page).last).to_contain_text("Cami vía @dudo_sandbox_bot")
    button(page, "Acepto").click()
    expect_invitation_taken(page, bot, beto)


def test_a_button_copies_its_text_and_a_draft_stays_in_its_chat(sandbox):
    page, bot = sandbox
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    group, _ = open_table(page, bot)
    bot.post(group, "Invita", {"text": "Copiar", "copy_text": {"text": INVITATION}})
    button(page, "Copiar").click()
    expect(page.get_by_role("status")).to_have_text("Copiado")
    page.get_by_role("textbox").press("ControlOrMeta+v")
    add_player(page, bot, "Beto")
    expect(page.get_by_role("textbox")).to_have_value("")
    button(page, "Cami").click()
    expect(page.get_by_role("textbox")).to_have_value(INVITATION)


def test_what_rang_is_told_from_what_was_silent(sandbox):
    page, bot = sandbox
    group, cami = open_table(page, bot)
    add_player(page, bot, "Beto")
    turn, chip = f'Te toca, <a href="tg://user?id={cami}">Cami</a>', button(page, "Cami")
    bot.post(group, turn, disable_notification=True)
    bot.post(group, "Suena, pero no es para Cami")
    expect(messages(page).last.get_by_role("img")).to_have_accessible_name("Llegó con sonido")
    expect(messages(page).nth(-2).get_by_role("img")).to_have_accessible_name("Llegó en silencio")
    expect(chip).to_have_attribute("aria-description", "Tiene una mención, sin sonido")
    grey = style(chip.get_by_text("@"), "backgroundColor")
    bot.post(group, turn)
    expect(chip).to_have_attribute("aria-description", "Tiene una mención")
    assert style(chip.get_by_text("@"), "backgroundColor") != grey

    button(page, "Privado").click()
    expect(button(page, "INICIAR")).to_be_visible()
    for silent, news in ((True, "1 sin leer, sin sonido"), (False, "2 sin leer")):
        bot.post(group, "Otra", disable_notification=silent)
        expect(button(page, "Grupo")).to_have_attribute("aria-description", news)


@pytest.mark.parametrize("sandbox", [{"timezone_id": "Asia/Tokyo"}], indirect=True)
def test_moments_are_shown_in_the_readers_own_time(sandbox):
    page, bot = sandbox
    group, _ = open_table(page, bot)
    unix = 1_800_043_205  # Friday 15 January 2027, 20:00:05 UTC
    page.clock.set_fixed_time(unix - 2 * 3600)
    formats = ("t", "wT", "D", "", "r")
    times = (f'<tg-time unix="{unix}" format="{form}">luego</tg-time>' for form in formats)
    bot.post(group, " ".join(times))
    moments = page.locator(".moment")
    expect(moments).to_contain_text(["05:00", "sábado", "16 de enero de 2027", "luego", "2 horas"])
    expect(moments.nth(1)).to_contain_text("05:00:05")
    page.clock.set_fixed_time(unix + 300)
    expect(moments.last).to_have_text("hace 5 minutos")


_WORDS_OUT_OF_PLACE = """label => [...label.textContent.matchAll(/\\S+/g)].filter(word => {
    const range = new Range(), box = label.getBoundingClientRect();
    range.setStart(label.firstChild, word.index);
    range.setEnd(label.firstChild, word.index + word[0].length);
    const pieces = range.getClientRects();
    return pieces.length > 1 || pieces[0].right > box.right + 1 || pieces[0].top >= box.bottom;
}).map(String)"""


@pytest.mark.parametrize(
    "sandbox",
    [
        {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark"},
        {"viewport": {"width": 390, "height": 720}, "color_scheme": "light"},
    ],
    indirect=True,
)
def test_it_measures_like_telegram_on_a_phone(sandbox):
    page, bot = sandbox
    width, height = page.viewport_size.values()
    group, _ = open_table(page, bot)
    for name in ("Beto", "Caro", "Dani", "Eli", "W" * 64):
        add_player(page, bot, name)
    assert page.locator("#scroller").bounding_box()["height"] == height - 56 - 48

    cups = "\n".join(["f" * 60] * 8)
    caption = f"🎲 <b>a <i>&lt;u&gt;</i></b><blockquote expandable>{cups}</blockquote>"
    bot.post_photo(group, (900, 600), caption, key("¿Por qué?"))
    picture, quote = page.get_by_role("img", name="Imagen"), page.get_by_role("blockquote")
    expect(picture).to_have_js_property("naturalWidth", 900)
    expect(messages(page).last.locator("b > i")).to_have_text("<u>")
    assert picture.bounding_box()["width"] == width - 64 - 52
    assert button(page, "¿Por qué?").bounding_box()["height"] == 44
    folded = quote.bounding_box()["height"]
    button(page, "Ver todo").click()
    assert quote.bounding_box()["height"] > 2 * folded
    bot.post_photo(group, (300, 900))
    expect(picture).to_have_count(2)
    assert picture.last.bounding_box()["height"] == pytest.approx(0.7 * width + 100, abs=1)

    colours = ("danger", "success", "primary", None)
    labels = ("Dudo el paso", "Clasificación", "Configuración", "Cerrado")
    bot.post(group, "Mesa", *(key(a, style=b) for a, b in zip(labels, colours, strict=True)))
    expect(messages(page).last).to_contain_text("Mesa")
    keys = keyboard(page).get_by_role("button").all()
    assert len({style(one, "backgroundColor") for one in keys}) == 4
    for one in keys:
        expect(one).to_be_in_viewport(ratio=0.99)
        assert one.locator("span").evaluate(_WORDS_OUT_OF_PLACE) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
