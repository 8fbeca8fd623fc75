"""The parts of training that need no PyTorch."""

import random

import numpy as np
import pytest

from scripts.ask import network, train
from scripts.ask.corpus import Example
from scripts.ask.variety import varied


@pytest.mark.parametrize(("lang", "question"), [("es", "vale?"), ("en", "is it allowed?")])
def test_a_question_is_also_learned_as_a_claim_to_judge(lang, question):
    example = Example("pass_twice", "+", f"x y z, {question}", lang)
    rng = random.Random(0)
    senses = {one.marked: one.sense for _ in range(3000) for one in varied(example, rng)}
    expected = {
        "es": {
            "es verdad que vale?": "+",
            "es verdad que no vale?": "-",
            "es falso que vale?": "-",
            "es falso que no vale?": "+",
        },
        "en": {
            "is it true that it is allowed?": "+",
            "is it true that it is not allowed?": "-",
            "is it a myth that it is allowed?": "-",
            "is it a myth that it is not allowed?": "+",
        },
    }[lang]
    assert {claim: senses[f"x y z, {claim}"] for claim in expected} == expected


@pytest.mark.parametrize(
    ("lang", "clause", "opposite"),
    [
        ("es", "¿Tiene razón Toño?", "se equivoca Toño?"),
        ("es", "estuvo mal?", "estuvo bien?"),
        ("en", "Was that right?", "was that wrong?"),
    ],
)
def test_a_judgment_is_also_learned_reversed(lang, clause, opposite):
    example, rng = Example("pass_twice", "-", f"x y z. {clause}", lang), random.Random(0)
    senses = {one.marked: one.sense for _ in range(100) for one in varied(example, rng)}
    assert senses[f"x y z. {opposite}"] == "+"


def test_a_choice_is_not_reversed():
    example, rng = Example("pass_twice", "+", "x y z. estuvo bien o no?", "es"), random.Random(0)
    assert {one.sense for _ in range(100) for one in varied(example, rng)} == {"+"}


def test_a_refresh_starts_from_the_very_weights_that_are_shipped():
    for start in train.shipped():
        again = network._arrays(network._state(start))
        assert again.keys() == start.keys()
        assert all(np.array_equal(again[name], start[name]) for name in start)


def test_a_refresh_keeps_each_labels_weights_when_labels_come_and_go(monkeypatch):
    before = train.shipped()[0]["kind.weight"]
    monkeypatch.setattr(train, "KINDS", [("brand_new", "+"), *train.KINDS[:0:-1]])
    after = train.shipped()[0]["kind.weight"]
    assert np.array_equal(after[:, 1:], before[:, :0:-1])
    assert np.allclose(after[:, 0], before.mean(1))


def test_a_refresh_is_refused_when_the_roles_have_changed(monkeypatch, capsys):
    monkeypatch.setattr(train, "digest", lambda: {"outputs": "others"})
    monkeypatch.setattr("sys.argv", ["train", "--refresh"])
    with pytest.raises(SystemExit):
        train.main()
    assert "without --refresh" in capsys.readouterr().err
