import pytest

from engine import FACES, Bid, Calzo, Dudo, Paso
from tutor.parse import Unreadable, parse_move
from tutor.text import LANGUAGES, say

READ = {
    Bid(3, 3): ["3 trenes", "tres trenes", "3 Trenes!", "3x3", "3 X 3", "3×3", "3 3", "３ ３"],
    Bid(1, 1): ["un as", "1 as", "an ace", "one one"],
    Bid(2, 1): ["2 aces", "dos ases", "dos unos", "subo a 2 ases"],
    Bid(4, 5): ["four fives", "4 5s", "4 5's", "4 5️⃣", "4quinas", "quinas 4", "\ufeff4\u00a0quinas"],
    Bid(16, 6): ["dieciséis sextas", "16 seis"],
    Bid(32, 2): ["treinta y dos tontos", "thirty-two twos"],
    Bid(0, 4): ["0x4"],
    Dudo(): ["dudo", "¡DUDO!", "te dudo", "I doubt it"],
    Calzo(): ["calzo", "lo calzo", "Exact"],
    Paso(): ["paso", "pasó", "pass"],
    Unreadable.EMPTY: ["", " ?! "],
    Unreadable.NO_FACE: ["33", "tres"],
    Unreadable.NO_QUANTITY: ["trenes", "a quinas"],
    Unreadable.BAD_FACE: ["3x7", "3 0", "2 9s"],
    Unreadable.SEVERAL: ["3 trenes 4 quinas", "1 2 3", "dudo 3 trenes", "dudo paso"],
    Unreadable.EXTRA_WORDS: ["no dudo", "-1x3", "1.5 trenes", "3 gatos"],
    Unreadable.NOT_A_MOVE: ["jajaja"],
    Unreadable.TOO_LONG: ["3" * 300],
}


@pytest.mark.parametrize(("text", "move"), [(t, m) for m, texts in READ.items() for t in texts])
def test_typed_moves(text, move):
    assert parse_move(text) == move


SPOKEN = {
    Bid(2, 1): [
        "bajo a dos ases",
        "me bajo a 2 balas",
        "down to two aces",
        "2 pacos po",
        "snake eyes",
    ],
    Bid(3, 5): [
        "3 quinas nomás",
        "3 quinas no más!",
        "ya po, tres quinas weon",
        "un trío de quinas",
    ],
    Bid(2, 5): ["un par de quinas", "par de quinas", "a pair of fives", "I’ll go with two fives"],
    Bid(8, 6): ["8 cenas", "ocho senas", "le subo a 8 sextas compadre"],
    Bid(6, 3): ["media docena de trenes", "half a dozen threes", "a half  dozen threes"],
    Bid(12, 4): ["una docena de cuadras", "a dozen fours"],
    Bid(18, 2): ["una docena y media de tontos", "Diez y ocho tontos"],
    Bid(24, 6): ["dos docenas de sextas", "two dozen sixes"],
    Bid(2, 6): ["boxcars", "two sixs"],
    Bid(6, 5): ["half-a-dozen fives", "half of a dozen fives"],
    Bid(3, 2): ["3 dones", "tres patos"],
    Bid(3, 4): ["3 perros", "me la juego con 3 cuadras"],
    Bid(7, 5): ["7 quinas ⚄", "⚄ 7 quinas", "7 ⚄", "7 fives ⚄\ufe0e", "7 quinas 5️⃣"],
    Bid(1, 5): ["1 five ⚄", "⚄ 1 five"],
    Dudo(): [
        *("dudo el paso", "Dudo el paso", "Doubt the pass", "te dudo el paso", "te dudo weon"),
        *("no te creo", "No te creo po!", "I don't believe you", "dudo no más", "voy a dudar"),
    ],
    Calzo(): ["cazo", "te la calzo", "spot on", "calzo nomás"],
    Paso(): ["yo paso", "paso po", "I'll pass"],
    Unreadable.SEVERAL: ["7 quinas ⚅", "⚄⚄"],
}
BANTER = [
    *("jaja no te creo nada", "no te creo nada", "no dudo", "no dudo el paso", "paso a buscarte"),
    *("ni ahí", "voy de paso", "no creo", "no más de 3 quinas", "3 quinas más", "un par de chelas"),
    *("la cena", "weon", "I don't doubt it", "no doubt", "pass the salt", "2 don't", "el paso"),
    *("una docena de empanadas", "half a dozen beers", "no snake eyes", "4 boxcars"),
]


@pytest.mark.parametrize(("text", "move"), [(t, m) for m, texts in SPOKEN.items() for t in texts])
def test_spoken_moves(text, move):
    assert parse_move(text) == move


@pytest.mark.parametrize("text", BANTER)
def test_banter_is_never_a_move(text):
    assert isinstance(parse_move(text), Unreadable)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_move_the_bot_writes_can_be_typed_back(lang):
    for move in [Dudo(), Calzo(), Paso(), *(Bid(n, f) for n in (1, 2, 60) for f in FACES)]:
        assert parse_move(str(say(lang, "words.move", m=move))) == move
