"""Properties of boards, keyboards and secret dice, over seeded games under random house rules."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import engine as e
from telegram_bot.sandbox.standin import content
from telegram_bot.screens import board as boards
from telegram_bot.screens.buttons import Tap
from telegram_bot.screens.dice import dice_page, popup
from telegram_bot.screens.keyboard import keyboard
from telegram_bot.screens.names import tidy
from telegram_bot.screens.reader import Reader
from telegram_bot.screens.reveal import Reveal
from telegram_bot.store.chats import Chat
from telegram_bot.store.places import Place, Story, TableKind
from telegram_bot.tables.model import Aim, Motion, Seat, Settings, Table, Turn
from telegram_bot.tables.names import unique
from tests.games import random_game, with_other_secrets
from tests.table import bid_on, cups_in, dice_in
from tutor.parse import Choice, parse_choice, parse_move
from tutor.text import LANGUAGES, length, plain

ACTING = (e.Phase.BIDDING, e.Phase.OBLIGAR)


def match_for(state, name="P{}"):
    seats = tuple(Seat(name.format(i), 10**12 + i) for i in range(len(state.table.dice)))
    table = Table(999_999_999, Turn(1), Settings(state.table.rules), seats=seats, game=state)
    return replace(table, turn_number=999_999, seal="0" * 64, log_length=1)


def place_for(**story):
    return Place(1, TableKind.BOARD, -1, title="Grupo", story=Story(**story))


def reader(lang="es", seat=None, tutor=False):
    return Reader(Chat(-1 if seat is None else 10**12 + seat), lang, tutor)


def board(table, who=None, **story):
    return boards.board(table, place_for(**story), who or reader(), 0, 0, 90)


def reachable(match):
    """Every move on the keyboard, with the fewest taps that it takes."""
    pages, moves = {0: 1}, {}
    queue = [0]
    for page in queue:
        keys = keyboard(match, reader(), page)
        assert len(keys) <= 4 or match.public.total > 42
        assert sum(map(len, keys)) <= 100
        assert all(1 <= len(row) <= 8 for row in keys)
        for key in (key for row in keys for key in row):
            assert len(key.data.encode()) <= 64
            verb, *_, last = key.data.split(":")
            if verb == Tap.MOVE:
                move = parse_choice(last) or parse_move(last)
                assert isinstance(move, Choice) or move in (bid_on(key.text), parse_move(key.text))
                assert (key.style is None) == isinstance(move, Choice | e.Bid)
                moves.setdefault(move, pages[page])
            elif verb == Tap.PAGE and int(last) not in pages:
                pages[int(last)] = pages[page] + 1
                queue.append(int(last))
    return moves


@pytest.mark.parametrize("batch", range(4))
def test_the_keyboard_offers_exactly_the_legal_moves(batch):
    seen = set()
    for seed in range(batch * 500, (batch + 1) * 500):
        for state, *_ in random_game(random.Random(seed), players=None if seed % 10 == 0 else 2):
            table = state.table
            if table.phase is not e.Phase.BIDDING:
                continue
            legal = e.legal_bids(table) + e.legal_calls(table)
            if (
                situation := (*legal, table.total, len(table.alive) > 2 and not table.plays)
            ) in seen:
                continue
            seen.add(situation)
            taps = reachable(match_for(state))
            assert set(taps) - set(Choice) == set(legal)
            first = [move for move in legal if taps[move] == 1 and isinstance(move, e.Bid)]
            assert [bid.face for bid in first] == [bid.face for bid in e.lowest_bids(table)]
            assert first == e.lowest_bids(table) or not table.plays
            assert all(taps[move] == 1 for move in e.legal_calls(table))
            assert max(taps.values()) <= 4
            assert bool(set(taps) & set(Choice)) == situation[-1]


def test_a_huge_table_still_fits_and_reaches_every_bid():
    state = e.new_round(((2,) * 12,) * 12)
    assert set(reachable(match_for(state))) - set(Choice) == set(e.legal_bids(state.table))


@pytest.mark.parametrize("batch", range(4))
def test_hidden_dice_change_nothing_that_a_seat_or_the_group_is_shown(batch):
    for seed in range(batch * 500, (batch + 1) * 500):
        rng, lang = random.Random(seed), LANGUAGES[seed % 2]
        steps = random_game(rng, players=2 + seed % 3)
        moments = [(after, events) for *_, after, events in steps if after.table.phase in ACTING]
        obliged = [moment for moment in moments if moment[0].table.obligar]
        for state, events in rng.sample(moments, min(3, len(moments))) + obliged[:1]:
            news = [event for event in events if isinstance(event, e.Raised | e.Passed)]
            match, group = match_for(state), reader(lang, tutor=True)
            other = replace(match, game=with_other_secrets(rng, state, None))
            page = board(match, group, recent=news)
            assert page == board(other, group, recent=news)
            assert not dice_in(page.text)

            seat = rng.choice(state.table.alive)
            player = reader(lang, seat, tutor=True)
            other = replace(match, game=with_other_secrets(rng, state, seat))
            assert dice_page(match, place_for(), player) == dice_page(other, place_for(), player)
            assert board(match, player, recent=news) == board(other, player, recent=news)
            seen = e.view(state, seat)
            shown = cups_in(popup(lang, seen, match.names, True))
            assert shown == {f"P{i}": cup for i, cup in enumerate(seen.cups) if any(cup)}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_twelve_long_names_fit_every_message(lang):
    name = tidy("<&>" + "😀" * 64) + " {}"
    for seed in range(3):
        for _, _, state, events in random_game(random.Random(seed), players=12):
            match = match_for(state, name)
            pages = [
                Reveal(match, place_for(), r, 0).page(reader(lang))
                for r in events
                if isinstance(r, e.Settled)
            ]
            if state.table.phase in ACTING:
                pages.append(board(match, reader(lang)))
                seen = e.view(state, state.table.turn)
                assert 0 < length(popup(lang, seen, match.names, True)) <= 200
            for page in pages:
                assert length(content.text(str(page.text), "HTML", {})["text"]) <= 4096


@pytest.mark.parametrize(("name", "lines"), [("Ana {}", 1), ("María Ignacia {}", 12)])
def test_long_names_get_a_line_each(name, lines):
    match = match_for(e.new_round(((2,) * 5,) * 12), name)
    text = plain(board(match).text)
    assert sum("(5)" in line for line in text.splitlines()) == lines
    assert text.count("60 dados") == 1


def test_the_longest_round_fits_the_board():
    state = e.new_round(((2,) * 6,) * 12)
    while bids := e.lowest_bids(state.table):
        bid = min(bids, key=lambda b: (b.quantity * 2, 7) if b.face == 1 else (b.quantity, b.face))
        state, _ = e.apply(state, e.Play(state.table.turn, bid))
    match = match_for(state, "W" * 18 + " {}")
    assert length(plain(board(match, auto_plays=list(range(500))).text)) <= 4096


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_board_for_six_has_ten_lines_and_four_rows_whatever_has_happened(lang):
    longest = 0
    for seed in range(20):
        story = {"recent": [], "remarks": []}
        for _, _, state, events in random_game(random.Random(seed), players=6):
            for event in events:
                if isinstance(event, e.Settled | e.Cheated):
                    story["result"] = event
                elif isinstance(event, e.Left | e.Montado | e.Acquitted):
                    story["remarks"].append(event)
                elif isinstance(event, e.Raised | e.Passed | e.Obliged | e.Rolled):
                    story["recent"] = [*story["recent"][-3:], event]
            if state.table.phase in ACTING:
                motions = (Motion(list(Aim)[seed % 3], state.table.alive[:1], 1),) * (seed % 2)
                table = replace(match_for(state, "María Ignacia {}"), motions=motions)
                page = board(table, reader(lang, tutor=True), **story)
                lines = plain(page.text).splitlines()
                longest = max(longest, len(lines))
                assert len(page.keyboard) <= 4 and lines[-1].startswith("👉")
    assert longest == 10


@pytest.mark.parametrize(
    "name",
    [
        "\ufe0f",
        "\ufe00\ufe0f",
        "\u034f",
        "\u17b4",
        "\u180b",
        "\U000e0100",
        "\u0301 \u200d",
        "\u3164",
    ],
)
def test_a_name_with_nothing_to_see_is_no_name(name):
    assert tidy(name) == ""
    assert tidy(f"{name}a")


def test_too_many_cups_for_a_popup_become_totals():
    state = e.new_round(((4,), *[(1, 5, 5, 6, 6, 6)] * 11), obligar=e.Form.ABIERTO)
    text = popup("es", e.view(state, 0), match_for(state).names, False)
    assert text.splitlines()[1:] == ["11 ases", "22 quinas", "33 sextas"]


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.text(st.one_of(st.characters(), st.sampled_from("3\ufe0f\u20e3\u202e@/a\n")), max_size=80)
)
def test_a_name_is_one_short_line_of_text(raw):
    name = tidy(raw)
    assert length(name) <= 20
    assert len(name.splitlines()) <= 1
    assert not re.search("[\u20e3\u202a-\u202e]|[@/]\\w", name)


def test_two_players_with_one_name_are_told_apart():
    assert unique("Ana", ["ana", "Ana 2"]) == "Ana 3"
