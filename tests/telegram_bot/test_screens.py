"""Properties of boards, keyboards and secret dice, over seeded games under random house rules."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import engine as e
from telegram_bot.chat.flow import dice_page
from telegram_bot.sandbox.standin import content
from telegram_bot.screens.board import board
from telegram_bot.screens.buttons import Tap
from telegram_bot.screens.dice import popup
from telegram_bot.screens.keyboard import keyboard
from telegram_bot.screens.names import tidy, unique
from telegram_bot.screens.reveal import reveal
from telegram_bot.store.records import Chat, Match, Seat, Settings, Status
from tests.games import random_game, with_other_secrets
from tests.table import cups_in, dice_in
from tutor.parse import Choice, parse_choice, parse_move
from tutor.text import LANGUAGES, length, plain

ACTING = (e.Phase.BIDDING, e.Phase.OBLIGAR)


def match_for(state, name="P{}"):
    seats = [Seat(name.format(i), 10**12 + i) for i in range(len(state.table.dice))]
    match = Match(999_999_999, -1, 0, "Grupo", None, Settings(state.table.rules), Status.PLAYING)
    return replace(match, seats=seats, state=state, step=999_999, seal="0" * 64, seq=1)


def reachable(match):
    """Every move on the keyboard, with the fewest taps that it takes."""
    pages, moves = {0: 1}, {}
    queue = [0]
    for page in queue:
        keys = keyboard(replace(match, page=page), "es")
        assert sum(map(len, keys)) <= 100
        assert all(1 <= len(row) <= 8 for row in keys)
        for key in (key for row in keys for key in row):
            assert len(key.data.encode()) <= 64
            verb, *_, last = key.data.split(":")
            if verb == Tap.MOVE:
                move = parse_choice(last) or parse_move(last)
                assert isinstance(move, Choice) or parse_move(key.text) == move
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
            if (situation := (*legal, len(table.alive) > 2 and not table.plays)) in seen:
                continue
            seen.add(situation)
            taps = reachable(match_for(state))
            assert set(taps) - set(Choice) == set(legal)
            assert all(taps[move] == 1 for move in e.lowest_bids(table) + e.legal_calls(table))
            assert max(taps.values()) <= 3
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
            match, chat = replace(match_for(state), news=news), Chat(-1, tutor=True)
            other = replace(match, state=with_other_secrets(rng, state, None))
            page = board(match, chat, lang, 90)
            assert page == board(other, chat, lang, 90)
            assert not dice_in(page.text)

            seat = rng.choice(state.table.alive)
            other = replace(match, state=with_other_secrets(rng, state, seat))
            assert dice_page(match, seat, lang, True) == dice_page(other, seat, lang, True)
            seen = e.view(state, seat)
            shown = cups_in(popup(lang, seen, match.names, True))
            assert shown == {f"P{i}": cup for i, cup in enumerate(seen.cups) if any(cup)}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_twelve_long_names_fit_every_message(lang):
    name = tidy("<&>" + "😀" * 64) + " {}"
    for seed in range(3):
        for _, _, state, events in random_game(random.Random(seed), players=12):
            match = match_for(state, name)
            pages = [reveal(match, lang, r, [], None) for r in events if isinstance(r, e.Settled)]
            if state.table.phase in ACTING:
                pages.append(board(match, Chat(-1), lang, 90))
                seen = e.view(state, state.table.turn)
                assert 0 < length(popup(lang, seen, match.names, True)) <= 200
            for page in pages:
                assert length(content.text(str(page.text), "HTML", {})["text"]) <= 4096


@pytest.mark.parametrize(("name", "lines"), [("Ana {}", 1), ("María Ignacia {}", 12)])
def test_long_names_get_a_line_each(name, lines):
    match = match_for(e.new_round(((2,) * 5,) * 12), name)
    text = plain(board(match, Chat(-1), "es", 90).text)
    assert sum("(5)" in line for line in text.splitlines()) == lines
    assert text.count("60 dados en la mesa") == 1


def test_the_longest_round_fits_the_board():
    state = e.new_round(((2,) * 6,) * 12)
    while bids := e.lowest_bids(state.table):
        bid = min(bids, key=lambda b: (b.quantity * 2, 7) if b.face == 1 else (b.quantity, b.face))
        state, _ = e.apply(state, e.Play(state.table.turn, bid))
    match = replace(match_for(state, "W" * 18 + " {}"), auto_plays=list(range(500)))
    assert length(plain(board(match, Chat(-1), "es", 90).text)) <= 4096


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
