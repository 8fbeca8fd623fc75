"""Random cases, in many wordings and with noise: the verdict is right or absent."""

import random

import pytest

from engine import (
    FACES,
    OFICIAL,
    TRADICIONAL,
    Bid,
    Form,
    Hand,
    HouseRules,
    Play,
    Table,
    check,
    minimum,
    paso_hand,
    tally,
)
from tutor.ask import answer
from tutor.text import data, keycaps, say

CASES = 400
RULES = [OFICIAL, TRADICIONAL, HouseRules(lower_face=False, exact_conversion=True)]
NONSENSE = ["zorblas", "frumpio", "kiwis", "wuzzle", "plinko", "trombón"]
EXTRAS = {
    "es": [
        "a las {} de la tarde",
        "llevamos {} cervezas",
        "en la pieza {}",
        "mi gato tiene {} años",
    ],
    "en": ["at {} pm", "after {} beers", "in room {}", "my cat is {} years old"],
}

# Each wording comes with whether a yes to it is a yes to the engine's question.
BIDS = [
    ("es", "van {old}, ¿puedo decir {new}?", True),
    ("es", "la Pola anunció {old} y yo contesté {new}, ¿estuvo bien?", True),
    ("es", "¿sirve {new} después de {old}?", True),
    ("es", "¿es ilegal cantar {new} si iban {old}?", False),
    ("es", "mi jefe dice que no se puede ir de {old} a {new}. ¿tiene razón?", False),
    ("es", "quiero tirar {new} pero ya van {old} se puede", True),
    ("en", "the bid is {old}, may I say {new}?", True),
    ("en", "does {new} beat {old}", True),
    ("en", "is it true that you can't bid {new} over {old}?", False),
    ("en", "Quentin said {old} and I went {new}. was that legal?", True),
]
CALLS = [
    ("es", "dijo {bid}, dudé y salió {dice}. ¿pierdo yo?", True),
    ("es", "canté {bid} y me dudaron. había {dice}, ¿pierdo un dado?", False),
    ("es", "la apuesta era {bid} y salió {dice}, ¿estaban?", True),
    ("es", "Ema dijo {bid}, Rafa dudó y había {dice}. ¿pierde Ema?", False),
    ("en", "she bid {bid}, I doubted and there were {dice}. does she lose a die?", False),
    ("en", "does a bid of {bid} hold with {dice}?", True),
]
HANDS = [
    ("es", "¿es paso de verdad {dice}?", True),
    ("es", "me salió {dice}, ¿si paso estoy mintiendo?", False),
    ("en", "I have {dice}, is that a true pass?", True),
]


def worded(rng, lang, bid):
    words = data(lang, "words")
    if rng.random() < 0.5 or bid.quantity not in range(2, 20):
        return rng.choice([str(bid), str(say(lang, "words.bid", b=bid))])
    names = [name for name in words["faces"][bid.face - 1].split() if name.endswith("s")]
    return f"{words['numbers'][bid.quantity]} {rng.choice(names)}"


def cups_worded(rng, lang, cups):
    joint = f" {data(lang, 'words')['and']} "
    dice = [die for cup in cups for die in cup]
    groups = [Bid(dice.count(face), face) for face in FACES if face in dice]
    return rng.choice(
        [
            joint.join(" ".join(map(str, cup)) for cup in cups),
            ", ".join("".join(map(str, cup)) for cup in cups),
            joint.join(map(keycaps, cups)),
            ", ".join(say(lang, "words.bid", b=group) for group in groups),
        ]
    )


def bid_case(rng, rules):
    lang, wording, sense = rng.choice(BIDS)
    old, face = Bid(rng.randint(1, 12), rng.choice(FACES)), rng.choice(FACES)
    new = Bid(max(1, minimum(old, face)[0] + rng.randint(-1, 1)), face)
    form = rng.choice([None, None, None, Form.ABIERTO])
    table = Table((30, 30), rules, obligar=form, plays=(Play(1, old),))
    text = wording.format(old=worded(rng, lang, old), new=worded(rng, lang, new))
    text = f"{'en obligado' if lang == 'es' else 'in obligar'}, {text}" if form else text
    return lang, text, (check(table, 0, new) is None) == sense


def call_case(rng, rules):
    lang, wording, sense = rng.choice(CALLS)
    cups = [rng.choices(FACES, k=rng.randint(2, 5)) for _ in range(rng.randint(2, 3))]
    face = rng.choice(FACES)
    count = sum(tally(cups, face))
    bid = Bid(max(1, count + rng.randint(0, 1)), face)
    text = wording.format(bid=worded(rng, lang, bid), dice=cups_worded(rng, lang, cups))
    return lang, text, (count >= bid.quantity) == sense


def hand_case(rng, rules):
    lang, wording, sense = rng.choice(HANDS)
    cup = tuple(rng.choices(rng.sample(FACES, rng.choice([2, 6])), k=5))
    text = wording.format(dice=cups_worded(rng, lang, [cup]))
    return lang, text, (paso_hand(cup) is not Hand.NOTHING) == sense


def noisy(rng, lang, text):
    """Unknown words anywhere, and sometimes a clause with a number that is beside the point."""
    words = text.split()
    for _ in range(rng.randint(1, 2)):
        words.insert(rng.randint(0, len(words)), rng.choice(NONSENSE))
    extra = rng.choice(EXTRAS[lang]).format(rng.randint(2, 12))
    text = " ".join(words)
    return rng.choice([text, f"{extra}, {text}", f"{text} ({extra})"])


@pytest.mark.parametrize("case", [bid_case, call_case, hand_case])
@pytest.mark.parametrize("noise", [False, True])
def test_a_verdict_is_right_or_absent(case, noise):
    rng = random.Random(f"{case.__name__} {noise}")
    wrong, decided = [], 0
    for _ in range(CASES):
        rules = rng.choice(RULES)
        lang, text, truth = case(rng, rules)
        text = noisy(rng, lang, text) if noise else text
        verdict = answer(text, rules=rules).verdict
        decided += verdict is not None
        wrong += [text] if verdict is (not truth) else []
    assert wrong == []
    assert decided >= CASES * (0.05 if noise else 0.8)


def test_a_face_that_is_not_known_never_gets_a_verdict():
    rng = random.Random(0)
    for _ in range(CASES):
        lang, wording, _ = rng.choice(BIDS)
        bids = [worded(rng, lang, Bid(rng.randint(1, 9), rng.choice(FACES)))]
        bids.insert(rng.randint(0, 1), f"{rng.randint(1, 9)} {rng.choice(NONSENSE)}")
        question = wording.format(old=bids[0], new=bids[1])
        table = rng.choice([None, Table((9, 9), plays=(Play(1, Bid(2, 3)),))])
        assert answer(question, table=table, seat=0).verdict is None, question
