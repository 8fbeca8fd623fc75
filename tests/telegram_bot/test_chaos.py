"""A short chaos run, and proof that its audit notices each kind of harm."""

import copy
import os

import pytest
from msgspec.structs import replace

from tests import audit, chaos
from tests.crowd import KINDS
from tests.table import cups_in, keys
from tests.unruly import Seen, Turn

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork")

SEVEN_SIXES = "Ana: " + "6\ufe0f\u20e3" * 7


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return chaos.play(tmp_path_factory.mktemp("chaos"), kills=8, tables=9, seed=1)


def test_every_kind_of_table_finishes_through_kills_and_faults(run):
    evidence, happened = run
    checked = audit.check(evidence)
    assert all(checked[f"games finished: {kind}"] >= 3 for kind in KINDS)
    assert checked["live moves acknowledged"] > 20 and happened["live reconnections"] > 8
    assert happened["upgrades"] and happened["silences"] and happened["repeated updates"]
    assert sum(happened[fault] for fault in chaos.FAULTS) > 10


def first_game(party):
    return party.games[min(party.games)]


def opening_cups(party):
    """A line for each cup of the first round, as the bot would write it."""
    game = first_game(party)
    ruling, _ = game.rulings[min(game.rulings)]
    return {
        name: f"{name}: " + "".join(f"{die}\ufe0f\u20e3" for die in cup)
        for name, cup in game.named(ruling.cups).items()
    }


def lose_a_move(party):
    first_game(party).moves.pop()


def double_a_move(party):
    first_game(party).moves.append(first_game(party).moves[-1])


def refuse_a_timely_tap(party):
    taps, shown = party.record.taps, party.record.shown
    taps.append(taps[0]._replace(first=True, refusal="no", sent=shown[taps[0].turn] + 1))


def run_out_a_turn_unseen(party):
    first_game(party).missed.append(audit.Move(9999, 1, "dudo"))


def lose_messages(party, prefix):
    """From one chat alone."""
    seen = party.record.seen
    chat = party.record.users[-1] if party.record.kind != "board" else 0
    data = next(keys(s.message, prefix)[0] for s in seen if keys(s.message, prefix))
    seen[:] = [s for s in seen if max(s.message.chat_id, 0) != chat or not keys(s.message, data)]


def lose_a_reveal(party):
    lose_messages(party, "w:")


def lose_a_result(party):
    lose_messages(party, "r:")


def reveal_early(party):
    reveals = [seen.message for seen in party.record.seen if keys(seen.message, "w:")]
    party.record.seen.append(Seen(reveals[-1], Turn(0, 0)))


def add_a_line(party, line, chat):
    """To the first message with Ana's own dice."""
    ana = party.record.users[0]
    seen = next(
        s for s in party.record.seen if s.message.chat_id == ana and cups_in(s.message.text)
    )
    message = replace(seen.message, chat_id=chat or ana, text=f"{seen.message.text}\n{line}")
    party.record.seen.append(seen._replace(message=message))


def show_a_cup_to_the_group(party):
    add_a_line(party, "", party.record.group)


def show_a_rivals_cup_in_private(party):
    add_a_line(party, opening_cups(party)["Beto"], None)


def mention_dice_in_passing(party):
    add_a_line(party, SEVEN_SIXES.replace(":", " tiene"), None)


def show_a_rivals_cup_in_a_pop_up(party):
    look = party.record.looks[0]
    party.record.looks.append(look._replace(text="\n".join(opening_cups(party).values())))


def score_twice(party):
    first_game(party).scored *= 2


HARMS = {
    lose_a_move: "a move lost or doubled",
    double_a_move: "a move lost or doubled",
    refuse_a_timely_tap: "a timely tap refused",
    run_out_a_turn_unseen: "a turn ran out unseen",
    lose_a_reveal: "a reveal lost",
    lose_a_result: "a result lost",
    reveal_early: "revealed early",
    show_a_cup_to_the_group: "dice in the group",
    show_a_rivals_cup_in_private: "another's dice in private",
    mention_dice_in_passing: "stray dice",
    show_a_rivals_cup_in_a_pop_up: "another's dice in a pop-up",
    score_twice: "not scored once",
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("harm", HARMS, ids=lambda harm: harm.__name__)
def test_the_audit_notices(run, harm, kind):
    in_chat = (p for p in run[0].parties if not p.record.live)
    parties = (p for p in in_chat if p.record.kind == kind and p.record.looks)
    party = copy.deepcopy(next(parties))
    harm(party)
    with pytest.raises(AssertionError, match=HARMS[harm]):
        audit.check(audit.Evidence([party], "", "secret"))


def lose_a_live_move(live):
    live.acknowledged.append((*live.sent[0][:2], "99x6"))


def show_every_cup_live(live):
    frame = live.frames[0][1]
    frame["cups"] = [[6] * len(cup) for cup in frame["cups"]]


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [(lose_a_live_move, "a live move lost"), (show_every_cup_live, "another's dice live")],
)
def test_the_audit_notices_at_a_live_seat(run, harm, complaint):
    party = copy.deepcopy(next(p for p in run[0].parties if p.record.live))
    harm(party.record.live)
    with pytest.raises(AssertionError, match=complaint):
        audit.check(audit.Evidence([party], "", "secret"))


@pytest.mark.parametrize("line", [SEVEN_SIXES, "dealt (1, 4, 4, 6)", "bot12:secret", "x ERROR y"])
def test_the_audit_reads_the_log(line):
    with pytest.raises(AssertionError, match="in the log"):
        audit.check(audit.Evidence([], line, "secret"))
