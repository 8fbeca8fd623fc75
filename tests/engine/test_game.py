"""The rules that one round on its own cannot show: openers, obligar, leaving, trampa, views."""

import msgspec
import pytest
from msgspec.structs import replace

import engine as e
from engine.trampa import ballot_count


def do(state, *actions):
    events = ()
    for action in actions:
        outcome = e.apply(state, action)
        assert not isinstance(outcome, e.Refusal), outcome
        state, events = outcome
    return state, events


def say(state, *moves):
    for move in moves:
        state, _ = do(state, e.Play(state.table.turn, move))
    return state


def deal(state):
    return do(state, e.Deal(tuple((2,) * held for held in state.table.dice)))[0]


def four(computers=()):
    state = e.new_round(((2, 3), (4, 5), (6, 6), (1, 2)))
    return replace(state, table=replace(state.table, computers=computers))


@pytest.mark.parametrize("players", [1, 13])
def test_a_game_takes_two_to_twelve(players):
    with pytest.raises(ValueError, match="2 to 12"):
        e.new_game(players)


def test_those_tied_for_highest_roll_again_and_an_as_is_low():
    state, _ = do(e.new_game(3), e.Roll((5, 1, 5)))
    assert state.table.contenders == (0, 2)
    state, _ = do(state, e.Roll((1, 2)))
    assert (state.table.phase, state.table.turn) == (e.Phase.DEAL, 2)


def test_a_deal_must_fit_the_table():
    state, _ = do(e.new_game(2), e.Roll((6, 1)))
    with pytest.raises(ValueError, match="its number of dice"):
        e.apply(state, e.Deal(((1,) * 5, (1,) * 4)))


def test_direction_is_picked_before_the_first_bid_and_then_stays():
    assert e.apply(four(), e.Steer(1, e.Direction.LEFT)).rule is e.Rule.TURN
    state = say(do(four(), e.Steer(0, e.Direction.LEFT))[0], e.Bid(8, 6))
    assert state.table.turn == 3
    assert e.apply(state, e.Steer(3, e.Direction.RIGHT)).rule is e.Rule.NEXT_START
    assert say(state, e.Dudo()).table.direction is e.Direction.LEFT


def test_when_the_loser_is_out_the_next_in_the_direction_opens():
    state, _ = do(e.new_round(((2,), (3, 3), (4, 4))), e.Steer(0, e.Direction.LEFT))
    table = say(state, e.Bid(5, 6), e.Dudo()).table
    assert (table.out, table.turn, table.phase) == ((0,), 2, e.Phase.DEAL)


@pytest.mark.parametrize(("once", "phase"), [(False, e.Phase.OBLIGAR), (True, e.Phase.DEAL)])
def test_obligar_comes_back_each_time_unless_once_a_game(once, phase):
    state = e.new_round(((3, 4), (5, 5, 5)), e.HouseRules(obligar_once=once))
    state = say(state, e.Bid(5, 6), e.Dudo())
    assert e.apply(state, e.Play(0, e.Bid(1, 2))).rule is e.Rule.OBLIGAR_WHEN
    state = deal(do(state, e.Obligar(0, e.Form.CERRADO))[0])
    state = say(state, e.Bid(1, 2), e.Bid(4, 2), e.Calzo())
    assert (state.table.dice, state.table.obligar) == ((2, 3), None)
    assert say(deal(state), e.Bid(5, 6), e.Dudo()).table.phase is phase


def test_declining_does_not_use_up_the_one_obligar():
    state = say(e.new_round(((3, 4), (5, 5)), e.TRADICIONAL), e.Bid(4, 6), e.Dudo())
    assert do(state, e.Obligar(0, None))[0].table.obliged == ()


@pytest.mark.parametrize(
    ("form", "seat", "cups"),
    [
        (None, 1, ((0,), (5, 6), (), (0,))),
        (e.Form.ABIERTO, 1, ((4,), (0, 0), (), (3,))),
        (e.Form.ABIERTO, 0, ((0,), (5, 6), (), (3,))),
        (e.Form.ABIERTO, 2, ((0,), (0, 0), (), (0,))),
        (e.Form.ABIERTO, None, ((0,), (0, 0), (), (0,))),
        (e.Form.CERRADO, 0, ((4,), (0, 0), (), (0,))),
        (e.Form.CERRADO, 3, ((0,), (0, 0), (), (0,))),
    ],
)
def test_who_sees_what(form, seat, cups):
    assert e.view(e.new_round(((4,), (5, 6), (), (3,)), obligar=form), seat).cups == cups


def test_printing_a_state_or_a_deal_shows_no_dice():
    assert "6, 6" not in repr(four()) + repr(e.Deal(((6, 6),)))


def test_leaving_voids_the_round_and_the_same_player_opens_again():
    state, events = do(say(four(), e.Bid(8, 2)), e.Leave(1))
    assert events == (e.Left(1, void=True),)
    assert (state.table.phase, state.table.turn, state.table.plays) == (e.Phase.DEAL, 0, ())


def test_obligar_outlives_anothers_leaving_but_not_the_obligers():
    state = e.new_round(((4,), (5, 6), (3,)), obligar=e.Form.ABIERTO)
    assert do(state, e.Leave(1))[0].table.obligar is e.Form.ABIERTO
    assert do(state, e.Leave(0))[0].table.obligar is None


def test_the_second_last_player_leaving_ends_the_game():
    state, events = do(e.new_round(((1,), (2,))), e.Leave(0))
    assert events[-1] == e.Won(1)
    assert e.apply(state, e.Play(1, e.Bid(1, 2))).cause is e.Cause.GAME_OVER


def test_a_confession_costs_a_die_and_the_cheat_opens():
    table = do(say(four(), e.Bid(1, 2)), e.Confess(2))[0].table
    assert (table.dice, table.turn, table.plays) == ((2, 2, 1, 2), 2, ())


def test_a_vote_needs_more_than_half_of_the_others():
    state, events = do(four(), e.Accuse(0, 1))
    assert events == (e.Accused(0, 1, needed=2),)
    assert e.apply(state, e.Vote(1, False)).cause is e.Cause.NOT_A_VOTER
    assert e.apply(state, e.Vote(0, True)).cause is e.Cause.ALREADY_VOTED
    assert do(state, e.Vote(2, True))[1][-1] == e.Cheated(1, votes=2, dice=1)
    state, events = do(state, e.Vote(2, False), e.Vote(3, False))
    assert events[-1] == e.Acquitted(1, votes=1, needed=2)
    assert e.apply(state, e.Accuse(0, 2)).cause is e.Cause.ALREADY_ACCUSED


def test_computers_neither_vote_nor_are_accused():
    assert e.apply(four((2, 3)), e.Accuse(0, 1)).cause is e.Cause.FEW_VOTERS
    assert e.apply(four((3,)), e.Accuse(0, 3)).cause is e.Cause.CANNOT_ACCUSE


def test_play_goes_on_during_a_vote_until_it_expires():
    state = say(do(four(), e.Accuse(2, 1))[0], e.Bid(1, 2), e.Bid(2, 2))
    state, events = do(state, e.CloseVote())
    assert events == (e.Acquitted(1, votes=1, needed=2),)
    assert state.table.bid == e.Bid(2, 2)


def test_the_count_leaves_out_the_votes_of_those_who_are_gone():
    state = e.new_round(((2, 3),) * 6)
    state, _ = do(state, e.Accuse(0, 1), e.Vote(2, True), e.Vote(3, False))
    assert ballot_count(state.table) == (2, 1, 3)
    assert ballot_count(do(state, e.Leave(0))[0].table) == (1, 1, 3)
    assert ballot_count(do(state, e.Leave(3))[0].table) == (2, 0, 3)
    with pytest.raises(ValueError, match="no open vote"):
        ballot_count(four().table)


def about_to_oblige(cheat=(6, 6, 6)):
    """Seat 0 has just been left with one die."""
    return say(e.new_round(((2, 3), (4, 5), cheat, (3, 2))), e.Bid(7, 5), e.Dudo())


VERDICTS = [
    (e.Confess(2, keeps_obligar=True),),
    (e.Accuse(1, 2, keeps_obligar=True), e.Vote(3, True)),
]


@pytest.mark.parametrize("verdict", VERDICTS)
@pytest.mark.parametrize("cheat", [(6,), (6, 6), (6, 6, 6)])
def test_trampa_leaves_another_players_choice_of_obligar(verdict, cheat):
    state, events = do(about_to_oblige(cheat), *verdict)
    assert (state.table.phase, state.table.turn) == (e.Phase.OBLIGAR, 0)
    assert state.table.dice == (1, 2, len(cheat) - 1, 2)
    assert [event.obliger for event in events if isinstance(event, e.Cheated)] == [0]
    assert (e.Out(2) in events) == (len(cheat) == 1)


@pytest.mark.parametrize("verdict", VERDICTS)
@pytest.mark.parametrize("form", e.Form)
def test_an_obligar_round_that_trampa_voids_is_played_again(verdict, form):
    chosen, _ = do(about_to_oblige(), e.Obligar(0, form))
    for state in (chosen, say(deal(chosen), e.Bid(1, 2))):
        table = deal(do(state, *verdict)[0]).table
        assert (table.obligar, table.opener, table.turn, table.plays) == (form, 0, 0, ())
        assert (table.dice, table.obliged) == ((1, 2, 2, 2), (0,))


def test_the_cheat_opens_when_no_other_obligar_is_at_stake():
    declined, _ = do(about_to_oblige(), e.Obligar(0, None))
    assert do(declined, e.Confess(2, keeps_obligar=True))[0].table.opener == 2
    table = do(about_to_oblige(), e.Confess(0, keeps_obligar=True))[0].table
    assert (table.phase, table.opener) == (e.Phase.DEAL, 1)
    last_two = e.new_round(((4,), (5,)), obligar=e.Form.CERRADO)
    events = do(last_two, e.Confess(1, keeps_obligar=True))[1]
    assert events == (e.Cheated(1, votes=0, dice=0), e.Out(1), e.Won(0))


@pytest.mark.parametrize(
    "log",
    [
        '[{"type":"Confess","seat":2}]',
        '[{"type":"Accuse","seat":1,"accused":2},{"type":"Vote","seat":3,"guilty":true}]',
    ],
)
def test_a_log_stored_without_keeps_obligar_replays_as_it_was_played(log):
    table = do(about_to_oblige(), *msgspec.json.decode(log, type=list[e.Action]))[0].table
    assert (table.phase, table.opener, table.obligar) == (e.Phase.DEAL, 2, None)


@pytest.mark.parametrize("dice", [2, 3, 4, 5])
def test_everyone_starts_with_start_dice(dice):
    assert e.new_game(3, e.HouseRules(start_dice=dice)).table.dice == (dice,) * 3


@pytest.mark.parametrize("dice", [1, 6, 0, -3, True, 3.0, "3", None])
def test_start_dice_is_two_to_five(dice):
    with pytest.raises(ValueError, match="from 2 to 5"):
        e.HouseRules(start_dice=dice)


@pytest.mark.parametrize(("start", "half"), [(2, 5), (3, 8), (4, 10), (5, 13)])
def test_calzo_needs_half_of_the_dice_that_the_table_started_with(start, half):
    def refusal(total):
        rules = e.HouseRules(calzo_needs_half=True, start_dice=start)
        state = e.new_round(((2,) * (total - 2), (3, 3), (), (), ()), rules)
        return e.check(say(state, e.Bid(1, 2)).table, 1, e.Calzo())

    assert refusal(half) is None
    assert (refusal(half - 1).cause, refusal(half - 1).needed) == (e.Cause.FEW_DICE, half)


@pytest.mark.parametrize(
    ("cup", "hand"),
    [
        ((4,), "equal"),
        ((1, 2, 3, 4, 5, 6), "different"),
        ((2, 2, 3, 3, 3), "full"),
        ((2, 2, 2, 2, 3), "nothing"),
        ((2, 2, 2, 3, 3, 3), "nothing"),
        ((2, 2, 3, 3), "nothing"),
        ((1, 5, 5), "nothing"),
    ],
)
def test_paso_hands(cup, hand):
    assert e.paso_hand(cup) == hand
