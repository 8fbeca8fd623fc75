"""The referee in a browser, on a small phone, against the real sandbox."""

from playwright.sync_api import expect

from tests.browser import keyboard, messages, phone, sandbox, send

FITS = """(element) => {
    const chat = document.getElementById("scroller");
    const cut = [...element.querySelectorAll("button")].some((b) => b.scrollWidth > b.clientWidth);
    return element.getBoundingClientRect().height <= chat.clientHeight && !cut;
}"""


def test_a_game_by_buttons_and_sentences_fits_a_small_phone(tmp_path):
    with sandbox(tmp_path) as url, phone(url, viewport={"width": 360, "height": 640}) as page:
        panel = messages(page).last
        send(page, "/arbitro Ana, Beto, Carla, Dani")
        for label, then in [
            ("Dudo", "¿Quién dudó?"),
            ("Beto", "¿Quién hizo la apuesta?"),
            ("Ana", "¿De cuántos dados"),
            ("7", "¿De qué pinta?"),
            ("7 quinas", "¿Cuántas quinas había"),
            ("6", "Ana pierde un dado"),
        ]:
            keyboard(page).get_by_role("button", name=label, exact=" " not in label).click()
            expect(panel).to_contain_text(then)
            assert panel.evaluate(FITS)
        for text, then in [
            ("Beto se fue", "Beto se retiró"),
            ("Carla se fue", "Carla se retiró"),
            *[("Ana dijo un as, Dani dudó, había 0", f"queda con {n}") for n in (3, 2, 1)],
            ("Ana obligó cerrado y dijo 2 sextas, Dani dudó. Ana 3, Dani 62345", "Ganó Dani"),
        ]:
            send(page, f"/arbitro {text}")
            expect(panel).to_contain_text(then)
