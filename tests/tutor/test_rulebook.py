"""Every rule has its texts, true under any house rules, and docs/rules.md repeats them."""

import itertools
import re
import runpy
from importlib.resources import files
from pathlib import Path

import pytest
from jinja2 import Environment, nodes
from msgspec.structs import replace

import engine as e
from tests.wording import assert_message, assert_popup
from tutor import rulebook
from tutor.examples import worked
from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, length, plain

KEYS = e.HouseRules.__struct_fields__
CHANGED = {key: not getattr(e.OFICIAL, key) for key in KEYS} | {"max_dice": 5, "start_dice": 3}
ONE_CHANGE = {key: e.HouseRules(**{key: value}) for key, value in CHANGED.items()}
TABLES = [
    e.OFICIAL,
    e.TRADICIONAL,
    *ONE_CHANGE.values(),
    *(e.HouseRules(**CHANGED | {"max_dice": cap}) for cap in (None, 1, 1000)),
    *(replace(preset, start_dice=dice) for preset in e.PRESETS.values() for dice in (2, 3, 4)),
]
HOUSE = {"es": "manda una regla de esta mesa", "en": "house rule comes first"}


def test_the_index_lists_every_rule_once():
    assert sorted(itertools.chain(*rulebook.SECTIONS.values())) == sorted(e.Rule)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_has_every_form_under_any_house_rules(lang):
    assert len({rulebook.title(lang, rule) for rule in e.Rule}) == len(e.Rule)
    assert all(rulebook.section_title(lang, key) for key in rulebook.SECTIONS)
    for rule, rules in itertools.product(e.Rule, TABLES):
        assert_popup(rulebook.title(lang, rule), 20)
        assert_popup(rulebook.brief(lang, rule, rules))
        text = rulebook.full(lang, rule, rules)
        assert_message(text, 1500)
        assert "<i>" in text
        assert ("<blockquote>" in text) == (rules.montado or rule is not e.Rule.MONTADO)
        assert "<blockquote>" not in rulebook.full(lang, rule, rules, example=False)


@pytest.mark.parametrize(("lang", "key"), list(itertools.product(HOUSE, KEYS)))
def test_a_house_rule_changes_the_rules_that_cite_it_and_is_named(lang, key):
    rules = ONE_CHANGE[key]
    line, label = rulebook.house_line(lang, key, rules), rulebook.house_label(lang, key, rules)
    assert line != rulebook.house_line(lang, key, e.OFICIAL)
    assert label != rulebook.house_label(lang, key, e.OFICIAL)
    assert length(label) <= 28
    for rule in filter(rules.changed, e.Rule):
        assert rulebook.brief(lang, rule, rules) != rulebook.brief(lang, rule)
        assert f"{HOUSE[lang]}. {line}" in rulebook.full(lang, rule, rules)
        assert HOUSE[lang] not in rulebook.full(lang, rule)


def test_the_origin_tells_the_sheet_from_our_reading():
    assert "lectura nuestra" not in rulebook.full("es", e.Rule.PASO_BLUFF)
    assert "Lo dice el reglamento" in rulebook.full("es", e.Rule.PASO_BLUFF)
    assert "El reglamento no lo dice" in rulebook.full("es", e.Rule.BID_LIMIT)


@pytest.mark.parametrize(
    ("rule", "key", "official", "changed"),
    [
        (e.Rule.CALZO, "max_dice", "gana un dado", "ya está en el tope"),
        (e.Rule.OBLIGAR_CALLS, "obligar_wild_aces", "2 quinas + 1 as = 3", "había 2 quinas:"),
        (e.Rule.ACES_OPEN, "open_with_aces", "partió con 2 ases", "❌ Ana: «2 ases»"),
        (e.Rule.BID_RAISE, "lower_face", "a 4 tontos", "❌ Cata: «4 tontos»"),
    ],
)
def test_examples_are_played_under_the_house_rules(rule, key, official, changed):
    assert official in worked("es", rule, e.OFICIAL)
    text = plain(worked("es", rule, ONE_CHANGE[key]))
    assert changed in text
    assert official not in text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("dice", [2, 3, 4])
def test_a_short_games_rules_neither_say_nor_show_five_dice(lang, dice):
    rules = e.HouseRules(start_dice=dice)
    assert re.search(f"{dice} (dados|dice)", rulebook.brief(lang, e.Rule.START_DICE, rules))
    for rule in e.Rule:
        text = plain(rulebook.full(lang, rule, rules))
        cups = [len(cup) // 3 for cup in re.findall("(?:[1-6]\ufe0f\u20e3)+", text)]
        won_one = rule is e.Rule.PASO_BLUFF and dice == 2
        assert max(cups, default=0) <= dice + won_one, text
        if rule not in (e.Rule.PASO_HAND, e.Rule.CALZO):
            assert not re.search(r"\b(5|cinco|five) (dados|dice)|(tiene|has) 5", text), text
    assert f" {dice} d" in rulebook.details(lang, e.Rule.CALZO, rules)


@pytest.mark.parametrize("dice", [2, 3, 4])
def test_a_short_games_examples_make_the_same_points(dice):
    def points(rule, rules):
        return re.findall(r"❌|(?:dudó|calzó) (?:bien|mal)|era \w+o:", worked("es", rule, rules))

    for rule in set(e.Rule) - {e.Rule.TABLE_TALK, e.Rule.OBLIGAR_CALLS}:
        assert points(rule, e.HouseRules(start_dice=dice)) == points(rule, e.OFICIAL), rule


@pytest.mark.parametrize("rule", [e.Rule.PASO_BLUFF, e.Rule.PASO_ONCE, e.Rule.PASO_DUDO])
def test_an_example_ends_at_a_paso_that_a_short_table_forbids(rule):
    text = worked("es", rule, replace(e.TRADICIONAL, start_dice=3))
    assert text.endswith("solo se pasa con 5 dados justos, y tienes 3.")


@pytest.mark.parametrize("folder", ["rules", "explain", "lessons"])
def test_every_language_has_the_same_macros(folder):
    def macros(lang):
        return {
            (page.name, macro.name, *(arg.name for arg in macro.args))
            for page in (files("templates") / lang / folder).iterdir()
            for macro in Environment().parse(page.read_text("utf-8")).find_all(nodes.Macro)
        }

    assert all(macros(lang) == macros(DEFAULT_LANGUAGE) for lang in LANGUAGES)


def test_the_rules_page_is_not_stale():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_rules_doc.py"))
    page = script["DOC"].read_text(encoding="utf-8")
    assert page == script["render"](), "run scripts/make_rules_doc.py"
    for name in (*e.Rule, *KEYS):
        assert page.count(f"`{name}`") >= len(LANGUAGES)
