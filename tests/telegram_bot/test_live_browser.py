"""The live table's page in a real browser, at phone size."""

import json
import re
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from engine import tally
from tests import browser as browsing
from tests import live
from tests.live import Live, code_in, on_turn, open_and_doubt
from tests.table import Table, friends, seat

FACES = ["", "ases", "tontos", "trenes", "cuadras", "quinas", "sextas"]
LABELS = {"abierto": "Abierto", "cerrado": "Cerrado", "no": "No obligar"}
TAP_MS = 1500
FITS = """() => {
  const root = document.documentElement, box = (node) => node.getBoundingClientRect();
  const shown = [...document.querySelectorAll("#game button, .plate, .dice .die, .said")];
  const top = (node) => (node.closest("#table") ? box(node.closest("#table")).top : 0);
  const off = shown.filter((node) => box(node).width
    && (box(node).left < 0 || box(node).top < top(node)
    || box(node).right > innerWidth || box(node).bottom > innerHeight));
  const seats = [...document.querySelectorAll(".plate, .cup")].map(box);
  const overlap = seats.some((a, i) => seats.slice(0, i).some((b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom));
  return [root.scrollHeight <= innerHeight, root.scrollWidth <= innerWidth, off.length, overlap];
}"""
COLLISIONS = """() => {
  const box = (node) => node.getBoundingClientRect();
  const parts = [...document.querySelectorAll(".dice .die, .plate, .said, .mine .cup, .tag, .big")];
  const meet = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const name = (node) => `${node.classList} ${node.textContent}`;
  return parts.flatMap((a, i) =>
    parts.slice(0, i).filter((b) => meet(box(a), box(b))).map((b) => [name(a), name(b)]));
}"""
DROP_AT_NEXT_MESSAGE = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close(); };
  window.reconnections = 0;
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); window.reconnections++; }
  };
}"""

REFUSE_NEXT_MESSAGE = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.send("?"); };
}"""
BACK = "Telegram.WebView.receiveEvent('back_button_pressed')"
SPY_ON_TELEGRAM = """() => {
  window.backs = [];
  const postEvent = (name, data) =>
    name.endsWith("back_button") && backs.push(JSON.parse(data).is_visible);
  window.TelegramWebviewProxy = { postEvent };
}"""


@pytest.fixture(scope="module")
def browser():
    with browsing.chromium() as it:
        yield it


@pytest.fixture(scope="module")
def tg(tmp_path_factory):
    with live.serving(tmp_path_factory.mktemp("page")) as harness:
        yield harness


@contextmanager
def opened(browser, person, code, size=(360, 640), theme=None, **options):
    tg, viewport = person.harness, dict(zip(("width", "height"), size, strict=True))
    path = "/app" + live.fragment(tg, person, code, **theme or {})
    with browsing.visit(browser, live.address(tg), path, viewport=viewport, **options) as page:
        yield page


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def until(page, done, attempt):
    """What is being played back takes no move, so a person taps again."""
    for _ in range(200):
        if done():
            return
        with suppress(TimedOut):
            attempt()
        page.wait_for_timeout(150)
    pytest.fail(f"nothing came of it: {page.inner_text('body')}")


def hurry(page):
    if (skip := button(page, re.compile("^(Saltar|Seguir)$"))).is_visible():
        skip.click(timeout=TAP_MS)


def play(page, move, watcher):
    step = watcher.table["step"]

    def attempt():
        hurry(page)
        if "x" not in move:
            label = LABELS.get(move) or move.capitalize()
            button(page, re.compile(f"^{label}")).click(timeout=TAP_MS)
            return
        quantity, face = map(int, move.split("x"))
        if not page.locator("#quantities").is_visible():
            button(page, FACES[face]).click(timeout=TAP_MS)
        wanted = page.locator("#quantities").get_by_text(str(quantity), exact=True)
        (wanted if wanted.count() else page.locator("#quantities .more")).click(timeout=TAP_MS)

    until(page, lambda: watcher.table["step"] > step, attempt)


def shown_dice(page, seat):
    dice = page.locator(".seat").nth(seat).locator(".dice .die")
    return dice.evaluate_all("dice => dice.map((die) => Number(die.dataset.face))")


class Director:
    """Moves that make the victims lose in turn, chosen with a look at the stored dice."""

    def __init__(self, tg, victims):
        self.tg, self.victims = tg, victims
        self.forms, self.calls = ["abierto", "cerrado"], ["paso", "calzo"]

    @property
    def cups(self):
        return json.loads(self.tg.bot.query("SELECT record FROM tables")[0][0])["game"]["_cups"]

    def move(self, now):
        victim = next(seat for seat in self.victims if now["seats"][seat]["dice"])
        bids = [tuple(map(int, move.split("x"))) for move in now["moves"] if "x" in move]
        if now["phase"] == "obligar":
            return self.forms.pop(0) if self.forms else "no"
        total = sum(map(len, self.cups))
        if not bids:
            if now["turn"] == victim and not self.calls:
                return f"{total}x{min(range(2, 7), key=lambda face: sum(tally(self.cups, face)))}"
            return f"{1 if now['turn'] != victim or not now['obligar'] else total}x2"
        quantity, face = bids[-1]
        if now["turn"] == 0 and self.calls and not now["obligar"]:
            return self.calls.pop(0)
        if quantity == total or (now["moves"][-1] == "paso" and not self.calls):
            return "dudo"
        if now["turn"] != victim or self.calls:
            return f"{quantity + 1}x{face}"
        return "dudo" if sum(tally(self.cups, face)) >= quantity else "calzo"


@pytest.mark.parametrize(
    ("size", "victims", "scheme"), [((360, 640), (1, 2), "light"), ((390, 720), (2, 0), "dark")]
)
def test_a_whole_game_on_three_kinds_of_seat(browser, tmp_path, size, victims, scheme):
    with live.serving(tmp_path) as tg:
        ana, beto, cami = people = friends(tg, 3)
        table = Table(tg.group(*people), people)
        ana.command(table.room, "/cacho corto")
        for person in (beto, cami):
            person.tap(table.room, "Unirme")
        code, director, forms = code_in(table.room), Director(tg, victims), set()
        watcher = Live(tg.user("Zoe"), code)
        with opened(browser, ana, code, size, color_scheme=scheme) as page:
            button(page, "Empezar").click()
            tg.wait_for(lambda: watcher.table["step"])
            while not (now := watcher.table)["over"]:
                if now["obligar"] and now["obligar"] not in forms:
                    forms.add(now["obligar"])
                    check_obligar(page, now, director.cups)
                    watcher = restart(tg, page, watcher, code)
                move = director.move(now)
                if now["turn"] == 0:
                    play(page, move, watcher)
                    assert page.evaluate(FITS)[:2] == [True, True]
                elif now["turn"] == 1:
                    beto.reply(table.board, LABELS.get(move, move))
                else:
                    cami.say(cami.private, LABELS.get(move, move))
                tg.settle()
                assert watcher.table["step"] > now["step"], (move, now)
            until(page, button(page, "Revancha").is_visible, lambda: hurry(page))
            winner = people[now["result"]["winner"]].name
            expect(page.locator("#other")).to_contain_text(f"¡Gana {winner}!")
            assert f"¡Gana {winner}!" in table.room.last.text
            assert forms == {"abierto", "cerrado"} and not director.calls

            button(page, "Ronda por ronda").click()
            expect(page.locator("#subtitle")).to_contain_text("Ronda 1 de")
            rounds = watcher.ask("recap")["recap"]
            button(page, "Ronda siguiente").click()
            assert [shown_dice(page, seat) for seat in range(3)] == rounds[1]["cups"]
            button(page, "Volver").click()
            button(page, "Revancha").click()
            expect(button(page, "Empezar")).to_be_visible()


def check_obligar(page, now, cups):
    tag = page.get_by_text(f"Obligado {now['obligar']}")
    until(
        page,
        lambda: tag.is_visible() and not page.locator(".counting").count(),
        lambda: hurry(page),
    )
    own, *others = (shown_dice(page, seat) for seat in range(3))
    if now["obligar"] == "abierto" and cups[0]:
        assert (own, others) == ([0] * len(cups[0]), cups[1:])
    else:
        assert (own, others) == (cups[0] if now["opener"] == 0 else [0] * len(cups[0]), [[], []])


def restart(tg, page, watcher, code):
    tg.bot.kill()
    expect(page.get_by_text("Reconectando")).to_be_visible()
    tg.bot.start()
    tg.settle()
    expect(page.get_by_text("Reconectando")).to_be_hidden()
    return Live(watcher.person, code)


@pytest.mark.parametrize("players", [2, 3, 5, 8, 10, 12])
def test_every_size_of_table_fits_a_small_phone_and_names_stay_text(browser, tg, players):
    people = [tg.user(f"<b>{n}</b> Maximiliano") for n in range(players)]
    table = seat(tg, people=people)
    seats = [Live(person, code_in(table.room)) for person in people]
    for quantity in range(1, players + 1):
        assert not on_turn(seats).move(f"{quantity}x5")
    with opened(browser, people[0], code_in(table.room), reduced_motion="reduce") as page:
        expect(page.locator(".said .die")).to_have_count(players)
        assert page.evaluate(FITS) == [True, True, 0, False]
        expect(page.locator(".plate").first).to_contain_text("<b>0<")
        assert not on_turn(seats).move("dudo")
        expect(page.locator(".dice .die")).to_have_count(5 * players)
        assert page.evaluate(FITS)[:3] == [True, True, 0]
        page.set_viewport_size({"width": 360, "height": 520})
        assert page.evaluate(FITS)[:3] == [True, True, 0]


@pytest.mark.parametrize("players", [6, 8, 9, 10, 11, 12])
def test_a_crowded_abierto_shows_every_die_and_every_last_bid(browser, tg, players):
    table = seat(tg, people=[tg.user(f"Maximiliano {n}") for n in range(players)])
    seats = [Live(person, code_in(table.room)) for person in table.people]
    for _ in range(4):
        open_and_doubt(seats)
    assert not on_turn(seats).move("abierto")
    for quantity in range(20, 20 + players):
        assert not on_turn(seats).move(f"{quantity}x5")
    with opened(browser, table.people[0], code_in(table.room), reduced_motion="reduce") as page:
        for width, height in ((360, 640), (360, 600), (360, 520), (390, 720)):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".said .die:visible")).to_have_count(players)
            expect(page.locator(".dice .die:visible")).to_have_count(5 * players - 4)
            assert page.evaluate(FITS)[:3] == [True, True, 0], height
            assert page.evaluate(COLLISIONS) == [], height


def test_a_dimmed_key_gives_the_reason_and_a_bid_takes_two_touches(browser, tg):
    table = seat(tg, 3)
    watcher = Live(tg.user("Zoe"), code_in(table.room))
    player = table.turn
    with opened(browser, player, code_in(table.room)) as page:
        expect(button(page, "Dudo")).to_have_attribute("aria-disabled", "true")
        toast = page.locator("#toast")
        until(page, toast.is_visible, lambda: button(page, "Dudo").click(force=True))
        toast.get_by_role("button", name="¿Por qué?").click()
        expect(page.get_by_role("dialog")).to_contain_text("apuesta")
        page.get_by_role("textbox").fill("¿los ases son comodines?")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("La regla: ")
        page.keyboard.press("Escape")

        own = list(table.sees(player)[player.name])
        number = table.people.index(player)
        assert shown_dice(page, number) == own
        button(page, re.compile("Tus dados")).click()
        assert shown_dice(page, number) == [0] * 5

        button(page, "trenes").click()
        button(page, "4 trenes").dblclick()
        tg.wait_for(lambda: watcher.table["moves"] == ["4x3"])
        expect(page.locator("#spoken")).to_contain_text(f"{player.name}: 4 trenes")
        assert watcher.table["moves"] == ["4x3"]


def test_by_keyboard_in_english_and_in_telegrams_colours(browser, tg):
    people = [tg.user(name, "en") for name in ("Ann", "Bob")]
    room = tg.group(*people)
    for person, command in zip((*people, people[0]), ("/play", "/join", "/begin"), strict=True):
        person.command(room, command)
    seats = [Live(person, code_in(room)) for person in people]
    assert not on_turn(seats).move("3x6")
    player, theme = on_turn(seats), {"bg_color": "#101010", "text_color": "#eeeeee"}
    with opened(browser, player.person, code_in(room), theme=theme) as page:
        expect(page.locator("#whose")).to_have_text("Your turn")
        expect(page.locator("body")).to_have_css("background-color", "rgb(16, 16, 16)")
        page.evaluate("Telegram.WebView.receiveEvent('safe_area_changed', {bottom: 30})")
        expect(page.locator("body")).to_have_css("padding-bottom", "30px")
        page.keyboard.press("1")
        expect(button(page, "2 aces")).to_be_focused()
        until(page, lambda: len(player.table["moves"]) > 1, lambda: page.keyboard.press("Enter"))
        assert player.table["moves"] == ["3x6", "2x1"]


def test_a_refused_question_stays_typed_and_back_closes_the_sheet(browser, tg):
    table = seat(tg, 2)
    with opened(browser, table.turn, code_in(table.room)) as page:
        page.evaluate(SPY_ON_TELEGRAM)
        button(page, "Tutor").click()
        page.get_by_role("textbox").fill("qué es calzar")
        status = page.get_by_role("dialog").get_by_role("status")
        welcome = status.inner_text()
        page.evaluate(REFUSE_NEXT_MESSAGE)
        page.keyboard.press("Enter")
        expect(status).not_to_have_text(welcome)
        expect(page.get_by_role("textbox")).to_have_value("qué es calzar")

        page.evaluate(BACK)
        expect(page.get_by_role("dialog")).to_be_hidden()
        tg.wait_for(lambda: page.evaluate("window.backs") == [True, False])


def test_an_answer_does_not_bring_back_a_tutor_that_was_closed(browser, tg):
    table = seat(tg, 2)
    with opened(browser, table.turn, code_in(table.room)) as page:
        button(page, "Tutor").click()
        page.get_by_role("textbox").fill("qué es calzar")
        page.evaluate(f"document.querySelector('form').requestSubmit(); {BACK}")
        # Its refusal comes after the answer.
        page.locator("#calls .dudo").dispatch_event("click")
        expect(page.locator("#toast")).to_be_visible()
        expect(page.get_by_role("dialog")).to_be_hidden()


def test_back_leaves_the_recap_after_its_sheet_and_is_not_left_on_offer(browser, tg):
    table = seat(tg, 2)
    seats = [Live(person, code_in(table.room)) for person in table.people]
    open_and_doubt(seats)
    for one in seats:
        one.ask("end")
    with opened(browser, table.people[0], seats[0].table["code"]) as page:
        page.add_init_script(f"({SPY_ON_TELEGRAM})()")
        button(page, "Menú").click()
        page.reload()
        button(page, "Ronda por ronda").click()
        button(page, "¿Por qué?").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        page.evaluate(BACK)
        expect(page.get_by_role("dialog")).to_be_hidden()
        expect(button(page, "Volver")).to_be_visible()
        assert page.evaluate("window.backs") == [False, True]
        page.evaluate(BACK)
        button(page, "Ronda por ronda").click()
        expect(button(page, "Volver")).to_be_visible()
        for name in ("Menú", "Mis mesas"):
            button(page, name).click()
        tg.wait_for(lambda: page.evaluate("window.backs") == [False, True, False, True, False])


def test_a_reveal_can_be_replayed_and_leaving_asks_first(browser, tg):
    table = seat(tg, 3)
    table.overbid()
    me = Live(table.turn, code_in(table.room))
    (lifted,) = me.table["lifted"]
    with opened(browser, me.person, code_in(table.room)) as page:
        button(page, "Repetir el destape").click()
        expect(page.locator(".lit")).to_have_count(lifted["count"])
        expect(page.locator("#other")).to_contain_text("pierde un dado")
        button(page, "Menú").click()
        button(page, "Retirarme").dblclick()
        expect(button(page, "Mejor no")).to_be_visible()
        assert me.table["seats"][me.table["seat"]]["dice"]
        button(page, "Sí, me retiro").click()
        tg.wait_for(lambda: "leave" not in me.table["can"])


def test_the_second_half_of_a_double_tap_lands_on_nothing(browser, tg):
    table = seat(tg, 2)
    seats = [Live(person, code_in(table.room)) for person in table.people]
    assert not on_turn(seats).move("1x2")
    me = on_turn(seats)
    with opened(browser, me.person, code_in(table.room)) as page:
        button(page, "Decir algo").click()
        button(page, "¡Apúrate!").dblclick()  # Dudo is under it.
        button(page, "trenes").dblclick()
        expect(button(page, "1 tren")).to_be_visible()
        assert (me.latest("taunt"), me.table["moves"], me.table["round"]) == (3, ["1x2"], 1)
        freeze(page)
        seats[0].ask("confess", step=me.table["step"])
        for one in seats:
            one.ask("end")
        expect(button(page, "Seguir")).to_be_visible()
        page.clock.run_for(1000)
        button(page, "Seguir").dblclick()  # Revancha takes its place.
        page.clock.run_for(1000)
        button(page, "Mis mesas").click()
        expect(page.locator("#mine")).to_contain_text("Terminada")
        assert not me.table["result"]["rematch"]


def freeze(page):
    """From here on, the page's time passes only when the test says so."""
    expect(page.locator("#game")).to_be_visible()
    expect(page.locator(".settling")).to_have_count(0)
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def test_a_reveal_is_not_cut_short_by_the_next_and_a_vote_does_not_wait_for_it(browser, tg):
    table = seat(tg, 3)
    seats = [Live(person, code_in(table.room)) for person in table.people]
    with opened(browser, table.people[0], code_in(table.room), reduced_motion="reduce") as page:
        freeze(page)
        open_and_doubt(seats)
        open_and_doubt(seats)
        seats[1].ask("pause")
        expect(page.locator("#vote")).to_contain_text("pide pausa")
        for number in (1, 2):
            expect(page.locator("#subtitle")).to_contain_text(f"Ronda {number} ")
            button(page, "Seguir").press("Enter")
        expect(page.locator("#subtitle")).to_contain_text("Ronda 3 ")


def test_nothing_of_a_reveal_follows_a_player_to_another_table(browser, tg):
    table = seat(tg, people=friends(tg, 3))
    seats = [Live(person, code_in(table.room)) for person in table.people]
    with opened(browser, table.people[0], code_in(table.room)) as page:
        freeze(page)
        open_and_doubt(seats)
        expect(button(page, "Saltar")).to_be_visible()
        for name in ("Menú", "Mis mesas", "Jugar contra el computador", "Fácil"):
            button(page, name).press("Enter")
        expect(page.locator("#title")).to_have_text("Contra el computador")
        page.clock.resume()
        until(page, page.locator(".yours").is_visible, lambda: hurry(page))
        assert "duda 15 ases" not in page.locator("#spoken").text_content()


def test_a_hidden_page_waits_to_be_seen_before_it_reconnects(browser, tg):
    table = seat(tg, 2)
    show = "(is_visible) => Telegram.WebView.receiveEvent('visibility_changed', {is_visible})"
    with opened(browser, table.turn, code_in(table.room)) as page:
        freeze(page)
        page.evaluate(DROP_AT_NEXT_MESSAGE)
        page.evaluate(show, False)
        expect(page.get_by_text("Reconectando")).to_be_visible()
        page.clock.run_for(60_000)
        assert page.evaluate("window.reconnections") == 0
        page.evaluate(show, True)
        expect(page.get_by_text("Reconectando")).to_be_hidden()


def test_launch_data_that_is_no_good_is_said_so(browser, tg):
    with browsing.visit(browser, live.address(tg), "/app") as page:
        expect(page.get_by_role("alert")).to_contain_text("desde Telegram")


def test_the_sandbox_reaches_a_live_game_against_computers_in_one_click(browser, tmp_path):
    with browsing.sandbox(tmp_path) as url, browsing.visit(browser, url) as page:
        button(page, "Sentarme a la mesa en vivo").click()
        app = page.frame_locator("iframe")
        expect(app.locator(".seat")).to_have_count(4)
        expect(app.locator("#title")).to_have_text("Contra el computador")
        button(page, "Volver al chat").click()
        button(page, "Mesa en vivo").click()
        expect(app.get_by_role("button", name="Seguir contra el computador")).to_be_visible()
