"""Hints and reviews."""

import re
from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image, ImageColor

import engine as e
from tests.games import random_game, with_other_secrets
from tutor.coach import hint, review
from tutor.coach.facts import facts
from tutor.coach.hints import Reason, best_moves, reason
from tutor.coach.layout import LONGEST_SIDE, SMALLEST_CELL, Row, fit
from tutor.coach.mistakes import judge_move, judge_obligar
from tutor.coach.picture import UNSEEN, draw
from tutor.coach.worth import weigh
from tutor.parse import parse_move
from tutor.text import LANGUAGES, length, plain

NAMES = [f"<b>&{'🎲' * 9}{seat:02}" for seat in range(12)]


def after(cups, moves="", obligar=None, rules=e.OFICIAL):
    """A round from cups such as "135 22", with `moves` played."""
    state = e.new_round(tuple(tuple(map(int, cup)) for cup in cups.split()), rules, obligar)
    for move in moves.split():
        state = e.apply(state, e.Play(state.table.turn, parse_move(move)))[0]
    return state


def on_turn(*arguments, **options):
    state = after(*arguments, **options)
    return e.view(state, state.table.turn)


def stored(seed, players=None):
    steps = list(random_game(Random(seed), players))
    return steps[0][0], [action for _, action, *_ in steps]


def one_round(cups, moves):
    state = after(cups)
    start = e.State(e.Table(state.table.dice, phase=e.Phase.DEAL))
    seats = len(state.table.dice)
    plays = [e.Play(turn % seats, parse_move(move)) for turn, move in enumerate(moves.split())]
    return start, [e.Deal(tuple(e.view(state, s).cups[s] for s in range(seats))), *plays]


def test_a_hint_gives_the_odds_the_reason_and_the_caveat():
    view = on_turn("00000 23456 00000", "4x5")
    text = hint("es", view)
    assert text.startswith("¿Hay 4 quinas? 70%: te faltan 3 entre 10 dados. Calzo: 26%.")
    assert "• Lo mejor, paso (lo tienes): si te dudan, ganas" in text
    assert text.endswith("Supone dados justos e ignora blufeos.")
    assert hint("en", view).startswith("4 fives? 70%: needs 3 more from 10 dice. Exact: 26%.")


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (on_turn("22346" + " 00000" * 11), "Partes tú. Hay 55 dados"),
        (on_turn("00000 22346" + " 00000" * 10, "1x5"), "¿Hay 1 quina? >99%"),
        (on_turn("00000 22346" + " 00000" * 10, "50x5"), "¿Hay 50 quinas? <1%"),
        (on_turn("0" * 900 + " 2", "1x5"), ">99%: te falta 1 entre 900 dados. Calzo: <1%"),
        (on_turn("00 155", "2x5"), "100%: ya ves 3. Calzo: 0%"),
        (on_turn("0 23", "2x5"), "0%: te faltan 2 y queda 1 dado"),
        (on_turn("22346 00000", "2x5 paso"), "Paso con 5 dados: vale el 13%"),
        (on_turn("22346 00", "2x5 paso"), "Paso con 2 dados: siempre vale"),
        (on_turn("5 00", "2x5", e.Form.ABIERTO), "56%: te falta 1 entre 2 dados"),
        (on_turn("5 55", "2x5", e.Form.CERRADO), "26%: te faltan 2 entre 3 dados"),
        (on_turn("1 00", "1x5", e.Form.ABIERTO, e.TRADICIONAL), "31%: te falta 1 entre 2"),
        (on_turn("00 23", "1x5", rules=e.TRADICIONAL), "Calzo (no se puede): 44%"),
        (e.view(after("000 23"), 1), "Aún no hay apuesta. Hay 3 dados que no ves"),
        (e.view(e.State(e.Table((1, 1), phase=e.Phase.OBLIGAR)), 0), "conviene obligar cerrado"),
        (e.view(e.State(e.Table((1, 3, 2), phase=e.Phase.OBLIGAR)), 0), "obligar abierto"),
        (e.view(e.new_game(2), 0), "no hay dados en juego"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_hints_by_situation(view, expected):
    assert expected in hint("es", view)


@pytest.mark.parametrize(
    ("cups", "moves", "best"),
    [("00 2346", "4x5", "dudo"), ("000 1666", "3x5", "4x6"), ("0 1", "1x1 paso paso", "calzo")],
)
def test_the_first_move_offered_is_the_plain_best(cups, moves, best):
    assert str(best_moves(on_turn(cups, moves))[0].move) == best


@pytest.mark.parametrize(
    ("cups", "moves", "line"),
    [
        ("00 2346", "4x5", "dudo (aciertas 100%): no puedes fallar"),
        ("000 1666", "3x5", "4 sextas (100%): si te dudan, ganas"),
        ("00000 22346", "4x5", "dudo (aciertas 95%): nada es más probable"),
        ("00 23", "2x5", "dudo (aciertas 89%): puedes ganar la ronda ya"),
    ],
)
def test_a_hint_says_why_its_first_move_is_best(cups, moves, line):
    assert f"• Lo mejor, {line}\n" in hint("es", on_turn(cups, moves))


def test_the_reason_for_the_best_move_is_true():
    met = set()
    for seed in range(25):
        for state, action, *_ in random_game(Random(seed), players=2 + seed % 3):
            if not isinstance(action, e.Play):
                continue
            table, view = state.table, e.view(state, action.seat)
            best = weigh(view, best_moves(view)[0].move)
            move, chance = best.facts.move, best.facts.chance
            legal = e.legal_bids(table) + e.legal_calls(table)
            likeliest = weigh(view, max(legal, key=lambda move, v=view: facts(v, move).chance))
            bolder = best.outlook.wins > likeliest.outlook.wins
            room = table.dice[table.turn] < (table.rules.max_dice or 99)
            claims = {
                Reason.SURE: chance == 1,
                Reason.LIKELIEST: chance == pytest.approx(likeliest.facts.chance),
                Reason.SAFER: best.outlook.loses < likeliest.outlook.loses
                and sum(best.outlook) < 1,
                Reason.BAIT: isinstance(move, e.Bid) and chance > 0 and bolder,
                Reason.PRIZE: move == e.Calzo() and chance > 0 and room,
                Reason.DECISIVE: isinstance(move, e.Dudo | e.Calzo) and chance > 0 and bolder,
            }
            met.add(why := reason(view, move))
            assert claims[why], (view, move, why)
    assert met == set(Reason)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_longest_hints_fit_with_their_reason(lang):
    rules = e.HouseRules(calzo_needs_half=True)
    for rivals, quantity, face in product((" 00", " " + "0" * 90), (2, 11, 24), (1, 4)):
        for moves in (f"{quantity}x{face}", f"{quantity}x{face} paso"):
            text = hint(lang, on_turn("0" * 10 + " 22346 22346" + rivals * 9, moves, rules=rules))
            assert length(text) <= 200
            assert re.search(r"• (Lo mejor|Best), .*\): \w", text)


def test_no_second_choice_is_less_likely_than_a_dudo():
    view = on_turn("00000 00000 00000 15555", "1x2 7x2 7x3")
    assert [str(option.move) for option in best_moves(view)][:2] == ["8x5", "dudo"]


def test_a_missed_paso_cites_the_rule_of_the_paso():
    mistake = judge_move(on_turn("0000 245 000", "1x1"), e.Dudo())
    assert (mistake.better.move, mistake.rule) == (e.Paso(), e.Rule.PASO_HAND)


@pytest.mark.parametrize("obligar", [None, *e.Form])
def test_the_odds_agree_with_full_enumeration(obligar):
    for bid in e.legal_bids(after("1 35 5").table):
        state = after("1 35 5", str(bid), obligar)
        view = e.view(state, 1)
        fillings = product(*(product(*([die] if die else e.FACES for die in c)) for c in view.cups))
        worlds = [e.State(state.table, cups) for cups in fillings]
        for call in (e.Dudo(), e.Calzo()):
            right = [e.apply(world, e.Play(1, call))[1][0].right for world in worlds]
            assert facts(view, call).chance == pytest.approx(sum(right) / len(right), abs=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_hints_fit_offer_legal_moves_and_ignore_hidden_dice(seed):
    rng = Random(seed)
    for state, *_ in random_game(rng, 12 if seed == 0 else None):
        table = state.table
        for seat in {table.turn, rng.choice(table.alive)}:
            view, lang = e.view(state, seat), rng.choice(LANGUAGES)
            text = hint(lang, view)
            assert 0 < length(text) <= 200
            assert text == hint(lang, e.view(with_other_secrets(rng, state, seat), seat))
            if table.phase is e.Phase.BIDDING:
                moves = best_moves(view) if seat == table.turn else []
                assert all(e.check(table, seat, known.move) is None for known in moves)
                assert min(len(moves), 2) <= text.count("•") <= len(moves)


@pytest.mark.parametrize(
    ("cups", "moves", "played", "better", "rule"),
    [
        ("00000 15526", "3x5", "dudo", "4x5", e.Rule.ACES_WILD),
        ("00000 22346", "6x5", "7x5", "dudo", e.Rule.DUDO),
        ("00 2246", "3x5", "paso", "dudo", e.Rule.PASO_BLUFF),
        ("00000 55546", "2x5", "calzo", "4x5", e.Rule.CALZO),
        ("11566 00", "2x5 paso", "dudo", "4x6", e.Rule.PASO_HAND),
        ("00000 11123", "5x6", "9x6", "3x1", e.Rule.ACES_HALVE),
    ],
)
def test_clear_mistakes_are_found(cups, moves, played, better, rule):
    mistake = judge_move(on_turn(cups, moves), parse_move(played))
    assert (str(mistake.better.move), mistake.rule) == (better, rule)


@pytest.mark.parametrize(
    ("cups", "moves", "played"),
    [
        ("22346 00000", "", "2x5"),
        ("00000 22346 00000", "3x4", "4x5"),
        ("12225 0", "", "2x3"),
        ("00000 23456", "3x5", "3x6"),
        ("00000 22346", "3x5", "dudo"),
        ("22346 00000", "2x5 paso", "dudo"),
        ("11566 00000", "2x5 paso", "4x6"),
    ],
)
def test_sound_bluffs_and_ordinary_moves_are_not(cups, moves, played):
    assert judge_move(on_turn(cups, moves), parse_move(played)) is None


def test_declining_a_good_obligar_is_a_mistake():
    start = e.State(e.Table((1, 2), phase=e.Phase.OBLIGAR, round=6))
    assert judge_obligar(e.view(start, 0), e.Form.ABIERTO) is None
    result = review("es", start, [e.Obligar(0, None)], 0, ["Ana", "Beto"])
    assert re.search(r"Ronda 7.*No obligaste.*20%.*obligar abierto.*28%", result.text, re.DOTALL)
    assert result.rules == (e.Rule.OBLIGAR_WHEN,)


def test_a_review_judges_the_decision_and_not_how_the_dice_fell():
    lucky, unlucky = (one_round(f"{cup} 22346", "5x5 calzo") for cup in ("11555", "23346"))
    first, second = (review("es", *game, 1, ["<Ana>", "Beto"]) for game in (lucky, unlucky))
    assert first.text == second.text
    assert first.picture != second.picture
    assert first.rules == (e.Rule.CALZO,)
    for part in ("Ronda 1", "2️⃣2️⃣3️⃣4️⃣6️⃣", "&lt;Ana&gt; dijo 5 quinas", "Calzaste", "menos del 1%"):
        assert part in first.text
    assert "Mejor dudar" in first.text


@pytest.mark.parametrize("seed", range(4))
def test_hidden_dice_change_no_judgement(seed):
    rng, verdicts = Random(seed), []
    for state, action, *_ in random_game(rng, players=3):
        if isinstance(action, e.Play):
            worlds = state, with_other_secrets(rng, state, action.seat)
            verdicts.append([judge_move(e.view(w, action.seat), action.move) for w in worlds])
    assert all(first == second for first, second in verdicts)
    assert any(first for first, _ in verdicts)


def test_a_review_with_nothing_to_blame_says_so():
    game = one_round("11555 22346", "3x5 calzo")
    assert "ningún error claro" in review("es", *game, 0, ["Ana", "Beto"]).text
    skipped = review("es", *game, 1, ["Ana", "Beto"], skip=[2])
    assert "ninguna jugada" in skipped.text
    assert skipped.rules == ()


def test_cups_that_were_never_lifted_stay_secret():
    first, second = (
        review("es", *one_round(f"{cup} 22346", "3x5 9x5"), 1, ["Ana", "Beto"])
        for cup in ("11555", "23346")
    )
    assert first == second
    colours = Image.open(BytesIO(first.picture)).getcolors(1 << 24)
    assert ImageColor.getrgb(UNSEEN) in [colour for _, colour in colours]


def reshaken(rng, start, actions):
    """The same log with other dice in every round that was not revealed."""
    other = list(actions)
    deal = None
    for index, (_, action, _, events) in enumerate(e.replay(start, actions)):
        if isinstance(action, e.Deal):
            deal = index
            other[deal] = e.Deal(tuple(tuple(rng.choices(e.FACES, k=len(c))) for c in action.cups))
        if any(isinstance(event, e.Settled) for event in events):
            other[deal] = actions[deal]
    return other


@pytest.mark.parametrize("seed", range(12))
def test_whoever_is_out_of_a_running_game_learns_nothing_that_was_not_revealed(seed):
    rng = Random(seed)
    steps = list(random_game(rng, players=rng.randint(3, 5)))
    start, actions = steps[0][0], [action for _, action, *_ in steps]
    tables = [after.table for _, _, after, _ in steps]
    running = [i for i, table in enumerate(tables) if table.out and table.phase is e.Phase.BIDDING]
    for end in (running[0], rng.choice(running)):
        log, seat = actions[: end + 1], rng.choice(tables[end].out)
        other = reshaken(rng, start, log)
        before_deal = log[: max(i for i, action in enumerate(log) if isinstance(action, e.Deal))]
        lang, names = rng.choice(LANGUAGES), NAMES[: len(start.table.dice)]
        assert other != log
        first, *rest = (
            review(lang, start, told, seat, names) for told in (log, other, before_deal)
        )
        assert rest == [first, first]


def test_the_review_of_a_running_game_does_not_say_that_it_ended():
    start, actions = one_round("5 2 33", "1x5 3x5 dudo")
    actions.append(e.Deal(((4,), (), (6, 6))))
    result = review("es", start, actions, 1, ["Ana", "Beto", "Cata"])
    assert "Ya saliste del juego" in result.text
    assert "Apostaste 3 quinas" in result.text
    assert "hasta el último destape" in result.caption
    assert "En gris" not in result.caption
    result = review("es", start, [*actions[:3], e.Leave(1)], 1, ["Ana", "Beto", "Cata"])
    assert "ninguna jugada tuya" in result.text
    assert "No se ha destapado ninguna ronda" in result.caption


@pytest.mark.parametrize("keeps", [False, True])
def test_a_review_replays_a_trampa_during_obligar_as_it_was_played(keeps):
    start, actions = one_round("23 45 666", "7x5 dudo")
    actions += [e.Obligar(0, e.Form.ABIERTO), e.Deal(((2,), (3, 3), (4, 4, 4)))]
    actions += [e.Confess(2, keeps_obligar=keeps), e.Deal(((2,), (3, 3), (4, 4)))]
    actions += (
        [e.Play(0, e.Bid(1, 3))] if keeps else [e.Play(2, e.Bid(1, 3)), e.Play(0, e.Bid(2, 3))]
    )
    actions.append(e.Play(1, e.Dudo()))
    text = review("es", start, actions, 1, ["Ana", "Beto", "Cata"]).text
    assert ("Ronda 3</b> · 5 dados en la mesa\nVeías 3️⃣3️⃣" in text) != keeps
    assert "2 jugadas" in text


def assert_telegram_takes(png):
    width, height = Image.open(BytesIO(png)).size
    assert max(width, height) <= LONGEST_SIDE
    assert max(width, height) <= 20 * min(width, height)
    assert len(png) < 10_000_000


@pytest.mark.parametrize("seed", range(14))
def test_any_stored_game_is_reviewed_within_the_limits(seed):
    start, actions = stored(seed, 12 if seed < 3 else None)
    seats = len(start.table.dice)
    actions = actions[: {0: 0, 3: 1, 4: 9}.get(seed, len(actions))]
    result = review(LANGUAGES[seed % len(LANGUAGES)], start, actions, seed % seats, NAMES[:seats])
    assert length(plain(result.text)) <= 3500
    assert length(plain(result.caption)) <= 1000
    assert all(name in plain(result.caption) for name in NAMES[:seats])
    assert "<b>&🎲" not in result.text + result.caption
    assert "&amp;lt;" not in result.text
    assert len(set(result.rules)) == len(result.rules) <= result.text.count("✗") <= 3
    assert_telegram_takes(result.picture)


@pytest.mark.parametrize(("seats", "dice", "rounds"), [(2, 5, 3000), (12, 5, 400), (12, 9, 90)])
def test_a_very_long_game_keeps_its_last_rounds_legible(seats, dice, rounds):
    rows = [Row(number, ((3,) * dice,) * seats, None) for number in range(1, rounds + 1)]
    layout = fit(rows, (5,) * seats)
    assert layout.rows[-1].number == rounds
    assert len(layout.rows) >= 50
    assert layout.cell >= SMALLEST_CELL - 4
    assert_telegram_takes(draw(layout, ["李雷", "Toño", *NAMES][:seats], 0, {rounds}))


def test_a_wrong_seat_or_list_of_names_is_named():
    with pytest.raises(ValueError, match="no seat 2"):
        review("es", e.new_game(2), [], 2, ["Ana", "Beto"])
    with pytest.raises(ValueError, match="needs 2 names"):
        review("es", e.new_game(2), [], 0, ["Ana"])
