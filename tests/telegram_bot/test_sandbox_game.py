"""Whole games in a browser, at phone size, against the real sandbox."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, keyboard, messages, sandbox, send, visit

BID = re.compile(r"^\d+ \w+ ")
RESULT = re.compile("perdió (un|su último) dado|ganó un dado")
ON_SCREEN = """(element) => {
    const box = element.getBoundingClientRect();
    const chat = document.getElementById("scroller").getBoundingClientRect();
    return box.top >= chat.top && box.bottom <= chat.bottom;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as it:
        yield it


def button(page, name):
    return keyboard(page).get_by_role("button", name=name, exact=isinstance(name, str))


def settled(page):
    """Wait for the newest message to be a board or a result, with no older board left."""
    expect(button(page, "Mis dados").or_(button(page, "Revancha"))).to_be_visible()
    boards = messages(page).filter(has=page.get_by_role("button", name="Menú", exact=True))
    expect(boards.nth(1)).to_have_count(0)


def move(page):
    """Doubt, or else tap the first button, and wait for the board to be replaced."""
    doubt, board = button(page, re.compile("^Dudo")), keyboard(page).element_handle()
    (doubt if doubt.count() else keyboard(page).get_by_role("button").first).click()
    board.wait_for_element_state("hidden")
    settled(page)


def add_player(page, name):
    page.get_by_role("button", name="Agregar a alguien").click()
    page.get_by_label("Nombre").fill(name)
    page.get_by_label("Nombre").press("Enter")
    expect(page.locator("#players [aria-pressed=true]")).to_have_attribute("aria-label", name)


def become(page, name, chat="Privado"):
    page.locator("#players").get_by_role("button", name=name, exact=True).click()
    page.get_by_role("button", name=chat, exact=True).click()


def test_a_first_bid_in_two_clicks_and_a_whole_game_across_a_restart(browser, tmp_path):
    with sandbox(tmp_path) as url, visit(browser, url) as page:
        page.get_by_role("button", name="Jugar contra el computador").click()
        expect(button(page, BID).first).to_be_visible()
        move(page)
        board = messages(page).last.inner_text()

    with sandbox(tmp_path) as url, visit(browser, url) as page:
        page.get_by_role("button", name="Privado").click()
        settled(page)
        assert messages(page).last.inner_text() == board
        while not button(page, "Revancha").count():
            move(page)
        expect(messages(page).last).to_contain_text("Gana")
    assert not (tmp_path / "dudo.db").exists()


@pytest.mark.parametrize("where", ["Grupo", "Privado"])
def test_each_rounds_result_and_the_whole_keyboard_are_on_screen(browser, tmp_path, where):
    with sandbox(tmp_path) as url, visit(browser, url) as page:
        assert page.viewport_size == {"width": 390, "height": 720}
        if where == "Grupo":
            send(page, "/cacho facil normal experto facil normal")
            button(page, "Empezar").click()
        else:
            page.get_by_role("button", name="Jugar contra el computador").click()
        settled(page)
        reveals, results = page.get_by_role("button", name="¿Por qué?", exact=True), 0
        while not button(page, "Revancha").count():
            before = reveals.count()
            move(page)
            newest = messages(page).last
            assert newest.evaluate(ON_SCREEN), newest.inner_text()
            if reveals.count() > before and not button(page, "Revancha").count():
                assert RESULT.search(newest.inner_text())
                results += 1
        assert results >= 4


@pytest.mark.parametrize("kind", ["private", "invitation"])
def test_two_friends_play_in_private_across_a_restart(browser, tmp_path, kind):
    with sandbox(tmp_path) as url, visit(browser, url) as page:
        add_player(page, "Beto")
        become(page, "Cami")
        page.get_by_role("button", name="INICIAR").click()
        if kind == "private":
            become(page, "Cami", "Grupo")
            send(page, "/cacho privado corto")
            become(page, "Beto", "Grupo")
            button(page, "Unirme").click()
        else:
            send(page, "/desafiar corto")
            button(page, "Invitar").click()
            page.get_by_role("textbox").press("Enter")
            become(page, "Beto", "Grupo")
            messages(page).get_by_role("link").last.click()
        expect(page.get_by_role("log")).to_contain_text("2. Beto")
        button(page, "Empezar").click()
        settled(page)

    with sandbox(tmp_path) as url, visit(browser, url) as page:
        become(page, "Cami")
        settled(page)
        while not button(page, "Revancha").count():
            if waiting := re.search(r"⏳ (?:Le toca a )?(\w+)", messages(page).last.inner_text()):
                become(page, waiting[1])
                expect(messages(page).last).to_contain_text("👉")
                settled(page)
            before = messages(page).last.inner_text()
            doubt = button(page, "Dudo")
            (doubt if doubt.count() else keyboard(page).get_by_role("button").first).click()
            page.wait_for_function(
                "(old) => [...document.querySelectorAll('article')].at(-1).innerText !== old",
                arg=before,
            )
            settled(page)
        expect(messages(page).last).to_contain_text("Mano a mano")
