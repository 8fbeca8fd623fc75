"""The pictures tell the truth. Dice are read back from the JPEG, in greyscale."""

import itertools
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import astuple
from PIL import Image, ImageChops, ImageDraw

import engine as e
from telegram_bot import pictures
from telegram_bot.club.tournament import Format
from telegram_bot.pictures import Place, bracket, font
from telegram_bot.pictures.canvas import Canvas, Words, ems, fitting
from telegram_bot.pictures.labels import WIDEST, labels
from telegram_bot.pictures.layout import arrange
from telegram_bot.screens import tournament
from telegram_bot.screens.names import tidy
from tests.club.test_tournament import play, signed_up
from tests.games import random_game
from tutor.text import LANGUAGES

NAMES = ["Ana", "Beto", "Caro", "Dani", "Eli", "Fran", "Gabo", "Hugo", "Ivo", "Javi", "Kika", "Leo"]
DUDO, CALZO, PASO = e.Dudo(), e.Calzo(), e.Paso()
TRADICIONAL = e.PRESETS["tradicional"]


def settle(cups, *moves, rules=e.OFICIAL, obligar=None):
    state = e.new_round(tuple(tuple(map(int, cup)) for cup in cups.split(",")), rules, obligar)
    for move in moves:
        state, events = e.apply(state, e.Play(state.table.turn, move))
    return events[0]


def reveal(ruling, lang="es"):
    return pictures.reveal(lang, ruling, NAMES[: len(ruling.cups)])


def grey(picture):
    return Image.open(BytesIO(picture)).convert("L")


def crop(image, box):
    return image.crop((box.left, box.top, box.right, box.bottom))


def blobs(mask):
    """The areas of the white patches that do not touch the edge, specks aside."""
    framed = Image.new("L", (mask.width + 2, mask.height + 2), 255)
    framed.paste(mask, (1, 1))
    ImageDraw.floodfill(framed, (0, 0), 0)
    areas = []
    while (at := framed.tobytes().find(255)) >= 0:
        before = framed.histogram()[255]
        ImageDraw.floodfill(framed, (at % framed.width, at // framed.width), 0)
        areas.append(before - framed.histogram()[255])
    return [area for area in areas if area > mask.width * mask.height / 150]


def read_die(image):
    """A lit five is 5, a dim one is (5), and a star with a pip in it is *."""
    shades = sorted(image.tobytes())
    light = shades[len(shades) * 3 // 4]
    dark = image.point(lambda shade: 255 * (shade < light * 0.6))
    if light < 150:
        face = [round(image.width * part) for part in (0.16, 0.13, 0.84, 0.8)]
        return f"({len(blobs(dark.crop(face)))})"
    pips = blobs(dark)
    hollow = not dark.getpixel((image.width // 2, image.height // 2))
    return "*" if len(pips) == 1 and hollow else str(len(pips))


def spots_of(ruling):
    seats = [seat for seat, cup in enumerate(ruling.cups) if cup]
    return dict(zip(seats, arrange([len(ruling.cups[seat]) for seat in seats])[0], strict=True))


def read_cups(ruling):
    image = grey(reveal(ruling))
    return [
        "".join(read_die(crop(image, box)) for box in spot.dice)
        for spot in spots_of(ruling).values()
    ]


def framed_seats(ruling):
    image = grey(reveal(ruling))
    return [
        seat
        for seat, (area, *_) in spots_of(ruling).items()
        if image.getpixel((area.left + area.width // 2, area.bottom - 2)) > 160
    ]


@pytest.fixture
def written(monkeypatch):
    """The lines of text that get drawn, each checked to fit and to have all its glyphs."""
    lines, write = [], Canvas.write

    def spy(canvas, line, x, y, size, room, *align):
        text = "".join(part.text if isinstance(part, Words) else "▪" for part in line)
        assert all(char in " ▪" or font.has(char) for char in text), text
        assert ems(line) * fitting(size, ems(line), room) <= room, text
        lines.append(text)
        write(canvas, line, x, y, size, room, *align)

    monkeypatch.setattr(Canvas, "write", spy)
    return lines


def obliged(cups, *moves):
    return settle(cups, *moves, rules=TRADICIONAL, obligar=e.Form.CERRADO)


CASES = {
    "dudo": (
        settle("13356,224", e.Bid(5, 3), DUDO),
        ["*33(5)(6)", "(2)(2)(4)"],
        ["¡Dudo! 5 trenes", "2 ▪ + 1 ▪ = 3", "Beto no le cree a Ana", "Faltaron 2", "▪−1"],
    ),
    "a bid on aces": (
        settle("116,12", e.Bid(2, 1), DUDO),
        ["11(6)", "1(2)"],
        ["¡Dudo! 2 ases", "Había 3 ▪", "Se cumple"],
    ),
    "a right calzo": (
        settle("146,44", e.Bid(4, 4), CALZO),
        ["*4(6)", "44"],
        ["¡Calzo! 4 cuadras", "3 ▪ + 1 ▪ = 4", "Beto le calza a Ana", "¡Justo!", "▪+1"],
    ),
    "a wrong calzo, with the last die": (
        settle("66,,1", e.Bid(2, 6), CALZO),
        ["66", "*"],
        ["Caro le calza a Ana", "Sobró 1", "▪Fuera"],
    ),
    "a calzo at the cap, with aces not wild": (
        obliged("4,14456", e.Bid(3, 4), CALZO),
        ["4", "(1)44(5)(6)"],
        ["Había 3 ▪", "Sin comodines · ¡Justo!", "Al tope"],
    ),
    "a calzo on one's own bid": (
        settle("25,35", e.Bid(1, 2), PASO, CALZO),
        ["2(5)", "(3)(5)"],
        ["Ana calza su propia apuesta", "1 ▪ + 0 ▪ = 1"],
    ),
    "a true paso": (
        settle("12,22555,25", e.Bid(1, 2), PASO, DUDO),
        ["(1)(2)", "22555", "(2)(5)"],
        ["¡Dudo el paso!", "Era verdadero", "Caro no le cree a Beto", "Tenía full"],
    ),
    "a false paso among unknown dice": (
        settle("00,1224", e.Bid(1, 2), PASO, DUDO),
        ["(0)(0)", "1224"],
        ["Era falso", "No tenía paso"],
    ),
    "a cup of fourteen": (
        settle("11222333445566,5,5,5,5,5", e.Bid(9, 2), DUDO),
        ["**222(3)(3)(3)(4)(4)(5)(5)(6)(6)", *["(5)"] * 5],
        ["3 ▪ + 2 ▪ = 5"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_reveal_shows_the_dice_the_count_and_who_paid(case, written):
    ruling, cups, lines = CASES[case]
    assert read_cups(ruling) == cups
    assert framed_seats(ruling) == [ruling.seat]
    assert set(lines) <= set(written)


def test_english_has_its_own_words(written):
    for ruling, *_ in CASES.values():
        reveal(ruling, "es")
    spanish = set(written)
    written.clear()
    for ruling, *_ in CASES.values():
        reveal(ruling, "en")
    assert {"Doubt! 5 threes", "Beto doubts Ana", "2 short", "1 too many", "▪Out"} <= set(written)
    assert {line for line in spanish & set(written) if any(map(str.isalpha, line))} <= set(NAMES)


@pytest.mark.parametrize("seats", range(2, 13))
def test_reveals_of_random_games_read_back(seats, written):
    rng = random.Random(seats)
    events = [event for *_, events in random_game(rng, seats) for event in events]
    rulings = [event for event in events if isinstance(event, e.Settled)]
    for ruling in (rulings[0], rng.choice(rulings)):
        read = "".join(read_cups(ruling))
        faces = read.replace("*", "1").replace("(", "").replace(")", "")
        assert faces == "".join(str(die) for cup in ruling.cups for die in cup)
        lit = ruling.count if ruling.hand is None else len(ruling.cups[ruling.target])
        assert (len(faces) - read.count("("), read.count("*")) == (lit, ruling.wild)
        assert framed_seats(ruling) == [ruling.seat]


def test_each_name_stands_by_its_own_cup():
    ruling = settle("123,,456,22,33", e.Bid(1, 2), DUDO)
    renamed = pictures.reveal("es", ruling, [*NAMES[:3], "Zoe", NAMES[4]])
    changed = ImageChops.difference(grey(reveal(ruling)), grey(renamed))
    left, top, right, bottom = changed.point(lambda shade: 255 * (shade > 90)).getbbox()
    name = spots_of(ruling)[3].name
    assert name.left <= left < right <= name.right
    assert name.top <= top < bottom <= name.bottom


def test_any_table_fits_a_low_picture_and_nothing_overlaps():
    rng = random.Random(0)
    for _ in range(400):
        most = rng.choice([5, 5, 8, 14, 60])
        counts = [rng.randint(1, most) for _ in range(rng.randint(2, 12))]
        spots, height = arrange(counts)
        assert height <= (720 if len(counts) > 6 else 460 if most == 5 else 540)
        assert [len(spot.dice) for spot in spots] == counts
        for a, b in itertools.combinations([spot.area for spot in spots], 2):
            assert a.right <= b.left or a.bottom <= b.top
        for area, _, name, dice in spots:
            assert 0 <= area.left < area.right <= 900
            assert len(set(dice)) == len(dice)
            for die in dice:
                assert name.bottom <= die.top < die.bottom <= area.bottom
                assert area.left < die.left < die.right <= area.right
                assert die.width >= 54 or most > 5


@pytest.mark.parametrize("seats", range(2, 13))
def test_one_cup_of_twelve_keeps_dice_that_can_be_counted(seats):
    for seat in range(seats):
        spots, _ = arrange([12 if other == seat else 4 for other in range(seats)])
        assert min(spot.dice[0].width for spot in spots) >= 42


def texts(names, lang="es"):
    return [label.text for label in labels(lang, names, range(len(names)))]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        *((name, name) for name in ("Ñuño", "Αλέξης", "Дмитрий", "Nguyễn", "Şükrü", "Łukasz")),
        *((name, name) for name in ("O'Higgins", "<b>&amp;", "@pepe", "J", "007", "Әлия")),
        ("Jose\u0301", "José"),
        ("🌸Fran👩‍👩‍👧", "Fran"),
        ("Ana❤️Luis", "Ana Luis"),
        ("𝓥𝓪𝓵𝓮", "Vale"),
        ("ᴊᴜᴀɴ", "JUAN"),
        ("🅿🅰🆄", "PAU"),
        ("Z\u0336\u0321o\u0336e\u0336", "Zoe"),
        ("Anaツ", "Ana"),
        ("Ana\ufffd\ufffc", "Ana"),
        ("Ali (علي)", "Ali"),
        *(
            (name, "Jugador 1")
            for name in ("محمد", "שרה", "李雷", "민수", "สมชาย", "अमित", "A李", "محمد 2", "Ɓello")
        ),
        *((name, "Jugador 1") for name in ("", "\ufe0f", "🌸", "🌸 2", "...", "\ue000", "\ud800")),
    ],
)
def test_a_name_is_drawn_properly_or_not_at_all(name, label):
    assert texts([tidy(name)]) == texts([name]) == [label]


def test_the_font_draws_no_script_that_needs_shaping_or_runs_right_to_left():
    assert not any(map(font.has, map(chr, range(0x590, 0x1100, 3))))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ana 🌸", "Beto", "Ana 🔥"], ["Ana (1)", "Beto", "Ana (3)"]),
        (["Ana", "\u0410na"], ["Ana (1)", "\u0410na (2)"]),
        (["Jugador 2", "李雷"], ["Jugador 2 (1)", "Jugador 2 (2)"]),
        (["Ana", "Ana", "Ana (2)"], ["Ana (1)", "Ana (2)", "Ana (2) (3)"]),
    ],
)
def test_namesakes_get_their_seat_number(names, expected):
    assert texts(names) == expected


def test_no_two_labels_are_alike_or_too_wide(written):
    rng = random.Random(0)
    parts = ["Ana", "Ana", " (1)", " (2)", " (3)", "🌸", "李", "W" * 17, "Jugador 2", "🤖 "]
    ruling = settle(",".join("1" * 12), e.Bid(1, 2), DUDO)
    for attempt in range(200):
        names = ["".join(rng.choices(parts, k=rng.randint(1, 3))) for _ in range(12)]
        drawn = texts(names)
        assert len(set(drawn)) == 12, names
        assert max(map(font.width, drawn)) <= WIDEST
        if attempt < 10:
            pictures.reveal("es", ruling, names)
            pictures.ending("es", [Place(name, 12, "ended") for name in names], 100, True)


def test_a_computer_gets_a_robot_and_an_unknown_script_its_seat(written):
    pictures.reveal("en", settle("1,,2,3", e.Bid(1, 2), DUDO), ["🤖 Easy", "Out", "שרה", "Ana 🤖"])
    assert {"▪ Easy", "Player 3", "Ana"} <= set(written)
    assert "Out" not in written


def crown_pixels(picture):
    above_the_cup = grey(picture).crop((410, 125, 490, 170))
    return sum(above_the_cup.histogram()[170:])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("seats", [3, 6, 12])
def test_only_a_game_that_was_won_has_a_crown(lang, seats, written):
    places = [Place(name, 0) for name in NAMES[:seats]]
    stopped = pictures.ending(lang, places, 7, won=False)
    assert "Ana" not in written[0]
    assert [line for line in written if line in NAMES] == NAMES[:seats]
    assert crown_pixels(stopped) == 0
    assert crown_pixels(pictures.ending(lang, places, 7, won=True)) > 800
    assert grey(stopped).height <= (720 if seats > 6 else 520)


def test_the_podium_says_who_won_and_why_others_rank_low(written):
    places = [Place("李", 2, seat=3), Place("Ana", 0, "away", 0), Place("Beto", 4, "left", 1)]
    pictures.ending("es", [*places, Place("Caro", 1, "ended", 2)], 1, True)
    assert written == [
        *("¡Gana Jugador 4!", "Cacho · 1 ronda"),
        *("1", "Jugador 4", "▪ 2 dados"),
        *("2", "Ana", "ausente"),
        *("3", "Beto", "se retiró"),
        *("4", "Caro", "terminó la partida"),
    ]


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="2 seats need as many names, not 1"):
        pictures.reveal("es", CASES["dudo"][0], ["Ana"])
    with pytest.raises(ValueError, match="1 to 12 places, not 0"):
        pictures.ending("es", [], 1, False)


def test_threads_draw_the_same_pictures():
    rulings = [ruling for ruling, *_ in CASES.values()] * 3
    alone = list(map(reveal, rulings))
    font.glyph.cache_clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(reveal, rulings)) == alone


def test_the_filename_fits_the_format():
    suffix = pictures.FILENAME[pictures.FILENAME.rindex(".") :]
    picture = Image.open(BytesIO(reveal(CASES["dudo"][0])))
    assert picture.format == Image.registered_extensions()[suffix]


def test_pillow_is_loaded_by_warm_and_not_by_the_import():
    script = (
        "import sys, telegram_bot.pictures as p\n"
        "print('PIL' in sys.modules); p.warm(); print('PIL' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.split() == [b"False", b"True"]


def test_the_podium_numbers_level_players_alike(written):
    dice = [(3, ""), (3, ""), (3, ""), (2, ""), (2, ""), (0, ""), (0, ""), (2, "ended")]
    pictures.ending("es", [Place(n, *d) for n, d in zip(NAMES, dice, strict=False)], 4, False)
    assert [line for line in written if line.isdigit()] == list("11144678")


@pytest.mark.parametrize("format_", Format)
@pytest.mark.parametrize(
    ("players", "no_shows"), [(4, 0.3), (6, 0), (13, 0.2), (26, 0.7), (50, 0), (128, 0), (128, 1)]
)
def test_a_tournaments_picture_fits_and_names_its_champion(format_, players, no_shows, written):
    start = signed_up(players, name="Maximiliano {}".format, format=format_)
    *_, end = play(start, random.Random(players), no_shows)
    draw = bracket.points if format_ is Format.POINTS else bracket.knockout
    draw(*astuple(tournament.picture(end, "es")))
    champion = end.entrants[end.champion].name
    assert written[0] == f"¡{champion} gana el torneo!" and champion in written
    if format_ is Format.KNOCKOUT and end.final:
        assert {end.entrants[player].name for player in end.heats[0].players} <= set(written)
