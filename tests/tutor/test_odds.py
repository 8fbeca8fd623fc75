from itertools import product

import pytest

from engine import FACES, OFICIAL, TRADICIONAL, Bid, Form, Hand, new_round, paso_hand, view
from tutor.odds import exactly, holds, needs, true_paso


@pytest.mark.parametrize("rules", [OFICIAL, TRADICIONAL])
@pytest.mark.parametrize("form", [None, *Form])
@pytest.mark.parametrize("seat", [0, 1, 3, None])
def test_odds_agree_with_every_roll_of_the_unseen_dice(rules, form, seat):
    seen = view(new_round(((1,), (3, 3), (), (5,)), rules, form), seat)
    dice = [die for cup in seen.cups for die in cup]
    rolls = list(product(*([die] if die else FACES for die in dice)))
    for face in FACES:
        matching = {face, 1} if form is None or rules.obligar_wild_aces else {face}
        counts = [sum(die in matching for die in roll) for roll in rolls]
        for quantity in range(1, 7):
            bid = Bid(quantity, face)
            assert holds(seen, bid) == sum(n >= quantity for n in counts) / len(rolls)
            assert exactly(seen, bid) == counts.count(quantity) / len(rolls)
            assert needs(seen, bid) == (max(quantity - min(counts), 0), dice.count(0))


@pytest.mark.parametrize("dice", range(1, 8))
def test_true_paso_agrees_with_every_roll(dice):
    true = sum(paso_hand(cup) is not Hand.NOTHING for cup in product(FACES, repeat=dice))
    assert true_paso(dice) == true / 6**dice


def test_an_empty_cup_has_no_paso():
    with pytest.raises(ValueError, match="at least one die"):
        true_paso(0)


def test_a_thousand_dice():
    seen = view(new_round(((2,), (0,) * 999)), 0)
    assert holds(seen, Bid(334, 2)) == pytest.approx(0.512, abs=0.001)
    assert sum(exactly(seen, Bid(n, 1)) for n in range(1, 1001)) == pytest.approx(1)
