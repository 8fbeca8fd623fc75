"""Every ruling and refusal of random games, in every language and form."""

import random
import re
from functools import cache
from typing import get_args

import msgspec
import pytest

import engine as e
from tests.games import random_game, with_other_secrets
from tests.wording import assert_message, assert_popup
from tutor import explain
from tutor.parse import Unreadable, parse_move
from tutor.text import LANGUAGES, keycaps, plain, say

# As long as a name may be, with markup and emoji, and with no digit to confuse with a number.
NAMES = [f"<u>&😀{letter * 18}" for letter in "ABCDEFGHIJKL"]
SHORT = ["Ana", "Beto", "Cata"]


def attempts(rng, table):
    """Actions that players might try, most of them refused."""
    seats, standing = len(table.dice), table.bid or e.Bid(1, 2)
    anyone, face = rng.randrange(seats), rng.choice(e.FACES)
    quantities = [0, standing.quantity, rng.randint(1, table.total + 1), 10**9]
    yield e.Play(table.turn, e.Bid(rng.choice(quantities), face))
    yield e.Play(table.turn, rng.choice([e.Dudo(), e.Calzo(), e.Paso()]))
    yield rng.choice(
        [
            e.Play(anyone, e.Dudo()),
            e.Obligar(table.turn, e.Form.ABIERTO),
            e.Steer(table.turn, e.Direction.LEFT),
            e.Accuse(anyone, rng.randrange(seats)),
        ]
    )
    yield e.Vote(anyone, True)
    if table.accusers:
        yield e.Accuse(rng.choice([anyone, *table.accusers]), rng.randrange(seats))


@cache
def rulings():
    """(ruling, the table after it), up to a quota for each kind so that the rare ones count."""
    rng, kinds = random.Random(3), {}
    for players in [12, 12, *[None] * 120]:
        for _, _, state, events in random_game(rng, players):
            tried = (e.apply(state, action) for action in attempts(rng, state.table))
            for ruling in (*events, *(r for r in tried if isinstance(r, e.Refusal))):
                kind = (type(ruling), ruling.rule, getattr(ruling, "cause", None))
                kinds.setdefault(kind, []).append((ruling, state.table))
    return [pair for found in kinds.values() for pair in rng.sample(found, min(len(found), 120))]


def of_type(kind):
    return [ruling for ruling, _ in rulings() if isinstance(ruling, kind)]


def count(lang, quantity, face):
    return str(say(lang, "words.count", n=quantity, f=face))


def says(text, phrase):
    return re.search(rf"(?<!\d){re.escape(str(phrase))}(?!\w)", plain(text))


def test_the_games_reach_every_event_and_every_cause():
    assert {type(ruling) for ruling, _ in rulings()} == set(get_args(explain.Ruling))
    assert {refusal.cause for refusal in of_type(e.Refusal)} == set(e.Cause)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_form_renders_within_its_limit(lang):
    for ruling, table in rulings():
        assert_popup(explain.brief(lang, ruling, NAMES))
        for known in (table, None):
            assert_message(explain.full(lang, ruling, NAMES, known), 2000)
            if not isinstance(ruling, e.Refusal):
                long, short = (explain.tip(lang, ruling, NAMES, f, known) for f in (True, False))
                assert len(short or "") <= len(long or "")
                for text, limit in ((long, 320), (short, 150)):
                    if text is not None:
                        assert_message(text, limit)
                        assert "\n" not in text
                        assert "\u20e3" not in text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_reveal_gives_the_engines_count_and_every_cup(lang):
    for ruling in of_type(e.Settled):
        brief, full = explain.brief(lang, ruling, NAMES), explain.full(lang, ruling, NAMES)
        assert NAMES[ruling.seat] in brief
        shown = [ruling.target] if ruling.hand else ruling.table.alive
        lines = [line for line in plain(full).splitlines() if "\u20e3" in line]
        assert [line.split(" → ")[0] for line in lines] == [
            f"{NAMES[seat]} {keycaps(ruling.cups[seat])}" for seat in shown
        ]
        if ruling.hand is None:
            total = count(lang, ruling.matching, ruling.bid.face)
            if ruling.aces_added:
                total += f" + {count(lang, ruling.wild, e.ACE)} = {ruling.count}"
            assert says(brief, f"{total}:")
            assert says(brief, count(lang, ruling.bid.quantity, ruling.bid.face))
            assert f"<b>{total}</b>" in full
            shares = re.findall(r"\d+", " ".join(line.split(" → ")[1] for line in lines))
            assert sum(map(int, shares)) == ruling.count


@pytest.mark.parametrize("lang", LANGUAGES)
def test_bids_and_refusals_give_the_engines_numbers(lang):
    for raised in of_type(e.Raised):
        assert says(explain.brief(lang, raised, NAMES), say(lang, "words.bid", b=raised.bid))
        if raised.rule in (e.Rule.ACES_HALVE, e.Rule.ACES_DOUBLE):
            tip = explain.tip(lang, raised, NAMES, first=False)
            numbers = [raised.previous.quantity, raised.minimum]
            assert list(map(int, re.findall(r"\d+", tip))) == numbers
    for refusal in of_type(e.Refusal):
        if refusal.needed is not None:
            assert says(explain.sentence(lang, refusal, NAMES), refusal.needed)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_refused_move_on_turn_ends_with_legal_ones(lang):
    for refusal in of_type(e.Refusal):
        table, moves = refusal.table, explain.nearest(refusal)
        on_turn = table.phase is e.Phase.BIDDING and refusal.seat == table.turn
        assert bool(moves) == (on_turn and refusal.move is not None)
        assert all(e.check(table, refusal.seat, move) is None for move in moves)
        ending = explain.brief(lang, refusal, NAMES).rsplit(". ", 1)[-1]
        for bid in (move for move in moves if isinstance(move, e.Bid)):
            assert says(ending, say(lang, "words.bid", b=bid))
            assert explain.full(lang, refusal, NAMES).endswith(ending)


def last(moves, cups=((1, 3, 3, 5, 6), (2, 2, 4, 4, 6), (1, 2, 3, 4, 5)), **options):
    """The ruling on the last of some typed moves, and the table after it."""
    state = e.new_round(cups, **options)
    for move in moves.split():
        outcome = e.apply(state, e.Play(state.table.turn, parse_move(move)))
        if isinstance(outcome, e.Refusal):
            return outcome, state.table
        state, events = outcome
    return events[0], state.table


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("7x6 3x1", "De 7 sextas a ases: la mitad, hacia arriba, son 4 ases. Puedes decir 4 ases"),
        ("4x1 8x3", "De 4 ases a trenes: el doble más uno son 9 trenes. Puedes decir 9 trenes"),
        ("8x1 9x3", "son 17 trenes, y en la mesa hay solo 15 dados. Puedes decir 9 ases."),
        ("3x5 3x3", "al menos 4. Puedes decir 4 trenes o 3 sextas."),
        ("15x1 paso 15x1", "Puedes dudar el paso o calzar."),
        ("5x3 dudo", "3 trenes + 2 ases = 5: Beto dudó mal y pierde un dado."),
        ("6x3 dudo", "3 trenes + 2 ases = 5: Beto dudó bien y Ana pierde un dado."),
        ("5x3 calzo", "Beto calzó bien y gana un dado."),
        ("4x3 calzo", "Beto calzó mal y pierde un dado."),
        ("2x3 paso dudo", "El paso de Beto era falso"),
        ("2x3 paso paso dudo", "Cata era verdadero: son todos distintos. Ana pierde un dado"),
    ],
)
def test_what_a_table_is_told(moves, text):
    assert text in explain.brief("es", last(moves)[0], SHORT)


def test_the_arithmetic_of_aces_is_written_out():
    assert "7 ÷ 2 = 3,5, que se redondea a 4." in explain.full("es", last("7x6 4x1")[0], SHORT)
    assert "8 ÷ 2 = 4." in explain.full("en", last("8x5 5x1")[0], SHORT)
    assert "2 × 4 + 1 = 9." in explain.full("es", last("4x1 9x3")[0], SHORT)


def test_the_house_rule_behind_a_ruling_is_named():
    ruling, table = last("7x6 4x1", rules=e.HouseRules(exact_conversion=True))
    assert "regla de esta mesa" in explain.full("es", ruling, SHORT, table)
    ruling, _ = last("2x5 dudo", ((5,), (1, 2)), rules=e.TRADICIONAL, obligar=e.Form.CERRADO)
    assert "ronda obligada los ases no son comodines" in explain.full("es", ruling, SHORT)
    assert "regla de esta mesa" not in explain.full("es", last("2x5 dudo")[0], SHORT)


def test_the_replies_to_a_paso_are_those_still_open():
    ruling, table = last("10x1 paso paso", ((1, 2, 3, 4, 5),) * 2)
    tip = explain.tip("es", ruling, SHORT, False, table)
    assert tip == "Beto puede dudar el paso o calzar 10 ases."


@pytest.mark.parametrize("lang", LANGUAGES)
def test_huge_cups_and_overlong_names_still_fit(lang):
    cups = ((1, 1, 2, 3, 4, 4, 5, 6) * 10,) * 6 + ((1, 1, 4, 4) * 3,) * 6
    for moves in ("500x4 dudo", "500x4 paso dudo", "500x1 500x4"):
        ruling, _ = last(moves, cups)
        assert_popup(explain.brief(lang, ruling, ["😀" * 100] * 12))
        assert_message(explain.full(lang, ruling, NAMES), 2000)


def test_a_stored_ruling_is_explained_the_same():
    for ruling, _ in rulings()[::20]:
        stored = msgspec.json.decode(msgspec.json.encode(ruling), type=explain.Ruling)
        assert explain.full("es", stored, NAMES) == explain.full("es", ruling, NAMES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_paso_tip_reads_only_the_players_own_cup(lang):
    rng, verdicts = random.Random(5), {True: set(), False: set()}
    for _, _, state, _ in (step for _ in range(8) for step in random_game(rng)):
        table = state.table
        assert explain.paso_tip(lang, e.view(state, None)) is None
        seat = rng.choice([table.turn, rng.randrange(len(table.dice))])
        view = e.view(state, seat)
        tip = explain.paso_tip(lang, view)
        assert tip == explain.paso_tip(lang, e.view(with_other_secrets(rng, state, seat), seat))
        may_pass = (
            table.phase is e.Phase.BIDDING
            and table.dice[seat] > 0
            and not table.obligar
            and e.Play(seat, e.Paso()) not in table.plays
            and (table.dice[seat] == 5 or not table.rules.paso_needs_five)
        )
        assert (tip is not None) == may_pass
        if tip:
            assert_popup(tip, 110)
            verdicts[e.paso_hand(view.cups[seat]) is not e.Hand.NOTHING].add(tip.split(":")[0])
    true, false = {"es": ("verdadero", "falso"), "en": ("true", "false")}[lang]
    assert [verdict.split()[-1] for verdict in (*verdicts[True], *verdicts[False])] == [true, false]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_unreadable_move_gets_its_cause_and_examples_that_parse(lang):
    texts = {explain.unreadable(lang, why) for why in Unreadable}
    assert len(texts) == len(Unreadable)
    for text in texts:
        assert_popup(text)
        examples = re.findall(r"[«“](.*?)[»”]", text)
        assert examples
        assert all(isinstance(parse_move(example), e.Move) for example in examples)
