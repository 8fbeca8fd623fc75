"""A newcomer's first game, in a browser, against the real sandbox."""

import re

from playwright.sync_api import expect

from tests.browser import chromium, keyboard, messages, sandbox, visit

BID = re.compile(r"^\d+ \w+ ")


def last_button(page, name):
    return keyboard(page).get_by_role("button", name=name, exact=True)


def press(page, button):
    """Tap on the board, and wait for it to be replaced by the next one or by the game's end."""
    board = keyboard(page).element_handle()
    button.click()
    board.wait_for_element_state("hidden")
    expect(last_button(page, "Mis dados").or_(last_button(page, "Revancha"))).to_be_visible()


def test_a_first_bid_in_two_clicks_and_a_whole_game_across_a_restart(tmp_path):
    with chromium() as browser:
        with sandbox(tmp_path) as url, visit(browser, url) as page:
            page.get_by_role("button", name="Jugar contra el computador").click()
            press(page, keyboard(page).get_by_role("button", name=BID).first)
            expect(page.get_by_role("log")).to_contain_text(re.compile(r"Cami: \d \w+|de Cami"))
            board = messages(page).last.inner_text()

        with sandbox(tmp_path) as url, visit(browser, url) as page:
            page.get_by_role("button", name="Privado").click()
            expect(last_button(page, "Mis dados")).to_be_visible()
            assert messages(page).last.inner_text() == board
            while not last_button(page, "Revancha").count():
                doubt = last_button(page, "Dudo")
                press(page, doubt if doubt.count() else keyboard(page).get_by_role("button").first)
            expect(messages(page).last).to_contain_text("¡Gana")
    assert not (tmp_path / "dudo.db").exists()
