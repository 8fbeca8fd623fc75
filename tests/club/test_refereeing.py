"""A refereed game against the same game played move by move on the engine."""

import random
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

import engine
from engine import Form, HouseRules, Phase, Rule, Settled
from telegram_bot.club.refereeing import answers
from telegram_bot.club.refereeing.game import Cheats, Game, Leaves, Obliges, Player
from telegram_bot.club.refereeing.ruling import Misfit, Question, Topic, rule
from telegram_bot.screens.referee import Screen
from telegram_bot.store.referee import Sheet
from tutor.accounts.account import Account, Call, Claim
from tutor.accounts.reading import read
from tutor.accounts.words import words
from tutor.text import length, plain, say

NAMES = ["Ana", "Beto", "Carla", "Pato", "Juan Pablo", "Ñico", *"GHIJKL"]
SWITCHES = [key for key, value in msgspec.structs.asdict(engine.OFICIAL).items() if value in (0, 1)]


def house_rules(rng):
    switches = {key: rng.random() < 0.5 for key in SWITCHES}
    return HouseRules(**switches, max_dice=rng.choice([None, 5]), start_dice=rng.randint(2, 5))


def some_action(rng, table):
    if dealt := engine.chance(table, rng.randrange):
        return dealt
    if table.phase is Phase.OBLIGAR:
        return engine.Obligar(table.turn, rng.choice([*Form, None]))
    if not table.plays and rng.random() < 0.3:
        return engine.Steer(table.turn, rng.choice(list(engine.Direction)))
    moves = [*engine.lowest_bids(table)[: rng.randint(0, 6)], *engine.legal_calls(table)]
    return engine.Play(table.turn, rng.choice(moves or engine.lowest_bids(table)))


def truth(ruling, after):
    """What someone at the table would answer to each question."""
    call = {Rule.CALZO: 1, Rule.PASO_DUDO: 2}.get(ruling.rule, 3 if ruling.siciliana else 0)
    return {
        Topic.CALL: call,
        Topic.CALLER: ruling.caller,
        Topic.TARGET: ruling.target,
        Topic.OPENING: int(ruling.siciliana),
        Topic.QUANTITY: ruling.bid.quantity,
        Topic.FACE: ruling.bid.face,
        Topic.COUNT: ruling.count,
        Topic.HAND: int(not ruling.right),
        Topic.HEIR: after.opener,
    }


def sentence(lang, ruling, cups):
    caller, target = NAMES[ruling.caller], NAMES[ruling.target]
    bid, es = plain(say(lang, "words.bid", b=ruling.bid)), lang == "es"
    if ruling.hand:
        said = f"{target} pasó y {caller} dudó" if es else f"{caller} doubted {target}'s pass"
        count = [["it was true", "it was false"], ["era verdad", "era falso"]][es][ruling.right]
    else:
        call = [["doubted", "called exact"], ["dudó", "calzó"]][es][ruling.rule is Rule.CALZO]
        said = f"{target} {'dijo' if es else 'bid'} {bid}, {caller} {call}"
        count = f"{'había' if es else 'there were'} {ruling.count}"
    shown = [f"{NAMES[s]} {' '.join(map(str, cup))}" for s, cup in enumerate(ruling.cups) if cup]
    return f"{said}. {', '.join(shown) if cups else count}"


def tell_the_round(rng, game, ruling, after):
    """By sentence or by buttons, with the count or the cups. Returns the taps that it took."""
    steps, taps, cups, table = len(game.steps), 0, rng.random() < 0.3, game.score.table
    if rng.random() < 0.5:
        said = words(sentence(rng.choice(["es", "en"]), ruling, cups), game.names)
        game.tell(read(said, table.alive, game.draft).account)
    while len(game.steps) == steps:
        question = game.question
        assert question.misfit is None
        if question.topic is Topic.CUP:
            place = question.account.cups[question.seat].index(0)
            face = ruling.cups[question.seat][place]
            game.tell(answers.with_die(table, question.account, question.seat, place, face))
        elif cups and question.topic in (Topic.COUNT, Topic.HAND):
            game.tell(answers.by_cups(table, question.account))
        else:
            value, taps = truth(ruling, after)[question.topic], taps + 1
            assert value in answers.options(table, question)
            game.tell(answers.answered(question, value))
    return taps


def public(table):
    waits = table.phase if table.phase in (Phase.OBLIGAR, Phase.OVER) else None
    return table.dice, table.opener, waits, table.obligar, table.obliged, table.out


def check_drawn(game):
    for lang in ("es", "en"):
        page = Screen(lang, Sheet(game, -1, id=10**8)).panel()
        keys = [key for row in page.keyboard for key in row]
        assert length(plain(page.text)) < 4096 and "None" not in page.text
        assert len(keys) <= 100 and max(map(len, page.keyboard)) <= 8
        assert all(key.text and len(key.data) <= 64 for key in keys)


def test_a_refereed_game_agrees_with_the_engine_at_every_step():
    seen = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        rules, players = house_rules(rng), 12 if seed == 0 else rng.randint(2, 5)
        state = engine.new_game(players, rules)
        game, past = Game([Player(name) for name in NAMES[:players]], rules), []
        while state.table.phase is not Phase.OVER:
            table, before = state.table, game.score
            action = some_action(rng, table)
            if table.phase is Phase.BIDDING and table.round > 1 and rng.random() < 0.01:
                # Nobody tells the referee of a turn of direction, so the opener stays in.
                seat = rng.choice([seat for seat in table.alive if seat != table.opener])
                cheat = [engine.Confess(seat, keeps_obligar=True)] * (table.dice[seat] > 1)
                action = rng.choice([engine.Leave(seat), *cheat])
            state, events = engine.apply(state, action)
            if isinstance(action, engine.Obligar):
                game.record(Obliges(action.seat, action.form))
            elif isinstance(action, engine.Confess | engine.Leave):
                game.record((Leaves if isinstance(action, engine.Leave) else Cheats)(action.seat))
            elif isinstance(real := events[0], Settled):
                assert tell_the_round(rng, game, real, state.table) <= 6
                ruled = game.score.rulings[-1].settled
                for fact in ("rule", "right", "seat", "change", "count", "siciliana"):
                    assert getattr(ruled, fact) == getattr(real, fact), (seed, fact)
                seen.update([real.rule, real.change, real.table.obligar])
            else:
                continue
            assert public(game.score.table) == public(state.table), seed
            seen[type(game.steps[-1])] += 1
            past.append(before)
            check_drawn(game)
        left = [step.seat for step in game.steps if isinstance(step, Leaves)]
        order = [state.table.winner, *reversed(state.table.out)]
        assert game.score.order == sorted(order, key=left.__contains__)
        game = msgspec.json.decode(msgspec.json.encode(game), type=Game)
        for before in reversed(past):
            assert game.undo() and game.score == before
    rare = (Rule.CALZO, Rule.PASO_DUDO, -2, 0, 1, *Form, Cheats, Leaves)
    assert all(seen[kind] for kind in rare), seen


def test_any_account_is_ruled_on_or_questioned_and_can_be_finished_by_buttons():
    rng, misfits = random.Random(1), set()

    def maybe(values):
        return rng.choice(list(values)) if rng.random() < 0.85 else None

    for _ in range(100):
        game = Game([Player(name) for name in NAMES[:4]], house_rules(rng))
        while game.running:
            cup = tuple(rng.choices(range(8), k=rng.choice([1, 2, 3, 5])))
            fitting = {seat: (4,) * n for seat, n in enumerate(game.score.table.dice) if n}
            game.tell(
                Account(
                    *map(maybe, (Call, range(4), range(4), range(9), range(8), (True, False))),
                    siciliana=rng.random() < 0.1,
                    count=maybe(range(9)),
                    with_aces=maybe((True, False)),
                    cups=rng.choice([{rng.randrange(4): cup}, fitting, {}, {}]),
                    true_paso=maybe((True, False)),
                    claim=Claim(rng.randrange(4), True) if rng.random() < 0.1 else None,
                )
            )
            while game.drafts:
                question, table = game.question, game.score.table
                if question.misfit not in misfits:
                    misfits.add(question.misfit)
                    check_drawn(game)
                if question.topic is Topic.OBLIGAR:
                    game.record(Obliges(table.opener, rng.choice([*Form, None])))
                elif question.topic is Topic.CUP:
                    game.tell(answers.without_cups(question.account))
                else:
                    value = rng.choice(answers.options(table, question))
                    game.tell(answers.answered(question, value))
    assert misfits >= set(Misfit)


TABLE = engine.Table((5, 2, 1, 0), phase=Phase.DEAL)
DOUBTED = Account(Call.DUDO, caller=1, target=0, quantity=3, face=5)
FITTING = {0: (1, 3, 3, 5, 6), 1: (2, 2), 2: (5,)}


@pytest.mark.parametrize(
    ("told", "misfit", "seat"),
    [
        ({"cups": FITTING | {1: (2, 2, 4)}}, Misfit.CUP_SIZE, 1),
        ({"cups": FITTING | {0: (1, 3, 3, 5)}}, Misfit.CUP_SIZE, 0),
        ({"cups": FITTING | {2: (7,)}}, Misfit.CUP_FACE, 2),
        ({"cups": FITTING | {3: (4,)}}, Misfit.IS_OUT, 3),
        ({"cups": {0: FITTING[0], 2: (5,)}}, None, 1),
        ({"cups": FITTING, "count": 2}, Misfit.CUPS_DISAGREE, None),
        ({"count": 9}, Misfit.COUNT, None),
        ({"count": 5, "aces": 4}, Misfit.COUNT, None),
        ({"count": 2, "with_aces": False}, Misfit.ACES, None),
        ({"count": 2, "quantity": 9}, Misfit.QUANTITY, None),
        ({"count": 2, "claim": Claim(1, lost=True)}, Misfit.CLAIM, 0),
    ],
)
def test_what_does_not_fit_is_questioned(told, misfit, seat):
    question = rule(TABLE, 0, replace(DOUBTED, **told))
    assert isinstance(question, Question)
    assert (question.misfit, question.seat) == (misfit, seat)


def test_a_siciliana_is_asked_about_only_if_the_bidder_opened():
    table = replace(TABLE, rules=HouseRules(siciliana=True))
    account = replace(DOUBTED, count=2, aces=1)
    assert rule(table, 0, account).topic is Topic.OPENING
    assert rule(table, 2, account).settled.dice == (5, 1, 1, 0)
    assert rule(table, 0, replace(account, opening=True)).settled.dice == (3, 2, 1, 0)


def test_undo_never_brings_back_someone_who_left_the_tournament():
    game = Game([Player(name) for name in NAMES[:4]], engine.OFICIAL)
    game.record(Leaves(0))
    game.record(Leaves(1, for_good=True))
    assert game.score.order == [2, 3, 1, 0]
    assert game.undo() == Leaves(0) and game.undo() is None
    assert game.score.table.dice == (5, 0, 5, 5)
