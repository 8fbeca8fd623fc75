"""The probes, the examples and the weights agree with one another."""

import os
import re
import subprocess
import sys

import pytest

from engine import OFICIAL, Form, HouseRules, Rule
from scripts.ask.corpus import Example, examples, written
from scripts.ask.train import digest, notes
from tutor.ask import Reading
from tutor.ask.features import sentence
from tutor.ask.labels import TOPICS
from tutor.ask.model import model
from tutor.ask.probes import PROBES
from tutor.ask.reading import Setting, Story
from tutor.text import LANGUAGES, data, say

# Each house rule, and all the canonical questions whose answer it changes.
CHANGES = [
    ({"open_with_aces": False}, {"open_aces"}),
    ({"lower_face": False}, {"lower_face"}),
    ({"exact_conversion": True}, {"over_half", "over_double"}),
    ({"obligar_wild_aces": False}, {"obligar_wild"}),
    ({"obligar_once": True}, {"obligar_again"}),
    ({"paso_needs_five": True}, {"pass_short", "small_paso", "hand_two_trios"}),
    ({"calzo_needs_half": True}, {"calzo_late", "calzo_duel"}),
    ({"max_dice": 5}, {"over_five", "dice_limit"}),
    ({"max_dice": 7}, {"dice_limit"}),
    ({"montado": False}, set()),
    ({"start_dice": 3}, set()),
    ({"siciliana": True}, {"siciliana", "first_costs_two", "first_wild"}),
]


@pytest.mark.parametrize(("keys", "changed"), CHANGES)
def test_a_house_rule_changes_only_its_own_questions(keys, changed):
    def answers(rules):
        return {
            name: probe(rules, Reading(name, form=Form.CERRADO)) for name, probe in PROBES.items()
        }

    assert {
        name for name, _ in answers(HouseRules(**keys)).items() - answers(OFICIAL).items()
    } == changed


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_label_is_worded_and_has_examples(lang):
    texts, spanish = data(lang, "questions"), data("es", "questions")
    assert texts["questions"].keys() == PROBES.keys()
    assert all(texts[part].keys() == spanish[part].keys() for part in ("help", "glossary"))
    assert {example.label for example in examples()} == set(TOPICS) >= set(Rule)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_canonical_fact_reads_as_the_engine_rules(lang):
    for name in PROBES:
        reading = Reading(name, form=Form.CERRADO, players=3, held=5)
        yes, no = (
            say(lang, "ask.canonical", q=reading, holds=holds, brief="", at=Setting(lang, OFICIAL))
            for holds in (True, False)
        )
        assert len(re.findall(r"(?i)\bnot?\b", no)) > len(re.findall(r"(?i)\bnot?\b", yes)), name
        assert all(text[0].isupper() and not re.search("[{}?]|  ", text) for text in (yes, no))


def test_both_languages_use_the_same_concepts():
    spanish, english = ({*" ".join(data(lang, "ask")["concepts"]).split()} for lang in ("es", "en"))
    assert spanish ^ english == {"article"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_help_names_no_command_in_the_wrong_language(lang):
    other = next(one for one in LANGUAGES if one != lang)
    own, foreign = ({spec["name"] for spec in data(x, "commands").values()} for x in (lang, other))
    named = set(re.findall(r"(?<!<)/(\w+)", " ".join(data(lang, "questions")["help"].values())))
    assert named & own
    assert not named & (foreign - own)


def test_the_weights_were_trained_on_todays_examples():
    assert notes()["source"] == digest(), "run python -m scripts.ask.train"


def test_the_networks_outputs_are_in_the_same_order_in_every_process():
    command = [sys.executable, "-c", "from tutor.ask.labels import KINDS; print(KINDS)"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second


def test_braces_give_mentions_their_roles():
    example = Example("bid", "+", "tengo 2 ases y van {3 quinas:standing}, vale {4x5:bid}?", "es")
    known = model().known
    assert example.roles(sentence(example.text, known), known) == ["aside", "standing", "bid"]
    with pytest.raises(ValueError, match="not a mention"):
        example._replace(marked="{hola:bid}").roles(sentence("hola", known), known)


def test_braces_give_scenic_words_their_senses():
    example = Example("bid", "+", "me {obligo:aside} a subir en cerrado, {4x5:bid}?", "es")
    known = model().known
    assert example.roles(sentence(example.text, known), known) == ["bid", "aside", "meant"]
    with pytest.raises(ValueError, match="not a scenic word"):
        example._replace(marked="{hola:normal}").roles(sentence("hola", known), known)


def test_a_line_tells_who_is_who(tmp_path):
    (tmp_path / "es").mkdir()
    lines = "[dudo_right]\n+ pierde Toño? => y @ me Toño target.lose\n? quien pierde? @ - me\n"
    (tmp_path / "es" / "a.txt").write_text(lines, "utf-8")
    asked, open_ = written(tmp_path)
    assert (asked.cast[1], asked.holds) == ("tono", True)
    assert asked.stories == [Story("caller", "target", "lose")]
    assert {story.asker for story in open_.stories} == {"target"}


@pytest.mark.parametrize(
    "lines", ["[no_such_label]\n+ hola?", "[reveal]\n+ hola? @ me", "[reveal]\n+ hola? @ me - x.y"]
)
def test_a_bad_line_of_examples_is_named(tmp_path, lines):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "a.txt").write_text(lines)
    with pytest.raises(ValueError, match=r"a\.txt:2"):
        list(written(tmp_path))
